"""What a scan prints: in full for a person, only the news for cron, or as JSON."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from agentlens.alerts.announcement import Announcement
from agentlens.alerts.problem_text import problem_lines, problems_as_json
from agentlens.batch.summary import ScanSummary
from agentlens.cli import console
from agentlens.cli.models import Consulted
from agentlens.cli.report import write_and_tell
from agentlens.cli.status import Status
from agentlens.report.opinion_badge import standing
from agentlens.report.screen import Screen, pad
from agentlens.report.wording import Wording, label
from agentlens.store.channels import found_by_upgrade
from agentlens.store.store import Store
from agentlens.store.withdrawals import awaiting_closure
from agentlens.types.findings import SEVERITY_RANK

WORST_SHOWN = 5
COUNTS = ("files_read", "files_unchanged", "files_skipped", "records", "sessions", "steps", "rejected")


def warn_of_reading(summary: ScanSummary, db: Path, wording: Wording) -> None:
    console.warn(*problems(summary, wording))
    if summary.rejected:
        listing = console.command_line(db, "query", "FROM rejects")
        console.warn(wording.label("scan.rejected", records=summary.rejected, command=listing))


def warn_of_alerts(announcement: Announcement, wording: Wording) -> None:
    for position, delivery in enumerate(announcement.deliveries, 1):
        if delivery.error:
            console.warn(wording.label("webhook.failed", position=position, reason=delivery.error))
    console.warn(*(wording.label("scan.warning", warning=one.sentence) for one in announcement.concerns_to_print))


def show_news(announcement: Announcement, models: Consulted, store: Store, wording: Wording) -> None:
    console.show(models.lines if models.is_estimate else [])
    console.show(_entries(store, announcement.new_ids, wording, console.screen()))
    show_problems(announcement, store, wording)


def show_problems(announcement: Announcement, store: Store, wording: Wording) -> None:
    screen = console.screen()
    for line in list(problem_lines(store, announcement.problems, wording))[1:]:
        console.show(screen.wrap([(line, "")]) if line else [""])


def as_json(
    summary: ScanSummary, models: Consulted, announcement: Announcement, store: Store, status: Status, wording: Wording
) -> str:
    """docs/commands.md describes the fields."""
    told = {
        "status": int(status),
        **{name: getattr(summary, name) for name in COUNTS},
        "warnings": summary.warnings,
        "new_incidents": [
            {
                "incident_id": incident.incident_id,
                "session_id": session_id,
                "kind": incident.kind,
                "severity": incident.severity,
                "first_step": incident.first_step,
                "last_step": incident.last_step,
                "summary": wording.text(incident.summary),
                "basis": incident.basis,
                "opinion": incident.opinion,
            }
            for session_id, incident in store.incidents(announcement.new_ids, brief=True)
        ],
        "problems": problems_as_json(store, announcement.problems),
        "found_by_upgrade": len(found_by_upgrade(store).intersection(summary.incident_ids)),
        "withdrawn_confirmed": awaiting_closure(store),
        "models": models.tiers,
        "health": [{"check": c.check, "message": wording.text(c.sentence)} for c in announcement.concerns],
        "webhooks": [
            {"delivered": d.delivered, "waiting": d.waiting, "error": d.error} for d in announcement.deliveries
        ],
    }
    return json.dumps(told)


def show_in_full(
    summary: ScanSummary,
    models: Consulted,
    shared: Store,
    alerts: list[str],
    report_folder: Path | None,
    wording: Wording,
) -> None:
    """Print for a terminal. Only the report is redacted."""
    store = Store(shared.db)
    screen = console.screen()
    for paragraph in (_what_was_read(summary, wording), *models.lines):
        console.show(screen.wrap([(paragraph, "")]))
    # An alert may stem from an earlier scan, and an overlapping one may have withdrawn an incident since.
    named = {*alerts, *summary.incident_ids}
    with store:
        severities = store.severities(named) if named else {}
        set_aside = store.set_aside() & severities.keys() if severities else set()
        shown = [found for found in dict.fromkeys([*alerts, *severities]) if found in severities]
        incident_ids = [found for found in shown if found not in set_aside]
        lines: list[str] = []
        if incident_ids or not set_aside:
            lines += _incidents(store, incident_ids, severities, summary, wording, screen)
        notices = list(_of_earlier_analyses(store, incident_ids, wording))
    if set_aside:
        lines.append(wording.label("scan.set_aside", incidents=_counted(len(set_aside), "incident", wording)))
    for notice in notices:
        lines += ["", notice]
    console.show(lines)
    if report_folder:
        console.show([""])
        write_and_tell(shared, report_folder, wording)
    console.show(_next_commands(store.db, incident_ids, wording, screen))


def _of_earlier_analyses(store: Store, incident_ids: list[str], wording: Wording) -> Iterator[str]:
    if incident_ids and (unannounced := found_by_upgrade(store).intersection(incident_ids)):
        yield wording.label("scan.found_by_upgrade", incidents=_counted(len(unannounced), "incident", wording))
    if confirmed := awaiting_closure(store):
        yield console.withdrawn_notice(store.db, len(confirmed), wording)


def problems(summary: ScanSummary, wording: Wording) -> Iterator[str]:
    for warning in summary.warnings:
        yield wording.label("scan.warning", warning=warning)
    for path, line, reason in summary.rejects[: console.PROBLEMS_SHOWN]:
        yield wording.label("scan.reject", path=str(path), line=line, reason=reason)
    yield from console.mapping_advice(summary.mappings, wording)


def _counted(number: int, noun: str, wording: Wording) -> str:
    """Pluralise here: the `count` filter would load Jinja even when a scan has nothing new."""
    return wording.filters.count(number, wording.label(f"scan.noun.{noun}"))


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
        told.append(wording.label("scan.unchanged", files=_counted(summary.files_unchanged, "file", wording)))
    if summary.files_skipped:
        told.append(wording.label("scan.skipped", files=_counted(summary.files_skipped, "file", wording)))
    if summary.truth_unmatched:
        told.append(wording.label("scan.truth_unmatched", rows=summary.truth_unmatched))
    if summary.truth_late:
        told.append(wording.label("scan.truth_late", rows=summary.truth_late))
    return wording.filters.text(told)


def _incidents(
    store: Store, ids: list[str], severities: dict[str, str], summary: ScanSummary, wording: Wording, screen: Screen
) -> Iterator[str]:
    if not ids:
        if summary.sessions:
            yield wording.label("scan.no_incident")
        if earlier := store.incident_count():
            yield wording.label("scan.earlier", incidents=_counted(earlier, "incident", wording))
        return
    counts = Counter(severities[incident_id] for incident_id in ids)
    worst_first = sorted(counts, key=SEVERITY_RANK.__getitem__, reverse=True)
    tally = [label("scan.tally", incidents=counts[name], severity=label(f"severity.{name}")) for name in worst_first]
    yield wording.label("scan.found", incidents=len(ids), tally=tally)

    yield ""
    yield from _entries(store, ids[:WORST_SHOWN], wording, screen)
    if len(ids) > WORST_SHOWN:
        yield ""
        yield wording.label("scan.more", incidents=len(ids) - WORST_SHOWN)


def _entries(store: Store, ids: list[str], wording: Wording, screen: Screen) -> Iterator[str]:
    for position, (session_id, incident) in enumerate(store.incidents(ids, brief=True)):
        lead = (pad(wording.label(f"severity.{incident.severity}").upper(), 8), incident.severity)
        place = "  ".join(filter(None, [wording.label("header.session", id=session_id), standing(incident, wording)]))
        if position:
            yield ""
        yield from screen.wrap([(incident.kind, "strong"), (f"  {incident.incident_id}  ", ""), (place, "faint")], lead)
        yield from screen.wrap([(wording.text(incident.summary), "")], (" " * 8, ""))


def _next_commands(db: Path, incident_ids: list[str], wording: Wording, screen: Screen) -> Iterator[str]:
    commands = [["sessions"]]
    if incident_ids:
        commands = [["explain", incident_ids[0]], ["replay", incident_ids[0]], ["incidents"]]
    yield ""
    yield screen.paint(wording.label("scan.next"), "strong")
    for words in commands:
        yield f"  {console.command_line(db, *words)}"
