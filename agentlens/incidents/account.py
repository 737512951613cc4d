"""The account of a whole session, and the parts that every story shares."""

from collections import Counter

from agentlens.detectors.base import Cleared
from agentlens.incidents.attribution import Diagnosis
from agentlens.mind.ranges import before
from agentlens.mind.state import Mind
from agentlens.text.values import clip
from agentlens.verdict import SEVERITY_RANK, Cause, Incident, MindRow, Sentence, Story, sentence


def tell_asked(mind: Mind, step: int) -> list[Sentence]:
    """The request in force at a step, after the one that it builds on."""
    requests = before(mind.goals.requests, step + 1, 12)
    if not requests:
        return [sentence("asked.unknown")]
    start = max((at for at, request in enumerate(requests) if request.replaces and len(request.terms) > 2), default=0)
    # A greeting comes before the real request.
    opening = next((request for request in requests[start:] if len(request.terms) > 2), requests[start])
    shown = [opening] if requests[-1].number <= opening.number else [opening, requests[-1]]
    return [
        sentence(
            "asked.then" if at else "asked",
            quote=request.headline,
            step=request.number,
            by_agent=bool(mind.session.parent_id),
        )
        for at, request in enumerate(shown)
    ]


def tell_cause(cause: Cause, mind: Mind) -> list[Sentence]:
    agent = cause.agent if len(mind.speakers) > 1 else None
    return [
        cause.reason,
        sentence(
            "cause.labels", agent=agent, component=cause.component, category=cause.category, confidence=cause.confidence
        ),
    ]


def session_account(
    mind: Mind, incidents: list[Incident], cleared: list[Cleared], diagnosis: Diagnosis | None
) -> tuple[Sentence, Story]:
    failures = [call for call in mind.calls if call.failed]
    writes = [call for call in mind.facts.writes if call.succeeded]
    tools = Counter(call.action for call in mind.calls).most_common(3)
    happened = (
        [
            sentence(
                "account.calls",
                calls=len(mind.calls),
                tools=[name for name, _ in tools],
                more=len(mind.calls) > sum(count for _, count in tools),
            )
        ]
        if tools
        else []
    )
    if failures:
        happened.append(
            sentence(
                "account.failures",
                steps=[call.last_step for call in failures],
                call=failures[-1].label,
                quote=clip(failures[-1].error),
            )
        )
    final = next(
        (
            utterance.step
            for utterance in reversed(mind.utterances)
            if utterance.step.kind == "say" and len(utterance.step.text or "") > 12
        ),
        None,
    )
    if final:
        happened.append(sentence("account.last_words", step=final.number, quote=clip(final.text or "", 160)))
    story: Story = {
        "asked": tell_asked(mind, len(mind.session.steps)),
        "happened": happened,
        "cleared": [item.reason for item in cleared[:4]],
        "believed": _final_beliefs(mind),
    }
    if diagnosis:
        story["cause"] = tell_cause(diagnosis[0], mind)
    if writes:
        labels = list(dict.fromkeys(call.label for call in writes))
        story["impact"] = [
            sentence("impact.writes", calls=labels[:3], more=len(labels[3:]), steps=[call.number for call in writes])
        ]
    if diagnosis and diagnosis[1]:
        story["fix"] = [diagnosis[1]]
    if incidents:
        summary = max(incidents, key=lambda incident: SEVERITY_RANK[incident.severity]).summary
    elif mind.session.outcome == "failed":
        summary = _failure_summary(diagnosis[0] if diagnosis else None)
    else:
        open_failures = [call for call in mind.facts.unresolved.values() if call is mind.calls[-1]]
        summary = sentence(
            "account.summary",
            calls=len(mind.calls),
            failures=len(failures),
            writes=len(writes),
            ends_failing=bool(open_failures),
        )
    return summary, {section: sentences for section, sentences in story.items() if sentences}


def _failure_summary(cause: Cause | None) -> Sentence:
    if cause and cause.confidence >= 0.5:
        return sentence("account.failed_because", reason=cause.reason)
    return sentence("account.failed", step=cause.step if cause else None)


def _final_beliefs(mind: Mind) -> list[Sentence]:
    checked = [
        row
        for row in mind.rows
        if row.facet == "belief"
        and row.basis == "recorded"
        and row.evidence_step
        and "://" not in row.statement.params["quote"]
    ]
    shown = [row for row in checked if row.status == "contradicted"][-2:] or checked[-1:]
    return [tell_belief(row) for row in shown]


def tell_belief(row: MindRow) -> Sentence:
    # Such a statement already cites what speaks against it.
    explained = not row.statement.params.keys().isdisjoint(("evidence", "told_step"))
    about = {"step": row.step, "basis": row.basis, "status": row.status, "evidence_step": row.evidence_step}
    return sentence("believed", belief=row.statement, **about, explained=explained)
