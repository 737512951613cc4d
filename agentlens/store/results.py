"""Replace the derived rows of analysed units."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection
from msgspec import Raw, Struct
from msgspec.structs import astuple

from agentlens.store.batches import insert, table_of, unpack
from agentlens.store.database import transaction
from agentlens.store.derived import LAYOUTS, SEALS
from agentlens.store.hindsight import mark_hindsight
from agentlens.store.identity import carry_over
from agentlens.store.ledger import Entry, extend
from agentlens.store.queries import LIST, listed
from agentlens.store.units import Results, Unit


class Saved(Struct):
    # Session id, format and number of steps.
    sessions: list[tuple[str, str, int]]
    # Incident id, session id, severity and the session's risk.
    incidents: list[tuple[str, str, str, float]]
    # Some units were linked instead of saved, and need another round.
    deferred: bool


def save(db: Path, batches: Sequence[Results]) -> Saved:
    """In one transaction. A unit that failed keeps its earlier rows, and its place in the backlog."""
    tables = {name: pa.concat_tables([unpack(batch.tables[name]) for batch in batches]) for name in (*LAYOUTS, SEALS)}
    failures = [failure for batch in batches for failure in batch.failures]
    failed = {failure.unit for failure in failures}
    units = [unit for batch in batches for unit in batch.units]
    with transaction(db) as connection:
        clashes = _clashes(connection, [unit for unit in units if unit.name not in failed], tables["stored_sessions"])
        held_back = {name for pair in clashes for name in pair}
        if held_back:
            import pyarrow.compute as pc

            names = pa.array(held_back)
            tables = {name: t.filter(pc.invert(pc.is_in(t["unit"], names))) for name, t in tables.items()}
        left = held_back | failed
        done = {thread: unit.name for unit in units if unit.name not in left for thread in unit.threads}
        threads = [listed(done)]
        former = connection.execute(f"SELECT session_id, unit FROM stored_sessions WHERE unit IN {LIST}", threads)
        if before := dict(former.fetchall()):
            for name in ("sessions", "steps", "incidents"):
                connection.register(f"fresh_{name}", tables[f"stored_{name}"])
            mark_hindsight(connection, done, carry_over(connection, done))
            for name in LAYOUTS:
                connection.execute(f"DELETE FROM {name} WHERE unit IN {LIST}", threads)
        for name in LAYOUTS:
            insert(connection, name, tables[name])
        extend(connection, _entries({name: done[unit] for name, unit in before.items()}, tables[SEALS]))
        tried = listed(thread for unit in units for thread in unit.threads)
        connection.execute(f"DELETE FROM stored_backlog WHERE thread IN {LIST}", [tried])
        layout = ["thread", "source_id:int64", "source_line:int64", "problem"]
        insert(connection, "stored_backlog", table_of(layout, map(astuple, failures)))
        insert(connection, "stored_backlog", table_of(["thread"], ((name,) for name in held_back)))
        insert(connection, "stored_links", table_of(["thread", "other"], clashes))
    risks = dict(_rows(tables["stored_sessions"], "session_id", "risk"))
    incidents = _rows(tables["stored_incidents"], "incident_id", "session_id", "severity")
    return Saved(
        _rows(tables["stored_sessions"], "session_id", "format", "steps"),
        [(incident_id, session_id, severity, risks[session_id]) for incident_id, session_id, severity in incidents],
        deferred=bool(clashes),
    )


def _entries(units_before: dict[str, str], seals: Any) -> Iterator[Entry]:
    """A session that its unit no longer makes is entered with no rows, and with the sessions that took its place."""
    rows = _rows(seals, "unit", "session_id", "detail")
    for session_id in sorted(units_before.keys() - {name for _, name, _ in rows}):
        heirs = [name for unit, name, _ in rows if unit == units_before[session_id]]
        yield Entry("analysis", session_id, {"incidents": [], "digests": {}, "heirs": heirs})
    yield from (Entry("analysis", session_id, Raw(detail)) for _, session_id, detail in rows)


def _clashes(connection: Connection, units: Sequence[Unit], sessions: Any) -> set[tuple[str, str]]:
    """Pairs of units that give the same session id. Linked, they are assembled as one, which settles it."""
    claims = _rows(sessions, "session_id", "unit")
    claims += connection.execute(
        f"SELECT session_id, unit FROM stored_sessions WHERE session_id IN {LIST} AND unit NOT IN {LIST}",
        [listed(session_id for session_id, _ in claims), listed(t for unit in units for t in unit.threads)],
    ).fetchall()
    owners: dict[str, str] = {}
    return {(owner, unit) for session_id, unit in claims if (owner := owners.setdefault(session_id, unit)) != unit}


def _rows(table: Any, *columns: str) -> list[Any]:
    return list(zip(*(table[column].to_pylist() for column in columns), strict=True))
