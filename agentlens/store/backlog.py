"""Find the units that need analysis, and fetch their events."""

import io
import sys
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any, NamedTuple

from duckdb import DuckDBPyConnection as Connection

from agentlens.store.inventory import REPLACED
from agentlens.store.queries import LIST, listed
from agentlens.store.units import Unit

# Small buffers are reused, where one that holds a whole column is grown and copied again and again.
ROWS_PER_CHUNK = 2048
# A unit cannot be split, and grows with the square of its steps if each request resends the history.
MOST_BYTES_IN_MEMORY = 24 << 20
WAITING = "SELECT thread FROM stored_backlog UNION SELECT unit FROM stored_sessions WHERE analysed_with <> ?"
REACHED_LINKS = f"""
    WITH RECURSIVE holding AS (
        FROM stored_links WHERE other IN (SELECT other FROM stored_links GROUP BY other HAVING bit_and(lacks) = 0)
    ), edges AS (SELECT thread, other FROM holding UNION ALL SELECT other, thread FROM holding),
    reached(thread) AS (FROM {LIST} UNION SELECT other FROM edges JOIN reached USING (thread))
    SELECT thread, other FROM holding SEMI JOIN reached USING (thread)"""
EXTENTS = f"""
    SELECT thread, min(first_event), max(last_event), sum(bytes)
    FROM stored_extents WHERE thread IN {LIST} GROUP BY thread"""


class Fetched(NamedTuple):
    # A packed Arrow table, or the file that holds one.
    events: bytes | Path
    source_ids: set[int]


def waiting_units(connection: Connection, analysed_with: str) -> list[Unit]:
    """Units with new events, or analysed in another way, in the order in which they were stored."""
    return units_of(connection, [thread for (thread,) in connection.execute(WAITING, [analysed_with]).fetchall()])


def units_of(connection: Connection, waiting: list[str]) -> list[Unit]:
    """The units that these threads belong to."""
    if not waiting:
        return []
    neighbours = defaultdict(list)
    connection.execute(REACHED_LINKS, [listed(waiting)])
    while links := connection.fetchmany(ROWS_PER_CHUNK):
        for thread, other in (map(sys.intern, link) for link in links):
            neighbours[thread].append(other)
            neighbours[other].append(thread)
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


def fetch_events(connection: Connection, batches: Sequence[Sequence[Unit]], spool: Path) -> list[Fetched]:
    """Fetching several batches at once spares decompressing the same rows for each."""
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
    sources: list[set[int]] = [set() for _ in batches]
    with ExitStack() as stack:
        sinks = [stack.enter_context(_sink_for(batch, spool)) for batch in batches]
        streams = [pa.ipc.new_stream(sink, chunks.schema) for sink in sinks]
        for chunk in chunks:
            for number in chunk["batch"].unique():
                own = chunk.filter(pc.equal(chunk["batch"], number))
                streams[number.as_py()].write_batch(own)
                sources[number.as_py()].update(own["source_id"].unique().to_pylist())
        for stream in streams:
            stream.close()
        packed = [sink.getvalue() if isinstance(sink, io.BytesIO) else Path(sink.name) for sink in sinks]
    return list(map(Fetched, packed, sources))


def _sink_for(batch: Sequence[Unit], spool: Path) -> IO[bytes]:
    if sum(unit.size for unit in batch) <= MOST_BYTES_IN_MEMORY:
        return io.BytesIO()
    return tempfile.NamedTemporaryFile(dir=spool, delete=False)
