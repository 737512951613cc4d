"""Amazon Bedrock's model invocation logs: one request a record, with bodies in the model's own shape or Converse's."""

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.bodies import (
    api_error,
    count_tokens,
    offered_tools,
    read_request,
    read_response,
    tokens_of,
)
from agentlens.ingest.formats.chains import Ties, arrange_exchanges, exchange_items
from agentlens.ingest.formats.format import Fields, Format, Item, Source
from agentlens.ingest.formats.shapes.streams import reassembled
from agentlens.ingest.formats.values import as_count, as_list, as_name, as_object, as_text, first
from agentlens.types.events import Event, Record

_OUTPUT = "/output/outputBodyJson"


def _matches(fields: Fields) -> bool:
    return fields.get("schemaType") == "ModelInvocationLog"


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    if "embed" in str(fields.get("modelId")):
        return []
    asked, answered = as_object(fields.get("input")), as_object(fields.get("output"))
    request = as_object(asked.get("inputBodyJson"))
    # A large body is left out of the record, or stored elsewhere.
    sent = read_request(request, "/input/inputBodyJson", record.line) or [Event("", "user", source_pointer="/input")]
    reply: list[Item] = [api_error(fields["errorCode"], "/errorCode")] if fields.get("errorCode") else []
    ties = Ties(
        as_name(fields.get("requestId")),
        as_name(first(as_object(fields.get("requestMetadata")), spellings.SESSION)),
        caller=as_text(as_object(fields.get("identity")).get("arn")) or "",
    )
    facts = {"model": fields.get("modelId"), "tools": offered_tools(request)}
    return exchange_items(facts, sent, reply or _reply(asked, answered, record), spellings.time_of(fields), ties)


def _reply(asked: Fields, answered: Fields, record: Record) -> list[Item]:
    chunks = as_list(answered.get("outputBodyJson"))
    response = reassembled(chunks) if chunks else as_object(answered.get("outputBodyJson"))
    if completion := first(response, ("generation", "completion")):
        response = {"text": completion}
    reply = read_response(response, _OUTPUT, record.line) or [Event("", "say", source_pointer="/output")]
    for item in reply if chunks else ():
        if isinstance(item, Event):
            item.source_pointer = _OUTPUT
    read, written = tokens_of(response)
    count_tokens(
        reply, (read or as_count(asked.get("inputTokenCount")), written or as_count(answered.get("outputTokenCount")))
    )
    return reply


FORMAT = Format("bedrock", _matches, _read, arrange_exchanges)
