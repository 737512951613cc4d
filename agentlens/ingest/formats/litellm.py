"""LiteLLM's standard logging payload: one request a record, with the whole history."""

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.bodies import api_error, count_tokens, offered_tools, read_request, read_response
from agentlens.ingest.formats.chains import Ties, arrange_exchanges, exchange_items
from agentlens.ingest.formats.format import Fields, Format, Item, Source
from agentlens.ingest.formats.values import as_name, as_object, digest, first
from agentlens.types.events import Event, Record
from agentlens.types.times import parse_time

# A proxy logs these beside its chats. They hold no dialogue.
_OTHER_CALLS = ("embedding", "rerank", "moderation", "image_", "transcription", "speech")


def _matches(fields: Fields) -> bool:
    return "call_type" in fields and "startTime" in fields and ("messages" in fields or "response" in fields)


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    if any(word in str(fields["call_type"]) for word in _OTHER_CALLS):
        return []
    response, parameters = as_object(fields.get("response")), as_object(fields.get("model_parameters"))
    ties = Ties(
        as_name(first(fields, ("id", "request_id"))),
        # Random for each request, unless the caller sent a session id.
        trace=as_name(fields.get("session_id")) or as_name(fields.get("trace_id")),
        stored_as=as_name(response.get("id")) if "output" in response else None,
        after=as_name(response.get("previous_response_id") or parameters.get("previous_response_id")),
        caller=digest(as_object(fields.get("metadata")).get("user_api_key_hash"), as_name(fields.get("end_user"))),
    )
    facts = {"model": fields.get("model"), "tools": offered_tools(parameters)}
    sent = read_request(fields, "", record.line)
    return exchange_items(facts, sent, _reply(fields, record), parse_time(fields["startTime"]), ties)


def _reply(fields: Fields, record: Record) -> list[Item]:
    if fields.get("status") == "failure":
        return [api_error(fields.get("error_str") or fields.get("error_information"), "/error_str")]
    reply = read_response(fields.get("response"), "/response", record.line)
    if any(isinstance(item, Event) and item.kind == "tool_call" for item in reply):
        # Redaction writes its marker beside calls whether or not the model said anything.
        reply = [item for item in reply if not (isinstance(item, Event) and item.kind == "say" and item.text is None)]
    count_tokens(reply, spellings.tokens_of(fields))
    return reply


FORMAT = Format("litellm", _matches, _read, arrange_exchanges)
