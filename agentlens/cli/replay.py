import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from agentlens.cli import console, options
from agentlens.errors import AgentlensError, UsageError

if TYPE_CHECKING:
    from agentlens.report.wording import Wording

_RANGE = re.compile(r"(?P<first>\d+)?(?P<dash>-)?(?P<last>\d+)?")


@click.command()
@click.argument("target", metavar="[SESSION|INCIDENT|FILE]", required=False)
@options.last
@click.option("--plain", is_flag=True, help="Print the steps instead of opening the debugger.")
@click.option("--steps", metavar="RANGE", help="Print only these steps: 12, 9-21, 9- or -21.")
@click.option("--full", is_flag=True, help="Print the whole text of each step.")
@options.settings
@options.wording
@options.db
def replay(
    target: str | None,
    last: bool,
    plain: bool,
    steps: str | None,
    full: bool,
    settings_file: Path | None,
    wording: "Wording",
    db: Path,
) -> None:
    """Step through a session beside what the agent believed and wanted.

    In a terminal this opens a debugger, at the incident if you name one; press ? for its keys. Piped, or with
    --plain, --steps or --full, it prints text: for a whole session, turn by turn, with routine steps folded.
    An id may be shortened to its first few characters.

    \b
    Example:
      agentlens replay --last
      agentlens replay returns-0142
      agentlens replay returns-0142 --steps 9-21 --full
    """
    from agentlens.cli.targets import opened, require_one
    from agentlens.replay.plain import replay_lines
    from agentlens.report import lookup

    require_one(target, last)
    with opened(target, db, wording, settings_file) as (store, full_id):
        if not (plain or full or steps is not None) and _interactive():
            from agentlens.replay.app import Replay

            app = Replay(store, full_id, wording)
            app.run()
            # Textual has already shown the error that ended it.
            if app.return_code:
                raise AgentlensError("The debugger failed. --plain prints the same steps.")
            return
        analysis = lookup.analysis(store, full_id)
    count = len(analysis.session.steps)
    numbers = range(1, count + 1)
    if steps is not None:
        numbers = _chosen(steps, count)
    elif incident := next((found for found in analysis.incidents if found.incident_id == full_id), None):
        numbers = range(min(incident.cause.step, incident.first_step), max(incident.cause.step, incident.last_step) + 1)
    outlined = full_id == analysis.session.session_id and steps is None and not full
    console.show(replay_lines(analysis, numbers, wording, console.screen(), full=full, outlined=outlined))


def _interactive() -> bool:
    return os.isatty(0) and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def _chosen(steps: str, count: int) -> range:
    if found := _RANGE.fullmatch(steps):
        first = int(found["first"] or 1)
        last = int(found["last"] or count) if found["dash"] else first
        if numbers := range(max(first, 1), min(last, count) + 1):
            return numbers
    raise UsageError(f"--steps {steps} is outside this session. Give a range within 1-{count}.")
