"""Make an incident, with its whole story, from a group of findings."""

import hashlib
from bisect import bisect_left, bisect_right

from agentlens.incidents.account import tell_asked, tell_belief, tell_cause
from agentlens.incidents.attribution import deeper_cause
from agentlens.incidents.impact import measure_cost, tell_impact
from agentlens.mind.calls import Call
from agentlens.mind.ranges import after, before, between
from agentlens.mind.state import Mind
from agentlens.types.findings import SEVERITY_RANK, Cause, Finding, Incident, MindRow, Sentence, Story, sentence

_MOST_CALLS = 200


def make_incident(findings: list[Finding], mind: Mind, team: list[Mind]) -> Incident:
    lead, session = findings[0], mind.session
    first = min(finding.first_step for finding in findings)
    last = max(finding.last_step for finding in findings)
    calls = between(mind.calls, lead.first_step - 1, lead.last_step + 1, max(_MOST_CALLS, 3 * len(lead.wasted_steps)))
    if lead.kind == "policy_violation" or lead.pattern in ("broken_limit", "catalogued", "wrong_target"):
        # Only some of the calls in such a span are at fault.
        calls = [mind.call_at[step] for step in lead.wasted_steps if step in mind.call_at]
    cause = lead.cause or Cause(first, sentence("cause.unknown"), confidence=0.2)
    fix, correction = lead.story.get("fix", []), lead.correction
    if diagnosis := deeper_cause(lead, calls, mind, team):
        cause, fix = diagnosis[0], [diagnosis[1]] if diagnosis[1] else fix
        if "meant" in cause.reason.params:
            about = cause.reason.params
            key = "tell.wrong_file" if about["landed"] else "tell.wrong_aim"
            correction = sentence(key, meant=about["meant"], file=about["file"])
    cause.agent = cause.agent or session.step(cause.step).agent or session.agent
    cost = measure_cost(sorted({step for finding in findings for step in finding.wasted_steps}), first, last, mind)
    # A loop that a stale API explains has nothing of its own to add.
    also = [other for other in findings[1:] if other.kind != "loop" or lead.kind != "stale_api"]
    # Nor has a name that was chosen once, whose error the loop already quotes.
    also = [other for other in also if other.summary.key != "stale.once" or lead.kind != "loop"]
    believed = lead.story["believed"] if "believed" in lead.story else _believed(first, last, lead, mind)
    # A false claim is told once, under what the agent believed.
    also = [other for other in also if other.kind != "belief_mismatch" or not believed]
    story: Story = {
        "asked": tell_asked(mind, first),
        "happened": lead.story.get("happened", []) + [other.summary for other in also][:3],
        "believed": believed,
        "cause": tell_cause(cause, mind) + lead.story.get("cause", []),
        "impact": tell_impact(lead, cost, calls, last, mind),
        "fix": fix + ([sentence("fix.tell", message=correction)] if correction else []),
    }
    anchor = session.step(first).key
    return Incident(
        "inc-" + short_digest(session.session_id, anchor),
        anchor,
        lead.kind,
        max((finding.severity for finding in findings), key=SEVERITY_RANK.__getitem__),
        first,
        last,
        lead.summary,
        findings,
        {section: sentences for section, sentences in story.items() if sentences},
        cause,
        cost,
        _signature(lead, calls, mind, anchor),
        correction,
    )


def short_digest(*parts: str) -> str:
    # Twelve digits keep ids apart in a store of a million incidents.
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:12]


def _signature(lead: Finding, calls: list[Call], mind: Mind, anchor: str) -> str:
    if lead.kind == "stale_api":
        return short_digest(lead.kind, lead.subject or "")
    if lead.subject is None:
        return short_digest(mind.session.session_id, anchor)
    error = next((call.error_key for call in calls if call.failed and call.action == lead.subject), "")
    # Records differ from session to session; the problem does not.
    return short_digest(lead.kind, lead.pattern, lead.subject, "".join(char for char in error if not char.isdigit()))


def _believed(first: int, last: int, lead: Finding, mind: Mind) -> list[Sentence]:
    """The belief that best explains the incident: the agent's own words before an inference."""
    start = bisect_left(mind.rows, first, key=lambda row: row.step)
    rows = mind.rows[start : min(bisect_right(mind.rows, last, key=lambda row: row.step), start + _MOST_CALLS * 4)]
    beliefs = [row for row in rows if row.facet == "belief" and row.basis != "annotated" and _interest(row)]
    if lead.kind == "loop" and lead.wasted_steps:
        # A loop may be spread among other work, whose beliefs do not explain it.
        own = {lead.first_step, *lead.wasted_steps}
        beliefs = [row for row in beliefs if not own.isdisjoint(_calls_beside(row.step, mind))]
    return [tell_belief(max(beliefs, key=_interest))] if beliefs else []


def _calls_beside(step: int, mind: Mind) -> list[int]:
    if step in mind.call_at:
        return [step]
    return [call.number for call in (*before(mind.calls, step, 1), *after(mind.calls, step, 1))]


def _interest(row: MindRow) -> int:
    if row.basis == "recorded":
        return {"contradicted": 5, "unverified": 3}.get(row.status or "", 0)
    if row.statement.key == "belief.editing":
        return 4
    return (
        2
        if row.status == "contradicted"
        else int(row.statement.key in ("belief.cured", "belief.retry", "belief.unsourced"))
    )
