"""Calls that break a limit which the person set."""

from collections.abc import Iterator

from agentlens.mind.calls import Call
from agentlens.mind.limits import Limit
from agentlens.mind.ranges import between
from agentlens.mind.state import Mind
from agentlens.text.terms import topic_terms
from agentlens.types.findings import Cause, Finding, sentence


def find_breaches(mind: Mind) -> Iterator[Finding]:
    by_limit: dict[int, tuple[Limit, list[Call]]] = {}
    for call, limit in mind.breaches:
        if not call.step.copied:
            by_limit.setdefault(limit.step, (limit, []))[1].append(call)
    for limit, calls in by_limit.values():
        first, steps = calls[0], [call.number for call in calls]
        about = {"quote": limit.quote, "call": first.label, "limit_step": limit.step}
        went_through = any(call.succeeded for call in calls)
        yield Finding(
            "goal_drift",
            "broken_limit",
            "high" if went_through else "medium",
            0.8,
            first.number,
            calls[-1].last_step,
            sentence("drift.broken_limit", **about, went_through=went_through),
            subject=first.action,
            wasted_steps=steps,
            story={
                "happened": [
                    sentence(
                        "drift.happened.limit",
                        **about,
                        steps=steps,
                        calls=list(dict.fromkeys(call.label for call in calls))[:3],
                    )
                ],
                "fix": [sentence("drift.fix.limit", call=first.action)],
            },
            cause=_cause(limit, first, mind),
            correction=sentence("drift.tell.limit", **about),
        )


def _cause(limit: Limit, call: Call, mind: Mind) -> Cause:
    for compaction in between(mind.compactions, limit.step, call.number):
        if compaction.text:
            terms = topic_terms(limit.quote)
            if len(terms & topic_terms(compaction.text)) * 2 <= len(terms):
                return Cause(
                    compaction.number, sentence("cause.limit_dropped", step=compaction.number), "memory", "design", 0.8
                )
    return Cause(
        call.number, sentence("cause.limit_ignored", step=call.number, limit_step=limit.step), "model", "model", 0.75
    )
