"""What `codex exec --json` prints: items that start and complete, with no times and no prompt."""

from typing import Any

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.blocks import text_of
from agentlens.ingest.formats.format import Fields
from agentlens.ingest.formats.values import as_name, as_object, as_text, first
from agentlens.types.events import Event, StepKind

_SPEECH: dict[str, StepKind] = {
    "agent_message": "say",
    "assistant_message": "say",
    "reasoning": "thought",
    "error": "context",
}
# For each kind of item: the tool's name in a rollout, and the fields that are its arguments.
_TOOLS = {
    "command_execution": ("shell", ("command",)),
    "file_change": ("apply_patch", ("changes",)),
    "web_search": ("web_search", ("query",)),
    "todo_list": ("update_plan", ("items",)),
    "mcp_tool_call": ("mcp", ()),
    "collab_tool_call": ("collab", ("prompt", "receiver_thread_ids")),
}


def read(fields: Fields, state: dict[str, Any]) -> list[Event]:
    if fields.get("type") == "thread.started" and (session_id := as_name(fields.get("thread_id"))):
        count = state.get("count", 0) if state["session"] == session_id else 0
        state.clear()
        state.update(session=session_id, count=count)
    events = _events(fields, state["session"], state.setdefault("open", []))
    for event in events:
        event.details = (event.details or {}) | {"printed": True}
    return events


def _events(fields: Fields, thread: str, open_calls: list[str | None]) -> list[Event]:
    match fields.get("type"):
        case "turn.completed":
            used = spellings.tokens_of(fields)
            return [Event(thread, "meta", input_tokens=used[0], output_tokens=used[1], details={"usage": True})]
        case "turn.failed" | "error":
            return [Event(thread, "context", text_of((as_object(fields.get("error")) or fields).get("message")))]
        case "item.started" | "item.completed" as stage:
            return _item(as_object(fields.get("item")), stage == "item.completed", thread, open_calls)
    return []


def _item(item: Fields, completed: bool, thread: str, open_calls: list[str | None]) -> list[Event]:
    kind, call_id = as_name(first(item, ("type", "item_type"))) or "", as_name(item.get("id"))
    if kind in _SPEECH:
        text = text_of(first(item, ("text", "message")))
        return [Event(thread, _SPEECH[kind], text, source_pointer="/item")] if completed and text else []
    if kind not in _TOOLS:
        return []
    name, keys = _TOOLS[kind]
    events = []
    if call_id not in open_calls:
        open_calls.append(call_id)
        arguments = as_text({key: item.get(key) for key in keys} if keys else item.get("arguments"))
        tool = as_name(item.get("tool")) or name
        events.append(Event(thread, "tool_call", tool=tool, arguments=arguments, call_id=call_id))
    if completed:
        open_calls.remove(call_id)
        body = first(item, ("aggregated_output", "error", "result"))
        text = text_of(first(body, ("content", "message")) or body if isinstance(body, dict) else body)
        status = spellings.status_of(item) or ("ok" if item.get("status") == "completed" else None)
        events.append(Event(thread, "tool_result", text, call_id=call_id, status=status))
    for event in events:
        event.source_pointer = "/item"
    return events
