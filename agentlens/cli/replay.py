import re
from pathlib import Path

import click

from agentlens.cli import console, options
from agentlens.errors import UsageError

_RANGE = re.compile(r"(?P<first>\d+)?(?P<dash>-)?(?P<last>\d+)?")


@click.command()
@click.argument("target", metavar="SESSION|INCIDENT")
@click.option("--steps", metavar="RANGE", help="Only these steps: 12, 9-21, 9- or -21.")
@click.option("--full", is_flag=True, help="Print the whole text of each step.")
@options.db
def replay(target: str, steps: str | None, full: bool, db: Path) -> None:
    """Show each step beside what the agent believed and wanted.

    For an incident, show the steps from its cause to its end. An id may be shortened to its first few characters.

    \b
    Example:
      agentlens replay returns-0142 --steps 9-21 --full
    """
    from agentlens.replay.plain import replay_lines
    from agentlens.report import lookup
    from agentlens.report.wording import Wording
    from agentlens.store import Store

    store = Store(db)
    session_id, incident_id = lookup.session_and_incident(store, target)
    analysis = store.analysis(session_id)
    count = len(analysis.session.steps)
    numbers = range(1, count + 1)
    if steps is not None:
        numbers = _chosen(steps, count)
    elif incident := next((found for found in analysis.incidents if found.incident_id == incident_id), None):
        numbers = range(min(incident.cause.step, incident.first_step), max(incident.cause.step, incident.last_step) + 1)
    console.show(replay_lines(analysis, numbers, Wording(), console.screen(), full=full))


def _chosen(steps: str, count: int) -> range:
    if found := _RANGE.fullmatch(steps):
        first = int(found["first"] or 1)
        last = int(found["last"] or count) if found["dash"] else first
        if numbers := range(max(first, 1), min(last, count) + 1):
            return numbers
    raise UsageError(f"--steps {steps} names no step of this session. Give a range within 1-{count}.")
