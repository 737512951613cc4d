"""What each source says of an agent step. A target never mixes sources."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from agentlens.export.training.reviewed_steps import Verdicts
from agentlens.report.wording import Wording
from agentlens.text.values import clip
from agentlens.types.events import AGENT_KINDS, Step
from agentlens.types.findings import Analysis, Basis, MindRow
from agentlens.types.opinions import SURE

FACETS = ("belief", "goal", "intent")
_LONGEST_LABEL = 1000
# A guess at the next action is no intent.
_NOT_TARGETS = frozenset({"model.next_action"})


class TargetText(NamedTuple):
    text: str
    basis: Basis
    model: str | None = None
    prompt_version: str | None = None


class Target(NamedTuple):
    source: str
    # By facet. One that the source says nothing of is missing.
    statements: dict[str, TargetText]
    incident_id: str | None = None


class Targets:
    def __init__(self, analysis: Analysis, verdicts: Verdicts, sources: Collection[str], wording: Wording) -> None:
        self._steps, self._verdicts, self._sources, self._wording = analysis.session.steps, verdicts, sources, wording
        self._rows: defaultdict[int, list[MindRow]] = defaultdict(list)
        for row in analysis.mind:
            is_doubtful = row.basis == "model" and row.confidence < SURE
            is_limit = (row.facet, row.basis) == ("goal", "inferred")
            if row.facet in FACETS and row.statement.key not in _NOT_TARGETS and not is_doubtful and not is_limit:
                self._rows[row.step].append(row)

    def __iter__(self) -> Iterator[tuple[Step, list[Target]]]:
        """Every step, with its possible targets, best first."""
        # A goal stands until it changes. In a team, an agent's own aim is not its colleagues'.
        goals: dict[tuple[Basis, str | None], MindRow] = {}
        for step in self._steps:
            is_own = step.kind in AGENT_KINDS
            for row in self._rows[step.number]:
                if row.facet == "goal" and not (row.basis == "model" and step.number in self._verdicts.dismissed):
                    if not is_own:
                        goals = {key: goal for key, goal in goals.items() if key[0] != row.basis}
                    goals[row.basis, step.agent if is_own else None] = row
            standing = [goal for owner in (None, step.agent) for (_, agent), goal in goals.items() if agent == owner]
            offered = self._offered(step, standing) if is_own and not step.copied else ()
            yield step, [target for target in offered if target.source in self._sources and target.statements]

    def _offered(self, step: Step, goals: list[MindRow]) -> Iterator[Target]:
        rows = self._rows[step.number]

        def said(*bases: Basis) -> dict[str, TargetText]:
            own = [row for row in rows if row.basis in bases]
            standing = [goal for goal in goals if goal.basis in bases]
            return {row.facet: self._statement(row) for row in (*standing, *own)} if own else {}

        # Whatever the rules or a model made of a dismissed incident may be the false accusation itself.
        is_cleared = step.number in self._verdicts.dismissed
        if not is_cleared and (confirmed := self._verdicts.confirmed.get(step.number)):
            statements = said("model") if confirmed.by_model else said("recorded", "inferred")
            yield Target("reviewed", statements, confirmed.incident_id)
        labels = {facet: text for facet, text in (step.annotated or {}).items() if facet in FACETS}
        yield Target("recorded", {f: TargetText(clip(text, _LONGEST_LABEL), "annotated") for f, text in labels.items()})
        yield Target("recorded", said("recorded"))
        if not is_cleared:
            yield Target("model", said("model"))

    def _statement(self, row: MindRow) -> TargetText:
        params = row.statement.params
        if row.basis == "model":
            return TargetText(params["statement"], "model", params["model"], params["prompt_version"])
        # The quote alone, since what refutes it may come from a later step.
        is_quoted = row.basis == "recorded" and "quote" in params
        return TargetText(params["quote"] if is_quoted else self._wording.text(row.statement), row.basis)
