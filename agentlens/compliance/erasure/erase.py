"""Erase sessions by writing the store anew without them."""

from collections.abc import Callable, Iterable
from pathlib import Path

from duckdb import DuckDBPyConnection as Connection
from msgspec import Struct

from agentlens.compliance.erasure import revealed
from agentlens.compliance.erasure.reach import Reach, reach_of
from agentlens.compliance.erasure.selection import Selection, column
from agentlens.compliance.integrity import checkpoint, keys
from agentlens.compliance.integrity.verification import Trust, verify_store
from agentlens.errors import AgentlensError
from agentlens.store import field_search, ledger
from agentlens.store.batches import insert, table_of
from agentlens.store.database import open_for_reading, restore_views, sole_writer
from agentlens.store.queries import LIST, listed
from agentlens.store.rebuild import rebuilding
from agentlens.store.tombstones import Tombstones, bury, graveyard_digest

ERASED = "[erased]"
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
COLUMNS = """
    SELECT table_name, list(column_name) FROM duckdb_columns()
    WHERE table_oid IN (SELECT table_oid FROM duckdb_tables() WHERE database_name = 'former' AND schema_name = 'main')
        AND database_name = 'former'
    GROUP BY table_name"""
# Reasons for rejecting a record may quote a little of it.
QUOTING = {"stored_truth_rejects": "reason", "stored_files": "problem"}
AMID_ERASED = f"""EXISTS (
    FROM (
        SELECT source_id AS source, min(source_line) - 1 AS first, max(source_line) + 1 AS last
        FROM former.stored_events WHERE thread IN {LIST} GROUP BY source_id, thread
    ) WHERE source = source_id AND source_line BETWEEN first AND last
)"""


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


def erase(
    db: Path,
    selection: Selection,
    key_file: Path | None,
    by: str,
    reason: str | None,
    agreed: Callable[[ErasurePlan], bool],
    *,
    force: bool,
) -> ErasurePlan:
    """All or nothing: the store is replaced in one step. `agreed` sees the plan once scans are kept out."""
    with sole_writer(db) as work:
        restore_views(db)
        plan = plan_erasure(db, selection)
        if not agreed(plan):
            raise AgentlensError(f"{db} changed while you were asked. Nothing was erased: run this again.")
        if not plan:
            return plan
        key = keys.signing_key(db, key_file)
        with open_for_reading(db) as connection:
            stored = f"SELECT thread FROM stored_extents WHERE thread IN {LIST}"
            names = column(connection, stored, plan.reach.threads) | plan.reach.sessions
            marks = Tombstones(connection).marks_for(connection, names, ledger.now())
            if reason and selection.pattern:
                [reason] = column(
                    connection, f"SELECT regexp_replace(?, ?, ' {ERASED} ', 'g')", reason, selection.pattern
                )
            changes = verify_store(connection, Trust()).changes
        if changes and not force:
            raise AgentlensError(
                f"{db} differs from its ledger, and an erasure could hide how. Nothing was erased. "
                "See `agentlens verify`, then restore the store or add --force."
            )
        detail = {
            "by": by,
            "selected": ", ".join(selection.kinds),
            "reason": reason and " ".join(reason.split()),
            "unexplained_changes": len(changes),
            "sessions": len(plan.sessions),
            "incidents": sum(int(str(incidents)) for *_, incidents in plan.sessions),
            "entries": _ranges(plan.entries),
        }
        with rebuilding(db, work) as connection:
            _copy_the_rest(connection, plan, selection.pattern)
            revealed.keep_revealed(connection)
            bury(connection, marks)
            detail["tombstones"] = graveyard_digest(connection)
            ledger.extend(connection, [ledger.Entry("erasure", None, detail)])
            statement = checkpoint.state(connection, key, "erasure")
            checkpoint.keep(connection, statement, checkpoint.sign(statement, {}, key))
    return plan


def _copy_the_rest(connection: Connection, plan: ErasurePlan, pattern: str | None) -> None:
    """A table is known by its columns, so one that is added later cannot be forgotten here."""
    reach = plan.reach
    threads = reach.threads | reach.leftovers
    going = {"thread": threads, "other": threads, "session_id": reach.sessions, "incident_id": plan.incident_ids}
    renamed = table_of(["former_name", "new_name"], ((unit, own[0]) for unit, own in reach.survivors.items()))
    connection.register("renamed", renamed)
    for table, columns in connection.execute(COLUMNS).fetchall():
        if table in (revealed.TABLE, *field_search.TABLES):
            continue
        lists = {name: values for name, values in going.items() if name in columns}
        if table == "stored_openings":
            lists = {"position": set(map(str, plan.entries))}
        conditions = [f"coalesce({name}::VARCHAR NOT IN {LIST}, true)" for name in lists]
        params: list[str | None] = [listed(values) for values in lists.values()]
        values = "*"
        if "unit" in columns and reach.survivors:
            values = "* REPLACE (coalesce((SELECT new_name FROM renamed WHERE former_name = unit), unit) AS unit)"
        elif table == "stored_rejects":
            quotes = f"{AMID_ERASED} OR regexp_matches(reason, ?)"
            values = f"* REPLACE (CASE WHEN {quotes} THEN '{ERASED}' ELSE reason END AS reason)"
            params[:0] = [listed(threads), pattern]
        elif pattern and (quoting := QUOTING.get(table)):
            values = f"* REPLACE (regexp_replace({quoting}, ?, ' {ERASED} ', 'g') AS {quoting})"
            params.insert(0, pattern)
        quoted = '"' + table.replace('"', '""') + '"'
        kept = f"SELECT {values} FROM former.{quoted} WHERE {' AND '.join(conditions) or 'true'} ORDER BY rowid"
        connection.execute(f"INSERT INTO {quoted} {kept}", params)
    # What stays of a unit was analysed as one, so it must stay one.
    links = ((thread, own[0]) for own in reach.survivors.values() for thread in own[1:])
    insert(connection, "stored_links", table_of(["thread", "other"], links))


def _ranges(positions: Iterable[int]) -> list[list[int]]:
    ranges: list[list[int]] = []
    for position in positions:
        if ranges and ranges[-1][1] == position - 1:
            ranges[-1][1] = position
        else:
            ranges.append([position, position])
    return ranges
