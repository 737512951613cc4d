"""One problem makes one incident."""

from agentlens.types.findings import SEVERITY_RANK, Finding, Kind

# A kind explains those that come after it: a loop on a retired endpoint is a stale API.
_EXPLAINS: tuple[Kind, ...] = (
    "stale_api",
    "policy_violation",
    "goal_drift",
    "loop",
    "belief_mismatch",
    "missed_expectation",
)


def group_findings(findings: list[Finding]) -> list[list[Finding]]:
    """Groups in order of time, each led by the finding that explains the rest."""
    groups: list[list[Finding]] = []
    for finding in sorted(
        findings, key=lambda found: (found.severity == "low", _EXPLAINS.index(found.kind), found.first_step)
    ):
        home = next((group for group in groups[-200:] if _explains(group[0], finding)), None)
        if home:
            home.append(finding)
        else:
            groups.append([finding])
    # An incident's id comes from its earliest step, so no two may start at the same one.
    by_start: dict[int, list[Finding]] = {}
    for group in groups:
        by_start.setdefault(min(finding.first_step for finding in group), []).extend(group)
    return [by_start[start] for start in sorted(by_start)]


def _explains(lead: Finding, other: Finding) -> bool:
    if other.kind == "belief_mismatch" and lead.severity != "low":
        # A false claim belongs with the trouble that it is about.
        is_about = lead.first_step <= other.first_step <= lead.last_step
        return is_about and (lead.kind != "belief_mismatch" or lead.first_step == other.first_step)
    if lead.kind == other.kind or SEVERITY_RANK[lead.severity] == 1:
        return False
    if other.kind == "loop" and lead.kind == "goal_drift":
        return lead.first_step <= other.first_step and other.last_step <= lead.last_step
    shared = set(lead.wasted_steps) & set(other.wasted_steps)
    return bool(shared) and len(shared) * 2 >= len(other.wasted_steps)
