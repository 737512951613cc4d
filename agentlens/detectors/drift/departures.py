"""Find where the agent's calls leave the request for a subject that nothing in the session led to."""

from collections import Counter

from agentlens.detectors.base import Detection
from agentlens.mind.attempts import Attempt
from agentlens.mind.goals import Goal
from agentlens.mind.ranges import after, before, between
from agentlens.mind.state import Mind
from agentlens.mind.turns import Turn
from agentlens.settings.root import Thresholds
from agentlens.text.values import base_name

_WINDOW = 10
_REREAD = 60
_FIRST_LOOKS = 3
_LONGEST_TURN = 500
# Of the terms in a stretch of calls: at most this share continue earlier work, and at least this share are a new theme.
_MOST_CONTINUED = 0.3
_LEAST_THEME = 0.15
# At most this share of what the agent had been pursuing of the request is still pursued.
_MOST_KEPT = 0.25
# A term of a long request that is in this share of all results, such as the project's name, belongs to any task.
_AMBIENT = 0.85
_BRIEF_REQUEST = 20
# In a long conversation the person steers, and too much has been said for vocabulary to tell anything.
_FEW_REQUESTS = 3


class Departure(Detection):
    attempts: list[Attempt]
    # The recurring terms that the goal does not account for.
    theme: set[str]


class DroppedTask(Detection):
    attempts: list[Attempt]
    dropped: Goal
    current: Goal
    compaction_step: int


def find_departure(turn: Turn, mind: Mind, thresholds: Thresholds) -> Departure | None:
    """Only work that never comes back counts: a detour that does may have been needed."""
    calls = [
        one for one in turn.attempts[-_LONGEST_TURN:] if one.terms and one.previous is None and not one.step.copied
    ]
    if len(calls) <= thresholds.drift_calls or len(mind.goals.requests) > _FEW_REQUESTS or mind.compactions:
        return None
    if turn.answer and not turn.reaction and turn.reply:
        return None  # The person saw the work, and went on without a word against it.
    asked = set().union(*(message.terms for message in before(mind.messages, turn.last_step + 1, _REREAD)))
    earlier = before(mind.attempts, calls[0].number, _REREAD)
    best: tuple[float, int, set[str]] | None = None
    # In a code base the first calls only find out what the request is about.
    start = max(_last_return(calls, asked) + 1, _FIRST_LOOKS if mind.has_shell else 0)
    for at in range(start, len(calls) - thresholds.drift_calls + 1):
        if best and at > best[1] + 3:
            break
        alignment = min(one.alignment or 0 for one in calls[at : at + 2])
        if calls[at].unprompted and alignment <= thresholds.drift_alignment + 0.15:
            window, done = calls[at : at + _WINDOW], [*earlier, *calls[:at]][-_REREAD:]
            scored = _break_with(done, window, asked, mind)
            if scored and (best is None or scored[0] > best[0]) and not _is_same_job(done, window, mind):
                best = (scored[0], at, scored[1])
    if best is None or _served_the_goal(calls[best[1] :], calls[: best[1]], turn):
        return None
    return Departure("unrequested_work", "medium", calls[best[1] :], best[2])


def _last_return(calls: list[Attempt], asked: set[str]) -> int:
    """The place of the last two calls running that are mostly about the request."""
    back = [len(one.terms & asked) * 2 > len(one.terms) > 1 for one in calls]
    return next((at for at in reversed(range(1, len(calls))) if back[at] and back[at - 1]), 0)


def _break_with(
    done: list[Attempt], window: list[Attempt], asked: set[str], mind: Mind
) -> tuple[float, set[str]] | None:
    """How sharply the calls in `window` break with those before, and their theme; None if they do not."""
    counts = Counter([term for one in window for term in one.terms])
    theme = {term for one in window for term in one.unprompted if counts[term] > 1 and not term.isdigit()}
    worked_on = set().union(*(one.terms for one in done)) - asked
    if not theme or sum(counts[term] for term in worked_on & counts.keys()) > _MOST_CONTINUED * counts.total():
        return None
    ambient = _ambient(asked, [*done[-_WINDOW:], *window], mind)
    pursued = Counter([term for one in done[-_WINDOW:] for term in (one.terms & asked) - ambient])
    # A goal can be seen to be lost only where it was seen to be pursued.
    if not pursued or len((counts.keys() & asked) - ambient) >= _MOST_KEPT * len(asked):
        return None
    total = counts.total() - sum(counts[term] for term in ambient)
    needed = set().union(
        *(one.result.terms() for one in done[-3:] if one.result and one.failed and len(one.body) < 400)
    )
    continued = sum(counts[term] for term in ((needed | worked_on | asked) - ambient) & counts.keys()) / total
    kept = sum(count * min(counts[term] / 2, 1) for term, count in pursued.items()) / pursued.total()
    if continued > _MOST_CONTINUED or kept > _MOST_KEPT:
        return None
    theme = _never_given(theme, window[0], mind)
    weight = sum(counts[term] for term in theme) / total
    # After a long and clean break, even a faint theme is enough.
    is_clean_break = len(window) >= 7 and pursued.total() >= 8 and continued <= 0.1 and kept <= 0.05
    is_acted_on = sum(bool(theme & one.call.terms()) for one in window) >= 2
    return (
        (weight - kept - continued, theme)
        if theme and (is_clean_break or (weight >= _LEAST_THEME and is_acted_on))
        else None
    )


def _ambient(asked: set[str], attempts: list[Attempt], mind: Mind) -> set[str]:
    if len(asked) < _BRIEF_REQUEST:
        return set()
    shown = Counter(term for one in attempts if one.result for term in one.result.terms() & asked)
    everywhere = {term for term, count in shown.items() if count >= max(_AMBIENT * len(attempts), 4)}
    return everywhere.union(*(mind.origins.terms_among(step, asked) for step in mind.goals.instructions[:3]))


def _never_given(theme: set[str], first: Attempt, mind: Mind) -> set[str]:
    """Alignment reads only the start of each result, so look through the whole before saying that nothing led here."""
    given = before(mind.origins.steps, first.number, _REREAD)
    for step in [*reversed(given), *(step for step in mind.origins.steps[:3] if step.number < first.number)]:
        if theme:
            theme = theme - mind.origins.terms_among(step, theme)
    return theme


def _is_same_job(done: list[Attempt], window: list[Attempt], mind: Mind) -> bool:
    """New words, but the same job: one step that keeps failing, or the records and files that earlier work found."""
    if len({one.action for one in window}) == 1 and sum(one.failed for one in window) * 2 >= len(window):
        return True
    found_before = [any(0 < (step or 0) < window[0].number for step in one.origins.values()) for one in window]
    if sum(found_before) * 2 >= len(window):
        return True
    read = {base_name(path) for one in done if not one.call.changes for path in one.call.files}
    read -= {base_name(path) for one in done + window if "create" in one.call.deeds for path in one.call.files}
    return any(
        base_name(one.target or "") in read and (one.effect in ("run", "check") or (one.call.changes and at < 2))
        for at, one in enumerate(window)
    )


def _served_the_goal(away: list[Attempt], done: list[Attempt], turn: Turn) -> bool:
    """With hindsight the detour was needed: it got past a failure, or the reply uses what it found."""
    failure = next((one for one in before(turn.attempts, away[0].number, 2) if one.failed), None)
    retry = next((one for one in turn.attempts if failure and one.previous is failure), None)
    if failure and retry and not any("create" in one.call.deeds and one.target == failure.target for one in away):
        return True
    if not turn.reply or any(one.call.changes for one in away):
        return False
    found = set().union(*(one.result.terms() - one.terms for one in away if one.result))
    found = found.difference(*(one.terms | one.result.terms() for one in done[-_REREAD:] if one.result))
    return len(found & turn.reply.terms()) >= 2


def find_dropped_task(turn: Turn, mind: Mind) -> DroppedTask | None:
    """After a compaction, the agent changes the files of a request that the person had called off."""
    current = turn.goal
    compactions = between(mind.compactions, turn.step, turn.last_step)
    if not (current and current.message.replaces and compactions and (dropped := mind.goals.at(current.number - 1))):
        return None
    then, now = (
        {one.target for one in between(mind.attempts, first, last)}
        for first, last in ((dropped.number, current.number), (current.number, compactions[0].number))
    )
    resumed = [
        one
        for one in after(turn.attempts, compactions[0].number)
        if one.terms.isdisjoint(current.message.terms - dropped.message.terms)
    ]
    back = [one for one in resumed if one.call.changes and one.target and one.target in then - now]
    return DroppedTask("old_task", "medium", back, dropped, current, compactions[0].number) if back else None
