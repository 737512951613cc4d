from pathlib import Path
from typing import TYPE_CHECKING

import click

from agentlens.cli import options
from agentlens.cli.model_options import NamedModels, model_options
from agentlens.cli.status import Status
from agentlens.types.findings import Severity

if TYPE_CHECKING:
    from agentlens.report.wording import Wording


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1)
@click.option("--report", "report_folder", type=options.FOLDER, metavar="DIR", help="Also write the report here.")
@click.option("--fail-on", type=options.SEVERITY, help="Exit 1, once, for each new incident this severe or worse.")
@click.option("--fail-unhealthy", is_flag=True, help="Exit 1 while logs have stopped, dwindled or cannot be checked.")
@click.option("--quiet", "-q", is_flag=True, help="Print nothing unless there is news.")
@options.text_or_json
@click.option(
    "--webhook",
    "webhooks",
    metavar="URL",
    multiple=True,
    envvar="AGENTLENS_WEBHOOK",
    help="Post new incidents here, in Slack's format. Repeatable. Default: $AGENTLENS_WEBHOOK, then the settings.",
)
@click.option("--jobs", type=click.IntRange(min=1), metavar="N", help="Worker processes. Default: one for each core.")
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
    report_folder: Path | None,
    fail_on: Severity | None,
    fail_unhealthy: bool,
    quiet: bool,
    output_format: str,
    webhooks: tuple[str, ...],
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

    A PATH is a file, a folder, a glob, or - for stdin. Formats and compression are recognised by content. Only what
    is new since the last scan is read. With --truth or a model, PATH may be left out.

    \b
    Examples:
      agentlens scan logs/ --report report
      agentlens scan 'logs/**/*.jsonl.gz' --quiet --fail-on high
      agentlens scan logs/ --truth orders.csv
      agentlens scan logs/ --model qwen3 --base-url http://localhost:11434/v1 --dry-run
    """
    if not (paths or truth or models.addresses):
        raise click.UsageError("Missing argument 'PATH...'.")
    from msgspec.structs import replace

    from agentlens.cli.scanning import Telling, run_scan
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
    telling = Telling(
        quiet=quiet,
        as_json=output_format == "json",
        fail_on=fail_on,
        fail_unhealthy=fail_unhealthy,
        webhooks=webhooks or settings.alerts.webhooks,
        report_folder=report_folder,
        redact=redact,
    )
    return run_scan(
        paths,
        db,
        settings,
        wording,
        telling,
        truth=truth,
        timezone=timezone,
        jobs=jobs,
        scheduler=scheduler,
        tiers=models.tiers(settings, wording),
    )
