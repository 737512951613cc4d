"""An incident as its reviewer saw it. Steps are named by key, since their numbers can shift."""

from typing import NamedTuple

import msgspec
from duckdb import DuckDBPyConnection as Connection
from msgspec import Struct

from agentlens.errors import UsageError
from agentlens.store.queries import LIST, listed, sql_file
from agentlens.store.store import NAMES, Store

_LAST_SEEN = f"""
    SELECT incident_id, arg_max(session_id, review_id), arg_max(details -> 'seen', review_id)
    FROM reviews WHERE incident_id IN {LIST} GROUP BY incident_id"""


class Seen(Struct):
    kind: str
    severity: str
    # Of the finding that gives the incident its kind. `eval` scores findings, and this may be the milder.
    lead_severity: str
    # Of the first step and the last.
    keys: tuple[str, str]
    # Their numbers at the time, for when a key is gone.
    steps: tuple[int, int]
    # The session's other incidents, by which a later merger is known.
    others: list[str]


class Reviewed(NamedTuple):
    session_id: str
    occurred_at: int | None
    seen: Seen


def resolve_incident(store: Store, prefix: str) -> str:
    """Like `Store.resolve`, but for incidents alone, and a withdrawn one is still found."""
    names = store.select(NAMES, [prefix])[1]
    matches = {full_id for _, _, full_id in names}
    if len(matches) == 1 and names[0][1] == "incident":
        return str(matches.pop())
    what, full_id = store.resolve(prefix)
    if what == "incident":
        return full_id
    held = store.select("SELECT incident_id FROM incidents WHERE session_id = ? ORDER BY first_step", [full_id])[1]
    remedy = f"Name one of its incidents: {', '.join(name for (name,) in held)}." if held else "It has no incident."
    raise UsageError(f"{full_id} is a session, not an incident. {remedy}")


def look_at(connection: Connection, incident_ids: list[str]) -> dict[str, Reviewed]:
    """A withdrawn incident is taken as it was last reviewed."""
    ids = [listed(incident_ids)]
    found = {
        incident_id: Reviewed(session_id, None, msgspec.json.decode(seen, type=Seen))
        for incident_id, session_id, seen in connection.execute(_LAST_SEEN, ids).fetchall()
    }
    for incident_id, session_id, occurred_at, *seen in connection.execute(sql_file("review/snapshot"), ids).fetchall():
        found[incident_id] = Reviewed(session_id, occurred_at, Seen(*seen))
    for incident_id in incident_ids:
        if incident_id not in found:
            raise UsageError(
                f"Incident {incident_id} was withdrawn before anyone reviewed it, so nothing was recorded. "
                "`agentlens review` lists the incidents that await review."
            )
    return found
