"""The review queue, and the status of reviewed incidents."""

from collections.abc import Iterable
from typing import Any

from agentlens.report.wording import Wording
from agentlens.store.queries import LIST, Table, listed
from agentlens.store.store import Store

_DECISIONS = f"""
    SELECT
        incident_id, d.status, d.verdict, d.reviewer, d.reviewed_at, s.cause_step, s.component, s.category,
        d.serious, d.aware_at, d.deadline
    FROM review_decisions d LEFT JOIN review_status s USING (incident_id)
    WHERE incident_id IN {LIST} ORDER BY incident_id"""


def queue(store: Store, limit: int | None, wording: Wording | None = None) -> Table:
    """Most urgent first. With `wording`, the summaries are in its language."""
    with store:
        columns, rows = store.select("SELECT * FROM review_queue ORDER BY position LIMIT ?", [limit])
        return columns, _reworded(store, columns, rows, wording) if wording else rows


def decisions(store: Store, incident_ids: Iterable[str]) -> Table:
    return store.select(_DECISIONS, [listed(incident_ids)])


def _reworded(store: Store, columns: list[str], rows: list[tuple[Any, ...]], wording: Wording) -> list[tuple[Any, ...]]:
    """The store's summaries are in English. A withdrawn incident keeps that one."""
    key, at = columns.index("incident_id"), columns.index("summary")
    current = list(store.severities(row[key] for row in rows))
    told = {incident.incident_id: wording.text(incident.summary) for _, incident in store.incidents(current)}
    return [(*row[:at], told.get(row[key], row[at]), *row[at + 1 :]) for row in rows]
