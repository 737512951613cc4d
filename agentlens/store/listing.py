"""Find sessions and incidents for the commands that list or choose them."""

from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

import duckdb

from agentlens.store.queries import LIST, Table, listed
from agentlens.store.store import Store

# Whether the agent named by the one parameter took part in the session `s`.
_AGENT_TOOK_PART = """EXISTS (
    SELECT 1 FROM (SELECT session_id, agent FROM sessions UNION ALL SELECT session_id, agent FROM steps) AS part
    WHERE part.session_id = s.session_id AND part.agent = ?
)"""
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
_WITHDRAWN = """
SELECT i.incident_id, i.session_id, i.kind, i.severity, i.summary, i.withdrawn_at,
    coalesce(d.status, 'open') AS status, d.verdict, d.reviewer
FROM withdrawn_incidents i
LEFT JOIN review_decisions d ON d.incident_id = i.incident_id
WHERE {conditions}
ORDER BY d.verdict IS DISTINCT FROM 'confirmed', severity_rank(i.severity) DESC, i.session_id, i.incident_id
LIMIT ?
"""
# The working directory of the session `s`, with forward slashes, and its last part.
_DIRECTORY = r"rtrim(replace(s.body ->> '$.session.directory', '\', '/'), '/')"
_PROJECT = f"nullif(split_part({_DIRECTORY}, '/', -1), '')"
# The first request that is longer than a "continue" or a "yes please".
_TITLE = """coalesce(
    list_filter(s.body ->> '$.turns[*].request', lambda request: strlen(request) >= 12)[1],
    s.body ->> '$.turns[0].request'
)"""
_SESSIONS = f"""
SELECT s.session_id, s.parent_id, s.format, s.agent, s.model, s.prompt_version, s.started_at, s.ended_at, s.outcome,
    s.steps, (SELECT count(*) FROM incidents i WHERE i.session_id = s.session_id) AS incidents, s.risk,
    {_PROJECT} AS project, {_TITLE} AS title
FROM (SELECT listed.*, body FROM sessions listed JOIN stored_sessions USING (session_id)) s
WHERE {{conditions}}
ORDER BY s.risk DESC, s.started_at DESC, s.session_id
LIMIT ?
"""
_WORST_FIRST = """
SELECT s.session_id
FROM sessions s
ORDER BY (SELECT max(severity_rank(i.severity)) FROM incidents i WHERE i.session_id = s.session_id) DESC NULLS LAST,
    s.risk DESC, s.parent_id IS NOT NULL, s.steps DESC, s.session_id
"""
_NEWEST = """
SELECT session_id FROM sessions
WHERE ended_at IS NOT NULL AND steps > 0
ORDER BY parent_id IS NOT NULL, ended_at DESC, session_id LIMIT 1
"""
_OFFLINE: dict[str, Any] = {"autoinstall_known_extensions": False}
_IDS = """
SELECT id FROM (
    SELECT session_id AS id FROM stored_sessions UNION ALL SELECT incident_id FROM stored_incidents
) WHERE starts_with(id, ?) ORDER BY id LIMIT ?
"""

# Each filter's value by its name. None is a filter that was not given.
Filters = dict[str, Any]


class Listing(NamedTuple):
    noun: str
    sql: str
    # By the name of a filter. Each has one parameter.
    conditions: dict[str, str]

    def rows(self, store: Store, filters: Filters, limit: int | None = None) -> Table:
        given = {name: value for name, value in filters.items() if value is not None}
        where = " AND ".join(self.conditions[name] for name in given) or "true"
        return store.select(self.sql.format(conditions=where), [*given.values(), limit])

    def has_rows(self, store: Store, filters: Filters) -> bool:
        return bool(self.rows(store, filters, 1)[1])


INCIDENTS = Listing(
    "incidents",
    _INCIDENTS,
    {
        "kind": "list_contains(?, i.kind)",
        "severity": "severity_rank(i.severity) >= severity_rank(?)",
        "status": "list_contains(?, coalesce(d.status, 'open'))",
        "like": "i.signature = (SELECT signature FROM incidents WHERE incident_id = ?)",
        "agent": _AGENT_TOOK_PART,
        "since": "i.occurred_at >= ?",
        "until": "i.occurred_at < ?",
    },
)
WITHDRAWN = Listing(
    "withdrawn incidents",
    _WITHDRAWN,
    {name: INCIDENTS.conditions[name] for name in ("kind", "severity", "status")},
)
SESSIONS = Listing(
    "sessions",
    _SESSIONS,
    {
        "agent": _AGENT_TOOK_PART,
        "since": "s.started_at >= ?",
        "until": "s.started_at < ?",
        "person": f"s.session_id IN {LIST}",
        "project": f"list_contains([lower({_PROJECT}), lower({_DIRECTORY})], lower(?))",
    },
)


def sessions_by_start(store: Store, agent: str | None, since: datetime | None, until: datetime | None) -> list[str]:
    oldest_first = SESSIONS._replace(
        sql="SELECT session_id FROM sessions s WHERE {conditions} ORDER BY started_at, 1 LIMIT ?"
    )
    return _first_column(oldest_first.rows(store, {"agent": agent, "since": since, "until": until}))


def sessions_worst_first(store: Store) -> list[str]:
    return _first_column(store.select(_WORST_FIRST))


def newest_session(store: Store) -> str | None:
    """The one that was active last. A sub-agent is only a part of its parent's work, so it gives way."""
    return next(iter(_first_column(store.select(_NEWEST))), None)


def troubled_sessions(store: Store) -> set[str]:
    """Those that failed or have an incident."""
    sql = "SELECT session_id FROM incidents UNION SELECT session_id FROM sessions WHERE outcome = 'failed'"
    return set(_first_column(store.select(sql)))


def has_session(store: Store, session_id: str) -> bool:
    return bool(store.select("SELECT 1 FROM sessions WHERE session_id = ?", [session_id])[1])


def incidents_of(store: Store, session_ids: Iterable[str]) -> list[str]:
    return _first_column(
        store.select(f"SELECT incident_id FROM incidents WHERE session_id IN {LIST}", [listed(session_ids)])
    )


def ids_starting_with(db: Path, prefix: str, limit: int) -> list[str]:
    """Nothing if the store is missing, busy or broken: a key press must neither wait nor complain."""
    try:
        with duckdb.connect(db.expanduser(), read_only=True, config=_OFFLINE) as connection:
            return [name for (name,) in connection.execute(_IDS, [prefix, limit]).fetchall()]
    except (duckdb.Error, RuntimeError):
        return []


def _first_column(table: Table) -> list[str]:
    return [row[0] for row in table[1]]
