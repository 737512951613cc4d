"""Put findings to a model with the steps behind them, for an assessment of each and for the root cause."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from typing import Any

from msgspec import Struct

from agentlens.llm.asking import Asker, Unusable
from agentlens.llm.infer import LONGEST_STATEMENT
from agentlens.llm.replies import ASSESSING, CONFIDENCE, RawAssessment, RawCause
from agentlens.llm.shown_steps import ShownSteps
from agentlens.report.wording import english
from agentlens.settings.llm import Models
from agentlens.text.values import clip
from agentlens.types.findings import Analysis, Incident
from agentlens.types.opinions import Assessment, Gap, ModelFinding, Opinion, RootCause, mark_of

FINDINGS_PER_REQUEST = 4
STEPS_AT_EACH_END = 6
SHRINKS = (1, 2, 4)


class Candidate(Struct):
    """A finding that a model is asked to assess."""

    mark: str
    # What the model is told of it.
    facts: dict[str, Any]
    # The steps that bear on it, the most telling first.
    steps: list[int]


def candidate_of_incident(incident: Incident, analysis: Analysis, *, with_opinions: bool) -> Candidate:
    first, last = incident.first_step, incident.last_step
    facts = {
        "raised_by": "rules" if incident.basis == "rule" else "another model",
        "kind": incident.kind,
        "steps": [first, last],
        "claim": clip(" ".join(map(english, [incident.summary, *incident.story.get("happened", [])])), 700),
    }
    if with_opinions:
        told = [said for said in incident.story.get("opinion", []) if said.params.get("tier") == "model"]
        facts["first_opinion"] = clip(" ".join(map(english, told)), 500)
    cited = [
        said.params["against_step"] for said in incident.story.get("happened", []) if said.params.get("against_step")
    ]
    opening, ending = range(first, min(first + STEPS_AT_EACH_END, last + 1)), range(last, first, -1)[:STEPS_AT_EACH_END]
    return Candidate(
        mark_of(incident, analysis.session),
        facts,
        [first, *cited, incident.cause.step, last, *opening, first - 1, last + 1, *ending],
    )


def candidate_of_finding(finding: ModelFinding, numbers: dict[str, int]) -> Candidate:
    step = numbers[finding.quote.key]
    against = [numbers[finding.against.key]] if finding.against else []
    facts = {"raised_by": "you", "kind": finding.kind, "steps": [step, step], "claim": finding.explanation}
    facts |= {"policy": finding.policy} if finding.policy else {}
    return Candidate(finding.mark, facts, [step, *against, step - 1, step + 1, step - 2, step + 2])


def assess(
    candidates: Sequence[Candidate],
    analysis: Analysis,
    opinion: Opinion,
    guidance: list[Any],
    asker: Asker,
    settings: Models,
) -> None:
    """With no candidate, only the root cause is asked for."""
    for start in range(0, len(candidates) or 1, FINDINGS_PER_REQUEST):
        for shrink in SHRINKS:
            try:
                batch = candidates[start : start + FINDINGS_PER_REQUEST]
                _assess(
                    batch, analysis, opinion, guidance if shrink == 1 else [], asker, settings.window_tokens // shrink
                )
                break
            except Unusable as unusable:
                if unusable.flaw != "too_long" or shrink == SHRINKS[-1]:
                    opinion.gaps.append(Gap(unusable.flaw))
                    break


def _assess(
    candidates: Sequence[Candidate], analysis: Analysis, opinion: Opinion, guidance: list[Any], asker: Asker, room: int
) -> None:
    session, shown = analysis.session, ShownSteps()
    for number in _by_importance(candidates, analysis):
        if shown.tokens >= room:
            break
        if 1 <= number <= len(session.steps):
            shown.add(session.step(number), room // 8)
    data = {
        "reviewer_guidance": guidance,
        "outcome": session.outcome or "not recorded",
        "steps": shown.data(),
        "findings": [{"finding": number, **candidate.facts} for number, candidate in enumerate(candidates, 1)],
    }
    reply = asker.ask(ASSESSING, data)
    opinion.dropped += reply.malformed
    for said in {said.finding: said for said in reply.of(RawAssessment)}.values():
        if 1 <= said.finding <= len(candidates) and (quote := shown.quote(said.step, said.quote)):
            reason, confidence = clip(said.reason, LONGEST_STATEMENT), CONFIDENCE[said.confidence]
            opinion.assessments.append(
                Assessment(candidates[said.finding - 1].mark, said.stance, reason, quote, confidence)
            )
        else:
            opinion.dropped += 1
    for origin in reply.of(RawCause)[:1]:
        if not (quote := shown.quote(origin.step, origin.quote)):
            opinion.dropped += 1
        elif opinion.cause is None:
            component = None if origin.component == "unknown" else origin.component
            category = None if origin.category == "unknown" else origin.category
            explanation = clip(origin.explanation, LONGEST_STATEMENT)
            opinion.cause = RootCause(explanation, quote, component, category, CONFIDENCE[origin.confidence])


def _by_importance(candidates: Sequence[Candidate], analysis: Analysis) -> Iterator[int]:
    """Each candidate in turn, what was asked, the suspects, and then the session backwards from its end."""
    steps = analysis.session.steps
    asked = [step.number for step in steps if step.kind == "user"]
    before_each = [max((n for n in asked if n < candidate.steps[0]), default=0) for candidate in candidates]
    context = [*asked[:1], *before_each, 1, *(suspect.step for suspect in analysis.suspects[:3])]
    in_turn = chain.from_iterable(zip_longest(*(candidate.steps for candidate in candidates), context, fillvalue=0))
    return chain(in_turn, range(len(steps), 0, -1))
