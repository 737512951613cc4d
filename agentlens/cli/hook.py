import gc
import json
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from agentlens.cli import console, options

if TYPE_CHECKING:
    from agentlens.report.wording import Wording


class Harness(NamedTuple):
    settings_file: str
    event: str
    # Half a minute, in the harness's own unit.
    timeout: int


HARNESSES = {
    "claude-code": Harness("~/.claude/settings.json", "Stop", 30),
    "codex": Harness("~/.codex/hooks.json", "Stop", 30),
    "gemini-cli": Harness("~/.gemini/settings.json", "AfterAgent", 30_000),
}


class NeverBlocking(click.Command):
    """A command that never exits with 2, even on a usage error: agents treat 2 as an order to continue."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta["by_person"] = sys.stdin.isatty() or any(word.startswith("--setup") for word in args)
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as problem:
            _let_stop(ctx, problem)
            ctx.exit()

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
        except Exception as problem:
            _let_stop(ctx, problem)


def _let_stop(ctx: click.Context, problem: Exception) -> None:
    if ctx.meta["by_person"]:
        raise problem
    cause = problem.format_message() if isinstance(problem, click.ClickException) else problem
    console.warn(f"Warning: agentlens did not check this turn: {cause}")
    console.show(["{}"])


@click.command(cls=NeverBlocking)
@click.option("--setup", type=click.Choice(list(HARNESSES)), help="Print the settings to paste for this agent.")
@options.settings
@options.wording
def hook(setup: str | None, settings_file: Path | None, wording: "Wording") -> None:
    """Send a coding agent back when its turn went wrong.

    A Stop hook for Claude Code, Codex and Gemini CLI: JSON in, JSON out, exit status 0. A medium or high finding in
    the turn that just ended sends the agent back once, with the evidence. Otherwise, and on any error, it may stop.
    Nothing is stored, and no file is edited.

    \b
    Example:
      agentlens hook --setup claude-code
    """
    if setup or sys.stdin.isatty():
        for name in [setup] if setup else HARNESSES:
            console.warn(wording.label("hook.paste", agent=name, file=HARNESSES[name].settings_file))
            console.show([json.dumps(_settings(HARNESSES[name], settings_file, wording), indent=2)])
    else:
        console.show([json.dumps(_answer(sys.stdin.buffer.read(), settings_file, wording))])


def _settings(harness: Harness, settings_file: Path | None, wording: "Wording") -> dict[str, Any]:
    # The agent's shell may not have this installation on its path. -P keeps the project's files from being imported.
    words = [sys.executable, "-P", "-m", "agentlens", "hook"]
    words += ["--settings", str(settings_file.absolute())] if settings_file else []
    words += ["--lang", wording.language] if wording.language != "en" else []
    words += ["--templates", str(wording.overrides)] if wording.overrides else []
    command = {"type": "command", "command": shlex.join(words), "timeout": harness.timeout}
    return {"hooks": {harness.event: [{"hooks": [command]}]}}


def _answer(payload: bytes, settings_file: Path | None, wording: "Wording") -> dict[str, str]:
    import msgspec

    fields = msgspec.convert(json.loads(payload), dict[str, Any])
    # The agent has been sent back already, and not every harness limits how often that can happen.
    if fields.get("stop_hook_active") or fields.get("hook_event_name") not in (None, "Stop", "AfterAgent"):
        return {}
    # The process lasts a second, and looking for garbage would be a good part of that.
    gc.disable()
    try:
        from agentlens.live.stop_hook import Stop, findings_at, reason_to_go_on
        from agentlens.settings import load_settings

        findings = findings_at(msgspec.convert(fields, Stop), load_settings(settings_file))
    finally:
        gc.freeze()
        gc.enable()
    return {"decision": "block", "reason": reason_to_go_on(findings, wording)} if findings else {}
