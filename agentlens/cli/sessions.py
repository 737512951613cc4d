from datetime import datetime
from pathlib import Path

import click

from agentlens.cli import listing, options

_IN_TABLE = ("session_id", "agent", "started_at", "outcome", "steps", "incidents", "risk", "project", "title")
_CAPTIONS = ("project", "title")


@click.command()
@click.option("--project", metavar="NAME|DIR", help="Only this project: a name from the list, or a folder such as `.`.")
@options.people
@options.agent
@options.since
@options.until
@options.limit
@options.output_format
@options.db
def sessions(
    project: str | None,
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
      agentlens sessions --project .
    """
    from agentlens.store.listing import SESSIONS
    from agentlens.store.queries import listed
    from agentlens.store.store import Store

    filters = {"agent": agent, "since": since, "until": until, "project": project and _as_logged(project)}
    if people:
        from agentlens.cli.decisions import sessions_of_people

        filters["person"] = listed(sessions_of_people(db, people))
    listing.show_filtered(Store(db), SESSIONS, filters, limit, output_format, _IN_TABLE, _CAPTIONS)


def _as_logged(project: str) -> str:
    """Logs record absolute paths, perhaps those of another system."""
    if project in (".", "..") or project.startswith(("./", "../", "~")):
        project = str(Path(project).expanduser().resolve())
    return project.replace("\\", "/").rstrip("/")
