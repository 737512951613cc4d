"""Compare what a store holds with what its ledger says it should."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from agentlens.compliance.integrity.expected import SMALL_TABLES, Expected
from agentlens.ingest.formats.values import digest
from agentlens.report.wording import label
from agentlens.store.derived import LAYOUTS
from agentlens.store.queries import LIST, listed
from agentlens.store.row_digests import Digests
from agentlens.store.tombstones import graveyard_digest
from agentlens.types.findings import Sentence

Key = TypeVar("Key")

ROWS_PER_BATCH = 8192
STEPS_OF_THREADS = f"""
    SELECT thread, session_id, step, e.key,
        e.kind, text, e.agent, e.tool, arguments, call_id, e.occurred_at, producer_id
    FROM stored_events e JOIN stored_steps USING (event_id) WHERE thread IN {LIST} ORDER BY session_id, step"""


def check_contents(connection: Connection, expected: Expected) -> Iterator[Sentence]:
    derived = {
        table: _digests(connection, table, lambda rows: (rows, rows["session_id"].to_pylist())) for table in LAYOUTS
    }
    gone = {name for name, analysis in expected.analyses.items() if analysis["digests"]} - derived[
        "stored_sessions"
    ].keys()
    yield from (label("verify.session_gone", session=name) for name in sorted(gone))
    yield from _check_events(connection, expected, gone)
    yield from _check_analyses(connection, expected, derived, gone)
    yield from _check_sources(connection, expected)
    for action in SMALL_TABLES:
        yield from _check_rows(connection, expected, action)
    # Reviews follow aliases, so only an id that an analysis once gave, and no longer does, may be one.
    former = expected.incidents_ever.difference(*(own["incidents"] for own in expected.analyses.values()))
    for (old_id,) in connection.execute("SELECT old_id FROM stored_aliases").fetchall():
        if old_id not in former:
            yield label("verify.alias_added", incident=old_id)
    if expected.erasures and expected.erasures[max(expected.erasures)]["tombstones"] != graveyard_digest(connection):
        yield label("verify.tombstones_changed")


def _differences(expected: Mapping[Key, Any], found: Mapping[Key, Any]) -> Iterator[tuple[Key, str]]:
    for key in {**expected, **found}:
        if expected.get(key) != found.get(key):
            yield key, "removed" if key not in found else "added" if key not in expected else "changed"


def _digests(connection: Connection, table: str, keyed: Callable[[Any], tuple[Any, list[Any]]]) -> dict[Any, str]:
    """Rows stay in the order in which they were stored, so a table is read once, unsorted."""
    digests = Digests(table)
    numbers: dict[Any, int] = {}
    for batch in connection.sql(f"FROM {table}").to_arrow_reader(ROWS_PER_BATCH):
        rows, keys = keyed(batch)
        digests.feed(rows, pa.array([numbers.setdefault(key, len(numbers)) for key in keys], pa.int64()))
    by_number = digests.result()
    return {key: by_number[number] for key, number in numbers.items()}


def _check_events(connection: Connection, expected: Expected, gone: set[str]) -> Iterator[Sentence]:
    bases = sorted({base for base, _, _ in expected.events}) or [0]

    def as_read(rows: Any) -> tuple[Any, list[Any]]:
        """Events are sealed while they are still numbered from the start of their batch."""
        ids = rows["event_id"].to_pylist()
        own = [bases[bisect_right(bases, event_id) - 1] for event_id in ids]
        numbers = pa.array([event_id - base for event_id, base in zip(ids, own, strict=True)], pa.int64())
        keys = list(zip(own, rows["source_id"].to_pylist(), rows["thread"].to_pylist(), strict=True))
        return rows.set_column(rows.schema.get_field_index("event_id"), "event_id", numbers), keys

    differing = list(_differences(expected.events, _digests(connection, "stored_events", as_read)))
    steps = connection.execute(STEPS_OF_THREADS, [listed({thread for (*_, thread), _ in differing})]).fetchall()
    sessions, edited = {}, defaultdict(list)
    for thread, session_id, step, key, *content in steps:
        sessions[thread] = session_id
        # An event's key is a short digest of it, which is enough to point at the step.
        if digest(*content, None) != key:
            edited[thread].append(step)
    for (_, source_id, thread), how in differing:
        name = sessions.get(thread, thread)
        path = expected.sources.get(source_id, ("?",))[0]
        if how == "changed" and edited[thread]:
            yield label("verify.steps_edited", session=name, steps=edited[thread], path=path)
        elif name not in gone:
            yield label(f"verify.events_{how}", session=name, path=path)


def _check_analyses(
    connection: Connection, expected: Expected, derived: dict[str, dict[str, str]], gone: set[str]
) -> Iterator[Sentence]:
    parts = defaultdict(list)
    for table, found in derived.items():
        sealed = {name: own["digests"][table] for name, own in expected.analyses.items() if table in own["digests"]}
        for name, _ in _differences(sealed, found):
            parts[name].append(table.removeprefix("stored_"))
    stored = f"SELECT incident_id FROM stored_incidents WHERE session_id IN {LIST}"
    present = {incident_id for (incident_id,) in connection.execute(stored, [listed(parts)]).fetchall()}
    for name in sorted(parts.keys() - gone):
        if name not in expected.analyses:
            yield label("verify.session_added", session=name)
        elif removed := [one for one in expected.analyses[name]["incidents"] if one not in present]:
            yield from (label("verify.incident_removed", incident=one, session=name) for one in removed)
        else:
            yield label("verify.analysis_changed", session=name, parts=parts[name])


def _check_sources(connection: Connection, expected: Expected) -> Iterator[Sentence]:
    rows = connection.execute("SELECT source_id, path, consumed, digest, replaces FROM stored_sources").fetchall()
    found = {row[0]: row[1:] for row in rows}
    paths = {source_id: path for source_id, (path, *_) in (found | expected.sources).items()}
    for source_id, how in _differences(expected.sources, found):
        yield label(f"verify.source_{how}", path=paths[source_id])
    rejects = dict(connection.execute("SELECT source_id, count(*) FROM stored_rejects GROUP BY ALL").fetchall())
    for source_id, _ in _differences(+expected.rejects, rejects):
        counts = {"found": rejects.get(source_id, 0), "sealed": expected.rejects[source_id]}
        yield label("verify.rejects_changed", path=paths.get(source_id, "?"), **counts)


def _check_rows(connection: Connection, expected: Expected, action: str) -> Iterator[Sentence]:
    table, column = SMALL_TABLES[action]

    def keyed(rows: Any) -> tuple[Any, list[Any]]:
        return rows, list(zip(rows["session_id"].to_pylist(), rows[column].to_pylist(), strict=True))

    for (session_id, name), how in _differences(expected.rows[action], _digests(connection, table, keyed)):
        what = label(f"verify.what.{action}", name=name, session=session_id)
        yield label(f"verify.row_{how}", what=what)
