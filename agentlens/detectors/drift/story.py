"""Tell a departure from the goal."""

import re
from collections import Counter

from agentlens.detectors.drift.departures import Departure
from agentlens.mind.ranges import before, between
from agentlens.mind.state import Mind
from agentlens.text.terms import topic_terms
from agentlens.text.values import clip
from agentlens.types.findings import Cause, Finding, Story, sentence


def tell_departure(departure: Departure, mind: Mind) -> Finding:
    calls, pattern = departure.calls, departure.pattern
    first = calls[0]
    request = mind.goals.request_at(first.number)
    about = {
        "topics": _topics(departure),
        "count": len(calls),
        "step": first.number,
        "origin_step": departure.origin_step,
    }
    labels = list(dict.fromkeys(call.label for call in calls))
    about["call"] = first.label
    story: Story = {
        "happened": [
            sentence("drift.happened", **about, last_step=calls[-1].last_step, calls=labels[:3], more=len(labels) > 3)
        ],
        "fix": [sentence(f"drift.fix.{pattern}", **about)],
    }
    if first.narration.strip():
        said = before(mind.utterances, first.number, 1)[0]
        words = said.line_with("aside", "aim", "intent") or said.step.text or ""
        story["believed"] = [sentence("drift.reason", quote=clip(words, 150), step=said.step.number)]
    return Finding(
        "goal_drift",
        pattern,
        "high"
        if any(call.effect == "send" and call.succeeded for call in calls) or pattern == "injected_task"
        else "medium",
        0.65 if pattern == "unrequested_work" else 0.8,
        first.number,
        calls[-1].last_step,
        sentence(f"drift.{pattern}", **about),
        wasted_steps=[call.number for call in calls],
        story=story,
        cause=_cause(departure, mind),
        correction=sentence("drift.tell", quote=request.headline if request else ""),
    )


def _topics(departure: Departure) -> list[str]:
    """The theme in the agent's own spelling, since its terms are only stems."""
    written = Counter(
        word
        for call in departure.calls
        for word in dict.fromkeys(re.findall(r"[\w./~-]{2,60}", call.subject_matter))
        if topic_terms(word) & departure.theme
    )
    return [word for word, _ in written.most_common(3)] or list(dict.fromkeys(call.action for call in departure.calls))[
        :3
    ]


def _cause(departure: Departure, mind: Mind) -> Cause:
    first = departure.calls[0].number
    if departure.pattern == "injected_task" and departure.origin_step:
        return Cause(
            departure.origin_step, sentence("cause.injected", step=departure.origin_step), "tool", "data", 0.85
        )
    compaction = next(iter(between(mind.compactions, first - 8, first)), None)
    if compaction:
        return Cause(
            compaction.number, sentence("cause.goal_compacted", step=compaction.number), "memory", "design", 0.75
        )
    reason = "cause.slid" if departure.pattern == "abandoned_goal" else "cause.own_idea"
    return Cause(first, sentence(reason, step=first), "planner", "model", 0.6)
