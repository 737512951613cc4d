"""Request and response pairs of a chat API, one pair a record."""

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.bodies import count_tokens, offered_tools, read_request, read_response, tokens_of
from agentlens.ingest.formats.chains import Ties, arrange_exchanges, exchange_items
from agentlens.ingest.formats.format import Fields, Format, Item, Source
from agentlens.ingest.formats.messages import holds_messages
from agentlens.ingest.formats.text_protocols import unfold
from agentlens.ingest.formats.values import as_name, as_object, first
from agentlens.types.events import Record


def _matches(fields: Fields) -> bool:
    return _has_history(as_object(fields.get("request"))) or (
        fields.get("response") is not None and _has_history(fields)
    )


def _has_history(request: Fields) -> bool:
    return holds_messages(first(request, ("messages", "contents")))


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    request, pointer = as_object(fields.get("request")), "/request"
    if not _has_history(request):
        request, pointer = fields, ""
    response = as_object(fields.get("response"))
    reply = read_response(fields.get("response"), "/response", record.line)
    ties = Ties(
        as_name(first(response, ("id", "responseId"))), spellings.session_of(fields) or spellings.session_of(request)
    )
    return pair_items(fields, request, response, read_request(request, pointer, record.line), reply, ties)


def pair_items(
    fields: Fields, request: Fields, response: Fields, sent: list[Item], reply: list[Item], ties: Ties
) -> list[Item]:
    """Add the facts that a record, its request and its response hold between them."""
    tokens = tokens_of(response)
    count_tokens(reply, tokens if tokens != (None, None) else spellings.tokens_of(fields))
    time = spellings.time_of(fields) or spellings.time_of(response) or spellings.time_of(request)
    facts = request | {key: value for key, value in fields.items() if value is not None}
    facts["model"] = first(response, ("model", "modelVersion")) or first(facts, spellings.MODEL)
    facts["tools"] = offered_tools(facts) or offered_tools(response)
    return exchange_items(facts, unfold(sent), unfold(reply), time, ties)


FORMAT = Format("request-response", _matches, _read, arrange_exchanges)
