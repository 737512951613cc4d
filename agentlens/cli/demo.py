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

    from agentlens.alerts.announcement import Channels
    from agentlens.cli.scan import read_logs, tell
    from agentlens.settings import Settings

    # A copy, so that the evidence lines point at files that are easy to open.
    logs = FOLDER / "sample_logs"
    samples = Path(str(files("agentlens.sample_logs")))
    shutil.copytree(samples, logs, ignore=shutil.ignore_patterns("*.py", "__pycache__", "*.md"), dirs_exist_ok=True)
    # Starting afresh makes a second run tell the same story as the first.
    db = FOLDER / "demo.duckdb"
    db.unlink(missing_ok=True)
    summary = read_logs([str(logs)], db, Settings(), wording)
    return tell(summary, db, Settings(), wording, Channels(), FOLDER / "report", redact=redact)
