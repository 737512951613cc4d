"""Walk back from a symptom to the step that made it likely. The cause usually lies before the symptom."""

from agentlens.mind.calls import Call
from agentlens.mind.ranges import before
from agentlens.mind.state import Mind
from agentlens.text.cues import words
from agentlens.text.terms import content_terms
from agentlens.text.values import base_name, clip, mentions
from agentlens.types.findings import Cause, Finding, Sentence, sentence

# A cause, and the fix that follows from it, if one does.
Diagnosis = tuple[Cause, Sentence | None]
_LOOK_BACK = 30


def deeper_cause(finding: Finding, calls: list[Call], mind: Mind, team: list[Mind]) -> Diagnosis | None:
    """What lies behind a finding whose own calls are `calls`, where the log shows more than the detector saw."""
    if finding.kind != "loop" and finding.pattern != "wrong_target":
        return None
    if astray := next((call for call in calls if call.missed_its_target), None):
        return wrong_file(astray, mind)
    failure = next((call for call in calls if call.failed), None)
    if failure is None:
        return None
    if astray := _misdirected(failure):
        return wrong_file(astray, mind)
    return explain_failure(failure, mind) or sibling_change(failure, mind, team) or _opaque_error(calls)


def explain_failure(failure: Call, mind: Mind) -> Diagnosis | None:
    return last_writer(failure, mind) or invented_value(failure)


def _misdirected(failure: Call) -> Call | None:
    """The failed edit itself, if it was aimed at one file while another was open."""
    aimed_elsewhere = failure.meant and failure.touched_file and failure.changed != failure.meant
    return failure if aimed_elsewhere else None


def wrong_file(call: Call, mind: Mind) -> Diagnosis:
    touched = call.changed
    about = {"step": call.number, "meant": call.meant, "file": touched, "call": call.action, "landed": call.succeeded}
    if call.files or not call.touched_file:
        reason = sentence("cause.wrong_path", **about)
        return Cause(call.number, reason, "model", "model", 0.85), sentence("fix.wrong_path", **about)
    earlier = reversed(before(mind.calls, call.number))
    opener = next((other for other in earlier if touched in map(base_name, other.files)), None)
    reason = sentence("cause.no_path", **about, opened_step=opener.number if opener else None)
    return Cause(call.number, reason, "tool", "design", 0.9), sentence("fix.no_path", **about)


def last_writer(refused: Call, mind: Mind) -> Diagnosis | None:
    """The agent's own earlier write put the record into the state that the refusal concerns."""
    complaint = content_terms(refused.error)
    writes = [call for call in before(mind.facts.writes, refused.number, _LOOK_BACK) if call.succeeded]
    for write in reversed(writes):
        shared = next((value for value in refused.sources if value in write.sources), None)
        statuses = [fact for fact in mind.facts.fields_of(write) if fact.key in words("status_keys")] if shared else []
        if statuses and (complaint & content_terms(f"{statuses[0].shown} status state") or "non-" in refused.error):
            about = {"step": write.number, "call": write.action, "refused": refused.action, "record": shared}
            reason = sentence(
                "cause.last_writer",
                **about,
                status=statuses[0].shown,
                refusal_step=refused.last_step,
                quote=clip(refused.error),
            )
            fix = "fix.ask_first" if _asked_too_late(refused, write, mind) else "fix.last_writer"
            return Cause(write.number, reason, "planner", "process", 0.7), sentence(fix, **about)
    return None


def _asked_too_late(refused: Call, write: Call, mind: Mind) -> bool:
    """The person first spoke of what was refused after the write, so no order of calls would have helped."""
    own = content_terms(refused.action) - content_terms(write.action)
    for turn in before(mind.goals.turns, refused.number, _LOOK_BACK):
        if own & content_terms((turn.text or "")[:2000]):
            return turn.number > write.number
    return False


def invented_value(failure: Call) -> Diagnosis | None:
    invented = [value for value, source in failure.sources.items() if source is None]
    if not invented:
        return None
    value = next((value for value in invented if mentions(failure.error, value)), invented[0])
    about = {"step": failure.number, "value": value, "call": failure.action}
    reason = sentence("cause.invented", **about)
    return Cause(failure.number, reason, "model", "model", 0.65), sentence("fix.invented", **about)


def sibling_change(failure: Call, mind: Mind, team: list[Mind]) -> Diagnosis | None:
    """Another agent changed the file that a failure is about, shortly before."""
    failed_at = failure.step.occurred_at
    text = f"{failure.error} {' '.join(failure.files)}"
    candidates = []
    for other in team:
        for write in before(mind.facts.writes, failure.number) if other is mind else other.facts.writes[-200:]:
            if other is mind:
                is_earlier = write.step.agent != failure.step.agent
            else:
                is_earlier = bool(failed_at and write.step.occurred_at and write.step.occurred_at < failed_at)
                is_earlier &= other.session.session_id != mind.session.parent_id
            shared = (
                next((path for path in write.files if mentions(text, base_name(path))), None) if is_earlier else None
            )
            if shared and write.succeeded:
                candidates.append((write.step.occurred_at or write.number, shared, write, other))
    if not candidates:
        return None
    _, path, write, other = max(candidates, key=lambda candidate: candidate[0])
    agent = write.step.agent or other.session.agent or other.session.session_id
    about = {"agent": agent, "file": base_name(path), "call": write.label, "failure_step": failure.last_step}
    if other is mind:
        reason, step = sentence("cause.teammate", **about, step=write.number), write.number
    else:
        reason, step = (
            sentence("cause.sibling", **about, session=other.session.session_id, number=write.number),
            failure.number,
        )
    return Cause(step, reason, "planner", "design", 0.6, agent), sentence("fix.shared_file", **about)


def _opaque_error(calls: list[Call]) -> Diagnosis | None:
    """A tool that gives unlike inputs one answer, which names nothing in them, leaves the agent to guess."""
    failures = [call for call in calls if call.failed and call.effect != "run"]
    alike = [call for call in failures if call.error_key == failures[0].error_key]
    if len({call.signature for call in alike}) < 3 or len({call.fingerprint for call in alike}) > 1:
        return None
    first = alike[0]
    named = content_terms(first.body) & content_terms(" ".join(call.step.arguments or "" for call in alike[:3])[:6000])
    if named - content_terms(first.tool):
        return None
    about = {"call": first.action, "step": first.last_step, "inputs": len({call.signature for call in alike})}
    return Cause(first.last_step, sentence("cause.opaque", **about), "tool", "design", 0.55), sentence(
        "fix.opaque", **about
    )
