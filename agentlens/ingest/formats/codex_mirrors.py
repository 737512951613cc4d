"""What only Codex's mirror events tell: the commands that a script ran, and which MCP calls failed."""

from typing import Any

from agentlens.ingest.formats.blocks import text_of
from agentlens.ingest.formats.cleaning.codex_calls import SCRIPT_TOOL
from agentlens.ingest.formats.format import Fields
from agentlens.ingest.formats.values import as_list, as_name, as_object, first
from agentlens.types.events import Event


def note_scripts(events: list[Event], state: dict[str, Any]) -> None:
    """Until a session has run a script, its mirrors of commands only repeat its calls."""
    if any(event.kind == "tool_call" and event.tool == SCRIPT_TOOL for event in events):
        state["scripts"] = True


def read(payload: Fields, state: dict[str, Any]) -> list[Event]:
    """These events are left out of the count that names the others, so that stored keys hold."""
    mirror = as_object(payload.get("item")) if payload.get("type") == "item_completed" else payload
    kind, name = mirror.get("type"), as_name(first(mirror, ("call_id", "id")))
    if kind in ("CommandExecution", "exec_command_end") and state.get("scripts") and (run := _run(mirror)):
        output = text_of(mirror.get("aggregated_output"))
        return [Event(state["session"], "meta", output, producer_id=name, details={"run": run})]
    if kind in ("McpToolCall", "mcp_tool_call_end") and name and _has_failed(mirror):
        return [Event(state["session"], "meta", producer_id=name, details={"failed_call": name})]
    return []


def _run(mirror: Fields) -> Fields | None:
    # The shell and its flags come before the line that the script gave.
    command, code = as_list(mirror.get("command"))[-1:], mirror.get("exit_code")
    if not command or not isinstance(code, int) or mirror.get("status") == "declined":
        return None
    return {"command": str(command[0]), "process": as_name(mirror.get("process_id")), "exit_code": code}


def _has_failed(mirror: Fields) -> bool:
    result = as_object(mirror.get("result"))
    return mirror.get("status") == "failed" or "Err" in result or as_object(result.get("Ok")).get("isError") is True
