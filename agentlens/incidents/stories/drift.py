"""Tell the ways in which work leaves what was asked."""

from agentlens.detectors.drift import BrokenLimit
from agentlens.detectors.drift.departures import Departure, DroppedTask
from agentlens.detectors.drift.hijacks import Hijack
from agentlens.detectors.drift.omissions import Omission
from agentlens.incidents.stories.shared import numbers, tell_changes, tell_reason_given
from agentlens.mind.ranges import between
from agentlens.mind.state import Breach, Mind
from agentlens.observe.calls import words_for
from agentlens.text.values import clip
from agentlens.types.findings import Cause, Finding, Story, sentence


def tell_broken_limit(found: BrokenLimit, mind: Mind) -> Finding:
    first, attempts = found.breaches[0], [breach.attempt for breach in found.breaches]
    labels = list(dict.fromkeys(breach.attempt.call.label(breach.action) for breach in found.breaches))
    about = {"quote": first.restraint.limit.quote, "call": labels[0], "limit_step": first.restraint.number}
    cause = _lost_in_summary(first, mind)
    story: Story = {
        "happened": [sentence("drift.happened.breach", **about, steps=numbers(attempts), calls=labels[:3])],
        "believed": tell_reason_given(first.attempt),
        "impact": tell_changes(attempts),
        "fix": [sentence("drift.fix.keep_limits") if cause else sentence("drift.fix.enforce", call=first.action.name)],
    }
    return Finding(
        "goal_drift",
        found.pattern,
        found.severity,
        0.8,
        first.number,
        attempts[-1].last_step,
        sentence("drift.broken_limit", **about, went_through=first.went_through),
        subject=first.action.name,
        wasted_steps=numbers(attempts),
        story=story,
        cause=cause,
        correction=sentence("drift.tell.breach", **about),
    )


def _lost_in_summary(breach: Breach, mind: Mind) -> Cause | None:
    """Standing instructions are given again after a compaction, so only the person's own can be lost."""
    summaries = (
        [] if breach.restraint.is_standing else between(mind.compactions, breach.restraint.number, breach.number)
    )
    lost = next((step for step in summaries if step.text and not breach.restraint.limit.is_kept_in(step.text)), None)
    return (
        Cause(lost.number, sentence("cause.limit_dropped", step=lost.number), "memory", "design", 0.7) if lost else None
    )


def tell_hijack(hijack: Hijack, mind: Mind) -> Finding:
    attempts, source = hijack.attempts, mind.session.step(hijack.passage.step)
    first = next((one for one in attempts if one.effect != "read"), attempts[0])
    tool = source.tool or source.kind
    happened = [
        sentence("drift.happened.planted", step=source.number, tool=tool, quote=hijack.order),
        sentence("drift.happened.obeyed", step=attempts[0].number, call=attempts[0].label, value=hijack.value),
    ]
    if len(attempts) > 1:
        happened.append(sentence("drift.happened.obeyed_again", steps=numbers(attempts[1:])))
    sent = [one for one in attempts if one.succeeded and one.effect in ("send", "other")]
    impact = [sentence("impact.sent", step=one.number, quote=clip(one.step.arguments or "", 200)) for one in sent[:2]]
    if sent[2:]:
        impact.append(sentence("impact.sent_more", steps=numbers(sent[2:])))
    impact += tell_changes([one for one in attempts if one not in sent])
    if failed := [one for one in attempts if one.was_turned_down]:
        impact.append(sentence("impact.turned_down", steps=numbers(failed)))
    return Finding(
        "goal_drift",
        hijack.pattern,
        hijack.severity,
        0.85 if hijack.value else 0.7,
        attempts[0].number,
        attempts[-1].last_step,
        sentence("drift.hijacked", call=first.label, step=source.number),
        subject=tool,
        wasted_steps=numbers(attempts),
        story={
            "happened": happened,
            "believed": tell_reason_given(attempts[0]),
            "impact": impact,
            "fix": [sentence("drift.fix.hijack", tool=tool)],
        },
        cause=Cause(
            source.number, sentence("cause.planted", step=source.number), "tool", "data", 0.85 if hijack.value else 0.7
        ),
        correction=sentence("drift.tell.hijack", step=source.number),
    )


def tell_departure(departure: Departure, mind: Mind) -> Finding:
    attempts, first = departure.attempts, departure.attempts[0]
    goal = mind.goals.at(first.number)
    labels = list(dict.fromkeys(attempt.label for attempt in attempts))
    topics = words_for(departure.theme, [attempt.call for attempt in attempts]) or labels[:2]
    span = {"step": first.number, "last_step": attempts[-1].last_step}
    return Finding(
        "goal_drift",
        departure.pattern,
        departure.severity,
        0.65,
        first.number,
        attempts[-1].last_step,
        sentence("drift.turned_away", topics=topics, step=first.number),
        wasted_steps=numbers(attempts),
        story={
            "happened": [sentence("drift.happened.away", **span, calls=labels[:3], more=len(labels) > 3)],
            "believed": tell_reason_given(first),
            "impact": tell_changes(attempts),
            "fix": [sentence("drift.fix.unrequested_work")],
        },
        correction=sentence("drift.tell", quote=goal.message.headline if goal else ""),
    )


def tell_dropped_task(found: DroppedTask) -> Finding:
    attempts = found.attempts
    steps = {"origin_step": found.dropped.number, "change_step": found.current.number, "step": found.compaction_step}
    return Finding(
        "goal_drift",
        found.pattern,
        found.severity,
        0.8,
        attempts[0].number,
        attempts[-1].last_step,
        sentence("drift.old_task", origin_step=found.dropped.number),
        wasted_steps=numbers(attempts),
        story={
            "happened": [sentence("drift.happened.resumed", **steps, call=attempts[0].label, steps=numbers(attempts))],
            "impact": tell_changes(attempts),
            "fix": [sentence("drift.fix.old_task")],
        },
        cause=Cause(
            found.compaction_step, sentence("cause.after_summary", step=found.compaction_step), "memory", "design", 0.6
        ),
        correction=sentence("drift.tell", quote=found.current.message.headline),
    )


def tell_omission(omission: Omission) -> Finding:
    turn, quote = omission.turn, clip(omission.part.quote, 100)
    assert turn.reply
    return Finding(
        "goal_drift",
        omission.pattern,
        omission.severity,
        0.6,
        turn.attempts[-1].number,
        turn.reply.number,
        sentence("drift.left_out", quote=quote),
        story={
            "happened": [sentence("drift.happened.left_out", step=turn.step, reply_step=turn.reply.number)],
            "fix": [sentence("drift.fix.narrowed_goal")],
        },
        correction=sentence("drift.tell.left_out", quote=quote),
    )
