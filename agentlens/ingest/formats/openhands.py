"""OpenHands, in both generations: events in one file, in a folder of one file each, or in an evaluation's record."""

import re
from operator import attrgetter
from pathlib import PurePath

from msgspec.structs import replace

from agentlens.ingest.formats import openhands_v0, openhands_v1, spellings
from agentlens.ingest.formats.format import Draft, Fields, Format, Item, MalformedError, Source
from agentlens.ingest.formats.harness import charge_replies, credit_prompt, detail
from agentlens.ingest.formats.messages import add_details, identify
from agentlens.ingest.formats.values import as_count, as_list, as_name, as_object, digest
from agentlens.ingest.ordering import Paths, grouped, in_order, without_repeats
from agentlens.types.events import Event, Record, Reject

_NAME = "openhands"
_EVENT_FILE = re.compile(r"(?:event-(\d+)-[\w-]+|(\d+))\.json")
# V0 keeps a second copy of its events, in pages.
_PAGES = "event_cache"
_UNIQUE_NAME = re.compile(r"[0-9a-f-]{32,36}")
# The empty key stands for a record that is itself the list.
_LIST_KEYS = ("history", "trajectory", "events", "items", "")


def _is_event(value: object) -> bool:
    return (
        isinstance(value, dict) and "source" in value and (openhands_v0.matches(value) or openhands_v1.matches(value))
    )


def _list_key(fields: Fields) -> str | None:
    for key in _LIST_KEYS:
        if isinstance(entries := fields.get(key), list) and any(map(_is_event, entries[:3])):
            return key
    return None


def _matches(fields: Fields) -> bool:
    if fields.get("role") is not None:
        return False
    return _is_event(fields) or openhands_v1.is_state(fields) or _list_key(fields) is not None


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    path = PurePath(source.path)
    if openhands_v1.is_state(fields):
        return [*openhands_v1.read_state(fields, _folder_session(path.parent))]
    if not _is_event(fields):
        return _run(fields, record, path)
    # A numbered file that holds a list is a whole run, not one event.
    alone = None if record.pointer else _EVENT_FILE.match(path.name)
    if alone and alone[2] and as_count(alone[2]) != as_count(fields["id"]):
        alone = None
    thread = _folder_session(path.parent) if alone or path.parent.name == _PAGES else f"{_NAME}-{source.key}"
    position = as_count(alone[1] if alone and alone[1] else fields["id"])
    events = _event(fields, thread)
    for event in events:
        add_details(event, {} if position is None else {"position": position})
    return [*events]


def _folder_session(folder: PurePath) -> str:
    folder = folder.parent if folder.name in ("events", _PAGES) else folder
    return folder.name if _UNIQUE_NAME.fullmatch(folder.name) else f"{folder.name}-{digest(str(folder))[:8]}"


def _event(fields: Fields, thread: str, pointer: str = "") -> list[Event]:
    events = (openhands_v1.read if openhands_v1.matches(fields) else openhands_v0.read)(fields, thread)
    identify(events, f"{as_name(fields['id'])}@{fields.get('timestamp')}")
    for event in events:
        event.occurred_at, event.source_pointer = spellings.time_of(fields), pointer + event.source_pointer
    return events


def _run(fields: Fields, record: Record, path: PurePath) -> list[Item]:
    key = _list_key(fields) or ""
    entries = as_list(fields[key])
    thread = spellings.session_of(fields) or f"{as_name(fields.get('instance_id')) or _NAME}-{digest(entries[:2])[:8]}"
    if path.parent.name == _PAGES:
        thread = _folder_session(path.parent)
    resolved = as_object(fields.get("report")).get("resolved", fields.get("resolved"))
    details = {"outcome": "succeeded" if resolved else "failed"} if isinstance(resolved, bool) else None
    items: list[Item] = [Event(thread, "meta", details=details)]
    for index, entry in enumerate(entries):
        pointer = f"/{key}/{index}" if key else f"/{index}"
        try:
            if not _is_event(entry):
                raise MalformedError("It is not an OpenHands event. Restore or remove it.")
            items += _event(entry, thread, pointer)
        except MalformedError as problem:
            items.append(Reject(record.line, f"The event at {pointer} was left out. {problem}"))
    return items


def _arrange(events: list[Event], paths: Paths) -> list[Draft]:
    drafts = []
    for thread, own in grouped(events, attrgetter("thread")).items():
        ordered = in_order(own, paths)
        # Times are local, so they can run backwards. The files' numbers cannot.
        if len({event.source_id for event in own}) > 1:
            ordered.sort(key=lambda event: detail(event, "position") or 0)
        drafts += _with_delegates(thread, _charged(without_repeats(ordered)))
    return drafts


def _charged(events: list[Event]) -> list[Event]:
    """Turn running totals into each reply's tokens, unless the saved state gives those outright."""
    if any(event.input_tokens is not None for event in events):
        return events
    before = [0, 0]
    for index, event in enumerate(events):
        if (totals := detail(event, "totals")) and totals != before:
            used = [now - then if now >= then else now for now, then in zip(totals, before, strict=True)]
            events[index] = replace(event, input_tokens=used[0], output_tokens=used[1], details={"usage": True})
            before = totals
    return charge_replies(events, reported_first=True)


def _with_delegates(session_id: str, events: list[Event]) -> list[Draft]:
    """In V0, a delegate's events lie between the call that starts it and that call's result."""
    drafts = [Draft(session_id, [], agent=_NAME)]
    active = drafts[:]
    for event in events:
        if detail(event, "returned") and len(active) > 1:
            child = active.pop()
            child.events = credit_prompt(child.events, active[-1].agent)
        owner = active[-1]
        owner.events.append(event)
        if agent := detail(event, "delegate"):
            child = Draft(f"delegate-{event.call_id}@{session_id}", [], owner.session_id, agent)
            owner.children[event.event_id] = child.session_id
            drafts.append(child)
            active.append(child)
    for draft in drafts:
        draft.events = _without_outside_results(draft.events)
    return drafts


def _without_outside_results(events: list[Event]) -> list[Event]:
    """The output of a command that the person ran is no result of the agent's."""
    outside = {e.producer_id.partition("@")[0] for e in events if e.kind == "context" and e.producer_id}
    return [
        replace(event, kind="context", status=None)
        if event.kind == "tool_result" and event.call_id in outside
        else event
        for event in events
    ]


FORMAT = Format(_NAME, _matches, _read, _arrange)
