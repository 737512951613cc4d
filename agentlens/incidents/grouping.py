"""One problem makes one incident."""

from agentlens.types.findings import Finding, Kind

# A kind explains those that come after it: a loop on a retired endpoint is a stale API.
_EXPLAINS: tuple[Kind, ...] = ("stale_api", "goal_drift", "unsafe_action", "loop", "belief_mismatch")
_NEAREST_GROUPS = 200


def group_findings(findings: list[Finding]) -> list[list[Finding]]:
    """Groups in order of time, each led by the finding that explains the rest."""
    # A breach of the team's own rules is counted and reviewed on its own, whatever else happened there.
    apart = [[finding] for finding in findings if finding.kind not in _EXPLAINS]
    groups: list[list[Finding]] = []
    joinable = (finding for finding in findings if finding.kind in _EXPLAINS)
    for finding in sorted(joinable, key=lambda one: (one.severity == "low", _EXPLAINS.index(one.kind), one.first_step)):
        if home := next((group for group in groups[-_NEAREST_GROUPS:] if _explains(group[0], finding)), None):
            home.append(finding)
        else:
            groups.append([finding])
    return sorted(groups + apart, key=lambda group: min(finding.first_step for finding in group))


def _explains(lead: Finding, other: Finding) -> bool:
    if lead.severity == "low":
        return False
    if set(lead.wasted_steps) & set(other.wasted_steps):
        is_mostly_shared = len(set(lead.wasted_steps) & set(other.wasted_steps)) * 2 >= len(other.wasted_steps)
        return is_mostly_shared and (lead.kind != other.kind or lead.kind == "loop")
    if other.kind == "unsafe_action":
        return other.first_step in lead.wasted_steps
    # A false claim belongs with the trouble that it is about.
    is_claim = other.kind == "belief_mismatch" and lead.kind in ("stale_api", "loop")
    return is_claim and lead.first_step <= other.first_step <= lead.last_step
