from datetime import datetime
from pathlib import Path

import click

from agentlens.cli import listing, options

_IN_TABLE = ("session_id", "agent", "started_at", "outcome", "steps", "incidents", "risk")


@click.command()
@options.people
@options.agent
@options.since
@options.until
@options.limit
@options.output_format
@options.db
def sessions(
    people: tuple[str, ...],
    agent: str | None,
    since: datetime | None,
    until: datetime | None,
    limit: int | None,
    output_format: str,
    db: Path,
) -> None:
    """List the sessions, riskiest first.

    --since and --until go by a session's start, and leave out sessions that have no times.

    \b
    Example:
      agentlens sessions --since 7d --limit 20
    """
    from agentlens.store.listing import SESSIONS
    from agentlens.store.queries import listed
    from agentlens.store.store import Store

    filters = {"agent": agent, "since": since, "until": until}
    if people:
        from agentlens.cli.decisions import sessions_of_people

        filters["person"] = listed(sessions_of_people(db, people))
    listing.show_filtered(Store(db), SESSIONS, filters, limit, output_format, _IN_TABLE)
