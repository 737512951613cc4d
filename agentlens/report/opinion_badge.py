"""The few words that go beside an incident which a model raised or doubts."""

from agentlens.report.wording import Wording
from agentlens.types.findings import Incident


def standing(incident: Incident, wording: Wording) -> str:
    """Empty for a rule's incident that no model doubts."""
    marks = ["model"] if incident.basis == "model" else []
    if incident.opinion in ("disputes", "unsure"):
        marks.append(incident.opinion)
    return " · ".join(wording.label(f"standing.{mark}") for mark in marks)
