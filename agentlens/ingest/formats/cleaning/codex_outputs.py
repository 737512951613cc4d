"""Read how a Codex call ended from the wrapper around its output."""

from typing import Any

from agentlens.ingest.formats.blocks import text_of
from agentlens.ingest.formats.cleaning.edits import Ending, exited
from agentlens.ingest.formats.cleaning.phrases import Phrases
from agentlens.ingest.formats.harness import detail
from agentlens.ingest.formats.values import as_list, as_name, as_object, decoded
from agentlens.types.events import Event


def process_handle(process: object) -> str:
    return f"process {as_name(process)}"


def cell_handle(cell: object) -> str:
    return f"cell {as_name(cell)}"


def ending_of(result: Event, phrases: Phrases) -> Ending:
    text = result.text or ""
    if (recorded := detail(result, "exit_code")) is not None:
        return exited(recorded, _untruncated(text, phrases))
    header = phrases["header"].match(text)
    if not header:
        return Ending(result.text, phrases.status(text) or result.status)
    output = _untruncated(text[header.end() :], phrases)
    if code := phrases["exit_code"].search(header["facts"]):
        return exited(int(code[1]), output)
    if process := phrases["running_process"].search(header["facts"]):
        return Ending(output, "pending", process_handle(process[1]))
    if script := phrases["script_state"].search(header["facts"]):
        return _script_ending(script["state"], script["cell"], output.removeprefix("\n"), phrases)
    output = _without_blocks(output)
    return Ending(output, phrases.status(output) or result.status)


def _untruncated(output: str, phrases: Phrases) -> str:
    """The place where output was cut stays marked."""
    notice = phrases["truncation"].match(output)
    return output[notice.end() :] if notice else output


def _without_blocks(output: str) -> str:
    """An MCP tool's answer is written as the JSON of its content."""
    blocks = as_list(output) if output.startswith('[{"type"') else []
    return text_of(blocks) or "" if blocks and all(as_object(b).get("type") == "text" for b in blocks) else output


def _script_ending(state: str | None, cell: str | None, output: str, phrases: Phrases) -> Ending:
    """That a script completed says nothing of the commands that it ran."""
    if cell:
        return Ending(output, "pending", cell_handle(cell))
    if state == "failed":
        *printed, error = phrases["script_error"].split(output)
        return Ending("".join([*printed, error]), phrases.status(error) or "error")
    return Ending(output, "cancelled" if state == "terminated" else None)


def printed_endings(output: str, phrases: Phrases) -> list[Ending]:
    """The commands' results in the output of a script that prints them whole, as JSON."""
    whole = decoded(output)
    values = [whole] if isinstance(whole, dict | list) else [decoded(line) for line in output.split("\n") if line]
    results = [item for value in values for item in (value if isinstance(value, list) else [value])]
    return [_printed_ending(result, phrases) for result in results if _is_command_result(result)]


def _is_command_result(value: Any) -> bool:
    return isinstance(value, dict) and isinstance(value.get("output"), str) and "wall_time_seconds" in value


def _printed_ending(result: dict[str, Any], phrases: Phrases) -> Ending:
    output = _untruncated(result["output"], phrases)
    if isinstance(result.get("exit_code"), int):
        return exited(result["exit_code"], output)
    running = result.get("session_id")
    return Ending(output, None) if running is None else Ending(output, "pending", process_handle(running))
