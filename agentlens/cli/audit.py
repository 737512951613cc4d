import shlex
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from agentlens.cli import console, options
from agentlens.cli.status import Status
from agentlens.errors import UsageError

if TYPE_CHECKING:
    from agentlens.report.wording import Wording


@click.command()
@click.argument("folder", metavar="DIR", type=options.FOLDER)
@options.since
@options.until
@click.option("--pdf", is_flag=True, help="Also write report.pdf. Needs the extra `pdf`.")
@click.option("--organisation", "--organization", metavar="NAME", help="The name on the report's first page.")
@options.key
@options.redact
@options.settings
@options.wording
@options.db
def audit(
    folder: Path,
    since: datetime | None,
    until: datetime | None,
    pdf: bool,
    organisation: str | None,
    key_file: Path | None,
    redact: bool,
    settings_file: Path | None,
    wording: "Wording",
    db: Path,
) -> Status:
    """Write a signed report on a period, for an auditor.

    DIR must be new or empty. It gets report.html, CSV annexes and a signed manifest. Sessions belong to the period in
    which they started. Exits with 1 if the store differs from its ledger.

    \b
    Example:
      agentlens audit audit-q1 --since 2026-01-01 --until 2026-04-01
    """
    from agentlens.batch.memory import suit_batches

    suit_batches()
    from agentlens.batch.scan import is_current
    from agentlens.compliance.audit.pdf import pdf_engine
    from agentlens.compliance.audit.period import Period
    from agentlens.compliance.audit.period_report import write_audit
    from agentlens.compliance.integrity.signed_audit import sealing
    from agentlens.settings import load_settings
    from agentlens.store.redacted import store_for_sharing

    if since and until and since >= until:
        raise UsageError(
            f"--since ({since}) is not before --until ({until}), so the period is empty. "
            "--until is exclusive: for one day, give the next day."
        )
    if pdf:
        pdf_engine()
    settings = load_settings(settings_file)
    store = store_for_sharing(db, settings.redaction, redact=redact)
    with (
        sealing(db, folder, key_file, since, until) as seal,
        console.progress_bar(wording) as progress,
    ):
        current = is_current(db, settings)
        sessions, incidents = write_audit(
            store,
            seal,
            Period(since, until),
            settings,
            wording,
            is_current=current,
            pdf=pdf,
            organisation=organisation,
            progress=progress,
        )
    if not sessions:
        console.warn(wording.label("audit.warn.empty"))
    if not current:
        console.warn(wording.label("audit.warn.settings"))
    if seal.changes:
        console.warn(wording.label("audit.changed", changes=len(seal.changes)), *map(wording.text, seal.changes))
    path = folder / ("report.pdf" if pdf else "report.html")
    console.show([wording.label("audit.written", sessions=sessions, incidents=incidents, path=str(path))])
    console.warn(wording.label("audit.hand_over", folder=shlex.quote(str(folder))))
    return Status.ALERT if seal.changes else Status.DONE
