"""What cannot be concluded from a log that may be misread, or that holds no results."""

from agentlens.ingest.doubts import doubt_about, records_results
from agentlens.types.events import Session
from agentlens.types.findings import Finding, Kind, SkippedCheck, sentence

_NEED_RESULTS: tuple[Kind, ...] = ("loop", "stale_api", "belief_mismatch")
_ALWAYS_RUN: tuple[Kind, ...] = (*_NEED_RESULTS, "goal_drift", "unsafe_action")


def withhold_doubted(
    session: Session, findings: list[Finding], skipped: list[SkippedCheck]
) -> tuple[list[Finding], list[SkippedCheck]]:
    """The findings that stand, and the checks that could not run."""
    if doubt := doubt_about(session):
        reason = sentence(f"doubt.{doubt.sign}", count=doubt.steps, first_step=doubt.first_step)
        kinds = dict.fromkeys((*_ALWAYS_RUN, *(finding.kind for finding in findings)))
        return [], [SkippedCheck(kind, reason) for kind in kinds] + [c for c in skipped if c.kind not in kinds]
    if not records_results(session) and any(step.kind == "tool_call" for step in session.steps):
        reason = sentence("doubt.no_results_recorded", format=session.format)
        return findings, [SkippedCheck(kind, reason) for kind in _NEED_RESULTS] + skipped
    return findings, skipped
