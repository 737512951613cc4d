"""Command output: results to stdout, progress and warnings to stderr."""

import os
import shlex
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from agentlens.cli.options import DEFAULT_DB
from agentlens.report.screen import Screen
from agentlens.report.spans import inert

if TYPE_CHECKING:
    from agentlens.report.wording import Wording

PIPED_WIDTH = 120
MAPPINGS_SHOWN = 3
PROBLEMS_SHOWN = 10


def screen() -> Screen:
    terminal = sys.stdout.isatty()
    return Screen(
        width=shutil.get_terminal_size((PIPED_WIDTH, 0)).columns,
        colour=terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb",
    )


def show(lines: Iterable[str]) -> None:
    sys.stdout.writelines(f"{line}\n" for line in lines)
    sys.stdout.flush()


def warn(*lines: str) -> None:
    for line in lines:
        print(inert(line), file=sys.stderr)


def mapping_advice(guesses: dict[str, str], wording: "Wording") -> Iterator[str]:
    """`guesses` gives a file for each guessed mapping. The YAML is not indented, so that it can be pasted."""
    for mapping, path in list(guesses.items())[:MAPPINGS_SHOWN]:
        yield from map(inert, ["", wording.label("formats.guess", path=path), "", *mapping.split("\n"), ""])


def withdrawn_notice(db: Path, incidents: int, wording: "Wording") -> str:
    counted = wording.filters.count(incidents, wording.label("scan.noun.incident"))
    return wording.label("withdrawn.notice", incidents=counted, command=command_line(db, "incidents", "--withdrawn"))


def command_line(db: Path | None, *words: str) -> str:
    """Build a suggested next command that uses the same store."""
    store = [] if db in (None, Path(os.environ.get("AGENTLENS_DB") or DEFAULT_DB)) else ["--db", str(db)]
    return inert(shlex.join([_program(), *words, *store]))


def _program() -> str:
    """How to call this installation, which may be in a virtual environment that is not active."""
    script = Path(sys.argv[0])
    if shutil.which("agentlens") or script.stem != "agentlens":
        return "agentlens"
    return str(script.relative_to(Path.cwd()) if script.is_relative_to(Path.cwd()) else script)


@contextmanager
def progress_bar(wording: "Wording", *, quiet: bool = False) -> Iterator[Callable[[str, int, int], None] | None]:
    """Show a bar for each phase, on a terminal only."""
    if quiet or not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bars:
        bar_of = cache(lambda phase: bars.add_task(wording.label(f"progress.{phase}")))
        yield lambda phase, done, total: bars.update(bar_of(phase), completed=done, total=total or None)
