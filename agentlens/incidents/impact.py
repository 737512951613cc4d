"""What an incident cost, what it left behind, and how it ended."""

from agentlens.mind.calls import Call
from agentlens.mind.goals import headline
from agentlens.mind.ranges import after
from agentlens.mind.state import Mind
from agentlens.text.values import base_name, clip
from agentlens.types.findings import Cost, Finding, Sentence, sentence


def measure_cost(wasted: list[int], first_step: int, last_step: int, mind: Mind) -> Cost:
    steps = mind.session.steps
    counted = []
    for number in wasted:
        # A reply's tokens stand on its first step, which may be the thought or words before the call.
        start = number
        while (
            start > 1
            and steps[start - 1].input_tokens is None
            and steps[start - 2].kind in ("say", "thought", "tool_call")
        ):
            start -= 1
        counted.append(start)
    replies = [steps[number - 1] for number in set(counted)]
    spent = [(step.input_tokens or 0) + (step.output_tokens or 0) for step in replies if step.input_tokens is not None]
    start_time, end_time = steps[first_step - 1].occurred_at, steps[last_step - 1].occurred_at
    seconds = (end_time - start_time) / 1e6 if wasted and start_time and end_time and end_time > start_time else None
    return Cost(len(wasted), sum(spent) if spent else None, seconds)


def tell_impact(lead: Finding, cost: Cost, calls: list[Call], last_step: int, mind: Mind) -> list[Sentence]:
    told = []
    if cost.calls:
        told.append(
            sentence(
                "impact.cost",
                calls=cost.calls,
                total=len(mind.calls),
                tokens=cost.tokens,
                seconds=cost.seconds,
                kind=lead.kind,
            )
        )
    if lead.kind != "belief_mismatch" or lead.pattern == "wrong_target":
        told += _left_behind(calls, mind)
    told.append(_ending(lead, last_step, mind))
    return told


def _left_behind(calls: list[Call], mind: Mind) -> list[Sentence]:
    if astray := [call for call in calls if call.missed_its_target]:
        target = astray[0].target or ""
        repair = next(
            (
                call
                for call in after(mind.facts.writes, astray[-1].number)
                if call.succeeded and base_name(call.target or "") == base_name(target)
            ),
            None,
        )
        steps = [call.number for call in astray]
        return [
            sentence(
                "impact.overwritten", file=astray[0].changed, steps=steps, later_step=repair.number if repair else None
            )
        ]
    writes = [call for call in calls if call.changes and call.succeeded]
    if writes:
        labels = list(dict.fromkeys(call.label for call in writes))
        return [
            sentence("impact.writes", calls=labels[:3], more=len(labels[3:]), steps=[call.number for call in writes])
        ]
    # A change that failed its tests, or has no result, may well have been made.
    attempts = [call for call in calls if call.changes]
    all_refused = all(call.was_refused or (call.result and call.result.status == "denied") for call in attempts)
    return [sentence("impact.no_writes")] if attempts and all_refused else []


def _ending(lead: Finding, last_step: int, mind: Mind) -> Sentence:
    later = after(mind.session.steps, last_step)
    if lead.kind == "belief_mismatch" and lead.pattern != "wrong_target":
        return sentence("impact.told", step=last_step, is_last=not any(step.kind == "say" for step in later))
    if not any(step.kind in ("say", "tool_call", "user") for step in later):
        return sentence("impact.log_ends", step=len(mind.session.steps))
    following = next(step for step in later if step.kind in ("say", "tool_call", "user"))
    if following.kind == "user":
        return sentence("impact.user_stepped_in", step=following.number, quote=clip(headline(following.text or ""), 90))
    for step in later:
        call = mind.call_at.get(step.number)
        if call and call.effect == "handoff":
            return sentence("impact.handed_over", step=step.number, call=call.action)
        is_reply = step.kind == "say" and (
            step.number == len(mind.session.steps) or mind.session.step(step.number + 1).kind == "user"
        )
        if is_reply:
            return sentence("impact.replied", step=step.number, quote=clip(step.text or "", 130))
        if step.kind == "user":
            break
    if next_calls := after(mind.calls, last_step, 1):
        return sentence("impact.moved_on", step=next_calls[0].number, call=next_calls[0].label)
    return sentence("impact.said_next", step=following.number, quote=clip(following.text or "", 130))
