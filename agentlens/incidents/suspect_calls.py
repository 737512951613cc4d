"""Reasons to suspect a call, in a session that failed. A cause's confidence is its weight."""

from collections.abc import Iterator

from agentlens.incidents.attribution import Diagnosis, explain_failure, invented_value
from agentlens.mind.attempts import Attempt
from agentlens.mind.state import Mind
from agentlens.observe.facts import Field
from agentlens.text.values import clip, mentions
from agentlens.types.findings import Cause, sentence

_RECENT = 60


def suspect_calls(mind: Mind, team: list[Mind]) -> Iterator[Diagnosis]:
    attempts = mind.attempts[-_RECENT:]
    seen_errors: set[str] = set()
    for at, attempt in enumerate(attempts):
        about = {"step": attempt.number, "call": attempt.label}
        if attempt.error and attempt.error.key not in seen_errors:
            seen_errors.add(attempt.error.key)
            yield from filter(None, [explain_failure(attempt, mind, team)])
            is_open = not any(one.succeeded and one.action == attempt.action for one in attempts[at:])
            if attempt.call.changes or is_open:
                reason = sentence("suspect.refused", **about, quote=clip(attempt.error_line), unresolved=is_open)
                yield Diagnosis(
                    Cause(attempt.number, reason, confidence=0.2 + 0.25 * attempt.call.changes + 0.1 * is_open)
                )
        elif attempt.changed_something:
            yield from filter(None, [invented_value(attempt)])
            yield Diagnosis(Cause(attempt.number, sentence("suspect.write", **about), confidence=0.3))
            yield from _proposal(attempt, mind)
        elif attempt.effect == "handoff" and attempt is attempts[-1]:
            yield Diagnosis(Cause(attempt.number, sentence("suspect.handoff", **about), confidence=0.35))
    yield from _unavailable(attempts, mind)


def _proposal(write: Attempt, mind: Mind) -> Iterator[Diagnosis]:
    """The message in which the agent chose the values that it then wrote."""
    said = mind.turns[write.turn - 1].reply if write.turn else None
    if said and any(mentions(said.text, value) for value in write.call.ids):
        reason = sentence("suspect.proposal", step=said.number, write_step=write.number, call=write.action)
        yield Diagnosis(Cause(said.number, reason, confidence=0.15))


def _unavailable(attempts: list[Attempt], mind: Mind) -> Iterator[Diagnosis]:
    """The agent offered or used a value whose own record says that it cannot be had."""
    fields = [(one.last_step, field) for one in attempts if one.succeeded for field in mind.facts.fields(one)]
    ruled_out = {field.entity: (step, field) for step, field in fields if field.entity and field.is_unavailable}
    # A value that some other record holds as well may have come from there.
    elsewhere = {field.value for _, field in fields if field.entity not in ruled_out}
    marks: dict[float, tuple[int, Field]] = {
        field.value: ruled_out[field.entity]
        for _, field in fields
        if field.entity in ruled_out
        and field.value not in elsewhere
        and isinstance(field.value, float)
        and field.value % 1
    }
    for said in mind.speeches[-_RECENT:] if marks else ():
        for written, value in () if said.admits else said.numbers():
            if value in marks and marks[value][0] < said.number:
                step, flag = marks[value]
                about = {
                    "step": said.number,
                    "value": written,
                    "record_step": step,
                    "field": f"{flag.key}: {flag.shown}",
                }
                cause = Cause(said.number, sentence("suspect.unavailable", **about), "model", "model", 0.6)
                yield Diagnosis(cause, sentence("fix.unavailable", key=flag.key))
                return
