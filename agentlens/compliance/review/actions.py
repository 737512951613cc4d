"""The actions that a reviewer can take."""

from datetime import datetime
from typing import Literal, NamedTuple

ReviewStatus = Literal["open", "confirmed", "dismissed", "closed"]
# The harms of Article 3(49) of the EU AI Act, and the widespread infringement of Article 73(3).
Serious = Literal["death", "health", "infrastructure", "rights", "widespread", "property"]
NOT_SERIOUS = "none"


class Decision(NamedTuple):
    """The actions of one command. Each is stored as a separate row."""

    reviewer: str
    note: str | None = None
    judgement: Literal["confirm", "dismiss", "reopen"] | None = None
    close: bool = False
    cause_step: int | None = None
    component: str | None = None
    category: str | None = None
    # A `Serious` class, or NOT_SERIOUS to take one back.
    serious: str | None = None
    # Naive UTC.
    aware_at: datetime | None = None

    def __bool__(self) -> bool:
        """Whether it holds anything besides the reviewer's name."""
        return any(self[1:])
