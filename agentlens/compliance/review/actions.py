"""What a reviewer can say of an incident."""

from datetime import datetime
from typing import Literal, NamedTuple

ReviewStatus = Literal["open", "confirmed", "dismissed", "closed"]
# The harms of Article 3(49) of the EU AI Act, and the widespread infringement of Article 73(3).
Serious = Literal["death", "health", "infrastructure", "rights", "widespread", "property"]
NOT_SERIOUS = "none"


class Decision(NamedTuple):
    """All that one command says. Each part becomes a row of its own."""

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
        """Whether it says anything besides who is speaking."""
        return any(self[1:])
