"""Claude Code's session files: one line per message, or per block of a reply, among lines of bookkeeping."""

import re
from typing import Any

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.blocks import text_of
from agentlens.ingest.formats.claude_code_sessions import arrange
from agentlens.ingest.formats.cleaning.claude_code_results import split_reminders
from agentlens.ingest.formats.format import Fields, Format, Item, MalformedError, Source
from agentlens.ingest.formats.messages import add_details, identify, read_message
from agentlens.ingest.formats.values import as_list, as_name, as_object, as_text
from agentlens.types.events import Event, Link, Record

# Lines with no uuid, each with a key that proves it to be Claude Code's.
_BOOKKEEPING = {
    "summary": "leafUuid",
    "file-history-snapshot": "snapshot",
    "queue-operation": "operation",
    "permission-mode": "permissionMode",
    "last-prompt": "sessionId",
    "ai-title": "aiTitle",
    "custom-title": "customTitle",
    "api-request-blob": "hash",
}
_COMMAND_REQUEST = re.compile(r"<command-message>.{0,500}?<command-args>(.+?)</command-args>", re.DOTALL)


def _matches(fields: Fields) -> bool:
    if fields.get("role") is not None:
        return False
    kind = fields.get("type")
    if not isinstance(kind, str):
        return _is_agent_description(fields)
    if fields.get("sessionId") is not None and fields.get("uuid") is not None:
        return "parentUuid" in fields or "message" in fields
    return kind in _BOOKKEEPING and fields.get(_BOOKKEEPING[kind]) is not None


def _is_agent_description(fields: Fields) -> bool:
    """The `.meta.json` beside a sub-agent's log. The parent's call says the same."""
    return "agentType" in fields and not any(isinstance(value, list | dict) for value in fields.values())


def _tolerates(fields: Fields) -> bool:
    """New kinds of bookkeeping come with most releases."""
    return isinstance(fields.get("type"), str) and fields["type"] not in ("user", "assistant")


def _follows(fields: Fields) -> bool:
    """Some bookkeeping quotes a message, which another format would take for a turn."""
    return _tolerates(fields) and fields.get("sessionId") is not None and fields.get("role") is None


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    thread, uuid = as_name(fields.get("sessionId")), as_name(fields.get("uuid"))
    if thread is None or uuid is None:
        if fields.get("type") in ("user", "assistant"):
            raise MalformedError('The "sessionId" or "uuid" of a Claude Code line is not text. Restore the line.')
        return _outside_the_chain(fields, thread) if thread else []
    lineage = _lineage(fields, uuid)
    events = read_line(fields, thread)
    if not events:
        if "after" not in lineage:  # A sub-agent's chain of lines runs through its bookkeeping.
            return []
        events = [Event(thread, "meta")]
    identify(events, uuid)
    occurred_at = spellings.time_of(fields)
    for event in events:
        event.occurred_at = occurred_at
        add_details(event, lineage)
        if event.kind in ("user", "context") and (directory := as_name(fields.get("cwd"))):
            add_details(event, {"directory": directory})
    # A fork copies lines with their uuid. Any stretch of history holds a prompt or a summary, so these link enough.
    shared = any(e.kind in ("user", "context", "compaction") or fields.get("parentUuid") is None for e in events)
    return [*events, Link(thread, f"line:{uuid}")] if shared else [*events]


def _outside_the_chain(fields: Fields, thread: str) -> list[Item]:
    """Lines with no uuid. Their time is all that tells them from their copies."""
    events = _queued(fields, thread) if fields.get("type") == "queue-operation" else read_line(fields, thread)
    occurred_at = spellings.time_of(fields)
    identify(events, f"{fields.get('operation')}@{occurred_at}" if occurred_at else None)
    for event in events:
        event.occurred_at = occurred_at
    return [*events]


def _queued(fields: Fields, thread: str) -> list[Event]:
    """Assembly decides whether a queued message is a step."""
    operation, content = as_name(fields.get("operation")), fields.get("content")
    parts = read_message({"role": "user", "content": content}, thread) if operation == "enqueue" and content else []
    typed = next((part for part in parts if part.kind == "user"), None)
    event = typed or Event(thread, "meta", text_of(content) if operation == "remove" else None)
    add_details(event, {"queue": operation})
    return [event]


def _lineage(fields: Fields, uuid: str) -> dict[str, Any]:
    lineage: dict[str, Any] = {}
    if fields.get("isSidechain") is True:
        agent_id = as_name(fields.get("agentId"))
        lineage = {"agent_id": agent_id} if agent_id else {"line": uuid, "after": as_name(fields.get("parentUuid"))}
    if fields.get("forkedFrom") or fields.get("sessionKind") == "bg":
        lineage["fork"] = True
    return lineage


def read_line(fields: Fields, thread: str) -> list[Event]:
    kind = fields.get("type")
    if kind == "attachment":
        return _attached(as_object(fields.get("attachment")), thread)
    if kind not in ("user", "assistant"):
        return []
    message = as_object(fields.get("message"))
    if not message:
        raise MalformedError(f'A Claude Code "{kind}" line has no "message" object. Restore or remove the line.')
    events = read_message(message | {"role": kind}, thread, "/message")
    return _from_user(fields, events) if kind == "user" else _from_assistant(fields, message, events)


def _attached(attachment: Fields, thread: str) -> list[Event]:
    kind = attachment.get("type")
    if kind == "queued_command":  # It arrived while the agent was at work.
        events = read_message({"role": "user", "content": attachment.get("prompt")}, thread, "/attachment")
        injected = _is_injected(attachment) or attachment.get("commandMode") not in (None, "prompt")
        for event in events:
            add_details(event, {"attached": True} | ({"injected": True} if injected else {}))
        return events
    if kind not in ("instructions", "nested_memory"):
        return []
    # CLAUDE.md and its like.
    texts = (as_object(file).get("content") for file in as_list(attachment.get("files")) or [attachment.get("content")])
    return [
        Event(thread, "context", text, details={"standing": True}, source_pointer="/attachment")
        for text in texts
        if isinstance(text, str) and text.strip()
    ]


def _from_assistant(fields: Fields, message: Fields, events: list[Event]) -> list[Event]:
    if message.get("model") == "<synthetic>" or fields.get("isApiErrorMessage"):
        return [Event(e.thread, "context", e.text, source_pointer=e.source_pointer) for e in events if e.text]
    reply = as_name(message.get("id"))
    for event in events:
        if event.kind == "say" and not event.text:  # Empty thinking makes no step, but its line carries usage.
            event.kind = "meta"
        add_details(event, {"reply": reply} if reply else {})
    return events


def _from_user(fields: Fields, events: list[Event]) -> list[Event]:
    notice = fields.get("isMeta") or as_object(fields.get("origin")).get("kind") == "task-notification"
    # A sub-agent's first line is its prompt, whoever sent it.
    injected = _is_injected(fields) and not (fields.get("isSidechain") and fields.get("parentUuid") is None)
    requests = []
    for event in events:
        if event.kind == "tool_result":
            add_details(event, _about_result(fields, event.text or ""))
        elif fields.get("isCompactSummary"):
            event.kind = "compaction"
        elif notice or injected:
            event.kind = "context" if notice else event.kind
            add_details(event, {"injected": True})
        elif (command := _COMMAND_REQUEST.match(event.text or "")) and command[1].strip():
            # The echo of a prompt command is the harness's, but its arguments are what the person asked.
            requests.append(Event(event.thread, "user", command[1].strip(), source_pointer=event.source_pointer))
    return events + requests


def _is_injected(fields: Fields) -> bool:
    origin = as_object(fields.get("origin")).get("kind")
    return bool(fields.get("isMeta")) or origin not in (None, "human") or fields.get("promptSource") == "system"


def _about_result(fields: Fields, text: str) -> dict[str, Any]:
    raw, reminders = fields.get("toolUseResult"), split_reminders(text)[1]
    facts = {
        "started": as_name(as_object(raw).get("agentId")),
        "refused": as_object(fields.get("permissionDecision")).get("source") == "user_reject",
        # A page or a file can imitate a reminder, which is then evidence. The tool's raw result shows whose it is.
        "printed_reminder": bool(reminders) and _escaped(reminders[0]) in (as_text([raw]) or ""),
    }
    return {name: value for name, value in facts.items() if value}


def _escaped(text: str) -> str:
    """As it stands inside a JSON string."""
    return (as_text([text]) or "")[2:-2]


FORMAT = Format("claude-code", _matches, _read, arrange, _tolerates, _follows)
