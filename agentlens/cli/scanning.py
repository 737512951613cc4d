"""A scan from start to exit status, as `scan` and `demo` run it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from agentlens.alerts.delivery import Announcer, announcing
from agentlens.alerts.health import Concern
from agentlens.batch.memory import suit_batches
from agentlens.batch.scan import ScanSummary, scan
from agentlens.cli import console
from agentlens.cli.models import Consulted, consult
from agentlens.cli.run_summary import run_summary
from agentlens.cli.sharing import store_for_sharing
from agentlens.cli.status import Status
from agentlens.report.screen import Screen, pad
from agentlens.report.wording import Wording, label
from agentlens.settings import Settings
from agentlens.store.redacted import RedactedStore
from agentlens.store.store import Store
from agentlens.types.findings import SEVERITY_RANK, Severity

if TYPE_CHECKING:
    from agentlens.batch.consult import ModelTiers

WORST_SHOWN = 5
PROBLEMS_SHOWN = 10


class Telling(NamedTuple):
    """How a scan tells what it found."""

    quiet: bool = False
    as_json: bool = False
    fail_on: Severity | None = None
    fail_unhealthy: bool = False
    webhooks: Sequence[str] = ()
    report_folder: Path | None = None
    redact: bool = True


def run_scan(
    paths: Sequence[str],
    db: Path,
    settings: Settings,
    wording: Wording,
    telling: Telling,
    *,
    truth: Sequence[str] = (),
    timezone: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    tiers: "ModelTiers | None" = None,
) -> Status:
    suit_batches()
    with console.progress_bar(wording, quiet=telling.quiet) as progress:
        summary = scan(
            list(paths),
            db,
            settings.without_secrets(),
            truth=truth,
            timezone=timezone,
            jobs=jobs,
            scheduler=scheduler,
            progress=progress,
        )
    if telling.quiet:
        summary.warnings = [warning for warning in summary.warnings if warning not in summary.routine]
    shared = store_for_sharing(db, settings, redact=telling.redact)
    if telling.quiet or telling.as_json:
        _clean_problems(summary, shared)
    console.warn(*problems(summary, wording))
    if summary.rejected:
        listing = console.command_line(db, "query", "FROM rejects")
        console.warn(wording.label("scan.rejected", records=summary.rejected, command=listing))
    models = consult(tiers, shared, wording, quiet=telling.quiet) if tiers else Consulted()
    summary.incident_ids += models.incident_ids(shared)
    with announcing(shared, settings.alerts) as announcer:
        return _announce(summary, models, announcer, telling, wording)


def _clean_problems(summary: ScanSummary, store: Store) -> None:
    """Cron mails these too, and they may name a file or quote a record."""
    summary.warnings = [store.clean(warning) for warning in summary.warnings]
    summary.rejects = [(store.clean(str(path)), line, store.clean(why)) for path, line, why in summary.rejects]
    summary.mappings = {store.clean(mapping): store.clean(path) for mapping, path in summary.mappings.items()}


def _announce(
    summary: ScanSummary, models: Consulted, announcer: Announcer, telling: Telling, wording: Wording
) -> Status:
    store = announcer.store
    deliveries = [announcer.post(url, wording) for url in dict.fromkeys(telling.webhooks)]
    for position, delivery in enumerate(deliveries, 1):
        if delivery.error:
            console.warn(wording.label("webhook.failed", position=position, reason=delivery.error))
    alerts = store.unannounced("exit", telling.fail_on) if telling.fail_on else []
    endings = {
        Status.UNFINISHED: models.failed or any(delivery.error for delivery in deliveries),
        Status.ALERT: bool(alerts or (telling.fail_unhealthy and announcer.concerns)),
        Status.REJECTED: bool(summary.rejected),
    }
    status = next((status for status, applies in endings.items() if applies), Status.DONE)
    # A failing status always comes with its reason.
    concerns = announcer.concerns
    if telling.quiet or telling.as_json:
        news = announcer.news("output", "low")
        if telling.quiet and not telling.fail_unhealthy:
            concerns = news.concerns
        _warn_of(concerns, wording)
        new_ids = list(dict.fromkeys([*alerts, *news.incident_ids])) if status == Status.ALERT else news.incident_ids
        if not telling.as_json:
            console.show(models.lines if models.is_estimate else [])
            console.show(_entries(store, new_ids, wording, console.screen()))
        if telling.report_folder:
            from agentlens.report.site import write_report

            write_report(store, telling.report_folder, wording, None)
        if telling.as_json and (not telling.quiet or news or status or summary.warnings or models.has_news):
            console.show([run_summary(summary, models, announcer, new_ids, deliveries, status, wording)])
        announcer.delivered(news)
    else:
        _warn_of(concerns, wording)
        _show_in_full(summary, models, store, alerts, telling.report_folder, wording)
    if isinstance(store, RedactedStore):
        store.keep_what_was_learnt()
    if alerts and status == Status.ALERT:
        console.warn(wording.label("scan.alert", incidents=len(alerts), minimum=telling.fail_on))
        # Last, so that a run which fails earlier leaves the alert for the next one.
        store.mark_announced("exit", alerts)
    return status


def _warn_of(concerns: list[Concern], wording: Wording) -> None:
    console.warn(*(wording.label("scan.warning", warning=concern.sentence) for concern in concerns))


def _show_in_full(
    summary: ScanSummary,
    models: Consulted,
    shared: Store,
    alerts: list[str],
    report_folder: Path | None,
    wording: Wording,
) -> None:
    """For the person at the terminal, so only the report is redacted."""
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
    if set_aside:
        lines.append(wording.label("scan.set_aside", incidents=_counted(len(set_aside), "incident", wording)))
    console.show(lines)
    if report_folder:
        from agentlens.cli.report import write_and_tell

        console.show([""])
        write_and_tell(shared, report_folder, wording)
    console.show(_next_commands(store.db, incident_ids, wording, screen))


def problems(summary: ScanSummary, wording: Wording) -> Iterator[str]:
    for warning in summary.warnings:
        yield wording.label("scan.warning", warning=warning)
    for path, line, reason in summary.rejects[:PROBLEMS_SHOWN]:
        yield wording.label("scan.reject", path=str(path), line=line, reason=reason)
    yield from console.mapping_advice(summary.mappings, wording)


def _counted(number: int, noun: str, wording: Wording) -> str:
    """In a label, `count` would make a scan with nothing new load Jinja."""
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
        _, [(earlier,)] = store.select("SELECT count(*) FROM stored_incidents")
        if earlier:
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
    for position, (session_id, incident) in enumerate(store.incidents(ids)):
        lead = (pad(wording.label(f"severity.{incident.severity}").upper(), 8), incident.severity)
        place = wording.label("header.session", id=session_id)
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
