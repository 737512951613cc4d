"""The parts that several stories have in common."""

from agentlens.mind.attempts import Attempt
from agentlens.mind.ranges import abridged, between
from agentlens.mind.state import Mind
from agentlens.mind.timeline import belief_row
from agentlens.observe.speech import LONGEST_REASON
from agentlens.text.values import clip
from agentlens.types.findings import MindRow, Sentence, sentence

_MOST_ROUNDS = 20


def numbers(attempts: list[Attempt]) -> list[int]:
    return [attempt.number for attempt in attempts]


def tell_belief(row: MindRow, *, explained: bool) -> Sentence:
    """`explained`: the statement itself cites what speaks against it."""
    about = {"step": row.step, "basis": row.basis, "status": row.status, "evidence_step": row.evidence_step}
    return sentence("believed", belief=row.statement, **about, explained=explained)


def belief_behind(attempts: list[Attempt], mind: Mind) -> list[Sentence]:
    """What the agent said, or else took for granted, just as it made these calls. Other work does not explain them."""
    said = [speech for attempt in attempts[:_MOST_ROUNDS] for speech in attempt.narration]
    steps = {speech.step.number for speech in said}
    refuted = (one for one in mind.beliefs if one.status == "contradicted" and one.step in steps)
    if belief := next(refuted, None):
        return [tell_belief(belief_row(belief), explained=True)]
    if speech := next((speech for speech in said if speech.diagnosis), None):
        return [sentence("believed.said", quote=clip(speech.diagnosis or "", 160), step=speech.step.number)]
    own = set(numbers(attempts))
    premises = between(mind.premises, attempts[0].number - 1, attempts[-1].number + 1) if attempts else []
    premise = next((one for one in premises if one.number in own and one.status == "contradicted"), None)
    return [sentence("believed.inferred", belief=premise.statement, step=premise.number)] if premise else []


def tell_reason_given(attempt: Attempt) -> list[Sentence]:
    """The agent's own words just before a call."""
    for said in reversed(attempt.narration):
        if reason := said.reason:
            return [sentence("believed.said", quote=clip(reason, LONGEST_REASON), step=said.number)]
    return []


def tell_changes(attempts: list[Attempt]) -> list[Sentence]:
    """What these calls left behind."""
    changes = [attempt for attempt in attempts if attempt.changed_something]
    labels = list(dict.fromkeys(attempt.label for attempt in changes))
    steps = abridged(numbers(changes))
    return [sentence("impact.writes", calls=labels[:3], more=len(labels[3:]), steps=steps)] if changes else []
