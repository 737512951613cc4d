from pathlib import Path
from typing import TYPE_CHECKING

import click

from agentlens.cli import console, options

if TYPE_CHECKING:
    from agentlens.report.wording import Wording


@click.command()
@click.argument("prefix", metavar="INCIDENT")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Where to write it: .html or .pdf. Default: the incident's id with .html.",
)
@options.redact
@options.settings
@options.wording
@options.db
def dossier(
    prefix: str, out: Path | None, redact: bool, settings_file: Path | None, wording: "Wording", db: Path
) -> None:
    """Document one incident for an auditor or an authority.

    The dossier keeps what the log records apart from what is inferred, and leaves open what only a person can answer.
    It shows the reporting deadline once `agentlens review --serious` has recorded awareness.

    \b
    Example:
      agentlens dossier inc-7f3a --out refund.pdf
    """
    from agentlens.compliance.audit.dossier import write_dossier
    from agentlens.compliance.review.snapshot import resolve_incident
    from agentlens.settings import load_settings
    from agentlens.store.redacted import store_for_sharing

    if out and out.suffix.lower() not in (".html", ".htm", ".pdf"):
        raise click.UsageError(f"--out {out}: unknown file extension. End the name in .html or .pdf.")
    with store_for_sharing(db, load_settings(settings_file).redaction, redact=redact) as store:
        # The second look refuses an incident that was withdrawn.
        _, incident_id = store.resolve(resolve_incident(store, prefix))
    out = out or Path(f"{incident_id}.html")
    write_dossier(store, incident_id, out, wording)
    console.show([wording.label("dossier.written", id=incident_id, path=str(out))])
