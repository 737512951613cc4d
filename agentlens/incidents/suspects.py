"""Rank the steps at which a session may have gone wrong."""

from agentlens.mind.state import Mind
from agentlens.verdict import SEVERITY_RANK, Cause, Incident


def rank_suspects(mind: Mind, incidents: list[Incident]) -> list[Cause]:
    return [incident.cause for incident in sorted(incidents, key=lambda incident: -SEVERITY_RANK[incident.severity])][
        :5
    ]
