"""Set what models said beside what the rules found. A rule's incident is annotated, and never otherwise changed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from agentlens.incidents.account import tell_asked
from agentlens.incidents.narration import short_digest
from agentlens.mind.state import Mind
from agentlens.types.findings import (
    SEVERITY_RANK,
    Cause,
    Cost,
    Facet,
    Finding,
    Incident,
    MindRow,
    Section,
    Sentence,
    Severity,
    Stance,
    Story,
    sentence,
)
from agentlens.types.opinions import SURE, Aspect, Assessment, ModelFinding, Opinion, Quote, Remark, RootCause, mark_of

_OTHERS_TOLD = 3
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
        reader = self._opinions[0]
        joined: defaultdict[str, list[Sentence]] = defaultdict(list)
        groups: dict[tuple[str, str], list[ModelFinding]] = {}
        known = [finding for finding in reader.findings if finding.quote.key in self._numbers]
        for finding in sorted(known, key=lambda one: self._numbers[one.quote.key]):
            if home := next((incident for incident in by_rules if self._repeats(finding, incident)), None):
                story = self._story(finding, reader)
                joined[home.incident_id] += [self._summary(finding, reader), *story["cause"], *story["fix"]]
            else:
                groups.setdefault((finding.kind, self._matter(finding)), []).append(finding)
        # The root cause of a session is that of an incident only if there is no other.
        root = reader.cause if len(groups) == 1 and not by_rules else None
        incidents = [*by_rules, *(self._incident(group, reader, root) for group in groups.values())]
        for incident in incidents:
            self._annotate(incident, joined[incident.incident_id])
        return incidents

    def remarks(self, last_step: int | None = None, *, explained: bool = False) -> list[Sentence]:
        """Each model's root cause, if it lies before `last_step`, and what it left unjudged.

        `explained` leaves out the first tier's cause, for an incident that has had its word.
        """
        told = []
        for opinion in self._opinions:
            cause = None if explained and opinion.tier == "model" else opinion.cause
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

    def _annotate(self, incident: Incident, joined: list[Sentence]) -> None:
        told = incident.story.get("opinion", [])
        for opinion, assessment in self._assessments(mark_of(incident, self._mind.session)):
            if opinion.tier == "model" and incident.basis == "model":
                continue  # A model that agrees with itself is no second opinion.
            incident.opinion = stance = _stance(assessment)
            if opinion.tier == "model":
                incident.first_opinion = stance
            told.append(
                self._told("model.ruling", opinion, assessment.quote, stance=stance, statement=assessment.reason)
            )
        explained = incident.basis == "model" or any(said.key == "model.cause" for said in joined)
        if told := told + joined + self.remarks(incident.last_step, explained=explained):
            incident.story["opinion"] = told

    def _span(self, finding: ModelFinding) -> tuple[int, int]:
        steps = [self._numbers[key] for key in (finding.quote.key, *(finding.span or ())) if key in self._numbers]
        return min(steps), max(steps)

    def _repeats(self, finding: ModelFinding, incident: Incident) -> bool:
        """An alarm stands apart from a rule's mere note, which would bury it."""
        first, last = self._span(finding)
        is_buried = incident.severity == "low" and self._severity(finding, None) != "low"
        same = [one for one in incident.findings if one.kind == finding.kind and not finding.policy]
        return not is_buried and any(one.first_step <= last and first <= one.last_step for one in same)

    def _matter(self, finding: ModelFinding) -> str:
        """Findings of a kind are one incident if they share a policy or a stale name, or drift from one request."""
        if finding.kind == "goal_drift":
            goal = self._mind.goals.at(self._numbers[finding.quote.key])
            return str(goal and goal.number)
        return finding.subject or finding.quote.key

    def _is_sure(self, finding: ModelFinding) -> bool:
        checks = [_stance(one) for by, one in self._assessments(finding.mark) if by.tier == "model"]
        return finding.confidence >= SURE and "agrees" in checks

    def _severity(self, finding: ModelFinding, expert: Stance | None) -> Severity:
        """One model's word wakes nobody up, and a doubtful one only records."""
        if expert:
            return finding.severity if expert == "agrees" else "low"
        return "medium" if self._is_sure(finding) and finding.severity != "low" else "low"

    def _incident(self, group: list[ModelFinding], opinion: Opinion, root: RootCause | None) -> Incident:
        """The earliest finding gives the id, and the worst gives the story."""
        earliest, session = group[0], self._mind.session
        lead = max(group, key=lambda one: (self._is_sure(one), SEVERITY_RANK[one.severity]))
        first, last = min(self._span(one)[0] for one in group), max(self._span(one)[1] for one in group)
        expert = next((_stance(one) for by, one in self._assessments(earliest.mark) if by.tier == "expert"), None)
        severity, summary = self._severity(lead, expert), self._summary(lead, opinion)
        cause = self._cause(lead.cause or root, opinion, first, last)
        story: Story = {"asked": tell_asked(self._mind, first), **self._story(lead, opinion), "cause": [cause.reason]}
        story["happened"] += [self._happened(one, opinion) for one in group if one is not lead][:_OTHERS_TOLD]
        if (lead.severity, severity) == ("high", "medium"):
            story["opinion"] = [sentence("model.held_back")]
        own_id = short_digest(session.session_id, earliest.mark)
        found = (lead.confidence, first, last, summary, lead.subject, lead.new_name)
        return Incident(
            f"inc-{own_id}",
            earliest.quote.key,
            lead.kind,
            severity,
            first,
            last,
            summary,
            [Finding(lead.kind, "model_judged", severity, *found)],
            {section: told for section, told in story.items() if told},
            cause,
            Cost(),
            short_digest("model", lead.subject) if lead.subject else own_id,
            basis="model",
            opinion=None if self._is_sure(lead) else "unsure",
        )

    def _summary(self, finding: ModelFinding, opinion: Opinion) -> Sentence:
        about = {"kind": finding.kind, "rule": finding.policy}
        return self._told("model.summary", opinion, finding.quote, statement=finding.explanation, **about)

    def _story(self, finding: ModelFinding, opinion: Opinion) -> Story:
        cause = finding.cause
        story: Story = {
            "happened": [self._happened(finding, opinion)],
            "cause": [self._told_cause(opinion, cause)] if cause and cause.quote.key in self._numbers else [],
            "fix": [sentence("model.fix", statement=finding.fix)] if finding.fix else [],
        }
        remarks: dict[Section, Remark | None] = {"believed": finding.believed, "impact": finding.impact}
        for section, remark in remarks.items():
            if remark and remark.quote.key in self._numbers:
                story[section] = [self._told("model.remark", opinion, remark.quote, statement=remark.statement)]
        return story

    def _cause(self, said: RootCause | None, opinion: Opinion, first: int, last: int) -> Cause:
        """Only a model's own incident takes its cause from a model."""
        session = self._mind.session
        cause = Cause(first, sentence("cause.unknown"), confidence=0.2)
        if said and 0 < (step := self._numbers.get(said.quote.key, 0)) <= last:
            cause = Cause(step, self._told_cause(opinion, said), said.component, said.category, said.confidence)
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


def _stance(assessment: Assessment) -> Stance:
    return assessment.stance if assessment.confidence >= SURE else "unsure"
