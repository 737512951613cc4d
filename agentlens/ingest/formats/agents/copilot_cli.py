"""GitHub Copilot's event logs, from its CLI and from VS Code: one typed event a line."""

from agentlens.ingest.formats.agents.copilot_sessions import arrange
from agentlens.ingest.formats.blocks import read_call, text_of
from agentlens.ingest.formats.entries import charge, interruption, label, note_exit_code, notice, placed, spoken
from agentlens.ingest.formats.format import Fields, Format, Item, Source
from agentlens.ingest.formats.messages import add_details, read_message
from agentlens.ingest.formats.native import under_parent
from agentlens.ingest.formats.spellings import status_of
from agentlens.ingest.formats.values import as_name, as_object, first
from agentlens.types.events import Event, Record

NAME = "copilot-cli"
_TELLING = ("session.start", "user.message", "assistant.message", "tool.execution_start", "tool.execution_complete")


def _follows(fields: Fields) -> bool:
    return isinstance(fields.get("type"), str) and "data" in fields and "role" not in fields


def _matches(fields: Fields) -> bool:
    if fields.get("type") not in _TELLING or not isinstance(data := fields.get("data"), dict):
        return False
    return "parentId" in fields or "copilotVersion" in data or "toolRequests" in data or "toolCallId" in data


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    data = as_object(fields["data"])
    if fields["type"] == "session.start":
        directory = as_name(as_object(data.get("context")).get("cwd"))
        source.memory[NAME] = [as_name(data.get("sessionId")), directory, "vscodeVersion" in data]
    session, directory, in_editor = source.memory.get(NAME, [None, None, False])
    session = session or f"{NAME}-{source.key}"
    agent_id = as_name(fields.get("agentId")) or as_name(data.get("parentToolCallId"))
    thread = f"agent-{agent_id}@{session}" if agent_id else session
    events = _events(fields["type"], data, thread, session)
    # The editor also saves the chat, and only there the text of results.
    label(events, fields.get("id"), fields.get("timestamp"), directory=directory, printed=in_editor)
    return placed([*events, *under_parent(events[0], session)], "/data") if events else []


def _events(kind: str, data: Fields, thread: str, session: str) -> list[Event]:
    content = data.get("content")
    match kind:
        case "user.message":
            # `source` names the skill or the agent that sent it. A sub-agent's prompt always has one.
            sent = data.get("source") not in (None, "user") or data.get("isAutopilotContinuation")
            return notice(content, thread) if sent and thread == session else spoken("user", content, thread)
        case "system.message":
            return spoken("system", content, thread)
        case "assistant.message":
            return _reply(data, thread, session)
        case "tool.execution_start":
            call = read_call(data, thread)
            add_details(call, {"execution": True})
            return [call]
        case "tool.execution_complete":
            return [_result(data, thread)]
        case "tool.user_requested":
            return [Event(thread, "meta", call_id=as_name(data.get("toolCallId")), details={"by_person": True})]
        case "subagent.started":
            return [Event(thread, "meta", details={"session_agent": as_name(data.get("agentName"))})]
        case "session.compaction_complete" if data.get("success") is not False:
            return [Event(thread, "compaction", text_of(data.get("summaryContent")))]
        case "system.notification" | "skill.invoked" | "session.error":
            return notice(first(data, ("content", "message")), thread)
    return interruption(thread) if kind == "abort" else []


def _reply(data: Fields, thread: str, session: str) -> list[Event]:
    message = {"content": data.get("content"), "reasoning": data.get("reasoningText")}
    events = read_message(message | {"role": "assistant", "tool_calls": data.get("toolRequests")}, thread)
    events = [event for event in events if event.text or event.tool]
    for event in events:
        event.source_pointer = event.source_pointer.replace("/tool_calls", "/toolRequests")
        event.source_pointer = event.source_pointer.replace("/reasoning", "/reasoningText")
        if event.call_id:  # A sub-agent, if there turns out to be one, is named after the call.
            add_details(event, {"child": f"agent-{event.call_id}@{session}"})
    charge(events, data.get("model"), outputs=[data.get("outputTokens")])
    return events


def _result(data: Fields, thread: str) -> Event:
    """`success` is true of any command that ran. Cleaning finds the exit code."""
    error, found = data.get("error"), data.get("result")
    body = first(as_object(error or found), ("message", "content"))
    text = text_of(error or found if body is None else body)
    status = "denied" if as_object(error).get("code") == "rejected" else status_of(data)
    result = Event(thread, "tool_result", text, call_id=as_name(data.get("toolCallId")), status=status)
    note_exit_code(result, as_object(data.get("shellExecution")).get("exitCode"))
    return result


FORMAT = Format(NAME, _matches, _read, arrange, follows=_follows)
