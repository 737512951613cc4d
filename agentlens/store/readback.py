"""Read back what the ledger vouches for, so that the two can be compared."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from agentlens.store.derived import LAYOUTS
from agentlens.store.queries import LIST, Rows, column, listed
from agentlens.store.row_digests import Digests

SESSIONS_TABLE = "stored_sessions"
# The table of each ledger action that vouches for single rows, and the column that tells a session's entries apart.
SMALL_TABLES = {
    "truth": ("stored_truth", "path"),
    "opinion": ("stored_opinions", "tier"),
    "review": ("stored_reviews", "review_id"),
    "hold": ("stored_holds", "hold_id"),
}
ROWS_PER_BATCH = 8192
STEPS_OF_THREADS = f"""
    SELECT thread, session_id, step, e.key,
        e.kind, text, e.agent, e.tool, arguments, call_id, e.occurred_at, producer_id
    FROM stored_events e JOIN stored_steps USING (event_id) WHERE thread IN {LIST} ORDER BY session_id, step"""


def plain_table_name(table: str) -> str:
    return table.removeprefix("stored_")


def analysis_digests(connection: Connection) -> dict[str, dict[str, str]]:
    """By table, then by session."""
    return {
        table: _digests(connection, table, lambda rows: (rows, rows["session_id"].to_pylist())) for table in LAYOUTS
    }


def event_digests(connection: Connection, bases: list[int]) -> dict[tuple[int, int, str], str]:
    """By the first event id of a batch, which is one of the sorted `bases`, its source, and the thread."""

    def as_read(rows: Any) -> tuple[Any, list[Any]]:
        """Events are sealed while they are still numbered from the start of their batch."""
        ids = rows["event_id"].to_pylist()
        own = [bases[bisect_right(bases, event_id) - 1] for event_id in ids]
        numbers = pa.array([event_id - base for event_id, base in zip(ids, own, strict=True)], pa.int64())
        keys = list(zip(own, rows["source_id"].to_pylist(), rows["thread"].to_pylist(), strict=True))
        return rows.set_column(rows.schema.get_field_index("event_id"), "event_id", numbers), keys

    return _digests(connection, "stored_events", as_read)


def small_table_digests(connection: Connection, action: str) -> dict[tuple[str, Any], str]:
    table, name = SMALL_TABLES[action]

    def keyed(rows: Any) -> tuple[Any, list[Any]]:
        return rows, list(zip(rows["session_id"].to_pylist(), rows[name].to_pylist(), strict=True))

    return _digests(connection, table, keyed)


def steps_of_threads(connection: Connection, threads: Iterable[str]) -> Rows:
    """Thread, session, step and key, then the fields of which the key is a digest."""
    return connection.execute(STEPS_OF_THREADS, [listed(threads)]).fetchall()


def incidents_of_sessions(connection: Connection, session_ids: set[str]) -> set[str]:
    return column(connection, f"SELECT incident_id FROM stored_incidents WHERE session_id IN {LIST}", session_ids)


def aliased_ids(connection: Connection) -> list[str]:
    return [old_id for (old_id,) in connection.execute("SELECT old_id FROM stored_aliases").fetchall()]


def sources(connection: Connection) -> dict[int, tuple[Any, ...]]:
    rows = connection.execute("SELECT source_id, path, consumed, digest, replaces FROM stored_sources").fetchall()
    return {row[0]: row[1:] for row in rows}


def reject_counts(connection: Connection) -> dict[int, int]:
    return dict(connection.execute("SELECT source_id, count(*) FROM stored_rejects GROUP BY ALL").fetchall())


def _digests(connection: Connection, table: str, keyed: Callable[[Any], tuple[Any, list[Any]]]) -> dict[Any, str]:
    """Rows stay in the order in which they were stored, so a table is read once, unsorted."""
    digests = Digests(table)
    numbers: dict[Any, int] = {}
    for batch in connection.sql(f"FROM {table}").to_arrow_reader(ROWS_PER_BATCH):
        rows, keys = keyed(batch)
        digests.feed(rows, pa.array([numbers.setdefault(key, len(numbers)) for key in keys], pa.int64()))
    by_number = digests.result()
    return {key: by_number[number] for key, number in numbers.items()}
