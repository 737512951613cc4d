"""The state that the fold carries from step to step, and that detectors read afterwards."""

from bisect import bisect_right
from copy import copy
from itertools import islice

from msgspec import Struct

from agentlens.mind.beliefs.claims import Claim
from agentlens.mind.calls import Call
from agentlens.mind.facts import Facts
from agentlens.mind.goals import Goals
from agentlens.mind.limits import Limit
from agentlens.mind.notices import Notice
from agentlens.mind.prediction import Predictor
from agentlens.mind.ranges import after
from agentlens.mind.signals import Line
from agentlens.mind.sources import Sources
from agentlens.settings import Settings
from agentlens.text.cues import holds
from agentlens.types.events import Session, Step
from agentlens.types.findings import Basis, BeliefStatus, Facet, Gauge, MindRow, Sentence


class Utterance(Struct, gc=False):
    """Something that the agent said or thought."""

    step: Step
    lines: list[Line]
    turn: int
    calls_before: int

    @property
    def number(self) -> int:
        return self.step.number

    @property
    def answer(self) -> str | None:
        """The sentence near its end that gives an answer, if one does."""
        return next((line.text for line in reversed(self.lines[-8:]) if holds("speech.answer", line.text)), None)

    def line_with(self, *cues: str) -> str | None:
        """The first sentence that matches the earliest of `cues` that any does."""
        for cue in cues:
            for line in self.lines:
                if cue in line.cues:
                    return line.text
        return None


class Mind:
    def __init__(self, session: Session, settings: Settings) -> None:
        self.session = session
        self.rows: list[MindRow] = []
        self.gauges: list[Gauge] = []

        self.calls: list[Call] = []
        self.call_at: dict[int, Call] = {}
        self.latest_by_signature: dict[str, Call] = {}
        self.utterances: list[Utterance] = []
        # What was said since the last result or message, and so goes with the next call.
        self.narration: list[Utterance] = []
        self.claims: list[Claim] = []
        self.notices: dict[str, Notice] = {}
        self.breaches: list[tuple[Call, Limit]] = []
        self.compactions: list[Step] = []
        # Results that gave the agent orders of their own.
        self.injections: list[Call] = []
        # Error lines that have come with successes.
        self.noise: set[str] = set()

        self.facts = Facts()
        self.sources = Sources()
        self.goals = Goals(settings.thresholds.drift_alignment)
        self.predictors: dict[str | None, Predictor] = {}
        self.speakers: set[str | None] = set()
        self.alignment: float | None = None
        self._latest: dict[Facet, Sentence] = {}

    def note(
        self,
        step: int,
        facet: Facet,
        statement: Sentence,
        basis: Basis = "inferred",
        confidence: float = 0.7,
        status: BeliefStatus | None = None,
        evidence: int | None = None,
    ) -> None:
        """Add a row to the timeline, unless it would change nothing."""
        if status == "contradicted" or self._latest.get(facet) != statement:
            self._latest[facet] = statement
            self.rows.append(MindRow(step, facet, statement, basis, confidence, status, evidence))

    def since(self, step: int) -> "Mind":
        """A view in which detectors see only what came after `step`. Its rows and claims are its own."""
        view, reach = copy(self), len(self.session.steps)
        view.calls, view.utterances = after(self.calls, step, reach), after(self.utterances, step, reach)
        view.rows = self.rows[bisect_right(self.rows, step, key=lambda row: row.step) :]
        view.claims = self.claims[bisect_right(self.claims, step, key=lambda claim: claim.step) :]
        view.breaches = self.breaches[bisect_right(self.breaches, step, key=lambda breach: breach[0].number) :]
        view.notices = {name: notice for name, notice in self.notices.items() if notice.refused[-1].number > step}
        view._latest = dict(self._latest)
        return view

    def recent_notices(self, count: int) -> list[Notice]:
        return list(islice(reversed(self.notices.values()), count))

    def forget(self, step: int, facet: Facet) -> None:
        """Take back the agent's own words at a step, to judge them again."""
        self.rows = [row for row in self.rows if (row.step, row.facet, row.basis) != (step, facet, "recorded")]
        self._latest.pop(facet, None)
