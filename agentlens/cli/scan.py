from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click
from msgspec.structs import replace

from agentlens.cli import console, options
from agentlens.cli.model_options import NamedModels, model_options
from agentlens.cli.models import Consulted, consult
from agentlens.cli.status import Status
from agentlens.types.findings import Severity

if TYPE_CHECKING:
    from agentlens.alerts.announcement import Announcement, Channels
    from agentlens.batch.consult import ModelTiers
    from agentlens.batch.summary import ScanSummary
    from agentlens.report.wording import Wording
    from agentlens.settings import Settings
    from agentlens.settings.alerts import AlertBy
    from agentlens.store.store import Store


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1)
@click.option("--local", is_flag=True, help="Also read the logs of the coding agents on this machine.")
@click.option("--report", "report_folder", type=options.FOLDER, metavar="DIR", help="Also write the report here.")
@click.option("--fail-on", type=options.SEVERITY, help="Exit 1, once, for each new incident this severe or worse.")
@click.option("--fail-unhealthy", is_flag=True, help="Exit 1 while a health check warns.")
@click.option("--quiet", "-q", is_flag=True, help="Print only alerts, warnings and errors.")
@options.text_or_json
@click.option(
    "--webhook",
    "webhooks",
    metavar="URL",
    multiple=True,
    envvar="AGENTLENS_WEBHOOK",
    help="Post new incidents here, in Slack's format. Repeatable. Default: $AGENTLENS_WEBHOOK, then the settings.",
)
@click.option(
    "--alert-by",
    type=click.Choice(["incident", "problem"]),
    help="Announce every incident, or only problems that are new, rising or over. Default: the settings.",
)
@click.option(
    "--metrics",
    "metrics_file",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Also write a Prometheus text file here.",
)
@click.option(
    "--jobs", type=click.IntRange(min=1), metavar="N", help="Worker processes. Default: one per core, up to 8."
)
@click.option("--scheduler", metavar="ADDRESS", help="Use the workers of this Dask scheduler: tcp://HOST:PORT.")
@options.redact
@click.option("--redact-store", is_flag=True, help="Redact new logs before they are stored. This cannot be undone.")
@model_options
@options.truth
@options.timezone
@options.settings
@options.wording
@options.db
def scan(
    paths: tuple[str, ...],
    local: bool,
    report_folder: Path | None,
    fail_on: Severity | None,
    fail_unhealthy: bool,
    quiet: bool,
    output_format: str,
    webhooks: tuple[str, ...],
    alert_by: "AlertBy | None",
    metrics_file: Path | None,
    jobs: int | None,
    scheduler: str | None,
    redact: bool,
    redact_store: bool,
    models: NamedModels,
    truth: tuple[str, ...],
    timezone: str | None,
    settings_file: Path | None,
    wording: "Wording",
    db: Path,
) -> Status:
    """Read logs into the store and find their incidents.

    A PATH is a file, a folder, a glob, an s3:// or gs:// URL of any of these, or - for stdin. Formats and compression
    are recognised by content. Only what is new since the last scan is read. With --local, --truth or a model, PATH may
    be left out.

    \b
    Examples:
      agentlens scan --local
      agentlens scan logs/ --report report
      agentlens scan 'logs/**/*.jsonl.gz' --quiet --fail-on high
      agentlens scan s3://agent-logs/prod/ --quiet --alert-by problem
      agentlens scan logs/ --truth orders.csv
      agentlens scan logs/ --model qwen3 --base-url http://localhost:11434/v1 --dry-run
    """
    if not (paths or local or truth or models.addresses):
        raise click.UsageError("Missing argument 'PATH...'. To scan this machine's coding agents, use --local.")
    from agentlens.alerts.announcement import Channels
    from agentlens.settings import load_settings
    from agentlens.settings.alerts import check_webhook
    from agentlens.settings.schema import Mistake

    for url in webhooks:
        try:
            check_webhook(url)
        except Mistake as mistake:
            raise click.UsageError(f"--webhook or $AGENTLENS_WEBHOOK: {mistake}") from None
    settings = load_settings(settings_file)
    if redact_store:
        settings = replace(settings, redaction=replace(settings.redaction, before_storing=True))
    if alert_by:
        settings = replace(settings, alerts=replace(settings.alerts, alert_by=alert_by))
    channels = Channels(webhooks or settings.alerts.webhooks, fail_on, fail_unhealthy, quiet, output_format == "json")
    tiers = models.tiers(settings, wording)
    if local:
        from agentlens.cli.local import local_paths

        paths += local_paths(wording, announce=not channels.unattended, required=not paths)
    summary = read_logs(
        paths, db, settings, wording, quiet=quiet, truth=truth, timezone=timezone, jobs=jobs, scheduler=scheduler
    )
    return tell(
        summary, db, settings, wording, channels, report_folder, tiers, redact=redact, metrics_file=metrics_file
    )


def read_logs(
    paths: Sequence[str],
    db: Path,
    settings: "Settings",
    wording: "Wording",
    *,
    quiet: bool = False,
    truth: Sequence[str] = (),
    timezone: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> "ScanSummary":
    from agentlens.batch import scan as batch
    from agentlens.batch.memory import suit_batches

    suit_batches()
    with console.progress_bar(wording, quiet=quiet) as progress:
        return batch.scan(
            list(paths),
            db,
            settings.without_secrets(),
            truth=truth,
            timezone=timezone,
            jobs=jobs,
            scheduler=scheduler,
            progress=progress,
        )


def tell(
    summary: "ScanSummary",
    db: Path,
    settings: "Settings",
    wording: "Wording",
    channels: "Channels",
    report_folder: Path | None,
    tiers: "ModelTiers | None" = None,
    *,
    redact: bool,
    metrics_file: Path | None = None,
) -> Status:
    """Run the steps after reading: models, alerts, output and report."""
    from agentlens.alerts.announcement import announcing
    from agentlens.cli import scan_output
    from agentlens.store.listing import incidents_of
    from agentlens.store.redacted import store_for_sharing

    store = store_for_sharing(db, settings.redaction, redact=redact)
    if channels.quiet:
        summary.drop_routine_warnings()
    if channels.unattended:
        summary.redact_problems(store.clean)
    scan_output.warn_of_reading(summary, db, wording)
    models = consult(tiers, store, wording, quiet=channels.quiet) if tiers else Consulted()
    if models.judged:
        summary.incident_ids += incidents_of(store, models.judged)
    with announcing(store, settings.alerts, channels, wording, unfinished=models.failed) as announcement:
        status = _status(announcement, summary)
        scan_output.warn_of_alerts(announcement, wording)
        if not channels.unattended:
            scan_output.show_problems(announcement, store, wording)
            console.show([""] if announcement.problems else [])
            scan_output.show_in_full(summary, models, store, announcement.alarming_ids, report_folder, wording)
        elif not channels.as_json:
            scan_output.show_news(announcement, models, store, wording)
            _write_report(store, report_folder, wording)
        else:
            _write_report(store, report_folder, wording)
            if not channels.quiet or announcement.has_news or status or summary.warnings or models.has_news:
                console.show([scan_output.as_json(summary, models, announcement, store, status, wording)])
        if metrics_file:
            from agentlens.alerts.metrics import write_metrics

            counts = {name: getattr(summary, name) for name in scan_output.COUNTS}
            write_metrics(metrics_file, store, announcement, counts | {"status": status})
        if announcement.alarm and announcement.alarming_ids:
            incidents = len(announcement.alarming_ids)
            console.warn(wording.label("scan.alert", incidents=incidents, minimum=channels.fail_on))
        if announcement.alarm and announcement.alarming_problems:
            problems = len(announcement.alarming_problems)
            console.warn(wording.label("problem.alert", problems=problems, minimum=channels.fail_on))
    return status


def _status(announcement: "Announcement", summary: "ScanSummary") -> Status:
    if announcement.unfinished:
        return Status.UNFINISHED
    if announcement.alarm:
        return Status.ALERT
    return Status.REJECTED if summary.rejected else Status.DONE


def _write_report(store: "Store", folder: Path | None, wording: "Wording") -> None:
    if folder:
        from agentlens.report.site import write_report

        write_report(store, folder, wording, None)
