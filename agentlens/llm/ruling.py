"""Put findings to a model with the steps behind them, for a ruling on each and for the root cause."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from typing import Any

from msgspec import Struct

from agentlens.llm.asking import Asker, Unusable
from agentlens.llm.exhibits import Exhibits
from agentlens.llm.reading import LONGEST_STATEMENT
from agentlens.llm.replies import CONFIDENCE, RULING, Origin, Verdict
from agentlens.report.wording import english
from agentlens.settings.llm import Models
from agentlens.text.values import clip
from agentlens.types.findings import Analysis, Incident
from agentlens.types.opinions import Allegation, Gap, Opinion, RootCause, Ruling, mark_of

CASES_PER_REQUEST = 4
STEPS_AT_EACH_END = 6
SHRINKS = (1, 2, 4)


class Case(Struct):
    mark: str
    # What the model is told of it.
    facts: dict[str, Any]
    # The steps that bear on it, the most telling first.
    steps: list[int]


def case_of_incident(incident: Incident, analysis: Analysis, *, with_opinions: bool) -> Case:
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
    return Case(
        mark_of(incident, analysis.session),
        facts,
        [first, *cited, incident.cause.step, last, *opening, first - 1, last + 1, *ending],
    )


def case_of_allegation(allegation: Allegation, numbers: dict[str, int]) -> Case:
    step = numbers[allegation.quote.key]
    against = [numbers[allegation.against.key]] if allegation.against else []
    facts = {"raised_by": "you", "kind": allegation.kind, "steps": [step, step], "claim": allegation.explanation}
    facts |= {"policy": allegation.policy} if allegation.policy else {}
    return Case(allegation.mark, facts, [step, *against, step - 1, step + 1, step - 2, step + 2])


def rule(
    cases: Sequence[Case], analysis: Analysis, opinion: Opinion, guidance: list[Any], asker: Asker, settings: Models
) -> None:
    """With no case, only the root cause is asked for."""
    for start in range(0, len(cases) or 1, CASES_PER_REQUEST):
        for shrink in SHRINKS:
            try:
                batch = cases[start : start + CASES_PER_REQUEST]
                _rule(
                    batch, analysis, opinion, guidance if shrink == 1 else [], asker, settings.window_tokens // shrink
                )
                break
            except Unusable as unusable:
                if unusable.flaw != "too_long" or shrink == SHRINKS[-1]:
                    opinion.gaps.append(Gap(unusable.flaw))
                    break


def _rule(
    cases: Sequence[Case], analysis: Analysis, opinion: Opinion, guidance: list[Any], asker: Asker, room: int
) -> None:
    session, exhibits = analysis.session, Exhibits()
    for number in _by_importance(cases, analysis):
        if exhibits.tokens >= room:
            break
        if 1 <= number <= len(session.steps):
            exhibits.add(session.step(number), room // 8)
    data = {
        "reviewer_guidance": guidance,
        "outcome": session.outcome or "not recorded",
        "steps": exhibits.data(),
        "findings": [{"finding": number, **case.facts} for number, case in enumerate(cases, 1)],
    }
    reply = asker.ask(RULING, data)
    opinion.dropped += reply.malformed
    for said in {said.finding: said for said in reply.of(Verdict)}.values():
        if 1 <= said.finding <= len(cases) and (quote := exhibits.quote(said.step, said.quote)):
            reason, confidence = clip(said.reason, LONGEST_STATEMENT), CONFIDENCE[said.confidence]
            opinion.rulings.append(Ruling(cases[said.finding - 1].mark, said.stance, reason, quote, confidence))
        else:
            opinion.dropped += 1
    for origin in reply.of(Origin)[:1]:
        if not (quote := exhibits.quote(origin.step, origin.quote)):
            opinion.dropped += 1
        elif opinion.cause is None:
            component = None if origin.component == "unknown" else origin.component
            category = None if origin.category == "unknown" else origin.category
            explanation = clip(origin.explanation, LONGEST_STATEMENT)
            opinion.cause = RootCause(explanation, quote, component, category, CONFIDENCE[origin.confidence])


def _by_importance(cases: Sequence[Case], analysis: Analysis) -> Iterator[int]:
    """Each case in turn, what was asked, the suspects, and then the session backwards from its end."""
    steps = analysis.session.steps
    asked = [step.number for step in steps if step.kind == "user"]
    before_cases = [max((n for n in asked if n < case.steps[0]), default=0) for case in cases]
    context = [*asked[:1], *before_cases, 1, *(suspect.step for suspect in analysis.suspects[:3])]
    in_turn = chain.from_iterable(zip_longest(*(case.steps for case in cases), context, fillvalue=0))
    return chain(in_turn, range(len(steps), 0, -1))
