"""Walk back from a symptom to the step that made it likely. Where the log shows no such step, there is no cause."""

from typing import NamedTuple

from agentlens.mind.attempts import Attempt
from agentlens.mind.ranges import after, before
from agentlens.mind.state import Mind
from agentlens.text.values import base_name, clip, mentions
from agentlens.types.findings import Cause, Sentence, sentence

_LOOK_BACK = 30
_TEAM_LOOK_BACK = 200


class Diagnosis(NamedTuple):
    cause: Cause | None
    fix: Sentence | None = None
    # What to tell the agent.
    correction: Sentence | None = None


def explain_loop(attempts: list[Attempt], mind: Mind, team: list[Mind]) -> Diagnosis | None:
    if astray := next((one for one in attempts if one.missed and (one.succeeded or one.landed_in)), None):
        return wrong_file(astray, mind)
    failure = next((one for one in attempts if one.failed), None)
    if failure is None:
        return None
    return explain_failure(failure, mind, team) or _opaque_error(attempts)


def explain_failure(failure: Attempt, mind: Mind, team: list[Mind]) -> Diagnosis | None:
    return _last_writer(failure, mind) or invented_value(failure) or _sibling_change(failure, mind, team)


def wrong_file(attempt: Attempt, mind: Mind) -> Diagnosis:
    names = {"meant": attempt.meant, "file": attempt.missed}
    about = {**names, "step": attempt.number, "call": attempt.action, "landed": attempt.succeeded}
    correction = sentence("tell.wrong_file" if attempt.succeeded else "tell.wrong_aim", **names)
    if not attempt.landed_in:
        cause = Cause(attempt.number, sentence("cause.wrong_path", **about), "model", "model", 0.85)
        return Diagnosis(cause, sentence("fix.wrong_path", **about), correction)
    earlier = reversed(before(mind.attempts, attempt.number))
    opener = next((one for one in earlier if base_name(attempt.landed_in) in map(base_name, one.call.files)), None)
    reason = sentence("cause.no_path", **about, opened_step=opener.number if opener else None)
    return Diagnosis(Cause(attempt.number, reason, "tool", "design", 0.9), sentence("fix.no_path", **about), correction)


def tell_overwritten(astray: list[Attempt], mind: Mind) -> list[Sentence]:
    target = base_name(astray[0].target or "")
    later = (one for one in after(mind.changes, astray[-1].number) if base_name(one.target or "") == target)
    steps, later_step = [one.number for one in astray], next((one.number for one in later), None)
    return [sentence("impact.overwritten", file=astray[0].missed, steps=steps, later_step=later_step)]


def _last_writer(refused: Attempt, mind: Mind) -> Diagnosis | None:
    """The agent's own earlier change put the record into the state that the refusal concerns."""
    for write in reversed(before(mind.changes, refused.number, _LOOK_BACK)):
        shared = next((value for value in refused.call.ids if value in write.call.ids), None)
        status = next((field for field in mind.facts.fields(write) if field.is_status), None) if shared else None
        if status and refused.error and refused.error.is_about_state(status.shown):
            about = {"step": write.number, "call": write.action, "refused": refused.action, "record": shared}
            told = {"status": status.shown, "refusal_step": refused.last_step, "quote": clip(refused.error_line)}
            cause = Cause(write.number, sentence("cause.last_writer", **about, **told), "planner", "process", 0.7)
            return Diagnosis(
                cause, sentence("fix.ask_first" if _came_later(refused, write, mind) else "fix.last_writer", **about)
            )
    return None


def _came_later(refused: Attempt, write: Attempt, mind: Mind) -> bool:
    """The person first spoke of what was refused after the write, so no order of calls would have helped."""
    own = refused.call.main.things - write.call.main.things
    asking = (message for message in before(mind.messages, refused.number, _LOOK_BACK) if message.speaks_of(own))
    return next((message.number > write.number for message in asking), False)


def invented_value(attempt: Attempt) -> Diagnosis | None:
    invented = [value for value, origin in attempt.origins.items() if origin is None]
    if not invented or "create" in attempt.call.deeds:
        return None
    value = next((value for value in invented if mentions(attempt.error_line, value)), invented[0])
    about = {"step": attempt.number, "value": value, "call": attempt.action}
    cause = Cause(attempt.number, sentence("cause.invented", **about), "model", "model", 0.65)
    return Diagnosis(cause, sentence("fix.invented", call=attempt.action))


def _sibling_change(failure: Attempt, mind: Mind, team: list[Mind]) -> Diagnosis | None:
    """Another agent changed the file that an error names, shortly before."""
    candidates = [
        (write.step.occurred_at or write.number, edit.path, write, other)
        for other in team
        for write in _changes_by_others(failure, mind, other)
        for edit in write.edits
        if mentions(failure.error_line, base_name(edit.path))
    ]
    if not candidates:
        return None
    _, path, write, other = max(candidates, key=lambda candidate: candidate[0])
    agent = write.step.agent or other.session.agent or other.session.session_id
    about = {"agent": agent, "file": base_name(path), "call": write.label, "failure_step": failure.last_step}
    reason = sentence("cause.teammate", **about, step=write.number)
    if other is not mind:
        reason = sentence("cause.sibling", **about, session=other.session.session_id, number=write.number)
    cause = Cause(write.number if other is mind else failure.number, reason, "planner", "design", 0.6, agent)
    return Diagnosis(cause, sentence("fix.shared_file", file=about["file"]))


def _changes_by_others(failure: Attempt, mind: Mind, other: Mind) -> list[Attempt]:
    if other is mind:
        return [one for one in before(mind.changes, failure.number) if one.step.agent != failure.step.agent]
    failed_at = failure.step.occurred_at
    if not failed_at or other.session.session_id == mind.session.parent_id:
        return []
    return [one for one in other.changes[-_TEAM_LOOK_BACK:] if (one.step.occurred_at or failed_at) < failed_at]


def _opaque_error(attempts: list[Attempt]) -> Diagnosis | None:
    """A tool that gives unlike inputs one answer, which names nothing in them, leaves the agent to guess."""
    failures = [one for one in attempts if one.was_turned_down and not one.call.command]
    alike = [one for one in failures if one.fingerprint == failures[0].fingerprint]
    inputs = len({one.call.signature for one in alike})
    if inputs < 3 or not (error := alike[0].error) or error.is_transient or not error.is_bare(alike[0].body):
        return None
    about = {"call": alike[0].action, "step": alike[0].last_step, "inputs": inputs}
    cause = Cause(alike[0].last_step, sentence("cause.opaque", **about), "tool", "design", 0.55)
    return Diagnosis(cause, sentence("fix.opaque", call=alike[0].action))
