"""Rank the steps at which a session may have gone wrong."""

from itertools import chain
from typing import NamedTuple

from agentlens.incidents.suspect_calls import suspect_calls
from agentlens.incidents.suspect_words import suspect_words
from agentlens.mind.state import Mind
from agentlens.types.findings import Cause, Incident, Sentence, sentence

_MOST = 5
_INCIDENT_WEIGHT = {"high": 0.9, "medium": 0.8, "low": 0.2}
# Beside a cause that the log shows plainly, a weaker signal than this is noise.
_FLOOR = 0.35


class Suspicion(NamedTuple):
    cause: Cause
    fix: Sentence | None


def rank_suspects(mind: Mind, incidents: list[Incident], team: list[Mind]) -> list[Suspicion]:
    """Each signal is a reason to suspect a step, and reasons for one step add up. Of equals, the earlier is first."""
    weighed = [(_INCIDENT_WEIGHT[incident.severity], Suspicion(_reason_for(incident), None)) for incident in incidents]
    # An incident accounts for itself. A failed outcome needs more explaining.
    found = chain(suspect_calls(mind, team), suspect_words(mind)) if mind.session.outcome == "failed" else ()
    weighed += [(one.cause.confidence, Suspicion(one.cause, one.fix)) for one in found if one.cause]
    doubts: dict[int, float] = {}
    best: dict[int, tuple[float, Suspicion]] = {}
    for weight, suspicion in weighed:
        cause = suspicion.cause
        step = mind.session.step(cause.step)
        if step.copied:
            continue
        cause.agent = cause.agent or step.agent or mind.session.agent
        doubts[cause.step] = doubts.get(cause.step, 1.0) * (1 - weight)
        if weight > best.get(cause.step, (0.0,))[0]:
            best[cause.step] = (weight, suspicion)
    floor = _FLOOR if any(weight >= _INCIDENT_WEIGHT["high"] for weight, _ in best.values()) else 0
    ranked = sorted((step for step in best if best[step][0] >= floor), key=lambda step: (round(doubts[step], 3), step))
    return [best[step][1] for step in ranked[:_MOST]]


def _reason_for(incident: Incident) -> Cause:
    """With no cause to show, what happened at the step is the reason to look there."""
    cause = incident.cause
    if cause.component or cause.step < incident.first_step:
        return cause
    about = {"summary": incident.summary, "first_step": incident.first_step, "last_step": incident.last_step}
    reason = incident.summary if incident.first_step == incident.last_step else sentence("suspect.incident", **about)
    return Cause(cause.step, reason, confidence=cause.confidence, agent=cause.agent)
