"""The entry point: find the command, run it, and map its result or error to an exit status."""

import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NoReturn

import click

from agentlens.cli.completion import add_completion
from agentlens.cli.console import warn
from agentlens.cli.status import Status
from agentlens.errors import AgentlensError, UsageError
from agentlens.version import __version__

# In the order in which a newcomer needs them.
COMMANDS = (
    "demo",
    "scan",
    "watch",
    "problems",
    "incidents",
    "sessions",
    "explain",
    "replay",
    "diff",
    "compare",
    "hook",
    "report",
    "review",
    "dossier",
    "audit",
    "verify",
    "erase",
    "hold",
    "world",
    "query",
    "export",
    "formats",
    "settings",
    "templates",
    "eval",
    "completion",
)
# The headings of --help. A command that is named under none comes last, under OTHERS.
GROUPS = {
    "Start here": "demo scan problems report",
    "For engineers": "incidents sessions explain replay diff hook",
    "For compliance teams": "review dossier audit verify erase hold",
    "For operators and analysts": "watch query export",
    "For testing agents and rules": "compare world eval",
    "Setup": "formats settings templates completion",
}
OTHERS = "Other commands"
_MARGINS = 6


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"agentlens.cli.{cmd_name}"), cmd_name)
        add_completion(command)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        heading_of = {name: heading for heading, names in GROUPS.items() for name in names.split()}
        widest = max(map(len, COMMANDS))
        sections: dict[str, list[tuple[str, str]]] = {heading: [] for heading in (*GROUPS, OTHERS)}
        for name in COMMANDS:
            if command := self.get_command(ctx, name):
                about = command.get_short_help_str(formatter.width - widest - _MARGINS)
                sections[heading_of.get(name, OTHERS)].append((name.ljust(widest), about))
        for heading, rows in sections.items():
            if rows:
                with formatter.section(heading):
                    formatter.write_dl(rows)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # --help and --version print from here.
        try:
            return super().parse_args(ctx, args)
        except BrokenPipeError:
            ctx.exit(Status.UNFINISHED)

    def invoke(self, ctx: click.Context) -> Any:
        # Caught here because click would end a broken pipe with status 1, which means an alert.
        try:
            status = super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:
            return Status.UNFINISHED
        return status


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="agentlens")
def agentlens() -> None:
    """Read an LLM agent's logs and explain what it believed, where it went wrong and what to fix.

    \b
    Examples:
      agentlens demo
      agentlens scan logs/ --report report
    """


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Files and pipes get UTF-8 whatever the locale; a terminal that lacks a character gets its escape.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")
    try:
        status = _run()
    except (BrokenPipeError, KeyboardInterrupt):
        # While an error was being told.
        status = Status.UNFINISHED
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            # Python would try again as it exits, and replace the status with its own.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(status)


def _run() -> int:
    try:
        with _interruptible():
            return int(agentlens.main(prog_name="agentlens", standalone_mode=False) or Status.DONE)
    except click.ClickException as problem:
        problem.show()
        return Status.USAGE
    except click.Abort:
        warn("Interrupted.")
    except AgentlensError as problem:
        warn(*f"Error: {problem}".split("\n"))
        return Status.USAGE if isinstance(problem, UsageError) else Status.UNFINISHED
    except Exception as problem:
        _report_unexpected(problem)
    return Status.UNFINISHED


@contextmanager
def _interruptible() -> Iterator[None]:
    """Treat any exception after Ctrl-C as the interrupt, since DuckDB raises its own error instead."""
    pressed = False

    def interrupt(*_: object) -> NoReturn:
        nonlocal pressed
        pressed = True
        raise KeyboardInterrupt

    # A job in the background is told to ignore Ctrl-C, and should go on doing so.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    except (Exception, KeyboardInterrupt):
        if pressed:
            raise click.Abort from None
        raise


def _report_unexpected(problem: Exception) -> None:
    if os.environ.get("AGENTLENS_DEBUG"):
        import traceback

        traceback.print_exception(problem)
    elif isinstance(problem, OSError) and problem.strerror:
        place = f"{problem.filename}: " if problem.filename else ""
        warn(f"Error: {place}{problem.strerror}. Check the path, its permissions and the free space, then try again.")
    else:
        warn(
            f"Error: could not finish: {type(problem).__name__}: {problem}",
            "Run it again with AGENTLENS_DEBUG=1 for a traceback.",
        )
