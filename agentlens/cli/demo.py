from pathlib import Path
from typing import TYPE_CHECKING

import click

from agentlens.cli import options
from agentlens.cli.status import Status

if TYPE_CHECKING:
    from agentlens.report.wording import Wording

FOLDER = Path("agentlens-demo")


@click.command()
@options.redact
@options.wording
def demo(redact: bool, wording: "Wording") -> Status:
    """Scan the bundled sample logs and write their report.

    The demo keeps a store of its own, with the report, in ./agentlens-demo. Your own store and settings are
    not touched.

    \b
    Example:
      agentlens demo
    """
    import shutil
    from importlib.resources import files

    from agentlens.cli.scanning import Telling, run_scan
    from agentlens.settings import Settings

    # A copy, so that the evidence lines point at files that are easy to open.
    logs = FOLDER / "sample_logs"
    samples = Path(str(files("agentlens.sample_logs")))
    shutil.copytree(samples, logs, ignore=shutil.ignore_patterns("*.py", "__pycache__", "*.md"), dirs_exist_ok=True)
    # Starting afresh makes a second run tell the same story as the first.
    db = FOLDER / "demo.duckdb"
    db.unlink(missing_ok=True)
    return run_scan([str(logs)], db, Settings(), wording, Telling(report_folder=FOLDER / "report", redact=redact))
