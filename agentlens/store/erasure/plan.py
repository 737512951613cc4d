"""List what an erasure would take, and the copies that it cannot reach."""

from pathlib import Path

from duckdb import DuckDBPyConnection as Connection
from msgspec import Struct

from agentlens.store.database import open_for_reading
from agentlens.store.erasure.reach import Reach, reach_of
from agentlens.store.erasure.selection import Selection
from agentlens.store.queries import LIST, column, listed

INCIDENTS = f"""
    WITH own AS (
        SELECT incident_id FROM (
            SELECT incident_id, session_id FROM stored_incidents
            UNION SELECT incident_id, session_id FROM stored_withdrawals
        ) WHERE session_id IN {LIST}
    )
    FROM own UNION SELECT old_id FROM stored_aliases JOIN own USING (incident_id)"""
FILES = f"""
    SELECT path FROM stored_sources WHERE source_id IN (SELECT source_id FROM stored_events WHERE thread IN {LIST})
    UNION SELECT path FROM stored_truth WHERE session_id IN {LIST}"""
# Files that were recognised as copies of those.
COPIES = f"""
    SELECT path FROM stored_files WHERE digest IN (SELECT digest FROM stored_sources WHERE path IN {LIST})"""
ENTRIES = f"""
    SELECT position FROM ledger
    WHERE CASE action WHEN 'ingest' THEN session_id IN {LIST} ELSE session_id IN {LIST} END"""
AUDITS = "SELECT signed_at::DATE::VARCHAR FROM checkpoints WHERE purpose = 'audit' AND entries >= ? ORDER BY signed_at"
SESSIONS = f"""
    SELECT session_id, started_at, steps, (SELECT count(*) FROM incidents i WHERE i.session_id = s.session_id)
    FROM (SELECT session_id, started_at::TIMESTAMP AS started_at, steps FROM sessions) s
    WHERE session_id IN {LIST} ORDER BY started_at, session_id"""
ANNOUNCED = f"""
    SELECT count(DISTINCT incident_id) FROM stored_announcements WHERE channel <> 'exit' AND incident_id IN {LIST}"""


class ErasurePlan(Struct):
    reach: Reach
    # Id, start, steps and incidents.
    sessions: list[tuple[object, ...]]
    incident_ids: set[str]
    entries: list[int]
    # The copies that an erasure cannot reach.
    files: list[str]
    audit_days: list[str]
    announced: int

    def __bool__(self) -> bool:
        return bool(self.reach.threads or self.entries)


def plan_erasure(db: Path, selection: Selection) -> ErasurePlan:
    with open_for_reading(db) as connection:
        reach = reach_of(connection, selection)
        threads, sessions = reach.threads | reach.leftovers, reach.sessions
        incident_ids = column(connection, INCIDENTS, sessions)
        entries = sorted(map(int, column(connection, ENTRIES, threads, sessions)))
        files = column(connection, FILES, threads, sessions)
        return ErasurePlan(
            reach,
            connection.execute(SESSIONS, [listed(sessions)]).fetchall(),
            incident_ids,
            entries,
            sorted(files | column(connection, COPIES, files)),
            [day for (day,) in connection.execute(AUDITS, entries[:1] or [None]).fetchall()],
            connection.execute(ANNOUNCED, [listed(incident_ids)]).fetchall()[0][0],
        )


def names_to_bury(connection: Connection, reach: Reach) -> set[str]:
    """The sessions, and those of the threads that have events."""
    stored = f"SELECT thread FROM stored_extents WHERE thread IN {LIST}"
    return column(connection, stored, reach.threads) | reach.sessions
