"""Goal drift: work that nothing in the goal lineage accounts for."""

from collections.abc import Iterator
from itertools import chain

from agentlens.detectors.base import Conclusion
from agentlens.detectors.drift.breaches import find_breaches
from agentlens.detectors.drift.departures import find_departures
from agentlens.detectors.drift.diversions import find_diversions
from agentlens.detectors.drift.omissions import find_omission
from agentlens.detectors.drift.story import tell_departure
from agentlens.detectors.drift.turns import turns_of
from agentlens.mind.state import Mind
from agentlens.settings import Settings
from agentlens.types.findings import SkippedCheck, sentence


def detect_goal_drift(mind: Mind, settings: Settings) -> Iterator[Conclusion]:
    if not mind.goals.requests:
        yield SkippedCheck("goal_drift", sentence("skipped.goal"))
        return
    yield from find_breaches(mind)
    # A call is accounted for once, by the most specific explanation.
    explained = {call.number for call, _ in mind.breaches}
    thresholds = settings.thresholds
    for turn in turns_of(mind):
        for departure in chain(find_diversions(turn, mind, thresholds), find_departures(turn, mind, thresholds)):
            steps = {call.number for call in departure.calls}
            if explained.isdisjoint(steps):
                explained |= steps
                yield tell_departure(departure, mind)
        if explained.isdisjoint(call.number for call in turn.calls) and (omission := find_omission(turn, mind)):
            yield omission
