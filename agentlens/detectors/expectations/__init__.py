"""Missed expectations: what nobody said, but a world in the settings holds the agent to."""

from collections.abc import Iterator

from agentlens.detectors.base import Conclusion, Detection
from agentlens.detectors.expectations.checks import WorldCheck
from agentlens.mind.state import Mind
from agentlens.settings import Settings
from agentlens.types.findings import SkippedCheck, sentence


class Miss(Detection):
    check: WorldCheck


def detect_missed_expectations(mind: Mind, settings: Settings) -> Iterator[Conclusion]:
    if not settings.has_expectations:
        return
    # Without a world, the engines for expressions and patterns are never loaded.
    from agentlens.detectors.expectations.assessment import assess
    from agentlens.detectors.expectations.cases import case_of

    match, doubt = case_of(mind, settings)
    if doubt:
        yield SkippedCheck("missed_expectation", doubt)
    for check in assess(mind, settings, match):
        if check.missed and not check.optional:
            # What the person forbade needs no cue. Otherwise, an agent that was shown nothing is less to blame.
            is_excused = not check.cue and check.sort != "forbidden"
            yield Miss(check.sort, "low" if is_excused else check.item.severity, check)
        elif check.doubt and not check.optional:
            yield SkippedCheck("missed_expectation", sentence("expected.skipped", name=check.name, reason=check.doubt))
