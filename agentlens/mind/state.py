"""The state that is carried from step to step, and that detectors read."""

from bisect import bisect_right
from copy import copy

from msgspec import Struct

from agentlens.mind.alignment import GoalVector
from agentlens.mind.attempts import Attempt
from agentlens.mind.beliefs import Belief
from agentlens.mind.facts import Facts
from agentlens.mind.goals import Goals, Restraint
from agentlens.mind.notices import Notice
from agentlens.mind.prediction import Predictor
from agentlens.mind.ranges import after
from agentlens.mind.turns import Turn
from agentlens.mind.workspace import Workspace
from agentlens.observe.actions import Action
from agentlens.observe.origins import Origins
from agentlens.observe.person import Message
from agentlens.observe.results import Result
from agentlens.observe.speech import Speech
from agentlens.settings import Settings
from agentlens.types.events import Session, Step
from agentlens.types.findings import BeliefStatus, Gauge, Sentence


class Premise(Struct, gc=False):
    """What a call takes for granted."""

    number: int
    statement: Sentence
    status: BeliefStatus
    evidence_step: int | None = None


class Breach(Struct):
    number: int
    attempt: Attempt
    action: Action
    restraint: Restraint

    @property
    def went_through(self) -> bool:
        return any(action is self.action and outcome == "succeeded" for action, outcome in self.attempt.parts())


class Agent:
    """In a team, each agent has its own words and habits. The facts are shared."""

    def __init__(self) -> None:
        # What it has said since its last result, which goes with its next call.
        self.narration: list[Speech] = []
        self.predictor = Predictor()


class Mind:
    def __init__(self, session: Session, settings: Settings) -> None:
        self.session = session
        self.agents: dict[str | None, Agent] = {}
        self.turns = [Turn(0, 0, 0)]
        self.messages: list[Message] = []
        self.speeches: list[Speech] = []
        self.attempts: list[Attempt] = []
        self.attempt_at: dict[int, Attempt] = {}
        self.latest_by_signature: dict[str, Attempt] = {}
        self.changes: list[Attempt] = []
        # Results with no call, as from a team's shared terminal.
        self.stray_results: list[Result] = []
        self.compactions: list[Step] = []

        self.beliefs: list[Belief] = []
        self.premises: list[Premise] = []
        self.facts = Facts()
        self.notices: dict[str, Notice] = {}
        self.goals = Goals()
        self.breaches: list[Breach] = []
        self.goal_vector = GoalVector(settings.thresholds.drift_alignment)
        self.gauges: list[Gauge] = []
        self.origins = Origins()
        self.workspace = Workspace()
        # Error lines that have come with successes.
        self.noise: set[str] = set()
        self.results_seen = 0
        self.has_shell = False
        # The log lacks something that the agent did, so it cannot show that a deed was not done.
        self.has_gaps = False

    @property
    def turn(self) -> Turn:
        return self.turns[-1]

    def turn_of(self, attempt: Attempt) -> Turn:
        return self.turns[max(attempt.turn - self.turns[0].number, 0)]

    def turn_before(self, attempt: Attempt) -> Turn | None:
        at = attempt.turn - self.turns[0].number
        return self.turns[at - 1] if at > 0 else None

    def since(self, step: int) -> "Mind":
        """A view in which detectors see only what came after `step`. Its list of beliefs is its own."""
        view, reach = copy(self), len(self.session.steps)
        view.attempts, view.breaches = after(self.attempts, step, reach), after(self.breaches, step, reach)
        view.speeches = self.speeches[bisect_right(self.speeches, step, key=lambda said: said.number) :]
        view.beliefs = self.beliefs[bisect_right(self.beliefs, step, key=lambda belief: belief.step) :]
        view.premises = self.premises[bisect_right(self.premises, step, key=lambda premise: premise.number) :]
        view.turns = self.turns[max(bisect_right(self.turns, step, key=lambda turn: turn.step) - 1, 0) :]
        view.notices = {name: notice for name, notice in self.notices.items() if notice.refused[-1].number > step}
        return view
