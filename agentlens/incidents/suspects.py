"""Rank the steps at which a session may have gone wrong."""

from itertools import chain

from agentlens.incidents.attribution import Diagnosis
from agentlens.incidents.suspect_calls import suspect_calls
from agentlens.incidents.suspect_words import suspect_words
from agentlens.mind.state import Mind
from agentlens.types.findings import Incident

_MOST = 5
_INCIDENT_WEIGHT = {"high": 0.9, "medium": 0.8, "low": 0.2}


def rank_suspects(mind: Mind, incidents: list[Incident], team: list[Mind]) -> list[Diagnosis]:
    """Each signal is a reason to suspect a step, and reasons for one step add up. Of equals, the earlier is first."""
    weighed = [(_INCIDENT_WEIGHT[incident.severity], (incident.cause, None)) for incident in incidents]
    # An incident accounts for itself. A failed outcome needs more explaining.
    found = chain(suspect_calls(mind, team), suspect_words(mind)) if mind.session.outcome == "failed" else ()
    doubts: dict[int, float] = {}
    best: dict[int, tuple[float, Diagnosis]] = {}
    for weight, diagnosis in [*weighed, *((diagnosis[0].confidence, diagnosis) for diagnosis in found)]:
        cause = diagnosis[0]
        step = mind.session.step(cause.step)
        if step.copied:
            continue
        cause.agent = cause.agent or step.agent or mind.session.agent
        doubts[cause.step] = doubts.get(cause.step, 1.0) * (1 - weight)
        if weight > best.get(cause.step, (0.0,))[0]:
            best[cause.step] = (weight, diagnosis)
    # Beside a cause that the log shows plainly, mere possibilities are noise.
    floor = 0.35 if any(weight >= _INCIDENT_WEIGHT["high"] for weight, _ in best.values()) else 0
    best = {step: entry for step, entry in best.items() if entry[0] >= floor}
    return [best[step][1] for step in sorted(best, key=lambda step: (round(doubts[step], 3), step))[:_MOST]]
