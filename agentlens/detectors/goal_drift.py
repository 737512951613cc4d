"""Goal drift: work that nothing in the goal lineage accounts for."""

from collections.abc import Iterator

from agentlens.detectors.base import Conclusion
from agentlens.mind.state import Mind
from agentlens.settings import Settings
from agentlens.verdict import SkippedCheck, sentence


def detect_goal_drift(mind: Mind, settings: Settings) -> Iterator[Conclusion]:
    if not mind.goals.requests:
        yield SkippedCheck("goal_drift", sentence("skipped.goal"))
