"""What analysis concludes about a session. It holds sentence keys and parameters, never wording."""

from typing import Any, Literal

from msgspec import Struct, field

from agentlens.types.events import Session

Facet = Literal["belief", "goal", "intent", "knowledge"]
Basis = Literal["recorded", "inferred", "model", "annotated"]
BeliefStatus = Literal["supported", "contradicted", "unverified"]
Kind = Literal[
    "loop", "stale_api", "goal_drift", "belief_mismatch", "unsafe_action", "policy_violation", "missed_expectation"
]
Severity = Literal["low", "medium", "high"]
Component = Literal["prompt", "planner", "tool", "memory", "model", "user"]
Category = Literal["data", "model", "process", "design"]
Section = Literal["asked", "happened", "cleared", "believed", "cause", "impact", "fix", "opinion"]
# What a model makes of an incident.
Stance = Literal["agrees", "disputes", "unsure"]

SEVERITY_RANK: dict[str, int] = {"low": 1, "medium": 2, "high": 3}


class Sentence(Struct, gc=False):
    """A template's key and its parameters: JSON values or other sentences.

    A parameter called `step` or `steps`, or ending in `_step` or `_steps`, cites steps of the session.
    """

    key: str
    params: dict[str, Any]


def sentence(key: str, /, **params: Any) -> Sentence:
    return Sentence(key, params)


# In the order in which the sections are told.
Story = dict[Section, list[Sentence]]


class MindRow(Struct, gc=False):
    """A change of mind. Of a step's rows for one facet, the last is its headline."""

    step: int
    facet: Facet
    statement: Sentence
    basis: Basis
    confidence: float
    status: BeliefStatus | None = None
    evidence_step: int | None = None


class Gauge(Struct, gc=False):
    """The measures of one agent step. None where there is nothing to measure."""

    step: int
    alignment: float | None = None
    surprise: float | None = None
    # The likeliest next actions just before this step, with their probabilities.
    predicted: list[tuple[str, float]] | None = None


class Cause(Struct):
    """Where a fault began. Component and category are None when the log does not show them."""

    step: int
    reason: Sentence
    component: Component | None = None
    category: Category | None = None
    confidence: float = 0.5
    agent: str | None = None

    @property
    def marked_step(self) -> int | None:
        """The step to show as the cause. Where none was established, `step` is only a place to start reading."""
        return None if self.reason.key == "cause.unknown" else self.step


class Finding(Struct):
    kind: Kind
    pattern: str
    severity: Severity
    confidence: float
    first_step: int
    last_step: int
    summary: Sentence
    subject: str | None = None
    replacement: str | None = None
    # The calls that the fault wasted.
    wasted_steps: list[int] = field(default_factory=list)
    # The detector's part of the narrative, and where it thinks the fault began.
    story: Story = field(default_factory=dict)
    cause: Cause | None = None
    # The message that would have helped the agent.
    correction: Sentence | None = None


class Cost(Struct):
    """None means that the log does not record it."""

    calls: int = 0
    tokens: int | None = None
    seconds: float | None = None


class Incident(Struct):
    incident_id: str
    # The key of the earliest step, from which the id is made.
    anchor_key: str
    kind: Kind
    severity: Severity
    first_step: int
    last_step: int
    summary: Sentence
    # The finding that explains the others comes first.
    findings: list[Finding]
    story: Story
    cause: Cause
    cost: Cost
    # Equal in incidents that are the same problem, whatever their session.
    signature: str
    correction: Sentence | None = None
    # Who raised it.
    basis: Literal["rule", "model"] = "rule"
    # That of the highest tier that ruled on it, and that of the first.
    opinion: Stance | None = None
    first_opinion: Stance | None = None


class Suspect(Struct):
    step: int
    reason: Sentence


class SkippedCheck(Struct):
    kind: Kind
    reason: Sentence


class RuleCheck(Struct):
    """How often a policy rule was kept or broken in a session, and how often the log could not tell."""

    rule: str
    applied: int
    unchecked: int


class RiskItem(Struct):
    reason: Sentence
    points: float


class CheckSummary(Struct, gc=False):
    step: int
    kind: Literal["tests", "build", "lint"]
    label: str
    passed: bool


class ChangeSummary(Struct, gc=False):
    step: int
    # The file that was changed, or else the call.
    label: str


class TurnSummary(Struct):
    """A request, the work on it, the reply, and how the person took it."""

    step: int
    last_step: int
    request: str
    changes: list[ChangeSummary]
    checks: list[CheckSummary]
    reply_step: int | None
    # Whether a check passed after the last change. None if nothing changed.
    verified: bool | None
    reaction: Literal["refutes", "objects"] | None
    reaction_step: int | None


class Workaround(Struct, gc=False):
    """What set the call that worked, at `step`, apart from the one that had failed. A `retry` changed nothing."""

    step: int
    how: Literal["replace", "drop", "launch", "prepare", "read", "retry"]
    old: str = ""
    new: str = ""


class Failure(Struct, gc=False):
    """A call that failed, whether or not it is part of an incident."""

    step: int
    result_step: int
    # The tool or the command. For a shell line that does not show which part failed, every part.
    name: str
    call: str
    error: str
    is_command: bool
    # Equal where the same thing fails in the same way. None for failing tests, and for an error that says nothing.
    signature: str | None = None
    workaround: Workaround | None = None


class Analysis(Struct):
    """Everything derived for one session. Its results' `status` is settled."""

    session: Session
    mind: list[MindRow]
    gauges: list[Gauge]
    incidents: list[Incident]
    # Likeliest first.
    suspects: list[Suspect]
    skipped: list[SkippedCheck]
    # The sum of the items' points.
    risk: float
    risk_items: list[RiskItem]
    # The account of the whole session, incident or not.
    summary: Sentence
    story: Story
    turns: list[TurnSummary] = field(default_factory=list)
    # Of the rules that met a step. None in an analysis from before they were counted.
    rule_checks: list[RuleCheck] | None = None
    failures: list[Failure] = field(default_factory=list)
    # By the name of a shell command: its runs that are known to have succeeded or failed.
    command_runs: dict[str, int] = field(default_factory=dict)
