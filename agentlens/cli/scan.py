from pathlib import Path

import click

from agentlens.cli import options
from agentlens.cli.status import Status
from agentlens.verdict import Severity


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--report", "report_folder", type=options.FOLDER, metavar="DIR", help="Also write the report here.")
@click.option("--fail-on", type=options.SEVERITY, help="Exit 1, once, for each new incident this severe or worse.")
@click.option("--jobs", type=click.IntRange(min=1), metavar="N", help="Worker processes. Default: one for each core.")
@click.option(
    "--settings",
    "settings_file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Thresholds and weights. Default: ./agentlens.yaml, if there is one.",
)
@options.db
def scan(
    paths: tuple[str, ...],
    report_folder: Path | None,
    fail_on: Severity | None,
    jobs: int | None,
    settings_file: Path | None,
    db: Path,
) -> Status:
    """Read logs into the store and find their incidents.

    A PATH is a file, a folder, a glob, or - for stdin. Formats and compression are recognised by content. Only what
    is new since the last scan is read.

    \b
    Examples:
      agentlens scan logs/ --report report
      agentlens scan 'logs/**/*.jsonl.gz' --fail-on high
    """
    from agentlens.cli.scanning import run_scan
    from agentlens.settings import load_settings

    return run_scan(paths, db, load_settings(settings_file), report_folder=report_folder, fail_on=fail_on, jobs=jobs)
