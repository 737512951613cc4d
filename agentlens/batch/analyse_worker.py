"""Phase 2, in a worker: the events of some units become the rows derived from them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise
from operator import attrgetter
from pathlib import Path

from msgspec import Struct

from agentlens.batch.memory import release_idle_memory
from agentlens.ingest.assemble import assemble
from agentlens.ingest.doubts import doubt_about
from agentlens.ingest.ordering import grouped
from agentlens.ingest.truth.joining import join_truth
from agentlens.report.wording import english
from agentlens.settings import Settings
from agentlens.store.batches import events_in_file, events_of, unpack
from agentlens.store.derived import DerivedRows
from agentlens.store.identity import spare_reviewed_ids
from agentlens.store.units import DoubtedSession, FailedUnit, Results, Unit
from agentlens.types.events import Event, Session
from agentlens.types.findings import Incident
from agentlens.types.opinions import Opinion


class AnalyseTask(Struct):
    units: list[Unit]
    # A packed Arrow table, or the file that holds one.
    events: bytes | Path
    paths: dict[int, str]
    settings: Settings
    analysed_with: str
    # A file of all stored truth, if there is any.
    truth: Path | None
    # What models have said, by session.
    opinions: dict[str, list[Opinion]]
    # The incidents that people have reviewed, by id.
    reviewed: dict[str, Incident] = {}


def analyse_batch(task: AnalyseTask) -> Results:
    by_thread = defaultdict(list)
    for event in sorted(_events(task.events), key=attrgetter("event_id")):
        by_thread[event.thread].append(event)
    events = {
        unit.name: [event for thread in unit.threads for event in _latest_version(by_thread[thread], task.paths)]
        for unit in task.units
    }
    try:
        return _derive(events, task, [])
    except Exception:  # One unit that trips the analysis must not hold up the others, on this scan and every later one.
        failures = [failure for name in events if (failure := _failure(name, events[name], task))]
    for failure in failures:
        del events[failure.unit]
    return _derive(events, task, failures)


def _events(packed: bytes | Path) -> list[Event]:
    if isinstance(packed, bytes):
        return events_of(unpack(packed))
    release_idle_memory()
    return events_in_file(packed)


def _derive(events: dict[str, list[Event]], task: AnalyseTask, failures: list[FailedUnit]) -> Results:
    units = {name: sessions for name, own in events.items() if own and (sessions := assemble(own, task.paths))}
    if task.truth:
        from agentlens.store.truth import truth_of

        by_id = {session.session_id: session for sessions in units.values() for session in sessions}
        for session_id, truth in truth_of(task.truth, list(by_id)).items():
            join_truth(by_id[session_id], truth)
    unit_of = {session.steps[0].event_id: name for name, sessions in units.items() for session in sessions}
    # Polars takes long to import, and a scan that finds nothing new never gets here.
    from agentlens.incidents.analysis import analyse

    rows = DerivedRows(english, task.analysed_with)
    for analysis in analyse(list(units.values()), task.settings, task.opinions) if units else ():
        spare_reviewed_ids(analysis.incidents, task.reviewed)
        rows.add(unit_of[analysis.session.steps[0].event_id], analysis)
    doubted = [found for name, sessions in units.items() for found in _doubted(sessions, events[name])]
    return Results(task.units, rows.packed(), failures, doubted)


def _doubted(sessions: list[Session], events: list[Event]) -> Iterator[DoubtedSession]:
    source_of: dict[int, int] = {}
    for session in sessions:
        if doubt := doubt_about(session):
            source_of = source_of or {event.event_id: event.source_id for event in events}
            source_id = source_of[session.step(doubt.first_step).event_id]
            yield DoubtedSession(session.session_id, source_id, session.format, doubt.sign)


def _failure(name: str, events: list[Event], task: AnalyseTask) -> FailedUnit | None:
    try:
        _derive({name: events}, task, [])
    except Exception as problem:
        reason = (
            f"The session that starts here is stored, but its analysis failed ({problem!r:.300}). "
            "Every scan tries it again. Please report this."
        )
        return FailedUnit(name, events[0].source_id, events[0].source_line, reason)
    return None


def _latest_version(thread: list[Event], paths: Mapping[int, str]) -> list[Event]:
    """When a file is saved anew and tells a thread again from its start, the earlier telling gives way."""
    if not thread or all(event.source_id == thread[0].source_id for event in thread):
        return thread
    told = grouped(thread, attrgetter("source_id"))
    versions = defaultdict(list)
    for source_id in sorted(told):
        versions[paths[source_id]].append(source_id)
    superseded = {
        old for same_path in versions.values() for old, new in pairwise(same_path) if _retells(told[old], told[new])
    }
    return [event for event in thread if event.source_id not in superseded]


def _retells(old: list[Event], new: list[Event]) -> bool:
    """As against going on from where the old one stopped, which is what follows a rotation."""
    before, after = (Counter(event.key for event in events) for events in (old, new))
    # In a log without times, files that were cut in the middle of a loop open alike too.
    is_in_loop = before[old[0].key] > 1 and old[0].kind not in ("meta", "system", "user")
    shared = before & after
    return 2 * (shared.total() if old[0].key == new[0].key and not is_in_loop else len(shared)) > len(old)
