"""The sessions of pi and OpenClaw: a header, then entries that each name the one before."""

from functools import partial
from pathlib import PurePath

from agentlens.ingest.formats.blocks import text_of
from agentlens.ingest.formats.cleaning.notices import clean
from agentlens.ingest.formats.entries import charge, interruption, label, note_exit_code, notice, placed, spoken
from agentlens.ingest.formats.format import Fields, Format, Item, Source
from agentlens.ingest.formats.harness import REWOUND
from agentlens.ingest.formats.messages import read_message
from agentlens.ingest.formats.sessions import arranger
from agentlens.ingest.formats.spellings import session_of
from agentlens.ingest.formats.values import as_name, as_object, first
from agentlens.types.events import Event, Record
from agentlens.types.times import parse_time

NAME = "pi"


def _matches(fields: Fields) -> bool:
    is_header = fields.get("type") == "session" and as_name(fields.get("id")) is not None
    return is_header and "timestamp" in fields and ("cwd" in fields or "version" in fields)


def _follows(fields: Fields) -> bool:
    return isinstance(fields.get("type"), str) and "role" not in fields and session_of(fields) is None


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    if _matches(fields):
        source.memory[NAME] = _header(fields, PurePath(source.path).name)
        return []
    state = source.memory[NAME]
    thread, time = state["session"], fields.get("timestamp")
    events = (notice(REWOUND, thread) if _branches_off(fields, state) else []) + _events(fields, thread)
    copied = 0 < (parse_time(time) or 0) < (state["forked_at"] or 0)
    return [*label(events, fields.get("id"), time, directory=state["directory"], copied=copied)]


def _header(fields: Fields, file_name: str) -> Fields:
    # OpenClaw copies a session before it compacts it, under a new id.
    original, is_checkpoint, _ = file_name.partition(".checkpoint.")
    is_fork = not is_checkpoint and first(fields, ("parentSession", "branchedFrom"))
    return {
        "session": original if is_checkpoint and original else as_name(fields["id"]),
        "directory": as_name(fields.get("cwd")),
        "forked_at": parse_time(fields["timestamp"]) if is_fork else None,
        # The latest message, and the entries since.
        "tip": [],
    }


def _branches_off(entry: Fields, state: Fields) -> bool:
    """Whether the person went back to a point before the latest message."""
    tip, entry_id = state["tip"], as_name(entry.get("id"))
    if entry["type"] == "message":
        state["tip"] = [entry_id]
    elif tip:
        state["tip"] = [*tip, entry_id]
    by_person = entry["type"] == "branch_summary" or as_object(entry.get("message")).get("role") == "user"
    return bool(by_person and tip and "parentId" in entry and as_name(entry["parentId"]) not in tip)


def _events(entry: Fields, thread: str) -> list[Event]:
    match entry["type"]:
        case "message":
            events = _message(as_object(entry.get("message")), thread)
            placed(events, "/message")
            return events
        case "compaction":
            return [Event(thread, "compaction", text_of(entry.get("summary")))]
        case "custom_message" | "branch_summary":
            return notice(first(entry, ("content", "summary")), thread)
    return []


def _message(message: Fields, thread: str) -> list[Event]:
    role, content = message.get("role"), message.get("content")
    if role == "toolResult":
        events = read_message(message | {"role": "tool", "content": content or ""}, thread)
        for result in events:
            note_exit_code(result, as_object(message.get("details")).get("exitCode"))
        return events
    if role == "bashExecution":
        return notice(f"$ {text_of(message.get('command'))}\n{text_of(message.get('output')) or ''}", thread)
    if role == "assistant" and message.get("model") != "delivery-mirror":  # That is OpenClaw's copy of what it sent.
        return _reply(message, thread)
    if role in ("user", "system", None):
        return spoken(role, content, thread)
    return notice(first(message, ("content", "summary")), thread)


def _reply(message: Fields, thread: str) -> list[Event]:
    events, usage = spoken("assistant", message.get("content"), thread), as_object(message.get("usage"))
    inputs = [usage.get(key) for key in ("input", "cacheRead", "cacheWrite")]
    charge(events, message.get("model"), inputs, [usage.get("output")])
    aborted = message.get("stopReason") == "aborted"
    return events + (interruption(thread) if aborted else notice(message.get("errorMessage"), thread))


FORMAT = Format(NAME, _matches, _read, arranger(NAME, partial(clean, harness=NAME)), follows=_follows)
