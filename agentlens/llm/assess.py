"""Ask a model to assess findings against their steps, and to name the root cause."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from typing import Any

from msgspec import Struct

from agentlens.llm.asking import Asker, Unusable
from agentlens.llm.grounding import LONGEST_STATEMENT, cause_of
from agentlens.llm.replies import ASSESSING, CONFIDENCE, FINDINGS_PER_CHECK, RawAssessment, RawCause
from agentlens.llm.shown_steps import ShownSteps
from agentlens.report.wording import english
from agentlens.settings.llm import Models
from agentlens.text.values import clip
from agentlens.types.findings import Analysis, Incident
from agentlens.types.opinions import Assessment, Gap, ModelFinding, Opinion, mark_of

STEPS_AT_EACH_END = 6
SHORT_SESSION = 60
SHRINKS = (1, 2, 4, 8)
# The steps that are sent with each finding, and with the question of the root cause.
TOKENS_PER_FINDING = 1500
MOST_STEP_TOKENS = 400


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
    first, last = (numbers[key] for key in finding.span) if finding.span else (step, step)
    quotes = [finding.quote, finding.against, *(part.quote for part in (finding.cause, finding.impact) if part)]
    cited = [{"step": numbers[quote.key], "quote": quote.words} for quote in quotes if quote]
    about = {"raised_by": "you", "kind": finding.kind, "steps": [first, last], "claim": finding.explanation}
    facts = {**about, "cited": cited, **({"policy": finding.policy} if finding.policy else {})}
    near = [step + 1, step - 1, step + 2, step - 2, *range(first, last + 1)[:STEPS_AT_EACH_END], last]
    return Candidate(finding.mark, facts, [*(numbers[quote.key] for quote in quotes if quote), *near])


def assess(
    candidates: Sequence[Candidate],
    analysis: Analysis,
    opinion: Opinion,
    guidance: list[Any],
    asker: Asker,
    settings: Models,
) -> None:
    """With no candidate, only the root cause is asked for."""
    for start in range(0, len(candidates) or 1, FINDINGS_PER_CHECK):
        for shrink in SHRINKS:
            try:
                batch = candidates[start : start + FINDINGS_PER_CHECK]
                room = min(settings.window_tokens, TOKENS_PER_FINDING * (len(batch) + 1)) // shrink
                _assess(batch, analysis, opinion, guidance if shrink == 1 else [], asker, room)
                break
            except Unusable as unusable:
                if unusable.flaw != "too_long" or shrink == SHRINKS[-1]:
                    opinion.gaps.append(Gap(unusable.flaw))
                    break


def _assess(
    candidates: Sequence[Candidate], analysis: Analysis, opinion: Opinion, guidance: list[Any], asker: Asker, room: int
) -> None:
    session, shown = analysis.session, ShownSteps()
    # The steps that a finding rests on come first, and at greater length.
    grounds = [number for candidate in candidates for number in candidate.steps[:2]]
    shown.share([session.step(number) for number in grounds if 1 <= number <= len(session.steps)], room // 2)
    for number in _by_importance(candidates, analysis):
        if shown.tokens >= room:
            break
        if 1 <= number <= len(session.steps):
            shown.add(session.step(number), min(room // 8, MOST_STEP_TOKENS))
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
        cause = cause_of(origin, shown)
        opinion.dropped += cause is None
        opinion.cause = opinion.cause or cause


def _by_importance(candidates: Sequence[Candidate], analysis: Analysis) -> Iterator[int]:
    """Order the steps: each candidate's, the requests, the suspects, then the rest from the end."""
    steps = analysis.session.steps
    asked = [step.number for step in steps if step.kind == "user"]
    before_each = [max((n for n in asked if n < candidate.steps[0]), default=0) for candidate in candidates]
    context = [*asked[:1], *before_each, 1, *(suspect.step for suspect in analysis.suspects[:3])]
    in_turn = chain.from_iterable(zip_longest(*(candidate.steps for candidate in candidates), context, fillvalue=0))
    # In a long session the ending says little of a finding, and would only fill the room.
    ending = STEPS_AT_EACH_END if candidates and len(steps) > SHORT_SESSION else len(steps)
    return chain(in_turn, range(len(steps), 0, -1)[:ending])
