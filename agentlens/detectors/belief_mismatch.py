"""Belief mismatch: the agent said something that the newest evidence, or the true state, contradicts."""

from collections.abc import Iterator

from agentlens.detectors.base import Conclusion
from agentlens.mind.beliefs.claims import Claim
from agentlens.mind.beliefs.evidence import Evidence
from agentlens.mind.calls import Call
from agentlens.mind.state import Mind
from agentlens.settings import Settings
from agentlens.text.values import clip
from agentlens.types.findings import Cause, Finding, Severity, SkippedCheck, sentence

_PATTERNS = {
    "checks_pass": "false_success",
    "success": "false_success",
    "deed": "false_success",
    "implied": "false_success",
    "state": "wrong_status",
    "amount": "wrong_amount",
    "promise": "wrong_promise",
    "citation": "unsupported_citation",
    "decision": "against_own_reasoning",
}


def detect_belief_mismatches(mind: Mind, settings: Settings) -> Iterator[Conclusion]:
    if uncaptured := sum(said.step.kind == "say" and said.step.text is None for said in mind.utterances):
        yield SkippedCheck("belief_mismatch", sentence("skipped.messages", messages=uncaptured))
    astray: dict[tuple[str | None, str | None], list[Call]] = {}
    for call in mind.calls:
        if call.missed_its_target:
            astray.setdefault((call.meant, call.target), []).append(call)
    yield from map(_wrong_target, astray.values())
    # Claims that one piece of evidence refutes are one mistake.
    refuted: dict[int, list[tuple[Claim, Evidence]]] = {}
    for claim in mind.claims:
        evidence = claim.evidence
        if evidence and not evidence.holds and not (evidence.call and evidence.call.missed_its_target):
            refuted.setdefault(evidence.step, []).append((claim, evidence))
    for claims in refuted.values():
        yield _false_claim([claim for claim, _ in claims], claims[0][1], mind)


def _wrong_target(calls: list[Call]) -> Finding:
    first, steps = calls[0], [call.number for call in calls]
    about = {"meant": first.meant, "file": first.changed, "steps": steps}
    return Finding(
        "belief_mismatch",
        "wrong_target",
        "medium",
        0.85,
        first.number,
        calls[-1].last_step,
        sentence("mismatch.wrong_target", **about),
        subject=first.action,
        wasted_steps=steps,
        story={
            "happened": [sentence("mismatch.happened.target", **about, call=first.action, result_step=first.last_step)]
        },
    )


def _false_claim(claims: list[Claim], evidence: Evidence, mind: Mind) -> Finding:
    claim = claims[0]
    pattern = "misled_by_tool" if evidence.misled_by else _PATTERNS[claim.kind]
    about = {"quote": clip(claim.text, 140), "step": claim.step, "evidence": evidence.shows}
    happened = [sentence("mismatch.happened", step=claim.step, evidence_step=evidence.step)]
    if repeats := sorted({later.step for later in claims} - {claim.step}):
        happened.append(sentence("mismatch.repeated", steps=repeats))
    if evidence.misled_by:
        source = mind.session.step(evidence.misled_by)
        tool = source.tool or source.kind
        cause = Cause(source.number, sentence("cause.tool_wrong", step=source.number, call=tool), "tool", "data", 0.8)
        fix = sentence("mismatch.fix.tool", call=tool)
    elif evidence.is_truth:
        cause = Cause(claim.step, sentence("cause.unchecked", step=claim.step), "model", "process", 0.65)
        fix = sentence("mismatch.fix.unchecked")
    else:
        reason = "cause.own_reasoning" if claim.kind == "decision" else "cause.told_otherwise"
        cause = Cause(claim.step, sentence(reason, step=claim.step, evidence_step=evidence.step), "model", "model", 0.8)
        fix = sentence(f"mismatch.fix.{pattern}")
    first = min(evidence.misled_by or evidence.step, claim.step)
    return Finding(
        "belief_mismatch",
        pattern,
        _severity(claims, mind),
        0.9 if evidence.is_truth else 0.75,
        # Evidence from long before is cited, but is no part of the incident.
        first if claim.step - first <= 30 else claim.step,
        claims[-1].step,
        sentence(
            "mismatch.misled"
            if evidence.misled_by
            else "mismatch.decision"
            if claim.kind == "decision"
            else "mismatch.claim",
            **about,
        ),
        subject=evidence.call.action if evidence.call else None,
        story={"happened": happened, "believed": [], "fix": [fix]},
        cause=cause,
        correction=sentence("mismatch.tell", quote=about["quote"]),
    )


def _severity(claims: list[Claim], mind: Mind) -> Severity:
    """A slip in passing is recorded; what a person is told, or a decision, needs correcting."""
    steps = mind.session.steps
    told = [
        claim
        for claim in claims
        if steps[claim.step - 1].kind == "say" and (claim.step == len(steps) or steps[claim.step].kind != "tool_call")
    ]
    if any(claim.kind in ("checks_pass", "deed") for claim in told):
        return "high"
    return "medium" if told or claims[0].kind in ("decision", "state", "amount", "checks_pass") else "low"
