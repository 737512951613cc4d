"""What a detector may conclude."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from agentlens.mind.state import Mind
from agentlens.settings import Settings
from agentlens.types.findings import Finding, RuleCheck, Sentence, Severity, SkippedCheck


class Detection(Struct):
    """A fault, as the parts of the mind that show it. `incidents.stories` puts each sort into words."""

    pattern: str
    severity: Severity


class Cleared(Struct):
    """Something that looked like a fault, and why it is none."""

    step: int
    reason: Sentence


Conclusion = Detection | Finding | Cleared | SkippedCheck | RuleCheck
Detector = Callable[[Mind, Settings], Iterator[Conclusion]]
