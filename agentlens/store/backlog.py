"""Find the units that need analysis, and fetch their events."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from agentlens.store.inventory import REPLACED
from agentlens.store.queries import LIST, listed
from agentlens.store.units import Unit

# Small buffers are reused, where one that holds a whole column is grown and copied again and again.
ROWS_PER_CHUNK = 2048
WAITING = "SELECT thread FROM stored_backlog UNION SELECT unit FROM stored_sessions WHERE analysed_with <> ?"
REACHED_LINKS = f"""
    WITH RECURSIVE edges AS (SELECT thread, other FROM stored_links UNION SELECT other, thread FROM stored_links),
    reached(thread) AS (FROM {LIST} UNION SELECT other FROM edges JOIN reached USING (thread))
    SELECT thread, other FROM edges JOIN reached USING (thread)"""
EXTENTS = f"""
    SELECT thread, min(first_event), max(last_event), sum(bytes)
    FROM stored_extents WHERE thread IN {LIST} GROUP BY thread"""


def waiting_units(connection: Connection, analysed_with: str) -> list[Unit]:
    """Units with new events, or analysed in another way, in the order in which they were stored."""
    return units_of(connection, [thread for (thread,) in connection.execute(WAITING, [analysed_with]).fetchall()])


def units_of(connection: Connection, waiting: list[str]) -> list[Unit]:
    """The units that these threads belong to."""
    if not waiting:
        return []
    neighbours = defaultdict(list)
    for thread, other in connection.execute(REACHED_LINKS, [listed(waiting)]).fetchall():
        neighbours[thread].append(other)
    extents = {row[0]: row[1:] for row in connection.execute(EXTENTS, [listed({*waiting, *neighbours})]).fetchall()}
    units = []
    placed: set[str] = set()
    for start in waiting:
        if start in placed:
            continue
        placed.add(start)
        threads = [start]
        for thread in threads:
            fresh = set(neighbours.get(thread, ())) - placed
            placed |= fresh
            threads += fresh
        firsts, lasts, sizes = zip(*([extents[t] for t in threads if t in extents] or [(0, 0, 0)]), strict=True)
        units.append(Unit(sorted(threads), min(firsts), max(lasts), sum(sizes)))
    return sorted(units, key=lambda unit: (unit.first_event, unit.name))


def fetch_events(connection: Connection, batches: Sequence[Sequence[Unit]]) -> list[Any]:
    """An Arrow table for each batch. Fetching several at once spares decompressing the same rows for each."""
    import pyarrow as pa
    import pyarrow.compute as pc

    from agentlens.store.batches import table_of

    rows = ((thread, number) for number, batch in enumerate(batches) for unit in batch for thread in unit.threads)
    connection.register("wanted", table_of(["thread", "batch:int64"], rows))
    units = [unit for batch in batches for unit in batch]
    chunks: Any = connection.sql(
        f"FROM stored_events JOIN wanted USING (thread) WHERE event_id BETWEEN ? AND ? AND source_id NOT IN {REPLACED}",
        params=[min(unit.first_event for unit in units), max(unit.last_event for unit in units)],
    ).to_arrow_reader(ROWS_PER_CHUNK)
    parts: list[list[Any]] = [[] for _ in batches]
    for chunk in chunks:
        for number in chunk["batch"].unique():
            parts[number.as_py()].append(chunk.filter(pc.equal(chunk["batch"], number)))
    return [pa.Table.from_batches(own, chunks.schema) for own in parts]
