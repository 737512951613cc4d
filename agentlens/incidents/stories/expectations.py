"""Tell a missed expectation: what was due, the cue that the agent had, and what it did instead."""

from agentlens.detectors.expectations import Miss
from agentlens.detectors.expectations.checks import WorldCheck
from agentlens.mind.state import Mind
from agentlens.text.values import clip
from agentlens.types.findings import Cause, Finding, Sentence, sentence


def tell_miss(miss: Miss, mind: Mind) -> Finding:
    check = miss.check
    step, is_omission = check.steps[0], check.sort == "expectation"
    call = mind.attempt_at.get(step)
    about = {"sort": check.sort, "name": check.name}
    act = {"step": step, "call": call.label if call else None, "quote": clip(mind.session.step(step).text or "", 140)}
    if is_omission:
        ending = [
            sentence("expected.never", step=step, quote=act["quote"] if mind.session.step(step).kind == "say" else None)
        ]
        happened = [*filter(None, [check.near_miss]), *ending]
    else:
        happened = [sentence("expected.act", **act)]
        happened += [sentence("expected.again", steps=check.steps[1:])] if check.steps[1:] else []
    if check.cue:
        reason = sentence("expected.cause.unheeded", cue_step=check.cue[0], step=step)
        cause = Cause(check.cue[0] if is_omission else step, reason, "planner", "model", 0.7)
    else:
        cause = Cause(step, sentence("expected.cause.unseen"), "tool", "design", 0.4)
    return Finding(
        "missed_expectation",
        check.sort,
        miss.severity,
        0.85,
        check.cue[0] if is_omission and check.cue else step,
        mind.attempt_at[check.steps[-1]].last_step if check.steps[-1] in mind.attempt_at else check.steps[-1],
        sentence("expected.summary", **about, call=act["call"]),
        subject=check.name,
        story={
            "happened": [tell_cue(check), *happened],
            "fix": [sentence("expected.fix", **about, cued=bool(check.cue))],
        },
        cause=cause,
        correction=sentence("expected.tell", **about),
    )


def tell_cue(check: WorldCheck) -> Sentence:
    if check.cue:
        return sentence("expected.cue", step=check.cue[0], quote=check.cue[1])
    return sentence("expected.no_cue")
