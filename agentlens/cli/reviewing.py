"""The four things that `review` does: the queue, a history, a decision and the export."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from agentlens.cli import console
from agentlens.cli.listing import show_rows
from agentlens.compliance.review.actions import Decision
from agentlens.compliance.review.history import Review, history
from agentlens.compliance.review.labelling import labels_of_reviews
from agentlens.compliance.review.snapshot import resolve_incident
from agentlens.errors import UsageError
from agentlens.report.wording import Wording
from agentlens.store.database import own_files
from agentlens.store.queries import LIST, listed
from agentlens.store.store import Store

_QUEUE = "SELECT * FROM review_queue ORDER BY position LIMIT ?"
_QUEUE_IN_TABLE = ("incident_id", "severity", "risk", "kind", "reason", "deadline", "summary")
_HISTORY_IN_TABLE = (
    *("reviewed_at", "reviewer", "action", "cause_step", "component", "category", "serious", "aware_at", "note"),
)
_OUTCOME = f"""
    SELECT
        incident_id, d.status, d.verdict, d.reviewer, d.reviewed_at, s.cause_step, s.component, s.category,
        d.serious, d.aware_at, d.deadline
    FROM review_decisions d LEFT JOIN review_status s USING (incident_id)
    WHERE incident_id IN {LIST} ORDER BY incident_id"""
_OUTCOME_IN_TABLE = ("incident_id", "status", "reviewer", "cause_step", "component", "category", "serious", "deadline")


def show_queue(db: Path, limit: int | None, output_format: str, wording: Wording) -> None:
    with Store(db) as store:
        columns, rows = store.select(_QUEUE, [limit])
        if output_format == "table":
            rows = _reworded(store, columns, rows, wording)
    show_rows(columns, rows, output_format, in_table=_QUEUE_IN_TABLE, empty=wording.label("review.queue_empty"))


def _reworded(store: Store, columns: list[str], rows: list[tuple[Any, ...]], wording: Wording) -> list[tuple[Any, ...]]:
    """The store's summaries are in English. A withdrawn incident keeps that one."""
    key, at = columns.index("incident_id"), columns.index("summary")
    current = list(store.severities(row[key] for row in rows))
    told = {incident.incident_id: wording.text(incident.summary) for _, incident in store.incidents(current)}
    return [(*row[:at], told.get(row[key], row[at]), *row[at + 1 :]) for row in rows]


def show_history(db: Path, prefixes: Sequence[str], limit: int | None, output_format: str, wording: Wording) -> None:
    with Store(db) as store:
        incident_ids = [resolve_incident(store, prefix) for prefix in prefixes]
        reviews = history(store, incident_ids)[:limit]
    in_table = ("incident_id", *_HISTORY_IN_TABLE) if len(incident_ids) > 1 else _HISTORY_IN_TABLE
    empty = wording.label("review.no_history", ids=incident_ids)
    show_rows(Review._fields, [tuple(review) for review in reviews], output_format, in_table=in_table, empty=empty)


def decide(db: Path, prefixes: Sequence[str], decision: Decision, output_format: str, wording: Wording) -> None:
    from agentlens.compliance.review.recording import record

    incident_ids = record(db, prefixes, decision)
    columns, rows = Store(db).select(_OUTCOME, [listed(incident_ids)])
    show_rows(columns, rows, output_format, in_table=_OUTCOME_IN_TABLE)
    if any(row[columns.index("deadline")] for row in rows):
        console.warn(wording.label("review.deadline"))


def export_labels(db: Path, out: Path, wording: Wording) -> None:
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
