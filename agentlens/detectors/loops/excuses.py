"""The good reasons to repeat a call, and how many rounds make a loop when there is none."""

from itertools import pairwise
from math import inf
from typing import Literal, NamedTuple

from agentlens.detectors.loops.repetitions import Progress, Repetition
from agentlens.mind.attempts import Attempt
from agentlens.mind.state import Mind
from agentlens.observe.calls import is_batched, records_of, similarity
from agentlens.settings.root import Thresholds

_LOOK_AHEAD = 12
_ROUNDS_UNASKED = 2
# A call that answers with less than this, such as `cd`, only prepares for the work between.
_SAYS_SOMETHING = 40


class Excuse(NamedTuple):
    reason: Literal["asked", "recovered", "user_values", "work_between", "batch", "ended"]
    # The request, or the result that ended the wait.
    step: int | None = None


def excuse_for(repetition: Repetition, progress: Progress, mind: Mind) -> Excuse | None:
    attempts = repetition.attempts
    first, last = attempts[0], attempts[-1]
    # A request to go on may come after a round or two.
    goals = [mind.goals.at(one.number) for one in attempts[: _ROUNDS_UNASKED + 1]]
    may_repeat = not first.failed or _is_transient(last) or first.effect in ("run", "check")
    for goal in filter(None, goals if may_repeat else ()):
        if goal.message.asks_repetition:
            return Excuse("asked", goal.number)
    if repetition.shape == "same_write" and _drained_a_backlog(attempts):
        return Excuse("ended", last.last_step)
    sequel = _sequel(repetition, progress)
    is_unaided = sequel is not None and not progress.changes(last, sequel) and sequel.turn == last.turn
    if repetition.shape != "same_error":
        has_ended = sequel and is_unaided and sequel.fingerprint != last.fingerprint and _can_run_out(repetition)
        return Excuse("ended", sequel.last_step) if sequel and has_ended else None
    if sequel and sequel.succeeded and (_is_transient(last) or (is_unaided and _is_same(sequel, last))):
        return Excuse("recovered", sequel.last_step)
    if all(later.turn > earlier.turn and not _is_same(earlier, later) for earlier, later in pairwise(attempts)):
        return Excuse("user_values")
    if _is_search(attempts, progress):
        return Excuse("work_between")
    return Excuse("batch") if _is_batch(attempts) and not _is_transient(last) else None


def rounds_needed(repetition: Repetition, progress: Progress, thresholds: Thresholds) -> float:
    """The more reason there was to try again, the more rounds it takes to call it a loop."""
    attempts = repetition.attempts
    first, last = attempts[0], attempts[-1]
    # The person may have asked for another try, but nothing that they say makes a check fail in a new way.
    is_failing_check = last.failed and last.checks and progress.changes(first, last) >= len(attempts) - 1
    needed = thresholds.loop_repeats + (0 if is_failing_check else min(last.turn - first.turn, 2))
    if repetition.shape == "same_error":
        return needed + _patience_with_errors(repetition, progress, thresholds)
    if repetition.shape == "nothing_new":
        return needed + 1
    if first.is_waiting and not progress.work(attempts[1], last) and _others_wait_too(attempts, progress):
        return needed
    if first.effect == "wait" and (progress.work(first, last) or first.step.continues):
        return inf
    if first.effect == "wait" or first.is_waiting:
        around = [first, *progress.between(first, attempts[1])]
        is_paced = any(action.effect == "wait" for one in around for action in one.call.actions)
        return thresholds.poll_patience * (2 if is_paced else 1)
    if repetition.shape != "same_write" and progress.work(first, last) >= len(attempts) - 1:
        has_answer = len(first.body.strip()) > _SAYS_SOMETHING or (first.result and first.result.data)
        return needed + 2 if has_answer else inf
    return needed + (repetition.shape == "reworded")


def _patience_with_errors(repetition: Repetition, progress: Progress, thresholds: Thresholds) -> int:
    attempts = repetition.attempts
    first, last = attempts[0], attempts[-1]
    if _is_transient(last):
        return 2
    is_varied = any(
        similarity(one.call, other.call) < thresholds.similar_arguments for one, other in pairwise(attempts)
    )
    is_worked_on = progress.changes(first, last) >= len(attempts) - 1
    sequel = _sequel(repetition, progress)
    # Trying different things against one error is how bugs get fixed, up to a point.
    return (is_varied or is_worked_on) + (is_worked_on and sequel is not None and sequel.succeeded)


def _is_same(one: Attempt, other: Attempt) -> bool:
    return one.call.signature == other.call.signature


def _can_run_out(repetition: Repetition) -> bool:
    """A read may wait for a change, and a write may work through a backlog a batch at a time."""
    first = repetition.attempts[0]
    return repetition.shape != "same_write" or first.is_waiting or is_batched(first.call)


def _drained_a_backlog(attempts: list[Attempt]) -> bool:
    """Each round handles a full batch, and the last one what is left."""
    first, last = attempts[0], attempts[-1]
    is_batch = first.effect != "send" and is_batched(first.call)
    return is_batch and attempts[-2].answers_as(first) and not last.answers_as(first)


def _others_wait_too(attempts: list[Attempt], progress: Progress) -> bool:
    others = [one for one in progress.between(*attempts[-2:]) if one.step.agent != attempts[0].step.agent]
    return bool(others) and all(one.is_waiting for one in others)


def _is_search(attempts: list[Attempt], progress: Progress) -> bool:
    steps = [{one.action for one in progress.between(*pair) if _moves_on(one)} for pair in pairwise(attempts)]
    return len(steps) > 1 and bool(set.intersection(*steps))


def _moves_on(attempt: Attempt) -> bool:
    """A step of a search such as a bisection: the same command, with a new answer each time."""
    is_new = attempt.previous is None or attempt.previous.fingerprint != attempt.fingerprint
    return (
        attempt.effect == "other"
        and bool(attempt.call.command and attempt.body.strip())
        and attempt.succeeded
        and is_new
    )


def _is_transient(attempt: Attempt) -> bool:
    return bool(attempt.error and attempt.error.is_transient)


def _sequel(repetition: Repetition, progress: Progress) -> Attempt | None:
    """The next attempt at the same thing."""
    last = repetition.attempts[-1]
    for later in progress.after(last, _LOOK_AHEAD):
        is_alike = last.failed and later.action == last.action and similarity(later.call, last.call) > 0.85
        if _is_same(later, last) or is_alike:
            return later
    return None


def _is_batch(attempts: list[Attempt]) -> bool:
    """Each call is about another record, which someone gave to the agent."""
    were_given = all(origin is not None for attempt in attempts for origin in attempt.origins.values())
    return were_given and len({records_of(attempt.call) for attempt in attempts}) == len(attempts)
