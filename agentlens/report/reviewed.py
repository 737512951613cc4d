"""What reviewers decided. It is read once, for the list of problems and for every page."""

from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from agentlens.report.wording import label
from agentlens.store.problems import reviewed_incidents
from agentlens.store.store import Store
from agentlens.types.findings import Analysis, Cause, Incident


class Review(NamedTuple):
    status: str
    verdict: str | None
    note: str | None


class Reviews:
    def __init__(self, store: Store) -> None:
        self._store = store
        # Worst first.
        self.incidents = reviewed_incidents(store)
        self.dismissed = {one.incident_id for one in self.incidents if one.verdict == "dismissed"}
        self._reviewed = {one.incident_id: one for one in self.incidents if one.is_reviewed}
        self._sessions_with = defaultdict(set)
        for one in self.incidents:
            if one.incident_id not in self.dismissed:
                self._sessions_with[one.signature].add(one.session_id)

    def of(self, incident: Incident) -> Review | None:
        """Its note is redacted as the session is."""
        one = self._reviewed.get(incident.incident_id)
        return one and Review(one.status, one.verdict, one.note and self._store.clean(one.note, one.session_id))

    def others(self, incident: Incident, stored_id: str) -> int:
        """How many other sessions have the same problem, where no reviewer dismissed it."""
        sessions = self._sessions_with[incident.signature]
        return len(sessions) - (stored_id in sessions)

    def with_their_causes(self, analysis: Analysis) -> Analysis:
        return replace(analysis, incidents=[self._with_their_cause(incident) for incident in analysis.incidents])

    def _with_their_cause(self, incident: Incident) -> Incident:
        review = self._reviewed.get(incident.incident_id)
        if review is None or not review.has_reviewed_cause:
            return incident
        component, category = review.component or incident.cause.component, review.category or incident.cause.category
        cause = label(
            "dossier.cause",
            step=review.cause_step,
            component=component and label(f"dossier.component.{component}"),
            category=category and label(f"dossier.category.{category}"),
        )
        reason = label("dossier.cause_now", cause=cause)
        # Our fix followed from our cause.
        story = {name: told for name, told in incident.story.items() if name != "fix"}
        return replace(
            incident, cause=Cause(review.cause_step, reason, component, category), story=story | {"cause": [reason]}
        )
