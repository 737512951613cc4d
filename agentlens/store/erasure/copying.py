"""Copy the rows that survive an erasure into the new store."""

from duckdb import DuckDBPyConnection as Connection

from agentlens.store import field_search
from agentlens.store.batches import insert, table_of
from agentlens.store.erasure import revealed
from agentlens.store.erasure.plan import ErasurePlan
from agentlens.store.queries import LIST, column, listed

ERASED = "[erased]"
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
EMPTIED_DAYS = """
    SELECT make_timestamp(occurred_at)::DATE::VARCHAR FROM former.stored_steps WHERE occurred_at IS NOT NULL
    EXCEPT SELECT make_timestamp(occurred_at)::DATE::VARCHAR FROM stored_steps"""


def emptied_days(connection: Connection) -> list[str]:
    """So that an audit can tell them from days that never had logs. Other days would say more of who was erased."""
    return sorted(column(connection, EMPTIED_DAYS))


def copy_the_rest(connection: Connection, plan: ErasurePlan, pattern: str | None) -> None:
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
    revealed.keep_revealed(connection)
