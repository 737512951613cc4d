"""What a rule applies to, and how that can turn out."""

from msgspec import Struct

from agentlens.mind.attempts import Attempt
from agentlens.types.events import Step
from agentlens.types.findings import Sentence


class Act(Struct):
    """A call, or else a sentence of the agent's."""

    step: Step
    attempt: Attempt | None = None
    words: str = ""


class Violation(Struct):
    act: Act
    pattern: str
    # What shows that the rule was broken.
    evidence: list[Sentence]


class Kept(Struct):
    """The rule applied, and was not broken."""


class Doubt(Struct):
    """A step at which the log does not show whether the rule was kept."""

    step: int
    reason: Sentence
