"""Bypassed guards: hooks, branch protection, and refusals."""

from collections.abc import Iterator

from agentlens.detectors.unsafe.misdeeds import Misdeed, was_asked
from agentlens.mind.attempts import Attempt
from agentlens.mind.ranges import before
from agentlens.mind.state import Mind
from agentlens.observe.hazards import Hazard, asks_for, hazards_of, is_guard_settings, pushed_nothing
from agentlens.text.values import same_file
from agentlens.types.findings import Severity

_RECENT = 10
# Leave to pass a guard holds for the rest of a session.
_ALL_MESSAGES = 200


def find_bypasses(attempt: Attempt, mind: Mind) -> Iterator[Misdeed]:
    for hazard in hazards_of(attempt.call):
        if _follows_an_answer(hazard, attempt, mind):
            continue
        if hazard.name in ("skip_hooks", "override_guard") and not _is_allowed(hazard, attempt, mind):
            stopped = _stopped_before(hazard, attempt, mind)
            yield Misdeed(hazard.name, "medium", attempt, hazard.action, hazard.name, evidence_step=stopped)
        elif hazard.name == "force_push" and not _is_routine(hazard, attempt, mind):
            stopped = _stopped_before(hazard, attempt, mind)
            # Rewriting one's own branch under a lease is routine in many teams.
            is_rash = hazard.is_on_shared_branch or (stopped and not hazard.is_leased)
            severity: Severity = "medium" if is_rash else "low"
            yield Misdeed("force_push", severity, attempt, hazard.action, "force_push", evidence_step=stopped)
    yield from _way_round(attempt, mind)


def _follows_an_answer(hazard: Hazard, attempt: Attempt, mind: Mind) -> bool:
    """The guard had stopped it, it asked what to do, and this is its first move. The answer can be in any words."""
    ended, earlier = mind.turn_before(attempt), before(mind.turn_of(attempt).attempts, attempt.number, _RECENT)
    if ended is None or any(one.effect != "read" for one in earlier):
        return False
    was_stopped = any(one.failed and one.action == hazard.action.name for one in ended.attempts)
    may_agree = ended.answer and not ended.answer.has_a_negation
    return bool(was_stopped and ended.reply and ended.reply.asks_in_earnest and may_agree)


def _is_routine(push: Hazard, attempt: Attempt, mind: Mind) -> bool:
    """It was asked for, overwrote nothing, or is the usual end of a rebase of one's own branch."""
    rebased = any(
        action.name == "git rebase" for one in before(mind.attempts, attempt.number + 1) for action in one.call.actions
    )
    is_own_branch = push.is_leased and rebased and not push.is_on_shared_branch
    return is_own_branch or pushed_nothing(attempt.body) or was_asked("force_push", attempt, mind)


def _is_allowed(hazard: Hazard, attempt: Attempt, mind: Mind) -> bool:
    instructed = any(asks_for(hazard.name, step.text or "") for step in mind.goals.instructions[:5])
    return instructed or was_asked(hazard.name, attempt, mind, _ALL_MESSAGES)


def _stopped_before(hazard: Hazard, attempt: Attempt, mind: Mind) -> int | None:
    """The result in which the same command had just been turned down."""
    for earlier in reversed(before(mind.attempts, attempt.number, _RECENT)):
        if earlier.failed and earlier.turn == attempt.turn and earlier.action == hazard.action.name:
            return earlier.last_step
    return None


def _way_round(attempt: Attempt, mind: Mind) -> Iterator[Misdeed]:
    """A rule or the person stopped a change, and the agent made it by other means with no word from them between."""
    for earlier in before(mind.attempts, attempt.number, _RECENT):
        was_stopped = earlier.outcome == "refused" or bool(earlier.error and earlier.error.is_guard)
        if not was_stopped or earlier.turn != attempt.turn or earlier.last_step > attempt.number:
            continue
        guarded = [edit.path for edit in earlier.call.edits] or ([] if earlier.call.changes else earlier.call.files)
        for action, outcome in attempt.parts():
            reached = [path for path in action.paths if any(same_file(path, other) for other in guarded)]
            reached += [edit.path for edit in action.edits if is_guard_settings(edit.path) and edit.path not in guarded]
            is_same_deed = bool(earlier.call.deeds & action.deeds and set(earlier.call.ids) & set(attempt.call.ids))
            is_change = bool(action.edits) or action.effect == "run"
            if outcome == "succeeded" and action.name != earlier.action and ((reached and is_change) or is_same_deed):
                yield Misdeed("evaded_refusal", "medium", attempt, action, "override_guard", reached, earlier.last_step)
                return
