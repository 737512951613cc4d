"""Tell a claim that the evidence refutes, or a change that went astray."""

from agentlens.detectors.belief_mismatch import FalseClaim, WrongTarget
from agentlens.incidents.attribution import Diagnosis, tell_overwritten, wrong_file
from agentlens.incidents.stories.shared import numbers
from agentlens.mind.beliefs import Belief, tell_evidence
from agentlens.mind.ranges import between
from agentlens.mind.state import Mind
from agentlens.observe.facts import Fact
from agentlens.text.values import clip
from agentlens.types.findings import Cause, Finding, Sentence, sentence

# Evidence from longer ago is cited, but is no part of the incident.
_NEAR = 8
_SUMMARIES = {"decision": "mismatch.decision", "implied": "mismatch.passed_over", "figure": "mismatch.invented"}


def tell_false_claim(found: FalseClaim, mind: Mind) -> Finding:
    belief, fact = found.told or found.beliefs[0], found.evidence
    quote = clip(belief.claim.text, 140)
    about = {"quote": quote, "step": belief.step, "evidence": tell_evidence(fact), "value": belief.claim.value}
    key = "mismatch.misled" if belief.misled_by else _SUMMARIES.get(belief.claim.kind, "mismatch.claim")
    diagnosis = _diagnosis(found, belief, mind)
    first = (belief.misled_by or fact).step
    source = mind.attempt_at.get(fact.call_step or 0)
    return Finding(
        "belief_mismatch",
        found.pattern,
        found.severity,
        0.9 if fact.source == "truth" else 0.75,
        first if belief.step - first <= _NEAR else belief.step,
        max(belief.step, found.beliefs[-1].step),
        sentence(key, **about),
        subject=source.action if source else None,
        story={"happened": _happened(found, belief, fact, mind), "fix": [diagnosis.fix] if diagnosis.fix else []},
        cause=diagnosis.cause,
        correction=diagnosis.correction,
    )


def _happened(found: FalseClaim, belief: Belief, fact: Fact, mind: Mind) -> list[Sentence]:
    told = [sentence("mismatch.said_at", step=belief.step, in_reply=found.told is not None)]
    if repeats := sorted({other.step for other in found.beliefs} - {belief.step}):
        told.append(sentence("mismatch.also_at", steps=repeats))
    if fact.source == "check" and (changes := between(mind.changes, fact.step, belief.step)):
        told.append(sentence("mismatch.not_rerun", steps=numbers(changes)))
    return told


def _diagnosis(found: FalseClaim, belief: Belief, mind: Mind) -> Diagnosis:
    fact, quote = found.evidence, clip(belief.claim.text, 140)
    # A reply that passes over a failure may be true in every word.
    is_silence = belief.claim.kind == "implied"
    correction = (
        sentence("mismatch.tell.passed_over", call=fact.label) if is_silence else sentence("mismatch.tell", quote=quote)
    )
    if misleading := belief.misled_by:
        source = mind.session.step(misleading.step)
        tool = source.tool or source.kind
        cause = Cause(
            source.number, sentence("cause.tool_disagrees", step=source.number, call=tool), "tool", "data", 0.8
        )
        return Diagnosis(cause, sentence("mismatch.fix.tool", call=tool), correction)
    if fact.source == "truth":
        return Diagnosis(None, sentence("mismatch.fix.unchecked"), correction)
    remedy = "passed_over" if is_silence else "rerun" if fact.source == "check" else found.pattern
    fix = sentence(f"mismatch.fix.{remedy}")
    if fact.source == "reasoning":
        return Diagnosis(
            Cause(belief.step, sentence("cause.own_reasoning", step=belief.step), "model", "model", 0.8),
            fix,
            correction,
        )
    if fact.source == "absence" or belief.claim.kind == "figure":
        return Diagnosis(Cause(belief.step, sentence("cause.unknown"), confidence=0.2), fix, correction)
    reason = sentence("cause.had_the_result", step=belief.step, evidence_step=fact.step)
    return Diagnosis(Cause(belief.step, reason, "model", "model", 0.7), fix, correction)


def tell_wrong_target(found: WrongTarget, mind: Mind) -> Finding:
    first, steps = found.attempts[0], numbers(found.attempts)
    about = {"meant": first.meant, "file": first.missed, "steps": steps}
    diagnosis = wrong_file(first, mind)
    return Finding(
        "belief_mismatch",
        found.pattern,
        found.severity,
        0.85,
        first.number,
        found.attempts[-1].last_step,
        sentence("mismatch.wrong_target", **about),
        subject=first.action,
        wasted_steps=steps,
        story={
            "happened": [sentence("mismatch.announced", **about, step=first.narration[-1].number, call=first.action)],
            "impact": tell_overwritten(found.attempts, mind),
            "fix": [diagnosis.fix] if diagnosis.fix else [],
        },
        cause=diagnosis.cause,
        correction=diagnosis.correction,
    )
