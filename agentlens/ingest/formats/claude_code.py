"""Claude Code's session files: one line per message, or per block of a reply, among lines of bookkeeping."""

import re
from typing import Any

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.claude_code_sessions import arrange
from agentlens.ingest.formats.format import Fields, Format, Item, MalformedError, Source
from agentlens.ingest.formats.messages import add_details, identify, read_message
from agentlens.ingest.formats.values import as_name, as_object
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
}
_DENIAL = re.compile(
    r"The user doesn't want to (proceed|take)|User rejected|\[Request interrupted by user"
    r"|Permission (to use .{1,500}|for this \w+( use)?) (has been|was) denied"
)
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


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    thread, uuid = as_name(fields.get("sessionId")), as_name(fields.get("uuid"))
    if thread is None or uuid is None:
        if fields.get("type") in ("user", "assistant"):
            raise MalformedError('The "sessionId" or "uuid" of a Claude Code line is not text. Restore the line.')
        return []
    lineage = _lineage(fields, uuid)
    events = _events(fields, thread)
    if not events and "after" in lineage:  # A sub-agent's chain of lines runs through its bookkeeping.
        events = [Event(thread, "meta")]
    identify(events, uuid)
    occurred_at = spellings.time_of(fields)
    for event in events:
        event.occurred_at = occurred_at
        add_details(event, lineage)
    # A fork copies lines with their uuid. Any stretch of history holds a prompt or a summary, so these link enough.
    shared = any(e.kind in ("user", "context", "compaction") or fields.get("parentUuid") is None for e in events)
    return [*events, Link(thread, f"line:{uuid}")] if shared else [*events]


def _lineage(fields: Fields, uuid: str) -> dict[str, Any]:
    lineage: dict[str, Any] = {}
    if fields.get("isSidechain") is True:
        agent_id = as_name(fields.get("agentId"))
        lineage = {"agent_id": agent_id} if agent_id else {"line": uuid, "after": as_name(fields.get("parentUuid"))}
    if fields.get("forkedFrom") or fields.get("sessionKind") == "bg":
        lineage["fork"] = True
    return lineage


def _events(fields: Fields, thread: str) -> list[Event]:
    kind = fields.get("type")
    if kind == "attachment":
        attachment = as_object(fields.get("attachment"))
        if attachment.get("type") == "queued_command":  # Typed while the agent was at work.
            return read_message({"role": "user", "content": attachment.get("prompt")}, thread, "/attachment")
    if kind not in ("user", "assistant"):
        return []
    message = as_object(fields.get("message"))
    if not message:
        raise MalformedError(f'A Claude Code "{kind}" line has no "message" object. Restore or remove the line.')
    events = read_message(message | {"role": kind}, thread, "/message")
    return _from_user(fields, events) if kind == "user" else _from_assistant(fields, message, events)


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
    injected = fields.get("isMeta") or as_object(fields.get("origin")).get("kind") == "task-notification"
    started = as_name(as_object(fields.get("toolUseResult")).get("agentId"))
    requests = []
    for event in events:
        if event.kind == "tool_result":
            if event.status == "error" and _DENIAL.match(event.text or ""):
                event.status = "denied"
            add_details(event, {"started": started} if started else {})
        elif fields.get("isCompactSummary"):
            event.kind = "compaction"
        elif injected:
            event.kind = "context"
        elif (command := _COMMAND_REQUEST.match(event.text or "")) and command[1].strip():
            # The echo of a prompt command is the harness's, but its arguments are what the person asked.
            requests.append(Event(event.thread, "user", command[1].strip(), source_pointer=event.source_pointer))
    return events + requests


FORMAT = Format("claude-code", _matches, _read, arrange, _tolerates)
