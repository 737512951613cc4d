"""Calls of OpenAI's Responses API: a request with its response, or a response alone."""

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.bodies import read_request, read_response
from agentlens.ingest.formats.chains import Ties, arrange_exchanges
from agentlens.ingest.formats.exchange import pair_items
from agentlens.ingest.formats.format import Fields, Format, Item, Source
from agentlens.ingest.formats.messages import holds_messages
from agentlens.ingest.formats.values import as_name, as_object, first
from agentlens.types.events import Record

_OWN_PARAMETERS = ("instructions", "previous_response_id", "conversation")


def _matches(fields: Fields) -> bool:
    if fields.get("response") is None and fields.get("request") is None:
        return _is_response(fields) or bool(as_object(fields.get("responses_create_params")))
    request, pointer = _request(fields)
    if _is_response(_response(fields)[0]) or holds_messages(request.get("input")):
        return request.get("messages") is None
    # A refused request has no response object, and `input` alone could be an embedding's.
    return bool(pointer and request.get("input") and first(request, _OWN_PARAMETERS))


def _is_response(body: Fields) -> bool:
    return body.get("object") == "response" and isinstance(body.get("output"), list)


def _request(fields: Fields) -> tuple[Fields, str]:
    for key in ("request", "responses_create_params"):
        if request := as_object(fields.get(key)):
            return request, f"/{key}"
    return fields, ""


def _response(fields: Fields) -> tuple[Fields, str]:
    if _is_response(fields):
        return fields, ""
    response = as_object(fields.get("response"))
    body = as_object(response.get("body"))  # The Batch API wraps it.
    return (body, "/response/body") if body else (response, "/response")


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    (request, request_at), (response, response_at) = _request(fields), _response(fields)
    sent = read_request(request, request_at, record.line)
    if request is not response and not request.get("instructions"):
        # The response echoes them, also when they came from a stored prompt.
        sent = read_request({"instructions": response.get("instructions")}, response_at, record.line) + sent
    conversation = request.get("conversation") or response.get("conversation")
    conversation_id = as_name(conversation.get("id") if isinstance(conversation, dict) else conversation)
    after = as_name(request.get("previous_response_id") or response.get("previous_response_id"))
    response_id = as_name(response.get("id"))
    ties = Ties(
        response_id,
        spellings.session_of(fields) or spellings.session_of(request) or conversation_id,
        stored_as=response_id,
        after=after,
        stateful=conversation_id is not None,
    )
    return pair_items(fields, request, response, sent, read_response(response, response_at, record.line), ties)


FORMAT = Format("openai-responses", _matches, _read, arrange_exchanges)
