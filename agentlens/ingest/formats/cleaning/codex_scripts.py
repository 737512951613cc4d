"""Tell a call of Codex's JavaScript tool as the calls that its script made.

The source gives their arguments. How each ended comes from Codex's record of the commands that ran, where the log has
one, or else from what the script printed. A script that neither explains stays one call, as it was written.
"""

from typing import Any, NamedTuple

from agentlens.ingest.formats.cleaning.codex_outputs import printed_endings, process_handle
from agentlens.ingest.formats.cleaning.edits import Ending
from agentlens.ingest.formats.cleaning.javascript import ToolCall
from agentlens.ingest.formats.cleaning.phrases import Phrases
from agentlens.ingest.formats.values import as_object, first

_STARTS = frozenset({"exec_command", "shell_command"})
_COMMANDS = _STARTS | {"write_stdin"}
_PATCH = "apply_patch"


class Run(NamedTuple):
    """Codex's record of a command that has ended."""

    command: str
    process: str | None
    ending: Ending


class Made(NamedTuple):
    # None stands for the script itself.
    call: ToolCall | None
    # None while the script has no result.
    ending: Ending | None


def calls_made(calls: list[ToolCall], script: Ending | None, runs: list[Run], phrases: Phrases) -> list[Made]:
    """`runs` are those recorded while the script ran."""
    if script is None:
        return [Made(_as_one(calls), None)]
    calls = _reached(calls, script, phrases)
    made = _with_own_endings(calls, script, list(runs), phrases)
    rest = [index for index, one in enumerate(made) if one.ending is None]
    if not rest:
        # The script itself may have failed, or gone on, after its calls.
        return made if made and script.status is None else [*made, Made(None, script)]
    if len(rest) == len(made) and any(one.status == "error" for one in printed_endings(script.text or "", phrases)):
        script = script._replace(status=script.status or "error")
    # The calls that are left share the script's output, in the place of the last of them.
    made[rest[-1]] = Made(_as_one([call for index in rest if (call := made[index].call)]), script)
    return [one for one in made if one.ending]


def _reached(calls: list[ToolCall], script: Ending, phrases: Phrases) -> list[ToolCall]:
    """A patch that fails throws, and the calls after it are never made."""
    patches = [index for index, call in enumerate(calls) if call.tool == _PATCH]
    stopped = script.status in ("error", "denied") and phrases["patch_failure"].search(script.text or "")
    return calls[: patches[0] + 1] if stopped and len(patches) == 1 else calls


def _with_own_endings(calls: list[ToolCall], script: Ending, runs: list[Run], phrases: Phrases) -> list[Made]:
    commands = [call for call in calls if call.tool in _COMMANDS]
    printed = printed_endings(script.text or "", phrases)
    if len(printed) != len(commands) or any(call.arguments is None for call in commands):
        printed = []
    endings = [_command_ending(call, runs, printed) if call.tool in _COMMANDS else None for call in calls]
    passed = _passed(calls, script, phrases)
    made = []
    for index, (call, ending) in enumerate(zip(calls, endings, strict=True)):
        if call.tool in _STARTS and call.arguments is None and runs:
            made += [Made(ToolCall("exec_command", {"cmd": run.command}), run.ending) for run in runs]
            runs = []
        elif call.tool == _PATCH and call.arguments is not None and index < passed:
            made.append(Made(call, Ending("", "ok")))
        else:
            made.append(Made(call, ending))
    return made


def _passed(calls: list[ToolCall], script: Ending, phrases: Phrases) -> int:
    """How many of its calls the script is known to have got past without a failed patch."""
    if phrases["patch_failure"].search(script.text or ""):
        return 0
    if script.status == "pending":  # It is a command that takes the time.
        return next((index for index, call in enumerate(calls) if call.tool in _COMMANDS), 0)
    return len(calls) if script.status is None else 0


def _command_ending(call: ToolCall, runs: list[Run], printed: list[Ending]) -> Ending | None:
    """Takes the call's record out of `runs`, and its result out of `printed`."""
    run = next((run for run in runs if call.arguments and _is_run_of(run, call)), None)
    if run:
        runs.remove(run)
    return printed.pop(0) if printed else run.ending if run else None


def _is_run_of(run: Run, call: ToolCall) -> bool:
    if call.tool in _STARTS:
        return bool(run.command == _command(call))
    return process_handle(run.process) == process_handle(as_object(call.arguments).get("session_id"))


def _command(call: ToolCall) -> Any:
    return first(as_object(call.arguments), ("cmd", "command"))


def _as_one(calls: list[ToolCall]) -> ToolCall | None:
    """Commands that share one output are the lines of one command."""
    if not calls or any(call.arguments is None for call in calls):
        return None
    if len(calls) == 1:
        return calls[0]
    if not all(call.tool in _STARTS and isinstance(_command(call), str) for call in calls):
        return None
    return ToolCall("exec_command", {"cmd": "\n".join(map(_command, calls))})
