"""A session's risk, from 0 to 1, as a sum of items that a report can list."""

from agentlens.mind.ranges import abridged
from agentlens.mind.state import Mind
from agentlens.settings.root import Weights
from agentlens.types.findings import Incident, RiskItem, sentence


def assess_risk(mind: Mind, incidents: list[Incident], weights: Weights) -> list[RiskItem]:
    """Alarms add up. All else counts by its share of the work, so that length alone adds nothing."""
    by_severity = {"high": weights.high_incident, "medium": weights.medium_incident, "low": weights.low_incident}
    alarms = [incident for incident in incidents if incident.severity != "low"]
    minor = [incident for incident in incidents if incident.severity == "low"]
    items = [_incident_item(incident, by_severity[incident.severity]) for incident in alarms + minor[:1]]
    items.sort(key=lambda item: -item.points)
    attempts = [attempt for attempt in mind.attempts if not attempt.step.copied]
    changes = [attempt for attempt in attempts if attempt.changed_something]
    refuted = [belief.step for belief in mind.beliefs if belief.status == "contradicted"]
    refuted += [premise.number for premise in mind.premises if premise.status == "contradicted"]
    shares = {
        "failed_calls": ([attempt.last_step for attempt in attempts if attempt.failed], len(attempts)),
        "contradicted_beliefs": (sorted(set(refuted)), len({one.step for one in mind.beliefs}) + len(mind.premises)),
        "unsourced_values": ([one.number for one in changes if None in one.origins.values()], len(changes)),
        "writes": ([attempt.number for attempt in changes], len(attempts)),
    }
    for name, (steps, total) in shares.items():
        if steps:
            reason = sentence(f"risk.{name}", count=len(steps), steps=abridged(steps))
            items.append(RiskItem(reason, getattr(weights, name) * len(steps) / total))
    room = 1.0
    for item in items:
        item.points = round(min(item.points, room), 2)
        room -= item.points
    return [item for item in items if item.points > 0]


def _incident_item(incident: Incident, points: float) -> RiskItem:
    span = {"first_step": incident.first_step, "last_step": incident.last_step}
    return RiskItem(sentence("risk.incident", severity=incident.severity, kind=incident.kind, **span), points)
