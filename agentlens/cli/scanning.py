"""A scan from start to exit status, as `scan` and `demo` run it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from agentlens.cli import console
from agentlens.cli.status import Status
from agentlens.pipeline.scan import ScanSummary, scan
from agentlens.report import lookup
from agentlens.report.screen import Screen, pad
from agentlens.report.wording import Wording, label
from agentlens.settings import Settings
from agentlens.store import Store
from agentlens.verdict import SEVERITY_RANK, Severity

WORST_SHOWN = 5
PROBLEMS_SHOWN = 10


def run_scan(
    paths: Sequence[str],
    db: Path,
    settings: Settings,
    wording: Wording,
    *,
    truth: Sequence[str] = (),
    timezone: str | None = None,
    report_folder: Path | None = None,
    fail_on: Severity | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Status:
    screen, store = console.screen(), Store(db)
    with console.progress_bar({phase: wording.label(f"progress.{phase}") for phase in ("read", "analyse")}) as progress:
        summary = scan(
            list(paths), db, settings, truth=truth, timezone=timezone, jobs=jobs, scheduler=scheduler, progress=progress
        )
    console.warn(*problems(summary, wording))
    if summary.rejected:
        listing = console.command_line(db, "query", "FROM rejects")
        console.warn(wording.label("scan.rejected", records=summary.rejected, command=listing))
    console.show(screen.wrap([(_what_was_read(summary, wording), "")]))

    alerts = store.unannounced("exit", fail_on) if fail_on else []
    # An alert may stem from an earlier scan, and must be told all the same.
    incident_ids = list(dict.fromkeys([*alerts, *summary.incident_ids]))
    console.show(_incidents(store, incident_ids, summary, wording, screen))
    if report_folder:
        from agentlens.cli.report import write_and_tell

        console.show([""])
        write_and_tell(store, report_folder, wording)
    console.show(_next_commands(db, incident_ids, wording, screen))

    if alerts:
        console.warn(wording.label("scan.alert", incidents=len(alerts), minimum=fail_on))
        # Last, so that a run which fails earlier leaves the alert for the next one.
        store.mark_announced("exit", alerts)
        return Status.ALERT
    return Status.REJECTED if summary.rejected else Status.DONE


def problems(summary: ScanSummary, wording: Wording) -> Iterator[str]:
    for warning in summary.warnings:
        yield wording.label("scan.warning", warning=warning)
    for path, line, reason in summary.rejects[:PROBLEMS_SHOWN]:
        yield wording.label("scan.reject", path=str(path), line=line, reason=reason)
    yield from console.mapping_advice(summary.mappings, wording)


def _what_was_read(summary: ScanSummary, wording: Wording) -> str:
    told = []
    if summary.files_read:
        formats = sorted(summary.formats)
        told.append(wording.label("scan.read", files=summary.files_read, records=summary.records, formats=formats))
    if summary.truth_files:
        told.append(wording.label("scan.truth", rows=summary.truth_rows, files=summary.truth_files))
    if summary.sessions:
        told.append(wording.label("scan.analysed", sessions=summary.sessions, steps=summary.steps))
    if not told:
        told.append(wording.label("scan.nothing_new"))
    if summary.files_unchanged:
        told.append(wording.label("scan.unchanged", files=summary.files_unchanged))
    if summary.files_skipped:
        told.append(wording.label("scan.skipped", files=summary.files_skipped))
    if summary.truth_unmatched:
        told.append(wording.label("scan.truth_unmatched", rows=summary.truth_unmatched))
    if summary.truth_late:
        told.append(wording.label("scan.truth_late", rows=summary.truth_late))
    return wording.filters.text(told)


def _incidents(store: Store, ids: list[str], summary: ScanSummary, wording: Wording, screen: Screen) -> Iterator[str]:
    _, rows = store.select("SELECT incident_id, severity FROM incidents")
    severities: dict[str, str] = dict(rows)
    if not ids:
        if summary.sessions:
            yield wording.label("scan.no_incident")
        if severities:
            yield wording.label("scan.earlier", incidents=len(severities))
        return
    counts = Counter(severities[incident_id] for incident_id in ids)
    worst_first = sorted(counts, key=SEVERITY_RANK.__getitem__, reverse=True)
    tally = [label("scan.tally", incidents=counts[name], severity=label(f"severity.{name}")) for name in worst_first]
    yield wording.label("scan.found", incidents=len(ids), tally=tally)

    shown = ids[:WORST_SHOWN]
    for incident_id in shown:
        # The store's own summary is in English.
        analysis = lookup.analysis(store, incident_id)
        incident = next(incident for incident in analysis.incidents if incident.incident_id == incident_id)
        lead = (pad(wording.label(f"severity.{incident.severity}").upper(), 8), incident.severity)
        place = wording.label("header.session", id=analysis.session.session_id)
        yield ""
        yield from screen.wrap([(incident.kind, "strong"), (f"  {incident_id}  ", ""), (place, "faint")], lead)
        yield from screen.wrap([(wording.text(incident.summary), "")], (" " * 8, ""))
    if len(ids) > len(shown):
        yield ""
        yield wording.label("scan.more", incidents=len(ids) - len(shown))


def _next_commands(db: Path, incident_ids: list[str], wording: Wording, screen: Screen) -> Iterator[str]:
    commands = [["sessions"]]
    if incident_ids:
        commands = [["explain", incident_ids[0]], ["replay", incident_ids[0]], ["incidents"]]
    yield ""
    yield screen.paint(wording.label("scan.next"), "strong")
    for words in commands:
        yield f"  {console.command_line(db, *words)}"
