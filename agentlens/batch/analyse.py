"""Phase 2, in the writer: hand waiting units to the workers and store what comes back."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from agentlens.batch.analyse_worker import AnalyseTask, analyse_batch
from agentlens.batch.misread import warn_of_doubts
from agentlens.batch.summary import ScanSummary
from agentlens.batch.workers import Workers
from agentlens.settings import Settings
from agentlens.store.backlog import fetch_events, waiting_units
from agentlens.store.database import reading_as_writer
from agentlens.store.engines import close_idle_engines
from agentlens.store.identity import reviewed_incidents
from agentlens.store.opinions import opinions_of
from agentlens.store.results import save
from agentlens.store.truth import share_truth
from agentlens.store.units import DoubtedSession, FailedUnit, Results, Unit
from agentlens.types.findings import SEVERITY_RANK

Item = TypeVar("Item")

BYTES_PER_TASK = 6 << 20
BYTES_PER_FETCH = 48 << 20
BYTES_PER_COMMIT = 32 << 20


def analyse_units(
    db: Path,
    spool: Path,
    units: list[Unit],
    paths: dict[int, str],
    settings: Settings,
    analysed_with: str,
    workers: Workers,
    summary: ScanSummary,
    progress: Callable[[int, int], None],
) -> None:
    def tasks(units: list[Unit]) -> Iterator[AnalyseTask]:
        batches = _grouped(units, lambda unit: unit.size, BYTES_PER_TASK)
        for fetch in _grouped(batches, lambda batch: sum(unit.size for unit in batch), BYTES_PER_FETCH):
            with reading_as_writer(db) as connection:
                fetched = fetch_events(connection, fetch, spool)
                opinions, reviewed = opinions_of(connection, fetch), reviewed_incidents(connection, fetch)
            for batch in fetch:
                events, source_ids = fetched.pop(0)
                if isinstance(events, Path):
                    close_idle_engines()
                own_paths = {source_id: paths[source_id] for source_id in source_ids}
                yield AnalyseTask(
                    batch, events, own_paths, settings, analysed_with, truth, opinions.pop(0), reviewed.pop(0)
                )

    def results(units: list[Unit]) -> Iterator[Results]:
        done = 0
        progress(done, len(units))
        for task, result in workers.map(analyse_batch, tasks(units)):
            if isinstance(task.events, Path):
                task.events.unlink()
            done += len(result.units)
            progress(done, len(units))
            failures.update((failure.unit, failure) for failure in result.failures)
            doubted.extend(result.doubted)
            yield result

    truth = share_truth(db, spool)
    failures: dict[str, FailedUnit] = {}
    doubted: list[DoubtedSession] = []
    sessions: dict[str, tuple[str, int]] = {}
    incidents: dict[str, list[tuple[int, float, str]]] = {}
    workers.expect(sum(unit.size for unit in units))
    while units:
        again = False
        for commit in _grouped(results(units), lambda r: sum(map(len, r.tables.values())), BYTES_PER_COMMIT):
            saved = save(db, commit)
            again |= saved.deferred
            for session_id, format_name, steps in saved.sessions:
                sessions[session_id] = format_name, steps
                incidents.pop(session_id, None)
            for incident_id, session_id, severity, risk in saved.incidents:
                incidents.setdefault(session_id, []).append((-SEVERITY_RANK[severity], -risk, incident_id))
        units = []
        if again:
            with reading_as_writer(db) as connection:
                units = waiting_units(connection, analysed_with)

    for failure in failures.values():
        summary.reject(paths[failure.source_id], failure.source_line, failure.problem)
    warn_of_doubts(doubted, paths, summary)
    summary.sessions = len(sessions)
    summary.steps = sum(steps for _, steps in sessions.values())
    summary.formats = dict(Counter(format_name for format_name, _ in sessions.values()))
    summary.incident_ids = [incident_id for *_, incident_id in sorted(i for own in incidents.values() for i in own)]


def _grouped(items: Iterable[Item], size_of: Callable[[Item], int], limit: int) -> Iterator[list[Item]]:
    group: list[Item] = []
    size = 0
    for item in items:
        group.append(item)
        size += size_of(item)
        if size >= limit:
            yield group
            group, size = [], 0
    if group:
        yield group
