"""Compare what the store holds of a source with a new reading of the same file."""

from collections import defaultdict
from typing import Any

from duckdb import DuckDBPyConnection as Connection
from msgspec import Struct, field

from agentlens.redaction.escapes import PLACEHOLDER
from agentlens.store.backlog import units_of
from agentlens.store.queries import LIST, listed

# Which threads have events on which lines, as pairs.
Places = set[tuple[str, int]]

# An event's key stands for its text, tool, arguments and time.
_SUMMARY = """
    coalesce(sum(hash(
        thread, kind, key, status, model, input_tokens, output_tokens, details, format, source_line, source_pointer
    )), 0),
    count(*) FILTER (regexp_matches(concat(thread, text, arguments, details), ?))"""

_UNITS = "(SELECT unit FROM stored_sessions UNION SELECT thread FROM stored_backlog)"
# The threads of recent sources. One that names a unit, as most do, is given as null.
_LONE_THREADS = f"""
    SELECT DISTINCT source_id, CASE WHEN thread NOT IN {_UNITS} THEN thread END
    FROM stored_events WHERE source_id >= ?"""


class Contents(Struct):
    """Equal for two readings that gave the same."""

    events_hash: int = 0
    with_placeholders: int = 0
    rejects: int = 0


class Reading(Struct):
    contents: Contents = field(default_factory=Contents)
    places: Places = field(default_factory=set)

    def add(self, connection: Connection, events: Any, rejects: int) -> None:
        """`events` is an Arrow table."""
        connection.register("fresh", events)
        total, redacted = connection.execute(f"SELECT {_SUMMARY} FROM fresh", [PLACEHOLDER.pattern]).fetchall()[0]
        self.contents.events_hash += total
        self.contents.with_placeholders += redacted
        self.contents.rejects += rejects
        self.places.update(connection.execute("SELECT DISTINCT thread, source_line FROM fresh").fetchall())
        connection.unregister("fresh")


def stored_contents(connection: Connection) -> dict[int, Contents]:
    """By source."""
    contents: dict[int, Contents] = defaultdict(Contents)
    by_source = f"SELECT source_id, {_SUMMARY} FROM stored_events GROUP BY 1"
    for source_id, *summary in connection.execute(by_source, [PLACEHOLDER.pattern]).fetchall():
        contents[source_id] = Contents(*summary)
    for source_id, count in connection.execute("SELECT source_id, count(*) FROM stored_rejects GROUP BY 1").fetchall():
        contents[source_id].rejects = count
    return contents


def stored_places(connection: Connection, source_id: int) -> Places:
    sql = "SELECT DISTINCT thread, source_line FROM stored_events WHERE source_id = ?"
    return set(connection.execute(sql, [source_id]).fetchall())


def sources_with_sessions(connection: Connection, among: list[int]) -> set[int]:
    """Those with a thread whose unit has a session, or still awaits its analysis."""
    threads = connection.execute(_LONE_THREADS, [min(among)]).fetchall()
    fruitful = {source_id for source_id, thread in threads if thread is None}
    units = units_of(connection, [thread for source_id, thread in threads if source_id not in fruitful])
    analysed = connection.execute(f"FROM {_UNITS} WHERE unit IN {LIST}", [listed(unit.name for unit in units)])
    names = {name for (name,) in analysed.fetchall()}
    linked = {thread for unit in units if unit.name in names for thread in unit.threads}
    return fruitful | {source_id for source_id, thread in threads if thread in linked}
