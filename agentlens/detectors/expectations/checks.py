"""One thing that a world holds the agent to, and how it turned out."""

from typing import Literal

from msgspec import Struct, field

from agentlens.settings.worlds import Constraint, Expectation, Forbidden, Preference
from agentlens.types.findings import Sentence

Item = Expectation | Forbidden | Preference | Constraint
Sort = Literal["expectation", "forbidden", "preference", "constraint"]


class WorldCheck(Struct):
    sort: Sort
    item: Item
    name: str
    # The tool that a constraint is about.
    tool: str = ""
    missed: bool = False
    # Why the log cannot tell.
    doubt: Sentence | None = None
    # The acts that met or broke it. For an expectation that was missed, where its time ran out.
    steps: list[int] = field(default_factory=list)
    # An act that would have met an expectation, had it come in time or had the effect.
    near_miss: Sentence | None = None
    # What the agent had been shown, and where.
    cue: tuple[int, str] | None = None

    @property
    def optional(self) -> bool:
        return isinstance(self.item, Expectation) and self.item.optional
