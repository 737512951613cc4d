from pathlib import Path
from typing import TYPE_CHECKING

import click

from agentlens.cli import console, options
from agentlens.cli.status import Status

if TYPE_CHECKING:
    from agentlens.report.wording import Wording


@click.command()
@click.argument(
    "folder", metavar="[DIR]", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option(
    "--public-key",
    "public_keys",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The signer's public key, obtained separately from the audit. Repeatable.",
)
@click.option(
    "--checkpoint",
    "checkpoints",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="An earlier audit, or its checkpoint.json, that the ledger must continue. Repeatable.",
)
@click.option("--sources", is_flag=True, help="Also check the log files against the digests taken when they were read.")
@options.text_or_json
@options.wording
@options.db
def verify(
    folder: Path | None,
    public_keys: tuple[Path, ...],
    checkpoints: tuple[Path, ...],
    sources: bool,
    output_format: str,
    wording: "Wording",
    db: Path,
) -> Status:
    """Check an audit folder, or the store, for tampering.

    An audit is checked without any store. Whatever changed is named, and the exit status is then 1.

    \b
    Examples:
      agentlens verify audit-q2 --public-key team.pub --checkpoint audit-q1
      agentlens verify --sources
    """
    if folder and sources:
        raise click.UsageError(
            "--sources checks the files that a store has read. Leave out DIR, and name it with --db."
        )
    import json

    from agentlens.compliance.integrity import keys
    from agentlens.compliance.integrity.verification import Trust, verify_audit, verify_store
    from agentlens.store.database import open_for_reading

    trust = Trust([keys.key_id(keys.read_public_key(path)) for path in public_keys], list(checkpoints))
    if folder:
        verdict = verify_audit(folder, trust)
    else:
        with open_for_reading(db) as connection:
            verdict = verify_store(connection, trust, sources=sources)
    changes, notes = ([wording.text(told) for told in part] for part in (verdict.changes, verdict.notes))
    if output_format == "json":
        console.show([json.dumps({"intact": not changes, "changes": changes, "notes": notes}, indent=2)])
    else:
        headline = wording.label("verify.failed", changes=len(changes)) if changes else wording.label("verify.passed")
        console.show([headline, *(f"  - {change}" for change in changes), *([""] if notes else []), *notes])
    return Status.ALERT if changes else Status.DONE
