from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

import click
import msgspec

from agentlens.cli import console, options
from agentlens.cli.listing import show_rows
from agentlens.compliance.review.actions import NOT_SERIOUS, Decision, Serious
from agentlens.errors import UsageError
from agentlens.types.findings import Category, Component

if TYPE_CHECKING:
    from agentlens.report.wording import Wording

_QUEUE_IN_TABLE = ("incident_id", "severity", "risk", "kind", "reason", "deadline", "summary")
_HISTORY_IN_TABLE = (
    *("reviewed_at", "reviewer", "action", "cause_step", "component", "category", "serious", "aware_at", "note"),
)
_OUTCOME_IN_TABLE = ("incident_id", "status", "reviewer", "cause_step", "component", "category", "serious", "deadline")


@click.command()
@click.argument("ids", metavar="[INCIDENT]...", nargs=-1)
@click.option("--confirm", is_flag=True, help="Mark it as a real fault.")
@click.option("--dismiss", is_flag=True, help="Mark it as a false alarm, which stops its alerts.")
@click.option("--close", is_flag=True, help="Mark it as needing no further action.")
@click.option("--reopen", is_flag=True, help="Undo the verdict and queue it again.")
@click.option("--cause-step", type=click.IntRange(min=1), metavar="N", help="Reassign the cause to this step.")
@click.option("--component", type=click.Choice(get_args(Component)), help="Reassign the cause to this component.")
@click.option("--category", type=click.Choice(get_args(Category)), help="Reassign the cause to this category.")
@click.option(
    "--serious",
    type=click.Choice([*get_args(Serious), NOT_SERIOUS]),
    help="Record a serious incident with this class of harm, which sets a reporting deadline.",
)
@click.option("--aware-at", type=options.Moment(), help="When you became aware that it is serious. Default: now.")
@click.option("--note", metavar="TEXT", help="The reason for the decision, or a comment.")
@options.reviewer
@click.option(
    "--export",
    "labels_file",
    metavar="FILE",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    help="Write every reviewed incident as labels for `agentlens eval`. - is standard output.",
)
@options.limit
@options.output_format
@options.wording
@options.db
def review(
    ids: tuple[str, ...],
    confirm: bool,
    dismiss: bool,
    close: bool,
    reopen: bool,
    cause_step: int | None,
    component: str | None,
    category: str | None,
    serious: str | None,
    aware_at: datetime | None,
    note: str | None,
    reviewer: str | None,
    labels_file: Path | None,
    limit: int | None,
    output_format: str,
    wording: "Wording",
    db: Path,
) -> None:
    """Confirm, dismiss, reassign or close incidents.

    With no incident, list those that await review, most urgent first. With incidents and no decision, list their
    reviews. A review is never changed or removed: a later one supersedes it.

    \b
    Examples:
      agentlens review
      agentlens review inc-7f3a --confirm --component prompt --note "It still documents /v1."
      agentlens review inc-7f3a --serious property --aware-at 2026-03-02T09:00+01:00
      agentlens review --export reviewed.labels
    """
    from agentlens.cli.decisions import decider, storable

    flags: dict[Literal["confirm", "dismiss", "reopen"], bool] = {
        "confirm": confirm,
        "dismiss": dismiss,
        "reopen": reopen,
    }
    judgements = [name for name, given in flags.items() if given]
    if len(judgements) > 1 or (reopen and close):
        named = " and ".join(f"--{name}" for name in [*judgements, "close"][:2])
        raise click.UsageError(f"{named} contradict each other. Keep one.")
    if serious == NOT_SERIOUS and aware_at:
        raise click.UsageError(f"--serious {NOT_SERIOUS} removes the time of awareness. Leave out --aware-at.")
    decision = Decision(
        reviewer="",
        note=storable(note),
        judgement=judgements[0] if judgements else None,
        close=close,
        cause_step=cause_step,
        component=component,
        category=category,
        serious=serious,
        aware_at=aware_at,
    )
    if labels_file and (ids or decision):
        raise click.UsageError("--export writes every reviewed incident. Run it with no incident and no decision.")
    if decision and not ids:
        raise click.UsageError("No incident was given for this decision. `agentlens review` lists them.")
    if labels_file:
        _export_labels(db, labels_file, wording)
    elif decision:
        _decide(db, ids, decision._replace(reviewer=decider(reviewer)), output_format, wording)
    elif ids:
        _show_history(db, ids, limit, output_format, wording)
    else:
        _show_queue(db, limit, output_format, wording)


def _show_queue(db: Path, limit: int | None, output_format: str, wording: "Wording") -> None:
    from agentlens.compliance.review.queue import queue
    from agentlens.store.store import Store

    columns, rows = queue(Store(db), limit, wording if output_format == "table" else None)
    show_rows(columns, rows, output_format, in_table=_QUEUE_IN_TABLE, empty=wording.label("review.queue_empty"))


def _show_history(db: Path, prefixes: Sequence[str], limit: int | None, output_format: str, wording: "Wording") -> None:
    from agentlens.compliance.review.history import Review, history
    from agentlens.compliance.review.snapshot import resolve_incident
    from agentlens.store.store import Store

    with Store(db) as store:
        incident_ids = [resolve_incident(store, prefix) for prefix in prefixes]
        reviews = history(store, incident_ids)[:limit]
    in_table = ("incident_id", *_HISTORY_IN_TABLE) if len(incident_ids) > 1 else _HISTORY_IN_TABLE
    empty = wording.label("review.no_history", ids=incident_ids)
    show_rows(Review._fields, [tuple(review) for review in reviews], output_format, in_table=in_table, empty=empty)


def _decide(db: Path, prefixes: Sequence[str], decision: Decision, output_format: str, wording: "Wording") -> None:
    from agentlens.compliance.review.queue import decisions
    from agentlens.compliance.review.recording import record
    from agentlens.store.store import Store

    incident_ids = record(db, prefixes, decision)
    columns, rows = decisions(Store(db), incident_ids)
    show_rows(columns, rows, output_format, in_table=_OUTCOME_IN_TABLE)
    if any(row[columns.index("deadline")] for row in rows):
        console.warn(wording.label("review.deadline"))


def _export_labels(db: Path, out: Path, wording: "Wording") -> None:
    from agentlens.compliance.review.labelling import labels_of_reviews
    from agentlens.store.database import own_files
    from agentlens.store.store import Store

    if out.resolve() in own_files(db):
        raise UsageError(f"--export {out} would overwrite a file of the store. Name another, such as reviewed.labels.")
    labels = labels_of_reviews(Store(db))
    if not labels:
        raise UsageError(f"{db} has no incident that is confirmed, dismissed or reassigned. Review some first.")
    lines = [msgspec.json.encode(label).decode() for label in labels]
    if str(out) == "-":
        console.show(lines)
        return
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    command = console.command_line(db, "eval", str(out))
    console.warn(wording.label("review.exported", labels=len(labels), command=command))
