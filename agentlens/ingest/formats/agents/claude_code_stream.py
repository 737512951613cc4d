"""What `claude --output-format stream-json` prints: the session's messages, usually without the prompt."""

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.claude_code import read_line
from agentlens.ingest.formats.claude_code_sessions import arrange
from agentlens.ingest.formats.entries import label, notice
from agentlens.ingest.formats.format import Fields, Format, Item, MalformedError, Source
from agentlens.ingest.formats.values import as_list, as_name
from agentlens.types.events import Event, Record


def _follows(fields: Fields) -> bool:
    return isinstance(fields.get("type"), str) and "session_id" in fields and "role" not in fields


def _matches(fields: Fields) -> bool:
    if not _follows(fields) or "sessionId" in fields:
        return False
    if fields["type"] == "system":
        return "tools" in fields if fields.get("subtype") == "init" else "hook_event" in fields
    return fields["type"] in ("user", "assistant") and "parent_tool_use_id" in fields and "message" in fields


def _tolerates(fields: Fields) -> bool:
    return str(fields.get("type")).startswith(("control_", "keep_alive"))


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    thread = as_name(fields["session_id"])
    if thread is None:
        raise MalformedError('The "session_id" of a line of Claude Code\'s output is not text. Restore the line.')
    # A sub-agent's lines name the call that started it.
    agent_id = as_name(fields.get("parent_tool_use_id"))
    events = _events(fields, thread)
    return [*label(events, fields.get("uuid"), fields.get("timestamp"), printed=True, agent_id=agent_id)]


def _events(fields: Fields, thread: str) -> list[Event]:
    match fields["type"], fields.get("subtype"):
        case "system", "init":
            details = spellings.session_details(fields) | {"directory": as_name(fields.get("cwd"))}
            return [Event(thread, "meta", model=as_name(fields.get("model")), details=details)]
        case "system", "compact_boundary":
            return [Event(thread, "compaction")]
        case "result", ending:
            usage = Event(thread, "meta", output_tokens=spellings.tokens_of(fields)[1], details={"usage": True})
            reasons = "\n".join(map(str, as_list(fields.get("errors")))) or as_name(ending)
            return [usage, *(notice(reasons, thread) if ending not in ("success", None) else [])]
    # The same facts under the names that a session file gives them.
    line = fields | {"isMeta": fields.get("isSynthetic"), "toolUseResult": fields.get("tool_use_result")}
    events = read_line(line | {"isApiErrorMessage": fields.get("error")}, thread)
    for event in events:
        event.output_tokens = None  # A reply is printed before its length is known. The `result` line has the total.
    return events


FORMAT = Format("claude-code-stream", _matches, _read, arrange, _tolerates, _follows)
