"""Compare what a store holds with what its ledger says it should."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from duckdb import DuckDBPyConnection as Connection

from agentlens.compliance.integrity.expected import Expected
from agentlens.ingest.formats.values import digest
from agentlens.report.wording import label
from agentlens.store import readback
from agentlens.store.tombstones import graveyard_digest
from agentlens.types.findings import Sentence

Key = TypeVar("Key")


def check_contents(connection: Connection, expected: Expected) -> Iterator[Sentence]:
    derived = readback.analysis_digests(connection)
    analysed = {name for name, analysis in expected.analyses.items() if analysis["digests"]}
    gone = analysed - derived[readback.SESSIONS_TABLE].keys()
    yield from (label("verify.session_gone", session=name) for name in sorted(gone))
    yield from _check_events(connection, expected, gone)
    yield from _check_analyses(connection, expected, derived, gone)
    yield from _check_sources(connection, expected)
    for action in readback.SMALL_TABLES:
        yield from _check_rows(connection, expected, action)
    # Reviews follow aliases, so only an id that an analysis once gave, and no longer does, may be one.
    former = expected.incidents_ever.difference(*(own["incidents"] for own in expected.analyses.values()))
    for old_id in readback.aliased_ids(connection):
        if old_id not in former:
            yield label("verify.alias_added", incident=old_id)
    if expected.erasures and expected.erasures[max(expected.erasures)]["tombstones"] != graveyard_digest(connection):
        yield label("verify.tombstones_changed")


def _differences(expected: Mapping[Key, Any], found: Mapping[Key, Any]) -> Iterator[tuple[Key, str]]:
    for key in {**expected, **found}:
        if expected.get(key) != found.get(key):
            yield key, "removed" if key not in found else "added" if key not in expected else "changed"


def _check_events(connection: Connection, expected: Expected, gone: set[str]) -> Iterator[Sentence]:
    bases = sorted({base for base, _, _ in expected.events}) or [0]
    differing = list(_differences(expected.events, readback.event_digests(connection, bases)))
    steps = readback.steps_of_threads(connection, {thread for (*_, thread), _ in differing})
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
            parts[name].append(readback.plain_table_name(table))
    present = readback.incidents_of_sessions(connection, set(parts))
    for name in sorted(parts.keys() - gone):
        if name not in expected.analyses:
            yield label("verify.session_added", session=name)
        elif removed := [one for one in expected.analyses[name]["incidents"] if one not in present]:
            yield from (label("verify.incident_removed", incident=one, session=name) for one in removed)
        else:
            yield label("verify.analysis_changed", session=name, parts=parts[name])


def _check_sources(connection: Connection, expected: Expected) -> Iterator[Sentence]:
    found = readback.sources(connection)
    paths = {source_id: path for source_id, (path, *_) in (found | expected.sources).items()}
    for source_id, how in _differences(expected.sources, found):
        yield label(f"verify.source_{how}", path=paths[source_id])
    rejects = readback.reject_counts(connection)
    for source_id, _ in _differences(+expected.rejects, rejects):
        counts = {"found": rejects.get(source_id, 0), "sealed": expected.rejects[source_id]}
        yield label("verify.rejects_changed", path=paths.get(source_id, "?"), **counts)


def _check_rows(connection: Connection, expected: Expected, action: str) -> Iterator[Sentence]:
    for (session_id, name), how in _differences(
        expected.rows[action], readback.small_table_digests(connection, action)
    ):
        what = label(f"verify.what.{action}", name=name, session=session_id)
        yield label(f"verify.row_{how}", what=what)
