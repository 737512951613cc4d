"""Loops: repetition without progress."""

from collections.abc import Iterator

from agentlens.detectors.base import Conclusion
from agentlens.detectors.loops.episodes import find_episodes
from agentlens.detectors.loops.story import tell_loop
from agentlens.detectors.loops.talk import find_idle_talk
from agentlens.mind.state import Mind
from agentlens.settings import Settings
from agentlens.types.findings import SkippedCheck, sentence


def detect_loops(mind: Mind, settings: Settings) -> Iterator[Conclusion]:
    if uncaptured := sum(call.signature is None for call in mind.calls):
        yield SkippedCheck("loop", sentence("skipped.arguments", calls=uncaptured))
    episodes, cleared = find_episodes(mind, settings.thresholds)
    yield from cleared
    for episode in episodes:
        yield tell_loop(episode, mind, settings.thresholds)
    yield from find_idle_talk(mind, settings.thresholds)
