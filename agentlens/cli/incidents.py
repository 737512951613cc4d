from datetime import datetime
from pathlib import Path
from typing import get_args

import click

from agentlens.cli import listing, options
from agentlens.compliance.review.actions import ReviewStatus
from agentlens.types.findings import SEVERITY_RANK, Kind

_INCIDENTS = """
SELECT i.incident_id, i.session_id, i.kind, i.severity, i.first_step, i.last_step, i.summary, i.cause_step,
    i.component, i.category, i.agent, i.occurred_at, coalesce(d.status, 'open') AS status, d.reviewer,
    i.basis, i.opinion
FROM incidents i
JOIN sessions s ON s.session_id = i.session_id
LEFT JOIN review_decisions d ON d.incident_id = i.incident_id
WHERE {conditions}
ORDER BY severity_rank(i.severity) DESC, s.risk DESC, i.session_id, i.first_step
LIMIT ?
"""
_IN_TABLE = ("incident_id", "severity", "kind", "status", "opinion", "session_id", "summary")


@click.command()
@click.option("--kind", "kinds", type=click.Choice(get_args(Kind)), multiple=True, help="Only this kind. Repeatable.")
@click.option("--severity", type=options.SEVERITY, help="Only this severity or worse.")
@click.option(
    "--status",
    "statuses",
    type=click.Choice(get_args(ReviewStatus)),
    multiple=True,
    help="Only this review status. Repeatable.",
)
@click.option("--like", metavar="INCIDENT", help="Only the same problem as this incident, in any session.")
@options.agent
@options.since
@options.until
@options.limit
@options.output_format
@options.db
def incidents(
    kinds: tuple[str, ...],
    severity: str | None,
    statuses: tuple[str, ...],
    like: str | None,
    agent: str | None,
    since: datetime | None,
    until: datetime | None,
    limit: int | None,
    output_format: str,
    db: Path,
) -> None:
    """List the incidents, worst first.

    --since and --until go by an incident's first step, and leave out sessions that have no times.

    \b
    Example:
      agentlens incidents --kind loop --severity medium --since 2026-03-01
    """
    from agentlens.store.store import Store

    store = Store(db)
    what, example = store.resolve(like) if like else ("incident", None)
    if what != "incident":
        raise click.UsageError(f"--like takes an incident, and {like} is a session. `agentlens incidents` lists them.")
    severities = severity and [name for name, rank in SEVERITY_RANK.items() if rank >= SEVERITY_RANK[severity]]
    filters = {
        "--kind": ("list_contains(?, i.kind)", list(kinds) or None),
        "--severity": ("list_contains(?, i.severity)", severities),
        "--status": ("list_contains(?, coalesce(d.status, 'open'))", list(statuses) or None),
        "--like": ("i.signature = (SELECT signature FROM incidents WHERE incident_id = ?)", example),
        "--agent": (listing.AGENT_TOOK_PART, agent),
        "--since": ("i.occurred_at >= ?", since),
        "--until": ("i.occurred_at < ?", until),
    }
    listing.show_filtered(store, "incidents", _INCIDENTS, filters, limit, output_format, _IN_TABLE)
