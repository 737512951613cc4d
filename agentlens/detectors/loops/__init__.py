"""Loops: repetition without progress."""

from collections.abc import Iterator

from agentlens.detectors.base import Conclusion
from agentlens.detectors.loops.episodes import find_loops
from agentlens.detectors.loops.talk import find_idle_talk, find_repeated_replies
from agentlens.mind.state import Mind
from agentlens.settings import Settings
from agentlens.types.findings import SkippedCheck, sentence


def detect_loops(mind: Mind, settings: Settings) -> Iterator[Conclusion]:
    if uncaptured := sum(attempt.call.signature is None for attempt in mind.attempts):
        yield SkippedCheck("loop", sentence("skipped.arguments", calls=uncaptured))
    yield from find_loops(mind, settings.thresholds)
    yield from find_idle_talk(mind, settings.thresholds)
    yield from find_repeated_replies(mind, settings.thresholds)
