"""The native log: one chat message a record, with the id of its session."""

from collections import Counter
from operator import attrgetter

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.format import Draft, Fields, Format, Item, Source
from agentlens.ingest.formats.messages import identify, read_message
from agentlens.ingest.formats.values import as_name, digest, first
from agentlens.ingest.ordering import Paths, grouped, in_order, without_repeats
from agentlens.trace import Event, Record

_MESSAGE_ID = ("message_id", "messageId", "uuid", "event_id", "id")
_SESSION_FACTS = ("outcome", "reward", "true_state", "tools", "prompt_version")
_NOTE_KEYS = frozenset({*spellings.SESSION, *spellings.TIME, *spellings.AGENT, *spellings.MODEL, *_SESSION_FACTS})
_LABEL_KEYS = frozenset({"type", "event", "metadata"})
_UNNAMED = "unnamed-log:"


def _matches(fields: Fields) -> bool:
    return fields.get("role") is not None or _wraps_message(fields) or _is_note(fields)


def _wraps_message(fields: Fields) -> bool:
    message = fields.get("message")
    return isinstance(message, dict) and "role" in message


def _is_note(fields: Fields) -> bool:
    """A record with no message, that only says something of its session, such as how it ended."""
    present = {key for key, value in fields.items() if value is not None} - _LABEL_KEYS
    return present <= _NOTE_KEYS and not present.isdisjoint(_SESSION_FACTS) and spellings.session_of(fields) is not None


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    thread = spellings.session_of(fields) or _UNNAMED + source.key
    if fields.get("role") is not None:
        events = read_message(fields, thread)
    elif _wraps_message(fields):
        inner = {key: value for key, value in fields["message"].items() if value is not None}
        fields = fields | {"message": None} | inner
        events = read_message(fields, thread, "/message")
    else:
        details = spellings.session_details(fields)
        if state := spellings.true_state_of(fields):
            details["true_state"] = state
        model = as_name(first(fields, spellings.MODEL))
        return [Event(thread, "meta", occurred_at=spellings.time_of(fields), model=model, details=details)]
    if (producer_id := first(fields, _MESSAGE_ID)) is not None and as_name(producer_id) != thread:
        identify(events, as_name(producer_id))
    return [*events]


def _arrange(events: list[Event], paths: Paths) -> list[Draft]:
    drafts = []
    for thread, own in grouped(events, attrgetter("thread")).items():
        if thread.startswith(_UNNAMED):
            drafts += _one_per_file(in_order(own, paths))
        else:
            drafts.append(Draft(thread, without_repeats(in_order(own, paths))))
    return drafts


def _one_per_file(events: list[Event]) -> list[Draft]:
    """Files with no session id share a thread when they open with the same system prompt, yet each is a session."""
    drafts = []
    openings: Counter[str] = Counter()
    for file in grouped(events, attrgetter("source_id")).values():
        opening = next((event for event in file if event.kind == "user"), file[0]).key
        openings[opening] += 1
        drafts.append(Draft("s-" + digest(file[0].thread, opening, openings[opening])[:12], without_repeats(file)))
    return drafts


FORMAT = Format("native", _matches, _read, _arrange)
