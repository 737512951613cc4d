"""Order the sessions for a model, and choose the past reviews to send with each."""

from collections import defaultdict
from typing import Any, NamedTuple

from agentlens.report.timeline import HIGH_SURPRISE
from agentlens.settings.llm import Models
from agentlens.store.queries import sql_file
from agentlens.store.store import Store
from agentlens.text.values import clip
from agentlens.types.findings import Analysis
from agentlens.types.opinions import Tier

CORRECTIONS_READ = 200
CORRECTIONS_SENT = 5
CORRECTIONS = """
    SELECT session_id, signature, kind, summary, verdict, d.component, d.category, note
    FROM review_decisions d JOIN incidents USING (incident_id, session_id)
    WHERE verdict IS NOT NULL OR coalesce(d.component, d.category) IS NOT NULL
    ORDER BY reviewed_at DESC LIMIT ?"""


class Chosen(NamedTuple):
    session_id: str
    # Why: flagged, failed, long, surprising or sampled; for the expert, high_risk or disputed.
    reason: str
    # The incidents to assess.
    incident_ids: list[str]
    # Changes with the session and those incidents. While it holds, an opinion is current.
    fingerprint: str


def choose(store: Store, tier: Tier, settings: Models, asked_with: str, *, again: bool) -> list[Chosen]:
    """Riskiest first. With `again`, also those whose current opinion has gaps."""
    sql = sql_file(f"triage/{tier}")
    limits = [settings.long_steps, HIGH_SURPRISE, settings.surprises, settings.sample] if tier == "model" else []
    return [Chosen(*row) for row in store.select(sql, [asked_with, again, *limits])[1]]


def unread(store: Store, only: frozenset[str] | None) -> dict[str, int]:
    """How many sessions no model has read, and their steps."""
    rows = store.select(sql_file("triage/unread"))[1]
    left = [steps for session_id, steps in rows if only is None or session_id in only]
    return {"sessions": len(left), "steps": sum(left)}


class Guidance:
    """What reviewers decided about other sessions. `unseen` are sessions whose reviews must not be shown."""

    def __init__(self, store: Store, unseen: frozenset[str] = frozenset()) -> None:
        self._store = store
        self._corrections = [row for row in store.select(CORRECTIONS, [CORRECTIONS_READ])[1] if row[0] not in unseen]

    def for_session(self, session_id: str, analysis: Analysis) -> list[dict[str, Any]]:
        """The same problem first, then the same kind, then the newest. Corrections teach more than confirmations."""
        likeness: defaultdict[str, int] = defaultdict(int)
        for incident in analysis.incidents:
            likeness[incident.signature], likeness[incident.kind] = 4, 2
        others = [row for row in self._corrections if row[0] != session_id]
        others.sort(key=lambda row: -(likeness[row[1]] + likeness[row[2]] + (row[4:7] != ("confirmed", None, None))))
        return [self._told(*row) for row in others[:CORRECTIONS_SENT]]

    def _told(self, session_id: str, _: str, kind: str, summary: str, *decision: str | None) -> dict[str, Any]:
        verdict, component, category, note = decision
        told = {
            "kind": kind,
            "claim": clip(self._store.clean(summary, session_id), 200),
            "reviewer": verdict,
            "true_component": component,
            "true_category": category,
            "note": note and clip(self._store.clean(note, session_id), 200),
        }
        return {name: value for name, value in told.items() if value}
