"""Codex CLI's rollouts: a header that names the session, then Responses items among events that mirror them."""

import re
from pathlib import PurePath
from typing import Any

from agentlens.ingest.formats import codex_exec, codex_mirrors, spellings
from agentlens.ingest.formats.blocks import text_of
from agentlens.ingest.formats.cleaning.phrases import phrases_of
from agentlens.ingest.formats.codex_sessions import NAME, arrange
from agentlens.ingest.formats.format import Fields, Format, Item, MalformedError, Source
from agentlens.ingest.formats.harness import REWOUND
from agentlens.ingest.formats.messages import add_details, identify, is_message, read_message
from agentlens.ingest.formats.values import as_list, as_name, as_object, first
from agentlens.types.events import Event, Link, Record

_ENVELOPES = ("session_meta", "response_item", "event_msg", "turn_context", "compacted")
_BARE_HEADER_KEYS = frozenset({"id", "timestamp", "instructions", "git"})
_ID_IN_NAME = re.compile(r"rollout-.*([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})")


def _is_bare_header(fields: Fields) -> bool:
    """The first versions wrapped nothing."""
    return "instructions" in fields and "id" in fields and "timestamp" in fields and fields.keys() <= _BARE_HEADER_KEYS


def _matches(fields: Fields) -> bool:
    if "payload" in fields:
        return fields.get("type") in _ENVELOPES
    return _is_bare_header(fields) or (fields.get("type") == "thread.started" and "thread_id" in fields)


def _follows(fields: Fields) -> bool:
    kind = fields.get("type")
    if not isinstance(kind, str):
        return "record_type" in fields
    own_shape = "payload" in fields or is_message(fields) or kind.startswith(("item.", "turn.", "error"))
    return own_shape and spellings.session_of(fields) is None


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    named = _ID_IN_NAME.match(PurePath(source.path).name) if NAME not in source.memory else None
    state = source.memory.setdefault(NAME, {"session": named[1] if named else f"{NAME}-{source.key}"})
    kind, payload = fields.get("type"), as_object(fields.get("payload"))
    items: list[Item]
    if kind in _ENVELOPES and not payload:
        raise MalformedError(f'A Codex "{kind}" line has no "payload" object. Restore or remove the line.')
    if kind == "session_meta" or _is_bare_header(fields):
        items = _header(payload or fields, spellings.time_of(fields), state)
    elif "payload" in fields:
        items = [*_wrapped(kind, payload, state)]
    elif is_message(fields):
        items = [*_item(fields, state["session"], "")]
    else:
        items = [*codex_exec.read(fields, state)]
    if events := [item for item in items if isinstance(item, Event)]:
        _place(events, fields, state)
        codex_mirrors.note_scripts(events, state)
    elif kind == "event_msg":
        items += codex_mirrors.read(payload, state)
    return items


def _place(events: list[Event], fields: Fields, state: dict[str, Any]) -> None:
    # Items seldom have ids. Their place and time show when a file and its compressed copy are both read.
    state["count"] = state.get("count", 0) + 1
    occurred_at = spellings.time_of(fields)
    identify(events, f"{(occurred_at and events[0].call_id) or state['count']}@{occurred_at}")
    for event in events:
        event.occurred_at = occurred_at
        add_details(event, {"turn": state["turn"]} if state.get("turn") else {})
        # Not on the header's own event, whose key rests on its details.
        if event.kind != "meta" and (directory := state.pop("directory", None)):
            add_details(event, {"directory": directory})


def _header(meta: Fields, written_at: int | None, state: dict[str, Any]) -> list[Item]:
    session_id = as_name(meta.get("id"))
    if session_id is None:
        raise MalformedError('A Codex header has no "id". Restore the line.')
    subagent = as_object(meta.get("source")).get("subagent")
    spawn = as_object(as_object(subagent).get("thread_spawn"))
    parent = as_name(meta.get("parent_thread_id")) or as_name(spawn.get("parent_thread_id"))
    origin = as_name(meta.get("forked_from_id")) or parent
    if "ancestors" in state:
        # A fork replays its ancestors' headers at new times. One with its old time starts a file that was appended.
        replayed = session_id in state["ancestors"] and (written_at or 0) >= state["started"]
        if replayed or session_id == state["session"]:
            state["ancestors"] = sorted({*state["ancestors"], *filter(None, (origin, parent))})
            return []
    ancestors = sorted(set(filter(None, (origin, parent))))
    state.clear()
    state.update(session=session_id, ancestors=ancestors, started=written_at or 0, directory=as_name(meta.get("cwd")))
    role = as_name(first(meta | spawn, ("agent_role", "agent_type"))) or as_name(subagent)
    events = [Event(session_id, "meta", details={"origin": origin, "parent": parent, "role": role})]
    # Early versions' `instructions` are the project's, and come again as a message.
    if prompt := text_of(as_object(meta.get("base_instructions")).get("text")):
        events.append(Event(session_id, "system", prompt, source_pointer="/payload/base_instructions"))
    return [*events, *(Link(session_id, ancestor) for ancestor in ancestors)]


def _wrapped(kind: object, payload: Fields, state: dict[str, Any]) -> list[Event]:
    thread, event = state["session"], payload.get("type")
    if kind == "turn_context" or (kind == "event_msg" and event in ("task_started", "turn_started")):
        turn = as_name(payload.get("turn_id")) or ""
        # Some versions count turns from 0 in every session.
        state["turn"] = None if turn.isdecimal() else turn
    if kind == "response_item":
        return _item(payload, thread, "/payload") if is_message(payload) else []
    if kind == "turn_context":
        return [Event(thread, "meta", model=as_name(payload.get("model")))]
    if kind == "compacted":  # Its `replacement_history` repeats earlier messages.
        return [Event(thread, "compaction", text_of(payload.get("message")) or None)]
    if kind != "event_msg":
        return []
    if event == "token_count" and (info := as_object(payload.get("info"))):
        details = {"usage": True, "totals": spellings.tokens_of(as_object(info.get("total_token_usage")))}
        used = spellings.tokens_of(as_object(info.get("last_token_usage")))
        return [Event(thread, "meta", input_tokens=used[0], output_tokens=used[1], details=details)]
    if event == "thread_rolled_back":
        return [Event(thread, "context", REWOUND)]
    return [Event(thread, "context", text_of(payload.get("message")))] if event == "error" else []


def _item(item: Fields, thread: str, pointer: str) -> list[Event]:
    events = read_message(item, thread, pointer)
    # Newer versions say what each part of a message is.
    kinds = as_list(as_object(item.get("internal_chat_message_metadata_passthrough")).get("content_item_kinds"))
    for event in events:
        if event.kind == "system" or (event.kind == "user" and phrases_of(NAME)["not_typed"].match(event.text or "")):
            event.kind = "context"
        elif event.kind == "user" and kinds and not any(str(kind).startswith("user.") for kind in kinds):
            add_details(event, {"injected": True})
        elif event.kind == "tool_result" and (event.text or "").startswith("{"):
            _unwrap(event, as_object(event.text))
    return events


def _unwrap(result: Event, wrapper: Fields) -> None:
    """Early versions wrap an output in JSON. The other wrappers come off at assembly."""
    if wrapper.keys() == {"output", "metadata"}:
        metadata = as_object(wrapper["metadata"])
        result.text, result.status = text_of(wrapper["output"]), spellings.status_of(metadata)
        if isinstance(metadata.get("exit_code"), int) and result.text is not None:
            add_details(result, {"exit_code": metadata["exit_code"]})


FORMAT = Format(NAME, _matches, _read, arrange, follows=_follows)
