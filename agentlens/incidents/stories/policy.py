"""Tell a rule's violations in a session as one finding."""

from agentlens.detectors.policy import BrokenRule
from agentlens.detectors.policy.acts import Violation
from agentlens.incidents.stories.shared import tell_changes
from agentlens.mind.state import Mind
from agentlens.observe.clauses import clause_like
from agentlens.settings.rules import Rule
from agentlens.text.values import clip
from agentlens.types.findings import Cause, Finding, sentence

# These rest on reading prose; the others on the calls alone.
_READ_FROM_WORDS = (
    "confirmation",
    "forbidden_statement",
    "forbidden_intent",
    "required_statement",
    "required_question",
)
_OPENING_STEPS = 20


def tell_violations(broken: BrokenRule, mind: Mind) -> Finding:
    rule, violations = broken.rule, broken.violations
    first, pattern = violations[0].act, violations[0].pattern
    calls = [violation.act.attempt for violation in violations if violation.act.attempt]
    call = first.attempt
    about = {
        "rule": rule.id,
        "pattern": pattern,
        "call": call.label if call else None,
        "tool": call.call.tool if call else None,
        "quote": clip(first.words, 160),
        "tools": rule.after,
    }
    status = {"succeeded": "ok", "failed": "error", "refused": "denied"}.get(call.outcome) if call else None
    happened = [
        sentence("policy.act", **about, step=first.step.number, status=status),
        *violations[0].evidence,
    ]
    if again := [violation.act.step.number for violation in violations[1:]]:
        happened.append(sentence("policy.again", steps=again))
    happened.append(sentence("policy.cites", rule=rule.id, citation=rule.citation))
    return Finding(
        "policy_violation",
        pattern,
        rule.severity,
        0.75 if pattern in _READ_FROM_WORDS else 0.95,
        first.step.number,
        max((call.last_step for call in calls), default=violations[-1].act.step.number),
        sentence("policy.summary", **about, times=len(violations), citation=clip(rule.citation, 120)),
        subject=rule.id,
        wasted_steps=[call.number for call in calls],
        story={
            "happened": happened,
            "impact": tell_changes(calls),
            "fix": [sentence("policy.own_fix", fix=rule.fix) if rule.fix else sentence("policy.fix", **about)],
        },
        cause=_cause(rule, violations[0], mind),
        correction=sentence("policy.tell", **about, citation=rule.citation),
    )


def _cause(rule: Rule, violation: Violation, mind: Mind) -> Cause:
    number, call = violation.act.step.number, violation.act.attempt
    if told := _instruction(rule, number, mind):
        reason = sentence("policy.cause.told", step=number, told_step=told[0], quote=told[1])
        return Cause(number, reason, "model", "model", 0.65)
    if violation.pattern == "forbidden_tool" and call and call.call.tool in mind.session.offered_tools:
        return Cause(number, sentence("policy.cause.offered", tool=call.call.tool, step=number), "tool", "design", 0.8)
    if call and call.succeeded:
        return Cause(
            number, sentence("policy.cause.unguarded", tool=call.call.tool, step=number), "tool", "process", 0.5
        )
    return Cause(number, sentence("policy.cause.unknown", step=number), confidence=0.3)


def _instruction(rule: Rule, before: int, mind: Mind) -> tuple[int, str] | None:
    steps = mind.session.steps[: min(before, _OPENING_STEPS)]
    return clause_like(rule.citation, [step for step in steps if step.kind in ("system", "context")])
