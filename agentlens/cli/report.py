from pathlib import Path
from typing import TYPE_CHECKING

import click

from agentlens.cli import console, options

if TYPE_CHECKING:
    from agentlens.report.wording import Wording
    from agentlens.store.store import Store


@click.command()
@click.argument("folder", metavar="DIR", type=options.FOLDER)
@options.redact
@options.settings
@options.wording
@options.db
def report(folder: Path, redact: bool, settings_file: Path | None, wording: "Wording", db: Path) -> None:
    """Write an index and a page per incident, as HTML and Markdown.

    The pages are redacted, and need no network. An earlier report in DIR is replaced; other files there are left alone.

    \b
    Example:
      agentlens report report
    """
    from agentlens.batch.memory import suit_batches
    from agentlens.settings import load_settings
    from agentlens.store.redacted import store_for_sharing

    suit_batches()
    write_and_tell(store_for_sharing(db, load_settings(settings_file).redaction, redact=redact), folder, wording)


def write_and_tell(store: "Store", folder: Path, wording: "Wording") -> None:
    from agentlens.report.site import write_report

    with console.progress_bar(wording) as progress:
        incidents = write_report(store, folder, wording, progress)
    console.show([wording.label("report.written", incidents=incidents, path=str(folder / "index.html"))])
