"""The native log: one chat message a record, with the id of its session."""

from collections import Counter
from operator import attrgetter

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.format import Draft, Fields, Format, Item, Source
from agentlens.ingest.formats.messages import add_details, identify, read_message
from agentlens.ingest.formats.native_steps import read_step
from agentlens.ingest.formats.plain_lines import PLAIN_KEYS
from agentlens.ingest.formats.shapes.responses import ITEM_TYPES
from agentlens.ingest.formats.text_protocols import unfold_message
from agentlens.ingest.formats.values import as_name, digest, first
from agentlens.ingest.ordering import Paths, grouped, in_order, without_repeats
from agentlens.types.events import Event, Link, Record

_MESSAGE_ID = ("message_id", "messageId", "uuid", "event_id", "id")
_SESSION_FACTS = ("outcome", "reward", "rating", "true_state", "tools", "prompt_version")
_NOTE_KEYS = frozenset({*spellings.SESSION, *spellings.TIME, *spellings.AGENT, *spellings.MODEL, *_SESSION_FACTS})
_LABEL_KEYS = frozenset({"type", "event", "metadata"})
_UNNAMED = "unnamed-log:"


def is_plain(fields: Fields) -> bool:
    return "session_id" in fields and fields.get("role") is not None and fields.keys() <= PLAIN_KEYS


def _matches(fields: Fields) -> bool:
    return _is_message(fields) or _wraps_message(fields) or _is_note(fields)


def _is_message(fields: Fields) -> bool:
    """A Responses item, such as a function call, has a type in place of a role."""
    if fields.get("role") is not None:
        return True
    kind = fields.get("type")
    return isinstance(kind, str) and kind in ITEM_TYPES and ("call_id" in fields or "summary" in fields)


def _wraps_message(fields: Fields) -> bool:
    message = fields.get("message")
    return isinstance(message, dict) and "role" in message


def _is_note(fields: Fields) -> bool:
    """A record with no message, that only says something of its session, such as how it ended."""
    present = {key for key, value in fields.items() if value is not None} - _LABEL_KEYS
    return present <= _NOTE_KEYS and not present.isdisjoint(_SESSION_FACTS) and spellings.session_of(fields) is not None


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    thread = spellings.session_of(fields) or unnamed_thread(source)
    if fields.get("step_kind") is not None:
        events = [read_step(fields, thread)]
    elif _is_message(fields):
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
    if fields.get("step_kind") is None:
        events = unfold_message(events, source)
    if (producer_id := first(fields, _MESSAGE_ID)) is not None and as_name(producer_id) != thread:
        identify(events, as_name(producer_id))
    if events and (parent := fields.get("parent_session_id")) is not None:
        return [*events, *under_parent(events[0], as_name(parent))]
    return [*events]


def unnamed_thread(source: Source) -> str:
    return _UNNAMED + source.key


def says_nothing(event: Event) -> bool:
    """True of what is read from a list of accounts, each with a `role` such as "user"."""
    return event.thread.startswith(_UNNAMED) and event.text is None and event.tool is None


def under_parent(event: Event, parent: str | None) -> list[Link]:
    """Note on `event` that its session is a sub-agent of `parent`."""
    if not parent or parent == event.thread:
        return []
    add_details(event, {"parent_session": parent})
    return [Link(event.thread, parent)]


def related(drafts: list[Draft]) -> list[Draft]:
    """Apply what the events say of parents, sub-agents and copied history."""
    parents: dict[str, str] = {}
    for draft in drafts:
        for event in draft.events:
            if not (details := event.details):
                continue
            draft.agent = draft.agent or details.get("session_agent")
            if details.get("copied"):
                draft.copied.add(event.event_id)
            if child := details.get("child"):
                draft.children[event.event_id] = child
            if (ancestor := details.get("parent_session")) and draft.parent_id is None:
                while ancestor and ancestor != draft.session_id:
                    ancestor = parents.get(ancestor)
                if ancestor is None:  # Parents in a circle would leave no root.
                    draft.parent_id = parents[draft.session_id] = details["parent_session"]
    known = {draft.session_id for draft in drafts}
    for draft in drafts:
        draft.children = {call: child for call, child in draft.children.items() if child in known}
    return drafts


def _arrange(events: list[Event], paths: Paths) -> list[Draft]:
    return related(by_thread(events, paths))


def by_thread(events: list[Event], paths: Paths) -> list[Draft]:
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
