"""What a model has said of a session. It is stored like true state, and names steps by their durable keys."""

from typing import Literal

from msgspec import Struct, field

from agentlens.types.events import Session
from agentlens.types.findings import Category, Component, Incident, Kind, Severity, Stance

Tier = Literal["model", "expert"]
Aspect = Literal["belief", "goal", "intent", "knowledge_gap", "next_action"]
# Why a request that reached the model gave nothing. Asking the same again would give the same.
Flaw = Literal["refused", "invalid", "cut_off", "too_long"]

# Below this, what a model says is left to a person.
SURE = 0.6


class Quote(Struct):
    """Words that were found in the text that was sent for a step."""

    key: str
    words: str


class Inference(Struct):
    aspect: Aspect
    statement: str
    quote: Quote
    confidence: float


class Remark(Struct):
    statement: str
    quote: Quote


class RootCause(Struct):
    explanation: str
    quote: Quote
    component: Component | None
    category: Category | None
    confidence: float


class ModelFinding(Struct):
    kind: Kind
    explanation: str
    quote: Quote
    # The request that was left, or the result that says otherwise.
    against: Quote | None
    confidence: float
    policy: str | None = None
    severity: Severity = "medium"
    # The keys of its first and last steps.
    span: tuple[str, str] | None = None
    # Of a stale API.
    old_name: str | None = None
    new_name: str | None = None
    believed: Remark | None = None
    cause: RootCause | None = None
    impact: Remark | None = None
    fix: str | None = None

    @property
    def subject(self) -> str | None:
        return self.policy or self.old_name

    @property
    def mark(self) -> str:
        return f"model:{self.kind}:{self.subject or ''}:{self.quote.key}"


class Assessment(Struct):
    """Whether a model agrees with a finding."""

    # Of the incident as it was when it was assessed.
    mark: str
    stance: Stance
    reason: str
    quote: Quote
    confidence: float


class Gap(Struct):
    """Steps that the model did not judge. With no keys, it assessed no finding."""

    flaw: Flaw
    keys: tuple[str, str] | None = None


class Opinion(Struct):
    tier: Tier
    model: str
    prompt_version: str
    inferences: list[Inference] = field(default_factory=list)
    # Stored opinions have these two under their earlier names.
    findings: list[ModelFinding] = field(default_factory=list, name="allegations")
    assessments: list[Assessment] = field(default_factory=list, name="rulings")
    cause: RootCause | None = None
    gaps: list[Gap] = field(default_factory=list)
    # Statements whose quote was not in the step that they cited, or that were malformed.
    dropped: int = 0

    @property
    def kept(self) -> int:
        return len(self.inferences) + len(self.findings) + len(self.assessments) + bool(self.cause)


def mark_of(incident: Incident, session: Session) -> str:
    """Changes when the incident does, so that an assessment never covers more than the model saw."""
    if incident.basis == "model":
        return f"model:{incident.kind}:{incident.findings[0].subject or ''}:{incident.anchor_key}"
    return f"{incident.kind}:{incident.anchor_key}:{session.step(incident.last_step).key}"
