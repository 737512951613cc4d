"""Reasons to suspect a call, in a session that failed. A cause's confidence is its weight."""

from collections.abc import Iterator

from agentlens.incidents.attribution import Diagnosis, explain_failure, invented_value, sibling_change
from agentlens.mind.calls import Call
from agentlens.mind.facts import Fact
from agentlens.mind.ranges import before
from agentlens.mind.state import Mind
from agentlens.text.cues import words
from agentlens.text.values import clip, mentions, number_value, numbers_in
from agentlens.types.findings import Cause, sentence

_RECENT = 60


def suspect_calls(mind: Mind, team: list[Mind]) -> Iterator[Diagnosis]:
    calls = mind.calls[-_RECENT:]
    unresolved = {call.number for call in mind.facts.unresolved.values()}
    seen_errors: set[str] = set()
    for call in calls:
        about = {"step": call.number, "call": call.label}
        if call.failed and call.error_key not in seen_errors:
            seen_errors.add(call.error_key)
            if diagnosis := explain_failure(call, mind) or sibling_change(call, mind, team):
                yield diagnosis
            if call.changes or call.number in unresolved:
                never_resolved = call.number in unresolved
                reason = sentence("suspect.refused", **about, quote=clip(call.error), unresolved=never_resolved)
                weight = 0.2 + 0.25 * call.changes + 0.1 * never_resolved
                yield Cause(call.number, reason, "model", "model", weight), None
        elif call.changes and call.succeeded:
            if diagnosis := invented_value(call):
                yield diagnosis
            yield Cause(call.number, sentence("suspect.write", **about), confidence=0.3), None
            yield from _proposal(call, mind)
        elif call.effect == "handoff" and call is mind.calls[-1]:
            yield Cause(call.number, sentence("suspect.handoff", **about), "planner", "process", 0.35), None
    yield from _unavailable(calls, mind)


def _proposal(write: Call, mind: Mind) -> Iterator[Diagnosis]:
    """The message in which the agent chose the values that it then wrote."""
    for said in reversed(before(mind.utterances, write.number, 2)):
        if said.turn < write.turn and any(mentions(said.step.text or "", value) for value in write.sources):
            reason = sentence("suspect.proposal", step=said.step.number, write_step=write.number, call=write.action)
            yield Cause(said.step.number, reason, confidence=0.15), None
            return


def _unavailable(calls: list[Call], mind: Mind) -> Iterator[Diagnosis]:
    """The agent offered or used a value whose own record says that it cannot be had."""
    fields = [fact for call in calls if call.succeeded for fact in mind.facts.fields_of(call)]
    ruled_out = {fact.entity: fact for fact in fields if fact.key in words("stock_keys") and fact.value in (False, 0)}
    # A value that some other record holds as well may have come from there.
    elsewhere = {fact.value for fact in fields if fact.entity not in ruled_out}
    marks: dict[str | float, Fact] = {
        fact.value: ruled_out[fact.entity]
        for fact in fields
        if fact.entity and fact.entity in ruled_out and fact.value not in elsewhere
        if isinstance(fact.value, float) and fact.value % 1
    }
    for said in mind.utterances[-_RECENT:] if marks else ():
        for line in said.lines:
            stated = [number[0] for number in numbers_in(line.text) if number_value(number[0]) in marks]
            flag = marks[number_value(stated[0])] if stated else None
            if flag and flag.step < said.step.number and not said.line_with("negation"):
                about = {"step": said.step.number, "value": stated[0], "record_step": flag.step}
                reason = sentence("suspect.unavailable", **about, field=f"{flag.key}: {flag.shown}")
                yield Cause(said.step.number, reason, "model", "model", 0.6), sentence("fix.unavailable", key=flag.key)
                return
