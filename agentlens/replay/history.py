"""Look up a session's state at any step. Steps are rendered only when shown."""

from bisect import bisect_right
from collections import defaultdict
from typing import Any

from agentlens.replay.folding import arguments_of
from agentlens.report import timeline
from agentlens.report.standing import owners, standing_steps
from agentlens.report.timeline import Note, TimelineEntry
from agentlens.report.wording import Wording
from agentlens.types.events import AGENT_KINDS
from agentlens.types.findings import Analysis, Facet, MindRow

_PAGE = 64
_KNOWLEDGE_SHOWN = 3


class MindHistory:
    def __init__(self, analysis: Analysis, wording: Wording) -> None:
        self._analysis = analysis
        self._wording = wording
        steps = analysis.session.steps
        self._entries: dict[int, TimelineEntry] = {}
        self.team = len({step.agent for step in steps if step.agent}) > 1
        self._agents = owners(steps)
        self._standing = standing_steps(analysis)
        self._at: defaultdict[int, list[MindRow]] = defaultdict(list)
        self._threads: defaultdict[Facet, list[MindRow]] = defaultdict(list)
        for row in sorted(analysis.mind, key=lambda row: row.step):
            self._at[row.step].append(row)
            self._threads[row.facet].append(row)
        self._requests = [
            row
            for row in self._threads["goal"]
            if row.basis == "recorded" and steps[row.step - 1].kind not in AGENT_KINDS
        ]
        self._truths = [step for step in steps if step.true_state]
        self.gauges = {gauge.step: gauge for gauge in analysis.gauges}
        self.contradicted = {row.step for row in analysis.mind if row.status == "contradicted"}

    def entry(self, number: int) -> TimelineEntry:
        if number not in self._entries:
            start = number - (number - 1) % _PAGE
            page = range(start, min(start + _PAGE, len(self._agents) + 1))
            self._entries |= {entry.number: entry for entry in timeline.entries(self._analysis, page, self._wording)}
        return self._entries[number]

    def note(self, row: MindRow) -> Note:
        return self.entry(row.step).notes[self._at[row.step].index(row)]

    def agent(self, number: int) -> str | None:
        return self._agents[number - 1] if self.team else None

    def held(self, facet: Facet, number: int) -> list[MindRow]:
        """Return the rows in effect at a step: the facet's latest change, and its context."""
        if facet in self._standing:
            return [row for row in self._at[self._standing[facet][number - 1]] if row.facet == facet]
        thread = self._threads[facet]
        end = bisect_right(thread, number, key=_step_of)
        if not end:
            return []
        start = bisect_right(thread, thread[end - 1].step - 1, key=_step_of)
        if facet == "knowledge":
            return thread[max(min(start, end - _KNOWLEDGE_SHOWN), 0) : end][::-1]
        rows = thread[start:end]
        if facet == "goal" and (asked := bisect_right(self._requests, number, key=_step_of)):
            request = self._requests[asked - 1]
            return rows if request in rows else [request, *rows]
        return rows

    def evidence(self, number: int) -> int | None:
        """Return the step that supports or refutes the belief held at a step."""
        beliefs = [row for row in reversed(self.held("belief", number)) if row.evidence_step]
        return min(beliefs, key=lambda row: row.status != "contradicted").evidence_step if beliefs else None

    def true_state(self, number: int) -> dict[str, tuple[Any, int]]:
        """Each recorded fact with the step that last set it."""
        known = self._truths[: bisect_right(self._truths, number, key=lambda step: step.number)]
        return {name: (value, step.number) for step in known for name, value in (step.true_state or {}).items()}

    def searchable(self, number: int) -> str:
        step = self._analysis.session.step(number)
        parts = [step.tool, *arguments_of(step).values()] if step.kind == "tool_call" else []
        return "\n".join(
            filter(None, [*parts, step.arguments, step.text, step.agent if self.team else None])
        ).casefold()


def _step_of(row: MindRow) -> int:
    return row.step
