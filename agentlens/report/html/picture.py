"""The geometry of the picture of a run. Positions across are percentages, so it fits any width."""

from collections import Counter
from collections.abc import Callable, Iterable
from math import ceil
from typing import NamedTuple

from agentlens.types.events import AGENT_KINDS, Step
from agentlens.types.findings import Analysis

# In a longer run, neighbouring steps share a column, which shows the most telling of them.
MOST_COLUMNS = 240
MOST_AGENT_LANES = 8
MOST_TICKS = 8
# Least telling first.
_ACTIONS = ("message", "call", "user", "failure")


class Lane(NamedTuple):
    # Empty for a lone agent, and for the lane that the quietest agents of a large team share.
    agent: str
    # The middle of a column, and which of the actions it shows.
    marks: list[tuple[float, str]]


class Picture:
    def __init__(self, analysis: Analysis) -> None:
        steps = analysis.session.steps
        self.steps = max(len(steps), 1)
        self._per_column = ceil(self.steps / MOST_COLUMNS)
        self.column = self.width(1, self._per_column)
        self.lanes = self._lanes(steps, analysis.session.agent or "")
        gauges = analysis.gauges
        self.alignment = self._columns(((gauge.step, gauge.alignment) for gauge in gauges), lowest=True)
        self.surprise = self._columns((gauge.step, gauge.surprise) for gauge in gauges)
        wrong = self._columns((row.step, 1) for row in analysis.mind if row.status == "contradicted")
        self.contradicted = [middle for middle, _ in wrong]
        strides = (first * 10**power for power in range(9) for first in (1, 2, 5))
        stride = next(stride for stride in strides if stride * MOST_TICKS >= self.steps)
        self.ticks = range(stride, self.steps + 1, stride)
        self._drawn = ""

    def drawn_once(self, draw: Callable[["Picture"], str]) -> str:
        """For the part that is the same on the session's page and on those of its incidents."""
        self._drawn = self._drawn or draw(self)
        return self._drawn

    def left(self, step: int) -> float:
        return self.width(1, step - 1)

    def middle(self, step: int) -> float:
        return round(100 * (step - 0.5) / self.steps, 3)

    def width(self, first: int, last: int) -> float:
        return round(100 * (last - first + 1) / self.steps, 3)

    def _columns(
        self, values: Iterable[tuple[int, float | None]], *, lowest: bool = False
    ) -> list[tuple[float, float]]:
        columns: dict[int, list[float]] = {}
        for step, value in values:
            if value is not None:
                columns.setdefault((step - 1) // self._per_column, []).append(value)
        return [
            (min(round(100 * (index + 0.5) * self._per_column / self.steps, 3), 100), (min if lowest else max)(found))
            for index, found in sorted(columns.items())
        ]

    def _lanes(self, steps: list[Step], lead: str) -> list[Lane]:
        activity = Counter(step.agent or lead for step in steps if step.kind in AGENT_KINDS)
        busiest = {agent for agent, _ in activity.most_common(MOST_AGENT_LANES)} if len(activity) > 1 else set()
        lanes: dict[str, list[tuple[int, float]]] = {agent: [] for agent in activity if agent in busiest} or {"": []}
        for step in steps:
            if action := _action(step):
                actor = steps[step.call_step - 1] if step.call_step else step
                agent = next(iter(lanes)) if action == "user" else actor.agent or lead
                lanes.setdefault(agent if agent in busiest else "", []).append((step.number, _ACTIONS.index(action)))
        return [
            Lane(agent, [(middle, _ACTIONS[int(rank)]) for middle, rank in self._columns(ranks)])
            for agent, ranks in lanes.items()
        ]


def _action(step: Step) -> str | None:
    if step.status in ("error", "denied"):
        return "failure"
    return {"user": "user", "tool_call": "call", "say": "message", "thought": "message"}.get(step.kind)
