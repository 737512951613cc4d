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
_WITH_STEPS = """
    SELECT DISTINCT source_id FROM stored_events SEMI JOIN stored_steps USING (event_id) WHERE source_id >= ?"""
_THREADS = f"SELECT DISTINCT source_id, thread FROM stored_events WHERE source_id >= ? AND source_id::VARCHAR IN {LIST}"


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
    fruitful = {source_id for (source_id,) in connection.execute(_WITH_STEPS, [min(among)]).fetchall()}
    if not (others := set(among) - fruitful):
        return fruitful
    threads = connection.execute(_THREADS, [min(others), listed(map(str, others))]).fetchall()
    units = units_of(connection, [thread for _, thread in threads])
    analysed = connection.execute(f"FROM {_UNITS} WHERE unit IN {LIST}", [listed(unit.name for unit in units)])
    names = {name for (name,) in analysed.fetchall()}
    linked = {thread for unit in units if unit.name in names for thread in unit.threads}
    return fruitful | {source_id for source_id, thread in threads if thread in linked}
