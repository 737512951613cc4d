from datetime import datetime
from pathlib import Path

import click

from agentlens.cli import listing, options

_SESSIONS = """
SELECT s.session_id, s.parent_id, s.format, s.agent, s.model, s.prompt_version, s.started_at, s.ended_at, s.outcome,
    s.steps, (SELECT count(*) FROM incidents i WHERE i.session_id = s.session_id) AS incidents, s.risk
FROM sessions s
WHERE {conditions}
ORDER BY s.risk DESC, s.started_at DESC, s.session_id
LIMIT ?
"""
_IN_TABLE = ("session_id", "agent", "started_at", "outcome", "steps", "incidents", "risk")


@click.command()
@options.agent
@options.since
@options.until
@options.limit
@options.output_format
@options.db
def sessions(
    agent: str | None, since: datetime | None, until: datetime | None, limit: int | None, output_format: str, db: Path
) -> None:
    """List the sessions, riskiest first.

    --since and --until go by a session's start, and leave out sessions that have no times.

    \b
    Example:
      agentlens sessions --since 7d --limit 20
    """
    from agentlens.store.store import Store

    filters = {
        "--agent": (listing.AGENT_TOOK_PART, agent),
        "--since": ("s.started_at >= ?", since),
        "--until": ("s.started_at < ?", until),
    }
    listing.show_filtered(Store(db), "sessions", _SESSIONS, filters, limit, output_format, _IN_TABLE)
