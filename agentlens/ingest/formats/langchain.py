"""LangChain messages: one a record, a list, or the `messages` of a LangGraph state, snapshot or checkpoint."""

from agentlens.ingest.formats import native
from agentlens.ingest.formats.envelope import arrange_conversations, whole_conversation
from agentlens.ingest.formats.format import Draft, Fields, Format, Item, Source
from agentlens.ingest.formats.messages import read_messages
from agentlens.ingest.formats.shapes.langchain import locate
from agentlens.ingest.formats.values import as_list, as_object
from agentlens.ingest.ordering import Paths
from agentlens.types.events import Event, Record

_PLACES = (
    ("",),
    ("messages",),
    ("values", "messages"),
    ("channel_values", "messages"),
    ("checkpoint", "channel_values", "messages"),
)
_OWN_KEYS = frozenset({"additional_kwargs", "response_metadata"})


def _find(fields: Fields) -> tuple[list[object], str] | None:
    for path in _PLACES:
        if path[0] not in fields:
            continue
        value: object = fields
        for key in path:
            value = as_object(value).get(key)
        if any(map(_is_turn, messages := as_list(value))):
            return messages, "".join(f"/{key}" for key in path if key)
    return None


def _is_turn(entry: object) -> bool:
    """Other logs have records of type `system` or `tool` too."""
    found = locate(as_object(entry))
    return found is not None and found[2] in ("user", "assistant") and "role" not in found[0]


def _matches(fields: Fields) -> bool:
    if (found := locate(fields)) and (_is_turn(fields) or found[1] or not _OWN_KEYS.isdisjoint(fields)):
        return True
    return _find(fields) is not None


def _follows(fields: Fields) -> bool:
    return locate(fields) is not None


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    if found := locate(fields):
        return native.FORMAT.read(fields | {"role": found[2]}, record, source)
    messages, pointer = _find(fields) or ([], "")
    if thread_id := as_object(as_object(fields.get("config")).get("configurable")).get("thread_id"):
        fields = fields | {"thread_id": thread_id}
    return whole_conversation(fields, source, read_messages(messages, "", pointer, record.line))


def _arrange(events: list[Event], paths: Paths) -> list[Draft]:
    # Only a record that holds a whole list opens with a `meta` event.
    whole = {event.thread for event in events if event.kind == "meta"}
    single = [event for event in events if event.thread not in whole]
    lists = [event for event in events if event.thread in whole]
    return arrange_conversations(lists, paths) + native.FORMAT.arrange(single, paths)


FORMAT = Format("langchain", _matches, _read, _arrange, follows=_follows)
