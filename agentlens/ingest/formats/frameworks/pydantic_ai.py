"""Pydantic AI's saved messages: requests and responses made of parts, with no roles."""

from functools import partial

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.blocks import read_call, text_of
from agentlens.ingest.formats.entries import charge, events_in, label, list_in, notice, read_each, spoken
from agentlens.ingest.formats.format import Fields, Format, Item, Source
from agentlens.ingest.formats.sessions import arrange_threads
from agentlens.ingest.formats.shapes import plain
from agentlens.ingest.formats.values import as_name, as_object, digest, first
from agentlens.types.events import Event, Record, Status
from agentlens.types.times import parse_time

NAME = "pydantic-ai"
_LIST_KEYS = ("", "messages", "all_messages", "message_history", "history")
_OUTCOMES: dict[str, Status] = {"failed": "error", "denied": "denied", "interrupted": "cancelled"}


def _is_message(fields: Fields) -> bool:
    if fields.get("kind") not in ("request", "response") or not isinstance(fields.get("parts"), list):
        return False
    return not fields["parts"] or any("part_kind" in as_object(part) for part in fields["parts"])


def _matches(fields: Fields) -> bool:
    return _is_message(fields) or list_in(fields, _LIST_KEYS, _is_message) is not None


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    if (found := list_in(fields, _LIST_KEYS, _is_message)) is None:
        thread = as_name(fields.get("conversation_id") or fields.get("session_id")) or f"{NAME}-{source.key}"
        return _message(fields, thread, record.line)
    messages, pointer = found
    session = spellings.session_of(fields) or as_name(messages[0].get("conversation_id"))
    read = partial(_message, thread=session or f"{NAME}-{digest(messages[0])}", line=record.line)
    return read_each(messages, pointer, record.line, read)


def _message(message: Fields, thread: str, line: int) -> list[Item]:
    items = read_each(message.get("parts"), "/parts", line, partial(_part, thread=thread))
    events, usage = events_in(items), as_object(message.get("usage"))
    inputs, outputs = (
        first(usage, ("input_tokens", "request_tokens")),
        first(usage, ("output_tokens", "response_tokens")),
    )
    charge(events, message.get("model_name"), [inputs], [outputs])
    label(events, None, message.get("timestamp"))
    # Messages have no ids, but one that is saved again with a later run keeps its time.
    label(events, events[0].occurred_at if events else None, None)
    # Every request repeats the instructions.
    return [*label(spoken("system", message.get("instructions"), thread), "instructions", None), *items]


def _part(part: Fields, thread: str) -> list[Event]:
    events = _events(part, str(part.get("part_kind")).removeprefix("builtin-"), thread)
    for event in events:
        event.occurred_at, event.source_pointer = parse_time(part.get("timestamp")), ""
    return events


def _events(part: Fields, kind: str, thread: str) -> list[Event]:
    content, tool, call_id = part.get("content"), as_name(part.get("tool_name")), as_name(part.get("tool_call_id"))
    match kind:
        case "system-prompt":
            return spoken("system", content, thread)
        case "user-prompt":
            return spoken("user", list(map(_block, content)) if isinstance(content, list) else content, thread)
        case "text":
            return spoken("assistant", content, thread)
        case "thinking":
            return spoken("assistant", [plain.thought(content)], thread)
        case "tool-call":
            return [read_call(plain.call(tool, part.get("args"), call_id), thread)]
        case "tool-return" | "retry-prompt" if tool:
            status = "error" if kind == "retry-prompt" else _OUTCOMES.get(str(part.get("outcome")))
            return [Event(thread, "tool_result", text_of(content), tool=tool, call_id=call_id, status=status)]
        case "compaction":
            return [Event(thread, "compaction", text_of(content))]
    return notice(content, thread) if kind == "retry-prompt" else []


def _block(item: object) -> Fields:
    if not isinstance(item, dict):
        return plain.text(item)
    return plain.text(item["content"]) if "content" in item else plain.media(item.get("media_type"))


FORMAT = Format(NAME, _matches, _read, arrange_threads)
