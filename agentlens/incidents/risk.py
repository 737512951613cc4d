"""A session's risk, from 0 to 1, as a sum of items that a report can list."""

from agentlens.mind.ranges import abridged
from agentlens.mind.state import Mind
from agentlens.settings.root import Weights
from agentlens.types.findings import Incident, RiskItem, sentence


def assess_risk(mind: Mind, incidents: list[Incident], weights: Weights) -> list[RiskItem]:
    calls = [call for call in mind.calls if not call.step.copied]
    by_severity = {"high": weights.high_incident, "medium": weights.medium_incident, "low": weights.low_incident}
    items = [
        RiskItem(
            sentence(
                "risk.incident",
                severity=incident.severity,
                kind=incident.kind,
                first_step=incident.first_step,
                last_step=incident.last_step,
            ),
            by_severity[incident.severity],
        )
        for incident in incidents
    ]
    items.sort(key=lambda item: -item.points)
    counted = {
        "failed_calls": [call.last_step for call in calls if call.failed],
        "contradicted_beliefs": sorted({row.step for row in mind.rows if row.status == "contradicted"}),
        "unsourced_values": [call.number for call in calls if call.changes and None in call.sources.values()],
        "writes": [call.number for call in calls if call.changes and call.succeeded],
    }
    for name, steps in counted.items():
        if steps:
            # Each occurrence adds half of what is left of the item's weight.
            items.append(
                RiskItem(
                    sentence(f"risk.{name}", count=len(steps), steps=abridged(steps, 12)),
                    getattr(weights, name) * (1 - 0.5 ** len(steps)),
                )
            )
    room = 1.0
    for item in items:
        item.points = round(min(item.points, room), 2)
        room -= item.points
    return [item for item in items if item.points > 0]
