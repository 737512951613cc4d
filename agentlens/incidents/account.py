"""The account of a whole session, and the parts that every story shares."""

import re
from collections import Counter

from agentlens.detectors.base import Cleared
from agentlens.incidents.attribution import Diagnosis
from agentlens.mind.ranges import abridged, before
from agentlens.mind.state import Mind
from agentlens.text.values import clip
from agentlens.types.findings import SEVERITY_RANK, Cause, Incident, MindRow, Sentence, Story, sentence

_MARKUP = re.compile(r"\*\*|</?answer>")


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
    told = [cause.reason]
    if cause.component is None and cause.reason.key.startswith("suspect."):
        told.append(sentence("cause.only_a_lead"))
    if cause.component or agent:
        labels = {"component": cause.component, "category": cause.category, "confidence": cause.confidence}
        told.append(sentence("cause.labels", agent=agent, **labels))
    return told


def session_account(
    mind: Mind, incidents: list[Incident], cleared: list[Cleared], diagnosis: Diagnosis | None
) -> tuple[Sentence, Story]:
    failures = [call for call in mind.calls if call.failed]
    writes = [call for call in mind.facts.writes if call.succeeded]
    tools = [name for name, _ in Counter(call.action for call in mind.calls).most_common()]
    happened = []
    if tools:
        steps = abridged([call.number for call in mind.calls], 12)
        happened.append(sentence("account.calls", tools=tools[:3], more=len(tools[3:]), steps=steps))
    if failures:
        happened.append(
            sentence(
                "account.failures",
                steps=[call.last_step for call in failures],
                call=failures[-1].label,
                quote=clip(failures[-1].error),
            )
        )
    happened += _last_words(mind)
    story: Story = {
        "asked": tell_asked(mind, _turning_point(mind, diagnosis)),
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
            tools=tools[:1],
            failures=len(failures),
            writes=len(writes),
            ends_failing=bool(open_failures),
        )
    return summary, {section: sentences for section, sentences in story.items() if sentences}


def _turning_point(mind: Mind, diagnosis: Diagnosis | None) -> int:
    """Where the session went wrong, since what was asked after that explains nothing; else its end."""
    if diagnosis and mind.goals.request_at(diagnosis[0].step):
        return diagnosis[0].step
    return len(mind.session.steps)


def _last_words(mind: Mind) -> list[Sentence]:
    """The last message of substance, by the line that gives its answer if one does."""
    said = [utterance for utterance in mind.utterances[-20:] if utterance.step.kind == "say" and utterance.step.text]
    if not said:
        return []
    # A bare "TERMINATE" or "Done" says less than the message before it, unless it is the whole reply.
    replies = [utterance for utterance in said if utterance.turn == said[-1].turn]
    final = next((reply for reply in reversed(replies) if len(reply.step.text or "") > 12), said[-1])
    answer = final.answer
    quote = _MARKUP.sub("", (answer or final.step.text or "")[:600])
    return [sentence("account.last_words", step=final.step.number, quote=clip(quote, 160), concludes=bool(answer))]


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
