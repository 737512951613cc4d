import sys
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from agentlens.cli import console, options
from agentlens.errors import UsageError

if TYPE_CHECKING:
    from agentlens.report.wording import Wording

SOURCES = ("recorded", "reviewed", "model")
VALIDATION_SHARE = 0.1


@click.command()
@click.argument("targets", metavar="[SESSION]...", nargs=-1)
@click.option(
    "--format",
    "kind",
    type=click.Choice(["jsonl", "parquet", "atif", "training"], case_sensitive=False),
    help="Default: parquet if --out ends in .parquet, else jsonl.",
)
@click.option(
    "--out", type=click.Path(path_type=Path), help="A file, or for ATIF and training a folder. Default: stdout."
)
@click.option("--overwrite", is_flag=True, help="Replace existing files.")
@click.option(
    "--source",
    "sources",
    type=click.Choice(SOURCES),
    multiple=True,
    help="For training: only examples from this source. Repeatable. Default: all.",
)
@click.option(
    "--validation",
    type=click.FloatRange(0, 1),
    metavar="SHARE",
    help=f"For training: the share of sessions to hold out. Default: {VALIDATION_SHARE}.",
)
@options.wording
@options.agent
@options.since
@options.until
@options.redact
@options.settings
@options.db
def export(
    targets: tuple[str, ...],
    kind: str | None,
    out: Path | None,
    overwrite: bool,
    sources: tuple[str, ...],
    validation: float | None,
    wording: "Wording",
    agent: str | None,
    since: datetime | None,
    until: datetime | None,
    redact: bool,
    settings_file: Path | None,
    db: Path,
) -> None:
    """Write sessions as logs that scan back to the same steps, or as training data.

    Without SESSION, all sessions are written. Sub-agents come with their session, and an incident's id stands for its
    session. Text is redacted; --no-redact gives it as stored.

    \b
    Examples:
      agentlens export returns-0142 > session.jsonl
      agentlens export --since 7d --out week.parquet
      agentlens export --format atif --out trajectories
      agentlens export --format training --out dataset --source recorded --source reviewed
    """
    from agentlens.export.families import Family, families
    from agentlens.export.training.dataset import FILES, write_dataset
    from agentlens.export.writing import write_export
    from agentlens.report.lookup import session_and_incident
    from agentlens.settings import load_settings
    from agentlens.store.listing import sessions_by_start
    from agentlens.store.redacted import store_for_sharing

    out = None if out == Path("-") else out
    kind = kind or ("parquet" if out and out.suffix.lower() == ".parquet" else "jsonl")
    if kind == "training":
        _check_folder(out, FILES, overwrite=overwrite)
    elif sources or validation is not None:
        raise UsageError("--source and --validation apply only to training data. Add --format training.")
    else:
        _check_destination(kind, out, db, overwrite=overwrite)
    store = store_for_sharing(db, load_settings(settings_file).redaction, redact=redact)
    named = {session_and_incident(store, target)[0] for target in targets}
    chosen = [
        session_id for session_id in sessions_by_start(store, agent, since, until) if session_id in named or not named
    ]
    lengths: list[int] = []

    def counted() -> Iterator[Family]:
        for family in families(store, chosen):
            lengths.extend(len(session.steps) for session in family)
            yield family

    if kind == "training" and out:
        share = VALIDATION_SHARE if validation is None else validation
        counts = write_dataset(store, chosen, out, sources or SOURCES, share, wording.overrides)
        train, held_out = (counts[name] for name in FILES)
        by_source = {source: counts[source] for source in SOURCES}
        console.warn(wording.label("export.examples", train=train, validation=held_out, **by_source))
        if not train + held_out:
            console.warn(wording.label("export.no_examples"))
        elif 0 < share < 1 and not (train and held_out):
            console.warn(wording.label("export.one_sided", file=FILES[bool(train)]))
    else:
        write_export(counted(), kind, out)
        console.warn(wording.label("export.written", sessions=len(lengths), steps=sum(lengths)))
    if redact:
        console.warn(wording.label("export.redacted"))


def _check_folder(out: Path | None, names: tuple[str, ...], *, overwrite: bool) -> None:
    if out is None or (out.exists() and not out.is_dir()):
        raise UsageError(f"Training data is written as {' and '.join(names)}. Name a folder for them with --out.")
    for path in (out / name for name in names):
        if path.exists() and not overwrite:
            raise UsageError(f"{path} exists. Name another folder, or add --overwrite to replace it.")


def _check_destination(kind: str, out: Path | None, db: Path, *, overwrite: bool) -> None:
    if out is None:
        if kind == "parquet" and sys.stdout.isatty():
            raise UsageError("Parquet cannot be shown in a terminal. Name a file with --out.")
    elif not out.exists():
        return
    elif kind == "atif":
        if not out.is_dir():
            raise UsageError(f"{out} is not a folder. ATIF is written as a file for each session, so name a folder.")
    elif not out.is_file():
        raise UsageError(f"{out} is not a file. Name a file, or leave --out off to write to standard output.")
    elif db.exists() and out.samefile(db):
        raise UsageError(f"{out} is the store itself. Name another file.")
    elif not overwrite:
        raise UsageError(f"{out} exists. Name another file, or add --overwrite to replace it.")
