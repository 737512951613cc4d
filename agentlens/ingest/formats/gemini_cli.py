"""Gemini CLI's chats: one object that holds the messages, or a header and then a log of edits to them."""

from pathlib import PurePath
from typing import Any

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.blocks import read_call, text_of
from agentlens.ingest.formats.cleaning.phrases import phrases_of
from agentlens.ingest.formats.format import Fields, Format, Item, MalformedError, Source
from agentlens.ingest.formats.gemini_cli_sessions import NAME, arrange
from agentlens.ingest.formats.harness import REWOUND
from agentlens.ingest.formats.messages import add_details, read_message
from agentlens.ingest.formats.values import as_count, as_list, as_name, as_object, first
from agentlens.types.events import Event, Link, Record, Reject, Status

STATUSES: dict[str, Status] = {"success": "ok", "error": "error", "cancelled": "denied"}


def _matches(fields: Fields) -> bool:
    if "projectHash" in fields:
        return "sessionId" in fields and fields.get("role") is None
    if "$set" in fields:
        return len(fields) == 1 and "lastUpdated" in as_object(fields["$set"])
    return fields.get("type") == "gemini" and "id" in fields and "content" in fields and "role" not in fields


def _follows(fields: Fields) -> bool:
    if "sessionId" in fields or "role" in fields:
        return False
    return fields.keys() >= {"id", "type", "timestamp"} or any(str(key).startswith("$") for key in fields)


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    if "projectHash" in fields and (session_id := as_name(fields.get("sessionId"))):
        source.memory[NAME] = session_id
    thread = source.memory.get(NAME) or f"{NAME}-{source.key}"
    if "projectHash" in fields:
        return _header(fields, thread, source) + _history(fields, thread, "", record.line)
    if "$set" in fields:
        return _history(as_object(fields["$set"]), thread, "/$set", record.line)
    if target := as_name(fields.get("$rewindTo")):
        return [Event(thread, "context", REWOUND, producer_id=target, details={"message": f"rewind:{target}"})]
    return _message(fields, thread, "") if "id" in fields else []


def _header(fields: Fields, thread: str, source: Source) -> list[Item]:
    if fields.get("kind") != "subagent":
        return []
    # The log does not name the parent, but lies in a folder that does.
    parent = PurePath(source.path).parent.name
    return [Event(thread, "meta", details={"parent": parent}), Link(thread, parent)] if parent != "chats" else []


def _history(holder: Fields, thread: str, pointer: str, line: int) -> list[Item]:
    items: list[Item] = []
    for index, message in enumerate(as_list(holder.get("messages"))):
        place = f"{pointer}/messages/{index}"
        try:
            items += _message(as_object(message), thread, place)
        except MalformedError as problem:
            items.append(Reject(line, f"The message at {place} was left out. {problem}"))
    for item in items:
        if pointer and isinstance(item, Event):
            add_details(item, {"restated": True})
    return items


def _message(message: Fields, thread: str, pointer: str) -> list[Item]:
    message_id = as_name(message.get("id"))
    if message_id is None:
        raise MalformedError('A Gemini CLI message has no "id". Restore or remove it.')
    parts = _parts(message.get("content"))
    if message.get("type") == "gemini":
        events = _reply(message, parts, thread)
    elif message.get("type") == "user":
        events = _prompt(parts, thread)
        _note_command(message.get("displayContent"), events)
    else:
        events = [Event(thread, "context", text)] if (text := _text(parts)) else []
    counts: dict[str, int] = {}
    for event in events:
        event.occurred_at = event.occurred_at or spellings.time_of(message)
        event.source_pointer = pointer + event.source_pointer
        part = f"{event.kind}:{event.call_id or ''}"
        counts[part] = counts.get(part, 0) + 1
        event.producer_id = f"{message_id}:{part}:{counts[part]}"
        add_details(event, {"message": message_id, "reply": message_id})
    started = [Link(thread, child) for event in events if (child := (event.details or {}).get("started"))]
    return [*events, *started]


def _parts(content: object) -> list[Fields]:
    return [p if isinstance(p, dict) else {"text": p} for p in (content if isinstance(content, list) else [content])]


def _text(parts: list[Fields]) -> str:
    texts = ("[image]" if "inlineData" in part else text_of(part.get("text")) for part in parts)
    return "\n".join(filter(None, texts)).strip()


def _prompt(parts: list[Fields], thread: str) -> list[Event]:
    echoes = [_result([part], thread) for part in parts if "functionResponse" in part]
    for echo in echoes:
        add_details(echo, {"echo": True})
    cut = next(
        (n for n, part in enumerate(parts) if phrases_of("gemini_cli")["not_typed"].match(_text([part]))), len(parts)
    )
    typed, injected = _text(parts[:cut]), _text(parts[cut:])
    if echoes:  # Whatever comes with results, such as an image that was read, is the tool's.
        return echoes
    if "</state_snapshot>" in typed:
        return [Event(thread, "compaction", typed)]
    events = read_message({"role": "user", "content": typed}, thread) if typed else []
    return events + ([Event(thread, "context", injected)] if injected else [])


def _note_command(shown: object, events: list[Event]) -> None:
    """The content of a slash command is its expansion. What the person typed is kept for display."""
    typed = _text(_parts(shown))
    prompt = next((event for event in events if event.kind == "user"), None)
    if prompt and typed.startswith("/") and typed != prompt.text:
        add_details(prompt, {"command": typed})


def _reply(message: Fields, parts: list[Fields], thread: str) -> list[Event]:
    thoughts = [as_object(thought) for thought in as_list(message.get("thoughts"))]
    thought = "\n".join(
        ": ".join(filter(None, map(text_of, (t.get("subject"), t.get("description"))))) for t in thoughts
    )
    thought = thought.strip() or _text([part for part in parts if part.get("thought")])
    events = [Event(thread, "thought", thought)] if thought else []
    if said := _text([part for part in parts if not part.get("thought")]):
        events.append(Event(thread, "say", said))
    events += _tool_use(as_list(message.get("toolCalls")), thread) or [
        read_call(part["functionCall"], thread) for part in parts if "functionCall" in part
    ]
    tokens = as_object(message.get("tokens"))
    facts = Event(thread, "meta", model=as_name(message.get("model")), input_tokens=as_count(tokens.get("input")))
    if tokens:
        facts.output_tokens = as_count(sum(as_count(tokens.get(key)) or 0 for key in ("output", "thoughts")))
    return [facts, *events]


def _tool_use(entries: list[Any], thread: str) -> list[Event]:
    calls, results = [], []
    for index, entry in enumerate(entries):
        call = read_call(entry, thread)
        call.source_pointer = f"/toolCalls/{index}"
        if started := as_name(entry.get("agentId")):
            add_details(call, {"started": started})
        calls.append(call)
        status, found = STATUSES.get(as_name(entry.get("status")) or ""), entry.get("result")
        if found or status:
            result = _result(_parts(found), thread)
            result.tool, result.call_id, result.occurred_at = call.tool, call.call_id, spellings.time_of(entry)
            result.status = status if status == "denied" else result.status or status
            result.source_pointer = f"/toolCalls/{index}/result"
            results.append(result)
    return calls + results


def _result(parts: list[Fields], thread: str) -> Event:
    answer = next((as_object(part["functionResponse"]) for part in parts if "functionResponse" in part), {})
    response = as_object(answer.get("response"))
    body = first(response, ("error", "output"))
    texts = [text for text in (text_of(response or None if body is None else body), _text(parts) or None) if text]
    text = "\n".join(texts) if texts or answer else None
    tool = as_name(answer.get("name"))
    failed = response.get("error")
    call_id = as_name(answer.get("id"))
    return Event(thread, "tool_result", text, tool=tool, call_id=call_id, status="error" if failed else None)


FORMAT = Format(NAME, _matches, _read, arrange, follows=_follows)
