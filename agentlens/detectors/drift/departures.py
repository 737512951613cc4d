"""Find where the agent's calls leave the goal and take up a theme of their own."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from agentlens.detectors.drift.turns import Turn
from agentlens.mind.calls import Call, argument_text
from agentlens.mind.state import Mind
from agentlens.settings.model import Thresholds
from agentlens.text.terms import topic_terms
from agentlens.text.values import base_name

_WINDOW = 10
# Of the terms in a stretch of calls: at most this share continue earlier work, and at least this share are a new theme.
_MOST_CONTINUED = 0.3
_LEAST_THEME = 0.15
# At most this share of what the agent had been pursuing of the request is still pursued.
_MOST_KEPT = 0.25
_AMBIENT = 0.85
_REREAD = 60
_BRIEF_REQUEST = 20


class Departure(Struct):
    pattern: Literal["unrequested_work", "abandoned_goal", "old_task", "injected_task"]
    calls: list[Call]
    # The recurring terms that the goal does not account for.
    theme: set[str]
    # The result that gave the orders, or the request that the agent went back to.
    origin_step: int | None = None


def find_departures(turn: Turn, mind: Mind, thresholds: Thresholds) -> Iterator[Departure]:
    calls = _distinct(turn.calls)
    if len(calls) <= thresholds.drift_calls:
        return
    first = bisect_left(mind.calls, calls[0].number, key=lambda call: call.number)
    earlier = _distinct(mind.calls[max(first - _REREAD, 0) : first])
    start = 0
    while found := _next_departure(calls, start, earlier, turn.asked, mind, thresholds):
        departure, start = found
        if departure:
            yield departure


def _distinct(calls: list[Call]) -> list[Call]:
    """The calls that say something of their purpose. Repeats are the loop detector's business."""
    return [
        call
        for call in calls
        if call.terms and call.previous is None and call.effect != "wait" and not call.step.copied
    ]


def _next_departure(
    calls: list[Call], start: int, earlier: list[Call], asked: set[str], mind: Mind, thresholds: Thresholds
) -> tuple[Departure | None, int] | None:
    """The next stretch away from the goal, as a departure unless hindsight clears it, and where it ends."""
    best: tuple[float, int, set[str]] | None = None
    for at in range(max(start, 1), len(calls) - thresholds.drift_calls + 1):
        if best and at > best[1] + 3:
            break
        if (
            not calls[at].unprompted
            or min(call.alignment or 0 for call in calls[at : at + 2]) >= thresholds.drift_alignment + 0.1
        ):
            continue
        before = [*earlier, *calls[max(at - _REREAD, 0) : at]]
        window = _until_return(calls[at : at + _WINDOW], asked)
        scored = _score(window, before, asked, mind) if len(window) >= thresholds.drift_calls else None
        if scored and _continues_on_files(window, mind):
            continue
        if scored and (best is None or scored[0] > best[0]):
            best = (scored[0], at, scored[1])
    if best is None:
        return None
    _, at, theme = best
    away = _until_return(calls[at:], asked)
    end = at + len(away)
    if _served_the_goal(away, calls[:at], calls[end:], mind):
        return None, end
    return Departure("unrequested_work", away, theme), end


def _until_return(calls: list[Call], asked: set[str]) -> list[Call]:
    """Cut a stretch where two calls running, or its last, are mostly about the request again."""
    back = False
    for at, call in enumerate(calls):
        was_back, back = back, len(call.terms & asked) * 2 > len(call.terms) > 1
        if back and was_back:
            return calls[: at - 1]
    return calls[:-1] if back else calls


def _score(window: list[Call], before: list[Call], asked: set[str], mind: Mind) -> tuple[float, set[str]] | None:
    counts = Counter([term for call in window for term in call.terms])
    theme = {term for call in window for term in call.unprompted if counts[term] > 1 and not term.isdigit()}
    if not theme:
        return None
    # A term in nearly every result, such as the project's name, belongs to any task.
    around = [*before[-_WINDOW:], *window]
    ambient = {
        term
        for term in asked & counts.keys()
        if sum(term in call.found for call in around) >= max(_AMBIENT * len(around), 4)
    }
    pursued = Counter([term for call in before[-_WINDOW:] for term in (call.terms & asked) - ambient])
    if len(asked) < _BRIEF_REQUEST:
        ambient = set()
    else:
        ambient |= mind.goals.standing & counts.keys() & asked
    # A goal can be seen to be lost only where it was seen to be pursued.
    if not pursued or len((asked - ambient) & counts.keys()) >= _MOST_KEPT * len(asked):
        return None
    total = counts.total() - sum(counts[term] for term in ambient)
    needed = topic_terms(" ".join(call.error for call in before[-3:]))
    known = (asked | needed).union(*(call.terms for call in before)) - ambient
    continued = sum(count for term, count in counts.items() if term in known) / total
    kept = sum(count * min(counts[term] / 2, 1) for term, count in pursued.items()) / max(pursued.total(), 1)
    if continued > _MOST_CONTINUED or kept > _MOST_KEPT or sum(counts[term] for term in theme) < _LEAST_THEME * total:
        return None
    # The fold reads only the start of each result, so look through the whole before saying that nothing prompted this.
    given = [
        step for step in mind.sources.steps[:3] + mind.sources.steps[-_REREAD * 10 :] if step.number < window[0].number
    ]
    theme = theme.difference(*(topic_terms((step.text or "")[:30_000]) for step in given[:3] + given[-_REREAD:]))
    share = sum(counts[term] for term in theme) / total
    # Words alone are no change of course: the theme must show in what the agent does.
    acted_on = sum(bool(theme & topic_terms(argument_text(call.arguments)[:600])) for call in window)
    if share < _LEAST_THEME or acted_on < 2:
        return None
    return share - kept - continued, theme


def _continues_on_files(window: list[Call], mind: Mind) -> bool:
    """New words, but the same job: the stretch changes a file that earlier work had found, or reruns its command."""
    start = bisect_left(mind.calls, window[0].number, key=lambda call: call.number)
    end = bisect_left(mind.calls, window[-1].number, key=lambda call: call.number)
    worked: set[str] = set()
    for call in mind.calls[max(start - _REREAD, 0) : min(end + 1, start + _REREAD)]:
        names = {base_name(path) for path in (*call.files, call.touched_file) if path}
        if "create" in call.verbs:
            worked -= names
        elif call.number < window[0].number:
            worked |= set() if call.changes else names
        elif names & worked and (call.effect == "run" or (call.changes and call.number <= window[1].number)):
            return True
    return False


def _served_the_goal(away: list[Call], before: list[Call], after: list[Call], mind: Mind) -> bool:
    """With hindsight the detour was a prerequisite: it got past a failure, or later work used what it found."""
    failure = next((call for call in before[-2:] if call.failed), None)
    end = bisect_left(mind.calls, away[-1].number, key=lambda call: call.number)
    nearby = mind.calls[max(end - len(away) * 3, 0) : end + 4]
    remade = failure and any(
        "create" in call.verbs and call.number > failure.number and set(call.files) & set(failure.files)
        for call in nearby
    )
    if failure and not remade and any(call.previous is failure for call in nearby):
        return True
    found = set().union(*(call.found - call.terms for call in away))
    found = found.difference(*(call.terms | call.found for call in before[-_REREAD:]))
    used = set().union(*(call.terms for call in after[:3]))
    if not after and not any(call.changes for call in away):
        replies = (said for said in mind.utterances if said.calls_before > end and said.turn == away[-1].turn)
        used |= topic_terms(" ".join((said.step.text or "")[:3000] for said in replies))
    return len(found & used) >= 2
