"""Set what models said beside what the rules found. A rule's incident is annotated, and never otherwise changed."""

from collections.abc import Iterator, Sequence
from typing import Any

from agentlens.incidents.account import tell_asked
from agentlens.incidents.narration import short_digest
from agentlens.mind.state import Mind
from agentlens.types.findings import (
    Cause,
    Cost,
    Facet,
    Finding,
    Incident,
    MindRow,
    Sentence,
    Severity,
    Stance,
    sentence,
)
from agentlens.types.opinions import SURE, Aspect, Assessment, ModelFinding, Opinion, Quote, RootCause, mark_of

_FACETS: dict[Aspect, Facet] = {
    "belief": "belief",
    "goal": "goal",
    "intent": "intent",
    "next_action": "intent",
    "knowledge_gap": "knowledge",
}


class Opinions:
    """The model's comes before the expert's. Whatever quotes a step that the session no longer has is left out."""

    def __init__(self, opinions: Sequence[Opinion], mind: Mind) -> None:
        self._opinions, self._mind = opinions, mind
        self._numbers = {step.key: step.number for step in mind.session.steps}

    def rows(self) -> Iterator[MindRow]:
        for opinion in self._opinions:
            for said in opinion.inferences:
                if step := self._numbers.get(said.quote.key):
                    statement = self._told(f"model.{said.aspect}", opinion, said.quote, statement=said.statement)
                    yield MindRow(step, _FACETS[said.aspect], statement, "model", said.confidence, None, step)

    def incidents(self, by_rules: list[Incident]) -> list[Incident]:
        groups: dict[tuple[str, str], list[ModelFinding]] = {}
        for opinion in self._opinions[:1]:
            for finding in sorted(opinion.findings, key=lambda one: self._numbers.get(one.quote.key, 0)):
                step = self._numbers.get(finding.quote.key)
                if step and not any(_covers(incident, finding, step) for incident in by_rules):
                    # Each false claim is a matter of its own; drift and a policy's breaches are one a session.
                    own = finding.quote.key if finding.kind == "belief_mismatch" else finding.policy or ""
                    groups.setdefault((finding.kind, own), []).append(finding)
        incidents = [*by_rules, *(self._incident(group, self._opinions[0]) for group in groups.values())]
        for incident in incidents:
            self._annotate(incident)
        return incidents

    def remarks(self, last_step: int | None = None) -> list[Sentence]:
        """Each model's root cause, if it lies before `last_step`, and what it left unjudged."""
        told = []
        for opinion in self._opinions:
            cause = opinion.cause
            if cause and 0 < self._numbers.get(cause.quote.key, 0) <= (last_step or len(self._numbers)):
                told.append(self._told_cause(opinion, cause))
            for flaw in dict.fromkeys(gap.flaw for gap in opinion.gaps):
                ends = [self._numbers.get(key) for gap in opinion.gaps if gap.flaw == flaw for key in gap.keys or ()]
                known = sorted(filter(None, ends)) or [0]
                why = sentence(f"model.flaw.{flaw}")
                span = {"first_step": known[0] or None, "last_step": known[-1] or None}
                told.append(sentence("model.gap", tier=opinion.tier, model=opinion.model, why=why, **span))
        return told

    def _told(self, key: str, opinion: Opinion, quote: Quote, **params: Any) -> Sentence:
        source = {"tier": opinion.tier, "model": opinion.model, "prompt_version": opinion.prompt_version}
        return sentence(key, **source, step=self._numbers[quote.key], quote=quote.words, **params)

    def _assessments(self, mark: str) -> Iterator[tuple[Opinion, Assessment]]:
        for opinion in self._opinions:
            yield from (
                (opinion, one) for one in opinion.assessments if one.mark == mark and one.quote.key in self._numbers
            )

    def _annotate(self, incident: Incident) -> None:
        told = []
        for opinion, assessment in self._assessments(mark_of(incident, self._mind.session)):
            if opinion.tier == "model" and incident.basis == "model":
                continue  # A model that agrees with itself is no second opinion.
            incident.opinion = stance = _stance(assessment)
            if opinion.tier == "model":
                incident.first_opinion = stance
            told.append(
                self._told("model.ruling", opinion, assessment.quote, stance=stance, statement=assessment.reason)
            )
        if told := told + self.remarks(incident.last_step):
            incident.story["opinion"] = told

    def _incident(self, group: list[ModelFinding], opinion: Opinion) -> Incident:
        lead, session = group[0], self._mind.session
        first, last = self._numbers[lead.quote.key], self._numbers[group[-1].quote.key]
        assessments = {by.tier: _stance(assessment) for by, assessment in self._assessments(lead.mark)}
        confidence = max(one.confidence for one in group)
        is_sure = confidence >= SURE and assessments.get("model") == "agrees"
        severity = _severity(lead.severity, assessments.get("expert"), is_sure=is_sure)
        about = {"kind": lead.kind, "rule": lead.policy}
        summary = self._told("model.summary", opinion, lead.quote, statement=lead.explanation, **about)
        happened = [self._happened(one, opinion) for one in group[:4]]
        finding = Finding(lead.kind, "model_judged", severity, confidence, first, last, summary, lead.policy)
        cause = self._cause(opinion, first, last)
        return Incident(
            "inc-" + short_digest(session.session_id, lead.mark),
            lead.quote.key,
            lead.kind,
            severity,
            first,
            last,
            summary,
            [finding],
            {"asked": tell_asked(self._mind, first), "happened": happened},
            cause,
            Cost(),
            short_digest("model", lead.policy) if lead.policy else short_digest(session.session_id, lead.mark),
            basis="model",
            opinion=None if is_sure else "unsure",
        )

    def _cause(self, opinion: Opinion, first: int, last: int) -> Cause:
        """Only a model's own incident takes its cause from a model."""
        root, session = opinion.cause, self._mind.session
        cause = Cause(first, sentence("cause.unknown"), confidence=0.2)
        if root and 0 < (step := self._numbers.get(root.quote.key, 0)) <= last:
            cause = Cause(step, self._told_cause(opinion, root), root.component, root.category, root.confidence)
        cause.agent = session.step(cause.step).agent or session.agent
        return cause

    def _told_cause(self, opinion: Opinion, cause: RootCause) -> Sentence:
        labels = {"component": cause.component, "category": cause.category}
        return self._told("model.cause", opinion, cause.quote, statement=cause.explanation, **labels)

    def _happened(self, finding: ModelFinding, opinion: Opinion) -> Sentence:
        against = finding.against
        step = self._numbers.get(against.key) if against else None
        words = against.words if against and step else None
        return self._told("model.happened", opinion, finding.quote, against_step=step, against_quote=words)


def _covers(incident: Incident, finding: ModelFinding, step: int) -> bool:
    same = any(found.kind == finding.kind for found in incident.findings) and not finding.policy
    return same and incident.first_step <= step <= incident.last_step


def _stance(assessment: Assessment) -> Stance:
    return assessment.stance if assessment.confidence >= SURE else "unsure"


def _severity(deserved: Severity, expert: Stance | None, *, is_sure: bool) -> Severity:
    """One model's word wakes nobody up, and a doubtful one only records."""
    if expert:
        return deserved if expert == "agrees" else "low"
    return "medium" if is_sure and deserved != "low" else "low"
