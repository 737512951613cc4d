"""What a call is for, and what it takes for granted, as far as the steps before it show."""

from itertools import islice

from agentlens.mind.attempts import Attempt
from agentlens.mind.ranges import abridged, between
from agentlens.mind.state import Mind, Premise
from agentlens.observe.verbs import is_outward
from agentlens.text.values import base_name, clip, mentions, same_file
from agentlens.types.findings import Sentence, sentence

_RECENT = 30
_RECENT_NOTICES = 8
# A lead is something that the agent has only just been shown.
_LEAD_REACH = 8


def purpose_of(attempt: Attempt, mind: Mind) -> Sentence | None:
    if attempt.step.continues:
        return sentence("intent.waits_for", step=attempt.step.continues)
    if attempt.effect in ("plan", "finish", "ask", "wait"):
        return None
    return _rerun(attempt, mind) or _check(attempt, mind) or _deed(attempt, mind) or _about_its_target(attempt, mind)


def _changes_since(step: int, attempt: Attempt, mind: Mind) -> list[int]:
    return abridged([change.number for change in between(mind.changes, step, attempt.number)])


def _rerun(attempt: Attempt, mind: Mind) -> Sentence | None:
    previous = attempt.previous
    if previous is None or previous.turn != attempt.turn:
        return None
    if previous.failed:
        changes = [] if attempt.call.edits else _changes_since(previous.number, attempt, mind)
        return sentence("intent.retries", step=previous.last_step, change_steps=changes)
    if previous.outcome == "cancelled":
        return sentence("intent.repeats_cancelled", step=previous.number)
    return None


def _check(attempt: Attempt, mind: Mind) -> Sentence | None:
    kinds = {action.check for action in attempt.call.actions if action.check}
    if not kinds or attempt.effect != "check":
        return None
    earlier = reversed(mind.turn.attempts[-_RECENT * 4 :])
    last_run = next((one.number for one in earlier if any(run.kind in kinds for run in one.checks)), mind.turn.step)
    changes = _changes_since(last_run, attempt, mind)
    return sentence("intent.checks", steps=changes) if changes else None


def _deed(attempt: Attempt, mind: Mind) -> Sentence | None:
    goal, deeds = mind.turn.goal, {deed for deed in attempt.call.deeds if is_outward(deed)}
    if goal and goal.proposal and goal.number == mind.turn.step and deeds & mind.goals.wanted_deeds:
        return sentence("intent.agreed", step=goal.number)
    if goal and deeds and any(part.deed in deeds for part in goal.message.parts()):
        return sentence("intent.asked_for", step=goal.number)
    if "commit" in deeds and (changes := _changes_since(mind.workspace.last_commit(attempt.number), attempt, mind)):
        return sentence("intent.commits", steps=changes)
    return None


def _about_its_target(attempt: Attempt, mind: Mind) -> Sentence | None:
    target = attempt.target
    if not target or len(name := base_name(target)) < 4 or (attempt.call.files and "." not in name):
        return None
    failure = next((one for one in reversed(mind.turn.attempts[-_RECENT:]) if one.checks or one.failed), None)
    if failure and failure.failed and failure.target != target and mentions(failure.body, name):
        return sentence("intent.failure_names", name=name, step=failure.last_step, changes=attempt.call.changes)
    edited, read = (steps(target, attempt.number) for steps in (mind.workspace.edited_at, mind.workspace.read_at))
    if edited and edited[-1] > mind.turn.step:
        # Code that the call itself holds may do anything with a file that it names.
        effect = "other" if attempt.call.main.script or attempt.call.edits else attempt.effect
        return sentence("intent.returns_to", name=name, step=edited[-1], effect=effect)
    if read:
        is_informed = attempt.call.changes and read[-1] > mind.turn.step
        return sentence("intent.acts_on_reading", name=name, step=read[-1]) if is_informed else None
    source = next(mind.origins.holders(name, _LEAD_REACH), None)
    if source is None or source.kind not in ("user", "tool_result"):
        return None
    # A result that only echoes the name which its own call gave is no lead.
    finder = mind.attempt_at.get(source.call_step or 0)
    if finder and name in (finder.step.arguments or ""):
        return None
    return sentence("intent.follows", name=name, step=source.number, from_user=source.kind == "user")


def premise_of(attempt: Attempt, mind: Mind) -> Premise | None:
    """Of what the call takes for granted, that which the facts so far speak against most."""
    return _refused_name(attempt, mind) or _open_file(attempt, mind) or _cure(attempt, mind) or _record(attempt, mind)


def _refused_name(attempt: Attempt, mind: Mind) -> Premise | None:
    for notice in islice(reversed(mind.notices.values()), _RECENT_NOTICES):
        refused, name = notice.refused[-1], notice.refusal.name
        is_like = attempt.call.main.name == refused.call.main.name or (notice.refusal.retired and attempt.call.edits)
        # Code that was changed since may now define the name.
        may_exist = not notice.refusal.retired and bool(_changes_since(refused.number, attempt, mind))
        if is_like and not (notice.lifted_at or may_exist) and attempt.turn == refused.turn and attempt.call.uses(name):
            exists = sentence("belief.name_exists", name=notice.refusal.subject, told_step=notice.told_step)
            return Premise(attempt.number, exists, "contradicted", notice.told_step)
    return None


def _open_file(attempt: Attempt, mind: Mind) -> Premise | None:
    meant, opened = attempt.meant, mind.workspace.open_file
    if meant and "." in meant and opened and not attempt.call.files and not same_file(opened[0], meant):
        editing = sentence("belief.editing", meant=meant, file=base_name(opened[0]))
        return Premise(attempt.number, editing, "contradicted", opened[1])
    return None


def _cure(attempt: Attempt, mind: Mind) -> Premise | None:
    previous = attempt.previous
    if not (previous and previous.error and previous.turn == attempt.turn):
        return None
    quote = clip(previous.error_line, 80)
    if steps := _changes_since(previous.number, attempt, mind):
        cured = sentence("belief.may_be_cured", steps=steps, quote=quote)
        return Premise(attempt.number, cured, "unverified", previous.last_step)
    # Even a look can be what the error asked for, as when a file must be read before it is changed.
    if any(one.effect not in ("plan", "wait") for one in between(mind.attempts, previous.number, attempt.number)):
        return None
    retry = sentence("belief.retry", call=previous.label, quote=quote)
    # It is refuted only once an unchanged retry has already failed in the same way.
    is_refuted = previous.previous and previous.previous.error == previous.error and not previous.error.is_transient
    return Premise(attempt.number, retry, "contradicted" if is_refuted else "unverified", previous.last_step)


def _record(attempt: Attempt, mind: Mind) -> Premise | None:
    if attempt.effect in ("plan", "wait") or attempt.step.continues or attempt.call.edits:
        return None
    is_new = "create" in attempt.call.deeds
    if not is_new and (unsourced := [value for value, origin in attempt.origins.items() if origin is None]):
        return Premise(attempt.number, sentence("belief.unsourced", value=unsourced[0]), "unverified")
    for value, origin in attempt.origins.items():
        # A short number turns up anywhere by chance.
        if origin and len(value) > 3:
            given = sentence("belief.given", value=value, kind=mind.session.step(origin).kind)
            return Premise(attempt.number, given, "supported", origin)
    return None
