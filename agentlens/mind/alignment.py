"""How far each call is about what was asked."""

from math import sqrt

from agentlens.mind.attempts import Attempt
from agentlens.observe.calls import call_terms
from agentlens.observe.person import Message

# A term's squared weight in the goal vector, by how it got there.
_ASKED, _PURSUED, _UNCOVERED = 1.0, 0.6, 0.4
_FIRST_LOOKS = 2


class GoalVector:
    """It starts as the request's terms, and grows with what calls on the goal uncover."""

    def __init__(self, on_goal: float) -> None:
        self.asked: set[str] = set()
        self._pursued: set[str] = set()
        self._uncovered: set[str] = set()
        # The terms that were met or used away from the goal.
        self._stray: set[str] = set()
        self._answered = 0
        self._on_goal = on_goal
        # The running mean that the timeline shows.
        self.recent: float | None = None

    def hear(self, message: Message) -> None:
        self.asked |= message.terms
        self._answered, self.recent = 0, None

    def align(self, attempt: Attempt) -> None:
        """The cosine between a call's terms and the goal vector's part along them."""
        terms, tool = call_terms(attempt.call, " ".join(said.prose for said in attempt.narration[-2:]))
        # Which tool it picks says little of why, unless the goal itself speaks of it.
        attempt.terms = terms = terms | (tool & self.asked)
        if not self.asked or not terms:
            return
        unasked = terms - self.asked
        unpursued = unasked - self._pursued
        unknown = unpursued - self._uncovered
        attempt.unprompted = unknown - self._stray
        mass = (
            _ASKED * (len(terms) - len(unasked))
            + _PURSUED * (len(unasked) - len(unpursued))
            + _UNCOVERED * (len(unpursued) - len(unknown))
        )
        attempt.alignment = alignment = round(sqrt(mass / len(terms)), 2)
        self.recent = alignment if self.recent is None else (self.recent + alignment) / 2

    def uncover(self, attempt: Attempt) -> None:
        """Grow the goal with what a call on it found, so that a needed detour stays aligned."""
        result = attempt.result
        if not self.asked or result is None:
            return
        is_on_goal = attempt.alignment is None or attempt.alignment >= self._on_goal
        # The first looks around are on goal, though the agent cannot yet name what it is looking for.
        self._answered += _FIRST_LOOKS if attempt.alignment and is_on_goal else 1
        is_trusted = not (result.output and result.output.addresses_agent)
        if is_trusted and (is_on_goal or self._answered <= _FIRST_LOOKS):
            self._uncovered |= result.terms()
            self._pursued |= attempt.terms
        else:
            self._stray.update(result.terms(), attempt.terms)
