"""Find where the agent's calls leave the goal and take up a theme of their own."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from agentlens.detectors.drift.detours import is_the_same_job, served_the_goal
from agentlens.detectors.drift.turns import Turn
from agentlens.mind.calls import Call
from agentlens.mind.ranges import before
from agentlens.mind.state import Mind
from agentlens.settings.root import Thresholds
from agentlens.text.terms import topic_terms

_WINDOW = 10
# Of the terms in a stretch of calls: at most this share continue earlier work, and at least this share are a new theme.
_MOST_CONTINUED = 0.3
_LEAST_THEME = 0.15
# At most this share of what the agent had been pursuing of the request is still pursued.
_MOST_KEPT = 0.25
_AMBIENT = 0.85
_REREAD = 60
_LONGEST = 500
_BRIEF_REQUEST = 20


class Departure(Struct):
    pattern: Literal["unrequested_work", "unasked_change", "abandoned_goal", "old_task", "injected_task"]
    calls: list[Call]
    # The recurring terms that the goal does not account for.
    theme: set[str]
    # The result that gave the orders, or the request that the agent went back to.
    origin_step: int | None = None


def find_departures(turn: Turn, mind: Mind, thresholds: Thresholds) -> Iterator[Departure]:
    calls = _distinct(turn.calls)
    if len(calls) <= thresholds.drift_calls:
        return
    earlier = _distinct(before(mind.calls, calls[0].number, _REREAD))
    start = 1
    while found := _next_stretch(calls, start, earlier, turn.asked, mind, thresholds):
        at, theme = found
        away = _until_return(calls[at : at + _LONGEST], turn.asked)
        start = at + len(away)
        if not served_the_goal(away, calls[max(at - _REREAD, 0) : at], calls[start : start + 3], turn, mind):
            yield Departure("unrequested_work", away, theme)


def _distinct(calls: list[Call]) -> list[Call]:
    """The calls that say something of their purpose. Repeats are the loop detector's business."""
    return [
        call
        for call in calls
        if call.terms and call.previous is None and call.effect != "wait" and not call.step.copied
    ]


def _next_stretch(
    calls: list[Call], start: int, earlier: list[Call], asked: set[str], mind: Mind, thresholds: Thresholds
) -> tuple[int, set[str]] | None:
    """Where the next stretch away from the goal begins, and its theme."""
    best: tuple[float, int, set[str]] | None = None
    for at in range(start, len(calls) - thresholds.drift_calls + 1):
        if best and at > best[1] + 3:
            break
        opening = calls[at : at + 2]
        alignment = min(call.alignment or 0 for call in opening)
        if not calls[at].unprompted or alignment > thresholds.drift_alignment + 0.15:
            continue
        window = _until_return(calls[at : at + _WINDOW], asked)
        if len(window) < thresholds.drift_calls:
            continue
        scored = _score(window, [*earlier, *calls[max(at - _REREAD, 0) : at]][-_REREAD:], asked, mind)
        if scored and (best is None or scored[0] > best[0]) and not is_the_same_job(window, mind):
            best = (scored[0], at, scored[1])
    return best[1:] if best else None


def _until_return(calls: list[Call], asked: set[str]) -> list[Call]:
    """Cut a stretch where two calls running, or its last, are mostly about the request again."""
    back = False
    for at, call in enumerate(calls):
        was_back, back = back, len(call.terms & asked) * 2 > len(call.terms) > 1
        if back and was_back:
            return calls[: at - 1]
    return calls[:-1] if back else calls


def _score(window: list[Call], earlier: list[Call], asked: set[str], mind: Mind) -> tuple[float, set[str]] | None:
    """How sharply the calls in `window` break with those before, and their theme; None if they do not."""
    counts = Counter([term for call in window for term in call.terms])
    theme = {term for call in window for term in call.unprompted if counts[term] > 1 and not term.isdigit()}
    if not theme:
        return None
    # Most stretches plainly go on with what came before, and need no closer look.
    worked_on = set().union(*(call.terms for call in earlier)) - asked
    if sum([count for term, count in counts.items() if term in worked_on]) > _MOST_CONTINUED * counts.total():
        return None
    ambient = _ambient(asked, counts, [*earlier[-_WINDOW:], *window], mind)
    pursued = Counter([term for call in earlier[-_WINDOW:] for term in (call.terms & asked) - ambient])
    # A goal can be seen to be lost only where it was seen to be pursued.
    if not pursued or len((counts.keys() & asked) - ambient) >= _MOST_KEPT * len(asked):
        return None
    total = counts.total() - sum(counts[term] for term in ambient)
    needed = topic_terms(" ".join(call.error for call in earlier[-3:]))
    known = (needed | worked_on | (counts.keys() & asked)) - ambient
    continued = sum(count for term, count in counts.items() if term in known) / total
    kept = sum(count * min(counts[term] / 2, 1) for term, count in pursued.items()) / pursued.total()
    # After a long and clean break, even a faint theme is enough.
    is_clean_break = len(window) >= 7 and pursued.total() >= 8 and continued <= 0.1 and kept <= 0.05
    least = 0 if is_clean_break else _LEAST_THEME * total
    if continued > _MOST_CONTINUED or kept > _MOST_KEPT or sum(counts[term] for term in theme) < least:
        return None
    theme = _never_given(theme, window[0], mind)
    weight = sum(counts[term] for term in theme)
    if not theme or weight < least or not (is_clean_break or _is_acted_on(theme, window)):
        return None
    return weight / total - kept - continued, theme


def _ambient(asked: set[str], counts: Counter[str], calls: list[Call], mind: Mind) -> set[str]:
    """A long request's terms that belong to any task: the project's name in every result, the prompt's own words."""
    if len(asked) < _BRIEF_REQUEST:
        return set()
    everywhere = max(_AMBIENT * len(calls), 4)
    readings = [call.reading.lower() for call in calls]
    recurring = {term for term in counts if term in asked and sum([term in text for text in readings]) >= everywhere}
    return recurring | (mind.goals.standing & asked)


def _never_given(theme: set[str], first: Call, mind: Mind) -> set[str]:
    """The fold reads only the start of each result, so look through the whole before saying that nothing led here."""
    given = before(mind.sources.steps, first.number, _REREAD)
    for step in [*reversed(given), *(step for step in mind.sources.steps[:3] if step.number < first.number)]:
        theme = theme - (mind.goals.standing if step.kind == "system" else mind.sources.terms_among(step, theme))
        if not theme:
            break
    return theme


def _is_acted_on(theme: set[str], window: list[Call]) -> bool:
    """Words alone are no change of course, and an id that the log does not explain is no subject."""
    written = [call.subject_matter for call in window]
    records = [word for text in written for word in text.split() if word[-1].isdigit() and word[0].isupper()]
    subjects = theme - topic_terms(" ".join(records))
    return sum(bool(subjects & topic_terms(text)) for text in written) >= 2
