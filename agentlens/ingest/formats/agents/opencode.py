"""opencode's exports and its SQLite store: messages made of parts, of which one holds a call and its result."""

from functools import partial

from agentlens.ingest.formats.blocks import read_call, text_of
from agentlens.ingest.formats.cleaning.notices import clean
from agentlens.ingest.formats.cleaning.phrases import phrases_of
from agentlens.ingest.formats.entries import (
    charge,
    events_in,
    interruption,
    label,
    note_exit_code,
    notice,
    read_each,
    spoken,
)
from agentlens.ingest.formats.format import Fields, Format, Item, MalformedError, Source
from agentlens.ingest.formats.messages import add_details
from agentlens.ingest.formats.native import under_parent
from agentlens.ingest.formats.sessions import arranger
from agentlens.ingest.formats.values import as_list, as_name, as_object, first
from agentlens.types.events import Event, Record, Status
from agentlens.types.times import parse_time

NAME = "opencode"
_STATUSES: dict[str, Status] = {"completed": "ok", "error": "error", "running": "pending"}


def _is_message(fields: Fields) -> bool:
    return "parts" in fields and ("session" in fields or "sessionID" in as_object(fields.get("info")))


def _is_stray(fields: Fields) -> bool:
    """Versions before the database kept each message, and each of its parts, in a file of its own."""
    is_info = "sessionID" in fields and "role" in fields and isinstance(fields.get("time"), dict)
    return is_info and fields.keys().isdisjoint(("content", "text", "parts"))


def _matches(fields: Fields) -> bool:
    if "info" not in fields:
        return _is_stray(fields)
    if not isinstance(messages := fields.get("messages"), list):
        return _is_message(fields)
    return any(_is_message(as_object(message)) for message in messages[:3])


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    if "info" not in fields:
        raise MalformedError("This opencode message lacks its parts. Scan opencode.db, or use `opencode export`.")
    if not isinstance(fields.get("messages"), list):
        return _message(fields, as_object(fields.get("session")), record.line, source)
    read = partial(_message, session=as_object(fields["info"]), line=record.line, source=source)
    return read_each(fields["messages"], "/messages", record.line, read)


def _message(message: Fields, session: Fields, line: int, source: Source) -> list[Item]:
    info = as_object(message.get("info"))
    thread = as_name(info.get("sessionID")) or as_name(session.get("id"))
    if thread is None or not info:
        raise MalformedError('An opencode message has no "info" that names its session. Restore or remove it.')
    parts = [as_object(part) for part in as_list(message.get("parts"))]
    if any(phrases_of(NAME)["run_by_person"].match(str(part.get("text"))) for part in parts if part.get("synthetic")):
        source.memory[NAME] = as_name(info.get("id"))
    by_person = NAME in source.memory and source.memory[NAME] == info.get("parentID")
    read = partial(_command if by_person else _part, info=info, thread=thread)
    items = _one_prompt(read_each(message.get("parts"), "/parts", line, read)) + _failure(info, thread)
    events = events_in(items)
    tokens = as_object(info.get("tokens"))
    inputs = [tokens.get("input"), *as_object(tokens.get("cache")).values()]
    charge(events, info.get("modelID"), inputs, [tokens.get("output"), tokens.get("reasoning")])
    created = as_object(info.get("time")).get("created")
    message_id = as_name(info.get("id"))
    label(events, message_id, created, directory=as_name(session.get("directory")), entry=message_id)
    return items + under_parent(events[0], as_name(session.get("parentID"))) if events else items


def _one_prompt(items: list[Item]) -> list[Item]:
    """The texts of one message from the person are one step."""
    typed = [event for event in events_in(items) if event.kind == "user"]
    if len(typed) > 1:
        typed[0].text = "\n".join(event.text or "" for event in typed)
    return [item for item in items if not any(item is later for later in typed[1:])]


def _part(part: Fields, info: Fields, thread: str) -> list[Event]:
    """The other kinds of part mark steps, snapshots and retries."""
    kind, text = part.get("type"), part.get("text")
    if kind == "tool":
        return _tool(part, thread)
    if kind == "reasoning":
        events = spoken("assistant", [{"type": "thinking", "thinking": text}], thread)
    elif kind != "text":
        return []
    elif part.get("synthetic") or part.get("ignored"):
        events = notice(text, thread)
    elif info.get("summary") is True:
        events = [Event(thread, "compaction", text_of(text))]
    else:
        events = spoken(info.get("role"), text, thread)
    for event in events:
        event.source_pointer, event.occurred_at = "", parse_time(as_object(part.get("time")).get("start"))
    return events


def _command(part: Fields, info: Fields, thread: str) -> list[Event]:
    """A command that the person ran is logged as the agent's call."""
    state = as_object(part.get("state"))
    command = text_of(as_object(state.get("input")).get("command"))
    return notice(f"$ {command}\n{text_of(state.get('output')) or ''}", thread) if command else []


def _tool(part: Fields, thread: str) -> list[Event]:
    state = as_object(part.get("state"))
    time, metadata = as_object(state.get("time")), as_object(state.get("metadata"))
    call = read_call({"name": part.get("tool"), "input": state.get("input"), "id": part.get("callID")}, thread)
    call.occurred_at = parse_time(time.get("start"))
    if child := as_name(metadata.get("sessionId")):
        add_details(call, {"child": child})
    if (status := _STATUSES.get(str(state.get("status")))) is None:
        return [call]
    text = text_of(first(state, ("error", "output")))
    result = Event(thread, "tool_result", text, tool=call.tool, call_id=call.call_id, status=status)
    result.occurred_at, result.source_pointer = parse_time(time.get("end")), "/state"
    note_exit_code(result, metadata.get("exit"))
    return [call, result]


def _failure(info: Fields, thread: str) -> list[Event]:
    error = as_object(info.get("error"))
    if error.get("name") == "MessageAbortedError":
        return interruption(thread)
    return notice(as_object(error.get("data")).get("message") or error.get("name"), thread)


FORMAT = Format(NAME, _matches, _read, arranger(NAME, partial(clean, harness=NAME)))
