"""Qwen Code's chats: Gemini parts in the envelope of Claude Code's lines."""

from agentlens.ingest.formats.blocks import text_of
from agentlens.ingest.formats.cleaning import gemini_cli, notices
from agentlens.ingest.formats.entries import charge_gemini, label, notice
from agentlens.ingest.formats.format import Fields, Format, Item, MalformedError, Source
from agentlens.ingest.formats.gemini_cli import STATUSES
from agentlens.ingest.formats.harness import REWOUND
from agentlens.ingest.formats.messages import read_message
from agentlens.ingest.formats.native import under_parent
from agentlens.ingest.formats.sessions import arranger
from agentlens.ingest.formats.values import as_list, as_name, as_object
from agentlens.types.events import Event, Record

NAME = "qwen-code"
_ROLES = {"user": "user", "tool_result": "user", "assistant": "model"}


def _follows(fields: Fields) -> bool:
    if fields.get("sessionId") is None or fields.get("uuid") is None or fields.get("role") is not None:
        return False
    return as_object(fields.get("message")).get("content") is None


def _matches(fields: Fields) -> bool:
    return _follows(fields) and (fields.get("systemPayload") is not None or "parts" in as_object(fields.get("message")))


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    session = as_name(fields["sessionId"])
    if session is None:
        raise MalformedError('The "sessionId" of a Qwen Code line is not text. Restore the line.')
    agent_id = as_name(fields.get("agentId")) if fields.get("isSidechain") else None
    thread = f"agent-{agent_id}@{session}" if agent_id else session
    events = _system(fields, thread) if fields.get("type") == "system" else _message(fields, thread)
    injected = _is_injected(fields) and not agent_id
    label(events, fields["uuid"], fields.get("timestamp"), directory=as_name(fields.get("cwd")), injected=injected)
    return [*events, *under_parent(events[0], session)] if events else []


def _is_injected(fields: Fields) -> bool:
    if fields.get("type") != "user":
        return fields.get("type") == "tool_result"
    if fields.get("provenance") is not None:
        return bool(fields["provenance"] != "real_user")
    return fields.get("subtype") not in (None, "mid_turn_user_message")


def _system(fields: Fields, thread: str) -> list[Event]:
    """Most of these lines are telemetry, which repeats calls and replies."""
    if fields.get("subtype") == "chat_compression":
        history = as_list(as_object(fields.get("systemPayload")).get("compressedHistory"))
        return [Event(thread, "compaction", text_of(as_object(history[0]).get("parts")) if history else None)]
    return notice(REWOUND, thread) if fields.get("subtype") == "rewind" else []


def _message(fields: Fields, thread: str) -> list[Event]:
    role, parts = _ROLES.get(str(fields.get("type"))), as_object(fields.get("message")).get("parts")
    events = read_message({"role": role, "parts": parts}, thread, "/message") if role and parts else []
    events = [event for event in events if event.kind != "say" or event.text]
    charge_gemini(events, fields.get("model"), fields.get("usageMetadata"))
    status = STATUSES.get(str(as_object(fields.get("toolCallResult")).get("status")))
    for event in events:
        if event.kind == "tool_result":
            event.status = status if status == "denied" else event.status or status
    return events


def _clean(events: list[Event]) -> list[Event]:
    return gemini_cli.clean(notices.clean(events, "qwen_code"))


FORMAT = Format(NAME, _matches, _read, arranger(NAME, _clean), follows=_follows)
