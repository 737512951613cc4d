from datetime import datetime
from pathlib import Path
from typing import get_args

import click

from agentlens.cli import console, listing, options
from agentlens.compliance.review.actions import ReviewStatus
from agentlens.types.findings import Kind

_IN_TABLE = ("incident_id", "severity", "kind", "status", "opinion", "session_id", "summary")
_WITHDRAWN_IN_TABLE = ("incident_id", "severity", "kind", "status", "reviewer", "session_id", "summary")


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
@click.option("--withdrawn", is_flag=True, help="List incidents that a later analysis no longer finds.")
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
    withdrawn: bool,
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
    from agentlens.store.listing import INCIDENTS, WITHDRAWN
    from agentlens.store.store import Store
    from agentlens.store.withdrawals import awaiting_closure

    if withdrawn and (like or agent or since or until):
        raise click.UsageError("--withdrawn accepts only the filters --kind, --severity and --status.")
    store = Store(db)
    what, example = store.resolve(like) if like else ("incident", None)
    if what != "incident":
        raise click.UsageError(f"--like takes an incident, and {like} is a session. `agentlens incidents` lists them.")
    filters = {
        "kind": list(kinds) or None,
        "severity": severity,
        "status": list(statuses) or None,
        "like": example,
        "agent": agent,
        "since": since,
        "until": until,
    }
    if withdrawn:
        listing.show_filtered(store, WITHDRAWN, filters, limit, output_format, _WITHDRAWN_IN_TABLE)
        return
    listing.show_filtered(store, INCIDENTS, filters, limit, output_format, _IN_TABLE)
    if output_format == "table" and (confirmed := awaiting_closure(store)):
        from agentlens.report.wording import Wording

        console.warn(console.withdrawn_notice(db, len(confirmed), Wording()))
