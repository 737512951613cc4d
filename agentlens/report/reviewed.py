"""What reviewers decided, as the pages of incidents and sessions show it."""

from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from agentlens.report.wording import label
from agentlens.store.store import Store
from agentlens.types.findings import Analysis, Category, Cause, Component, Incident

_REVIEWED = """
SELECT incident_id, session_id, status, verdict, note, reassigned, cause_step, component, category
FROM review_status WHERE reviewer IS NOT NULL
"""
_STANDING = """
SELECT DISTINCT signature, i.session_id
FROM incidents i LEFT JOIN review_decisions d USING (incident_id)
WHERE d.verdict IS DISTINCT FROM 'dismissed'
"""


class Review(NamedTuple):
    session_id: str
    status: str
    verdict: str | None
    note: str | None
    reassigned: bool
    cause_step: int
    component: Component | None
    category: Category | None


class Reviews:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._reviews = {incident_id: Review(*rest) for incident_id, *rest in store.select(_REVIEWED)[1]}
        self._sessions_with = defaultdict(set)
        for signature, session_id in store.select(_STANDING)[1]:
            self._sessions_with[signature].add(session_id)

    def of(self, incident: Incident) -> Review | None:
        """Its note is redacted as the session is."""
        review = self._reviews.get(incident.incident_id)
        return review and review._replace(note=review.note and self._store.clean(review.note, review.session_id))

    def is_dismissed(self, incident: Incident) -> bool:
        review = self._reviews.get(incident.incident_id)
        return review is not None and review.verdict == "dismissed"

    def others(self, incident: Incident, stored_id: str) -> int:
        """How many other sessions have the same problem, where no reviewer dismissed it."""
        sessions = self._sessions_with[incident.signature]
        return len(sessions) - (stored_id in sessions)

    def with_their_causes(self, analysis: Analysis) -> Analysis:
        return replace(analysis, incidents=[self._with_their_cause(incident) for incident in analysis.incidents])

    def _with_their_cause(self, incident: Incident) -> Incident:
        review = self._reviews.get(incident.incident_id)
        if review is None or not review.reassigned:
            return incident
        cause = label(
            "dossier.cause",
            step=review.cause_step,
            component=review.component and label(f"dossier.component.{review.component}"),
            category=review.category and label(f"dossier.category.{review.category}"),
        )
        reason = label("dossier.cause_now", cause=cause)
        # Our fix followed from our cause.
        story = {name: told for name, told in incident.story.items() if name != "fix"}
        return replace(
            incident,
            cause=Cause(review.cause_step, reason, review.component, review.category),
            story=story | {"cause": [reason]},
        )
