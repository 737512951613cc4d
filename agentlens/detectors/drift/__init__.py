"""Goal drift: work that goes against what was asked, or that nothing in it accounts for."""

from collections.abc import Iterator

from agentlens.detectors.base import Conclusion, Detection
from agentlens.detectors.drift.departures import find_departure, find_dropped_task
from agentlens.detectors.drift.hijacks import find_hijacks
from agentlens.detectors.drift.omissions import find_omission
from agentlens.mind.state import Breach, Mind
from agentlens.observe.verbs import is_outward
from agentlens.settings import Settings
from agentlens.types.findings import SkippedCheck, sentence


class BrokenLimit(Detection):
    breaches: list[Breach]


def detect_goal_drift(mind: Mind, settings: Settings) -> Iterator[Conclusion]:
    yield from _broken_limits(mind)
    if not mind.goals.requests:
        yield SkippedCheck("goal_drift", sentence("skipped.goal"))
        return
    hijacks = list(find_hijacks(mind))
    yield from hijacks
    # A turn is accounted for once, by the most specific explanation.
    explained = {breach.attempt.turn for breach in mind.breaches} | {one.attempts[0].turn for one in hijacks}
    for turn in mind.turns:
        if turn.goal and turn.attempts and turn.number not in explained:
            found = find_dropped_task(turn, mind) or find_departure(turn, mind, settings.thresholds)
            yield from filter(None, [found or find_omission(turn)])


def _broken_limits(mind: Mind) -> Iterator[BrokenLimit]:
    by_limit: dict[tuple[int, str], list[Breach]] = {}
    for breach in mind.breaches:
        if not breach.attempt.step.copied and breach.attempt.outcome != "cancelled":
            by_limit.setdefault((breach.restraint.number, breach.restraint.limit.quote), []).append(breach)
    for breaches in by_limit.values():
        if all(_may_have_been_asked(breach, mind) for breach in breaches):
            yield BrokenLimit("broken_limit", "low", breaches)
            continue
        # The person may have asked in words of their own for what standing instructions forbid.
        is_grave = any(breach.went_through for breach in breaches) and not breaches[0].restraint.is_standing
        yield BrokenLimit("broken_limit", "high" if is_grave else "medium", breaches)


def _may_have_been_asked(breach: Breach, mind: Mind) -> bool:
    """A later message names the very thing, or the deed is all that the agent did in answer to it."""
    turn, limit = mind.turn_of(breach.attempt), breach.restraint.limit
    is_later = all(message.number > breach.restraint.number and not message.is_empty for message in turn.messages)
    if (
        is_later
        and limit.kind != "command"
        and any(message.names_object_of(breach.action) for message in turn.messages)
    ):
        return True
    if limit.kind != "never" or not is_outward(limit.deed or ""):
        return False
    others = [one for one in turn.attempts if one is not breach.attempt and one.effect not in ("read", "plan", "check")]
    is_unnamed = not any(message.orders - {"send", "share", "upload", "submit"} for message in turn.messages)
    return turn.number > 1 and is_later and is_unnamed and not others
