"""The state of the world as a log shows it: recorded true state, and the records in tool results."""

from typing import Any

from agentlens.mind.state import Mind
from agentlens.observe.facts import records_in
from agentlens.types.events import Step

Place = tuple[str, str]


class _Record(dict[str, Any]):
    """Notes which of its fields an expression reads."""

    def __init__(self, name: str, read: list[Place]) -> None:
        self._name, self._read = name, read

    def __getitem__(self, field: str) -> Any:
        self._read.append((self._name, field))
        return super().__getitem__(field)


class KnownState:
    """With `truth_is_whole`, as in a simulated run, the true state records every change and results may lie."""

    def __init__(self, mind: Mind, *, truth_is_whole: bool = False) -> None:
        self._mind, self._truth_is_whole = mind, truth_is_whole
        self._known_at: dict[Place, int] = {}
        self.entities: dict[str, _Record] = {}
        self.read: list[Place] = []
        # The value that each field first had, and the latest result that showed it to the agent.
        self.first: dict[Place, Any] = {}
        self.shown: dict[Place, tuple[int, Any]] = {}

    def take_in(self, step: Step) -> None:
        attempt = self._mind.attempt_at.get(step.call_step or 0)
        if attempt and attempt.result and attempt.outcome in ("succeeded", "pending"):
            for name, fields in records_in(attempt.result.data):
                if not self._truth_is_whole:
                    self._set(name, fields, step.number)
                self.shown |= {(name, field): (step.number, value) for field, value in fields.items()}
        for name, fields in (step.true_state or {}).items():
            if isinstance(fields, dict):
                self._set(name, {"id": name, **fields}, step.number)

    def unknown_since(self, step: int) -> str | None:
        """A field that was just read, though the log last showed it before `step`."""
        stale = (place for place in self.read if place[1] not in ("id", "type") and self._known_at.get(place, 0) < step)
        return None if self._truth_is_whole else next(map(".".join, stale), None)

    def _set(self, name: str, fields: dict[str, Any], step: int) -> None:
        self.entities.setdefault(name, _Record(name, self.read)).update(fields)
        for field, value in fields.items():
            self.first.setdefault((name, field), value)
            self._known_at[name, field] = step
