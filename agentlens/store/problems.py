"""The rows from which problems are made: incidents as reviewers left them, and failures that recur."""

from datetime import datetime
from typing import NamedTuple

from agentlens.store.store import Store
from agentlens.types.findings import Category, Component, Severity

_INCIDENTS = """
SELECT i.incident_id, i.session_id, i.signature, p.problem_id, i.kind, i.severity, i.occurred_at::TIMESTAMP,
    i.wasted_calls, coalesce(i.wasted_tokens, 0), r.reviewer IS NOT NULL, r.status, r.verdict, r.note, r.reassigned,
    p.has_other_cause, r.cause_step, d.component, d.category, d.cause_key IS NOT NULL
FROM (SELECT * REPLACE (make_timestamp(occurred_at) AS occurred_at) FROM stored_incidents) i
JOIN review_status r USING (incident_id)
JOIN incident_problems p USING (incident_id)
LEFT JOIN review_decisions d USING (incident_id)
JOIN stored_sessions s ON s.session_id = i.session_id
ORDER BY severity_rank(i.severity) DESC, s.risk DESC, i.session_id, i.first_step
"""
_FAILURES = """
WITH recurring AS (
    FROM failures WHERE signature IS NOT NULL QUALIFY count(DISTINCT session_id) OVER (PARTITION BY signature) > 1
)
SELECT f.signature, f.session_id, coalesce(s.parent_id, s.session_id), s.body ->> '$.session.directory', f.step,
    make_timestamp(coalesce(t.occurred_at, s.started_at)) AS occurred_at, f.name, f.call, f.error,
    f.workaround, f.old, f.new, f.worked_step,
    ARRAY(
        SELECT incident_id FROM stored_incidents i
        WHERE i.session_id = f.session_id
            AND (f.step = i.first_step OR list_contains(i.body ->> '$.findings[*].wasted_steps[*]', f.step::VARCHAR))
    )
FROM recurring f
JOIN stored_sessions s USING (session_id)
JOIN stored_steps t USING (session_id, step)
ORDER BY occurred_at DESC NULLS LAST, f.session_id, f.step
"""


class ReviewedIncident(NamedTuple):
    incident_id: str
    session_id: str
    signature: str
    problem_id: str
    kind: str
    severity: Severity
    time: datetime | None
    calls: int
    tokens: int
    is_reviewed: bool
    status: str
    verdict: str | None
    note: str | None
    # A reviewer named a cause, and whether it differs from the one that we had found.
    has_reviewed_cause: bool
    is_reassigned: bool
    cause_step: int
    # As a reviewer gave them.
    component: Component | None
    category: Category | None
    has_reviewed_step: bool


class RecurringFailure(NamedTuple):
    signature: str
    session_id: str
    # A sub-agent counts with its parent.
    main_session_id: str
    directory: str | None
    step: int
    time: datetime | None
    name: str
    call: str
    error: str
    workaround: str | None
    old: str | None
    new: str | None
    worked_step: int | None
    # The incidents that start at this call, or count it as wasted.
    incident_ids: list[str]


def reviewed_incidents(store: Store) -> list[ReviewedIncident]:
    """Worst first."""
    return [ReviewedIncident(*row) for row in store.select(_INCIDENTS)[1]]


def recurring_failures(store: Store) -> list[RecurringFailure]:
    """Newest first."""
    return [RecurringFailure(*row) for row in store.select(_FAILURES)[1]]
