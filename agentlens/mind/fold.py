"""Walk a session step by step, with no hindsight."""

from collections.abc import Sequence
from typing import Any, cast

from agentlens.mind.actions import see_call
from agentlens.mind.results import see_result
from agentlens.mind.signals import ResultSignals, Signals
from agentlens.mind.speech import check_claims, end_turn, hear_agent
from agentlens.mind.state import Mind
from agentlens.settings import Settings
from agentlens.text.terms import stock_terms, topic_terms
from agentlens.text.values import clip
from agentlens.types.events import AGENT_KINDS, Session, Step
from agentlens.types.findings import Facet, Gauge, MindRow, sentence

_FACETS = ("belief", "goal", "intent", "knowledge")


def reconstruct(session: Session, signals: Sequence[Signals], settings: Settings) -> Mind:
    mind = Mind(session, settings)
    if session.offered_tools and session.steps:
        offered = sentence("knowledge.offered", tools=session.offered_tools[:6], total=len(session.offered_tools))
        mind.note(1, "knowledge", offered, "recorded", 1.0)
    for step, step_signals in zip(session.steps, signals, strict=True):
        update(mind, step, step_signals)
    if session.final_state:
        _judge_final_claims(mind, session.final_state)
    end_turn(mind)
    return mind


def update(mind: Mind, step: Step, signals: Signals) -> None:
    if step.true_state:
        mind.facts.learn_truth(step.number, step.true_state)
    if step.kind in AGENT_KINDS:
        mind.speakers.add(step.agent)
    match step.kind:
        case "tool_call":
            see_call(mind, step)
        case "tool_result":
            see_result(mind, step, signals if isinstance(signals, ResultSignals) else None)
        case "say" | "thought":
            hear_agent(mind, step, signals if isinstance(signals, list) else [])
            mind.gauges.append(Gauge(step.number, mind.alignment))
        case "compaction":
            _see_compaction(mind, step)
        case _:
            mind.sources.add(step)
            if step.kind == "system":
                mind.goals.standing |= stock_terms(step.text or "")
            # A sub-agent's task comes from its parent, not from a person.
            is_brief = step.kind == "context" and mind.session.parent_id and not mind.goals.requests
            if step.kind == "user" or is_brief:
                _hear_person(mind, step)
    for facet, label in (step.annotated or {}).items():
        shown = sentence("annotated", quote=clip(label, 300))
        mind.rows.append(
            MindRow(step.number, cast(Facet, facet if facet in _FACETS else "belief"), shown, "annotated", 1.0)
        )


def _hear_person(mind: Mind, step: Step) -> None:
    end_turn(mind)
    request, limits = mind.goals.hear(step, (mind.narration[-1].step.text or "") if mind.narration else "")
    mind.narration = []
    for limit in limits:
        mind.note(step.number, "goal", sentence("goal.limit", quote=limit.quote), "recorded", 0.8, evidence=step.number)
    if request:
        key = "goal.changed" if request.replaces else "goal.asked" if len(mind.goals.requests) == 1 else "goal.added"
        mind.note(step.number, "goal", sentence(key, quote=request.headline), "recorded", 0.9, evidence=step.number)
        mind.alignment = None


def _see_compaction(mind: Mind, step: Step) -> None:
    mind.compactions.append(step)
    mind.narration = []
    summary = step.text or ""
    kept = topic_terms(summary)
    dropped = [notice.subject for notice in mind.recent_notices(8) if notice.name not in summary]
    dropped += [limit.quote for limit in mind.goals.limits if not topic_terms(limit.quote) & kept]
    lost = sentence("knowledge.compacted", dropped=dropped[:4] if summary else [])
    mind.note(step.number, "knowledge", lost, evidence=step.number)
    if summary:
        mind.sources.add(step)


def _judge_final_claims(mind: Mind, state: dict[str, Any]) -> None:
    """A true state for the whole record holds at its end, so it can judge only what was said last."""
    final = next((utterance for utterance in reversed(mind.utterances) if utterance.step.kind == "say"), None)
    if final is None:
        return
    number = final.step.number
    mind.facts.learn_truth(number, state)
    mind.claims = [claim for claim in mind.claims if claim.step != number]
    mind.forget(number, "belief")
    check_claims(mind, final)
    mind.rows.sort(key=lambda row: row.step)
