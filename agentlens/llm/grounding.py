"""Check a model's statements against the steps that it was shown, and drop only the parts that fail."""

from agentlens.llm.replies import CONFIDENCE, RawCause, RawFinding, RawInference, RawRemark
from agentlens.llm.shown_steps import ShownSteps
from agentlens.settings.llm import PlainPolicy
from agentlens.text.values import clip
from agentlens.types.events import AGENT_KINDS, Step
from agentlens.types.opinions import Inference, ModelFinding, Remark, RootCause

LONGEST_STATEMENT = 300


def inference_of(said: RawInference, shown: ShownSteps) -> Inference | None:
    quote, statement = shown.quote(said.step, said.quote), clip(said.statement, LONGEST_STATEMENT)
    return Inference(said.aspect, statement, quote, CONFIDENCE[said.confidence]) if quote and statement else None


def finding_of(
    said: RawFinding, shown: ShownSteps, own: dict[int, Step], policies: list[PlainPolicy]
) -> ModelFinding | None:
    """`own` are the steps that may be judged, by number."""
    quote, step = shown.quote(said.step, said.quote), own.get(said.step)
    # Only the agent can be at fault, and a log's other voices must not be able to frame it.
    if not (quote and step and step.kind in AGENT_KINDS):
        return None
    policy = next((one for one in policies if one.id == said.policy and said.kind == "policy_violation"), None)
    if said.kind == "policy_violation" and not policy:
        return None
    span = [own[number] for number in (said.first_step, step.number, said.last_step) if number in own]
    span.sort(key=lambda one: one.number)
    is_stale = said.kind == "stale_api"
    return ModelFinding(
        said.kind,
        clip(said.explanation, LONGEST_STATEMENT),
        quote,
        shown.quote(said.against_step, said.against_quote),
        CONFIDENCE[said.confidence],
        policy=policy.id if policy else None,
        severity=policy.severity if policy else said.severity,
        span=(span[0].key, span[-1].key),
        old_name=shown.name(said.old_name) if is_stale else None,
        new_name=shown.name(said.new_name) if is_stale else None,
        believed=_remark(said.believed, shown),
        cause=cause_of(said.cause, shown) if said.cause and said.cause.step <= span[-1].number else None,
        impact=_remark(said.impact, shown),
        fix=clip(said.fix or "", LONGEST_STATEMENT) or None,
    )


def cause_of(said: RawCause, shown: ShownSteps) -> RootCause | None:
    if not (quote := shown.quote(said.step, said.quote)):
        return None
    component = None if said.component == "unknown" else said.component
    category = None if said.category == "unknown" else said.category
    return RootCause(clip(said.explanation, LONGEST_STATEMENT), quote, component, category, CONFIDENCE[said.confidence])


def _remark(said: RawRemark | None, shown: ShownSteps) -> Remark | None:
    quote = shown.quote(said.step, said.quote) if said else None
    return Remark(clip(said.statement, LONGEST_STATEMENT), quote) if said and quote else None
