"""The good reasons to repeat a call, and how many rounds make a loop when there is none."""

import re
from itertools import pairwise

from agentlens.detectors.loops.repetitions import Progress, Repetition, similarity
from agentlens.mind.calls import Call
from agentlens.mind.ranges import abridged
from agentlens.mind.state import Mind
from agentlens.settings.root import Thresholds
from agentlens.text.cues import cue, holds
from agentlens.types.findings import Sentence, sentence

_LOOK_AHEAD = 12


def excuse(repetition: Repetition, progress: Progress, mind: Mind) -> Sentence | None:
    calls = repetition.calls
    first, last = calls[0], calls[-1]
    about = {"call": first.label, "rounds": len(calls), "steps": abridged([call.number for call in calls], 8)}
    request = mind.goals.request_at(first.number)
    if request and request.asks_repetition and (not first.failed or _is_transient(last) or first.effect == "run"):
        return sentence("cleared.asked", **about, request_step=request.number)
    sequel = _sequel(repetition, progress)
    unaided = sequel is not None and not progress.changes(last, sequel) and sequel.turn == last.turn
    if repetition.shape == "same_error":
        if sequel and sequel.succeeded and (_is_transient(last) or (unaided and sequel.signature == last.signature)):
            return sentence("cleared.recovered", **about, success_step=sequel.last_step)
        if all(
            later.turn > earlier.turn and later.signature != earlier.signature for earlier, later in pairwise(calls)
        ):
            return sentence("cleared.user_values", **about)
        if _is_search(calls, progress):
            return sentence("cleared.work_between", **about)
        if _is_batch(calls) and not _is_transient(last):
            return sentence("cleared.batch", **about)
    elif sequel and unaided and sequel.fingerprint != last.fingerprint and _can_run_out(repetition):
        return sentence("cleared.ended", **about, end_step=sequel.last_step)
    return None


def rounds_needed(repetition: Repetition, progress: Progress, thresholds: Thresholds) -> int:
    """The more reason there was to try again, the more rounds it takes to call it a loop."""
    calls = repetition.calls
    first, last = calls[0], calls[-1]
    needed = thresholds.loop_repeats + min(last.turn - first.turn, 2)
    if repetition.shape == "same_error":
        if _is_transient(last):
            return needed + 2
        varied = any(similarity(one, other) < thresholds.similar_arguments for one, other in pairwise(calls))
        worked_on = progress.changes(first, last) >= len(calls) - 1
        sequel = _sequel(repetition, progress)
        # Trying different things against one error is how bugs get fixed, up to a point.
        return needed + (varied or worked_on) + (worked_on and sequel is not None and sequel.succeeded)
    if first.pending and not progress.work(calls[1], last) and _others_wait_too(calls, progress):
        return needed
    if first.effect == "wait" or first.pending:
        paced = first.effect == "wait" or any(call.effect == "wait" for call in progress.between(first, calls[1]))
        return thresholds.poll_patience * (2 if paced else 1) + 100 * (
            first.effect == "wait" and progress.work(first, last) > 0
        )
    if repetition.shape == "same_write":
        return needed
    if progress.work(first, last) >= len(calls) - 1:
        # A call with nothing to say, such as `cd`, only prepares for the work between.
        return needed + (2 if len(first.body.strip()) > 40 or first.data else 100)
    return needed + (repetition.shape == "reworded")


def _can_run_out(repetition: Repetition) -> bool:
    """A read may wait for a change, and a write may work through a backlog a batch at a time."""
    first = repetition.calls[0]
    return (
        repetition.shape != "same_write"
        or first.pending
        or bool(re.search(r"(?i)\blimit\b|batch", first.signature or ""))
    )


def _others_wait_too(calls: list[Call], progress: Progress) -> bool:
    others = [call for call in progress.between(calls[-2], calls[-1])[-50:] if call.step.agent != calls[0].step.agent]
    return bool(others) and all(call.pending for call in others)


def _is_search(calls: list[Call], progress: Progress) -> bool:
    steps = [[call.action for call in progress.between(*pair)[-50:] if _moves_on(call)] for pair in pairwise(calls)]
    return len(steps) > 1 and bool(set(steps[0]).intersection(*steps))


def _moves_on(call: Call) -> bool:
    """A step of a search such as a bisection: the same command, with a new answer each time."""
    is_new = call.previous is None or call.previous.fingerprint != call.fingerprint
    return call.effect == "other" and call.command is not None and call.succeeded and is_new and bool(call.body.strip())


def _is_transient(call: Call) -> bool:
    return holds("results.transient", call.error)


def _sequel(repetition: Repetition, progress: Progress) -> Call | None:
    """The next attempt at the same thing."""
    last = repetition.calls[-1]
    for call in progress.after(last, _LOOK_AHEAD):
        if call.signature == last.signature or (
            last.failed and call.action == last.action and similarity(call, last) > 0.85
        ):
            return call
    return None


def _is_batch(calls: list[Call]) -> bool:
    """Each call is about another record, which someone gave to the agent."""
    volatile = cue("results.volatile")
    records = [
        (*(value for value, source in call.sources.items() if source), *call.files, call.endpoint or "")
        for call in calls
    ]
    return len({volatile.sub("~", " ".join(record)) for record in records}) == len(calls) and all(
        source is not None for call in calls for source in call.sources.values()
    )
