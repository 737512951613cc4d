"""Mark the incidents that an upgrade or new settings find in old steps: they are on the record, but no fresh news."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Literal, NamedTuple

from duckdb import DuckDBPyConnection as Connection

from agentlens.store.batches import insert, table_of
from agentlens.store.queries import LIST, listed, sql_file
from agentlens.store.store import SET_ASIDE
from agentlens.types.findings import SEVERITY_RANK

# One that a reviewer set aside was waiting for no channel, so nothing of it is left to announce.
FORMER = f"""
    SELECT incident_id, severity, incident_id IN ({SET_ASIDE}), cause, known_severity
    FROM stored_incidents LEFT JOIN stored_hindsight USING (incident_id) WHERE unit IN {LIST}"""

Reason = Literal["upgrade", "settings"]


class Former(NamedTuple):
    """An incident of the analysis before, with its mark if it had one."""

    severity: str
    set_aside: bool
    cause: Reason | None
    known_severity: str | None


def mark_hindsight(connection: Connection, unit_of: Mapping[str, str], heirs: Mapping[str, str]) -> None:
    """Call after `carry_over`. An incident that goes on into new steps loses its mark."""
    rows = connection.execute(FORMER, [listed(unit_of)]).fetchall()
    former = defaultdict(list)
    for incident_id, *fields in rows:
        former[heirs.get(incident_id, incident_id)].append(Former(*fields))
    connection.register("unit_of", table_of(["thread", "name"], unit_of.items()))
    marks = [
        (incident_id, *mark)
        for incident_id, severity, cause in connection.execute(sql_file("alerts/in_old_steps")).fetchall()
        if (mark := _mark(severity, cause, former[incident_id]))
    ]
    connection.execute(f"DELETE FROM stored_hindsight WHERE incident_id IN {LIST}", [listed(row[0] for row in rows)])
    insert(connection, "stored_hindsight", table_of(["incident_id", "cause", "known_severity"], marks))


def _mark(severity: str, cause: Reason | None, former: list[Former]) -> tuple[Reason, str | None] | None:
    """Why the incident is no fresh news, and the severity at which it may still be waiting for a channel."""
    if cause:
        former = [one for one in former if not one.set_aside]
    as_bad = [one for one in former if SEVERITY_RANK[one.severity] >= SEVERITY_RANK[severity]]
    if as_bad:
        marks = [(one.cause, one.known_severity) for one in as_bad if one.cause]
        if len(marks) < len(as_bad):
            return None
        reason, waiting_at = marks[0]
        # Once the incident is no worse than what was known of it, there is nothing to mark.
        return None if SEVERITY_RANK.get(waiting_at or "", 0) >= SEVERITY_RANK[severity] else (reason, waiting_at)
    known = [one.known_severity if one.cause == "upgrade" else one.severity for one in former]
    return cause and (cause, max(filter(None, known), key=SEVERITY_RANK.__getitem__, default=None))
