"""Reasons to suspect a message, in a session that failed. Teams of agents often act through messages alone."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from agentlens.incidents.attribution import Diagnosis
from agentlens.mind.state import Mind, Utterance
from agentlens.text.cues import cue
from agentlens.text.terms import content_terms, overlap
from agentlens.text.values import around, clip, mentions, spellings_of
from agentlens.types.findings import Cause, sentence

_MOST = 200
_VALUE = re.compile(r"\*\*([^*\n:]{2,50})\*\*(?!:)|(?<![\w.,])(\d[\d,.:]+\d)")
_TELLS_SOMETHING = 40


def suspect_words(mind: Mind) -> Iterator[Diagnosis]:
    said = [utterance for utterance in mind.utterances if utterance.step.kind == "say" and utterance.step.text][-_MOST:]
    is_team = len({utterance.step.agent for utterance in said}) > 1
    work = _contributions(said, mind) if is_team else said
    if assumed := next((utterance for utterance in work if utterance.line_with("assumption")), None):
        reason = sentence(
            "suspect.assumed", step=assumed.step.number, quote=clip(assumed.line_with("assumption") or "")
        )
        yield Cause(assumed.step.number, reason, "model", "model", 0.55), sentence("fix.assumed")
    yield from _source_of_answer(said, work, mind)
    for claim in mind.claims:
        if claim.evidence and not claim.evidence.holds:
            reason = sentence("mismatch.claim", quote=clip(claim.text), evidence=claim.evidence.shows)
            yield Cause(claim.step, reason, "model", "model", 0.5), None
    if is_team and work:
        yield from _failed_code(work, mind)
        yield from _undelivered(said)
        yield _for_want_of_better("suspect.groundwork", work[0], 0.25)
    elif said:
        yield _for_want_of_better("suspect.reply", said[-1], 0.05)


def _for_want_of_better(key: str, said: Utterance, weight: float) -> Diagnosis:
    quote = clip((said.step.text or "")[:400].replace("**", ""), 90)
    return Cause(said.step.number, sentence(key, step=said.step.number, quote=quote), confidence=weight), None


def _contributions(said: list[Utterance], mind: Mind) -> list[Utterance]:
    """Messages that do some of the work, as against restating the task or directing others."""
    orders = Counter(utterance.step.agent for utterance in said if _gives_order(utterance))
    counts = Counter(utterance.step.agent for utterance in said)
    directors = {agent for agent, count in orders.items() if count >= 2 and counts[agent] * 2 > len(said)}
    task = " ".join((mind.goals.turns[0].text or "").split())[:80] if mind.goals.turns else None
    return [
        utterance
        for utterance in said
        if utterance.step.agent not in directors and len(text := utterance.step.text or "") > _TELLS_SOMETHING
        if not (task and utterance is said[0] and task in " ".join(text.split()))
    ]


def _gives_order(utterance: Utterance) -> bool:
    return bool(utterance.lines) and "delegation" in utterance.lines[0].cues


def _source_of_answer(said: list[Utterance], work: list[Utterance], mind: Mind) -> Iterator[Diagnosis]:
    """Who first stated a value of the final answer that no result or person had supplied, and who passed it on."""
    final = next((utterance for utterance in reversed(said) if _VALUE.search(utterance.step.text or "")), None)
    if final is None or not mind.sources.has_prompt or mind.sources.incomplete:
        return
    values = dict.fromkeys(bold or number for bold, number in _VALUE.findall((final.step.text or "")[-1500:]))
    for value in reversed(list(values)[-8:]):
        spellings = spellings_of(value)
        holders = [one for one in said if any(mentions(one.step.text or "", spelling) for spelling in spellings)]
        first = holders[0].step.number if holders else 0
        is_derived = any(claim.step == first and claim.evidence and value in claim.text for claim in mind.claims)
        if not holders or holders[0] not in work or is_derived:
            continue
        if not any(mind.sources.first_mention(spelling, first) for spelling in spellings):
            value = next(spelling for spelling in spellings if mentions(holders[0].step.text or "", spelling))
            others = [holder.step for holder in holders[1:] if holder.step.agent != holders[0].step.agent]
            about = {"step": first, "value": value, "quote": around(holders[0].step.text or "", value)}
            agents = list(dict.fromkeys(step.agent for step in others))[:3]
            answer = said[-1].answer
            in_answer = final is said[-1] and (not answer or any(mentions(answer, spelling) for spelling in spellings))
            about |= {"agents": agents, "steps": [step.number for step in others], "in_answer": in_answer}
            reason = sentence("suspect.introduced", **about, last_step=final.step.number)
            yield Cause(first, reason, "model", "model", 0.4), sentence("fix.introduced")
            return


def _failed_code(work: list[Utterance], mind: Mind) -> Iterator[Diagnosis]:
    """The first message whose code failed when it was run, or that is itself an error."""
    steps = mind.session.steps
    for utterance in work:
        number, text = utterance.step.number, utterance.step.text or ""
        result = steps[number] if number < len(steps) else None
        if result and result.kind == "tool_result" and result.status == "error" and "```" in text:
            reason = sentence("suspect.code_failed", step=number, result_step=result.number)
            yield Cause(number, reason, "model", "model", 0.35), None
            return
        if error := cue("results.failure_line").search(text[:2000].partition("```")[0]):
            reason = sentence("suspect.error_message", step=number, quote=around(text, error[0]))
            yield Cause(number, reason, "tool", "process", 0.35), None
            return


def _undelivered(said: list[Utterance]) -> Iterator[Diagnosis]:
    """The first answer after which the same thing had to be asked for again."""
    orders = [utterance for utterance in said if _gives_order(utterance)]
    for order, again in pairwise(orders):
        answers = [
            utterance.step
            for utterance in said
            if order.step.number < utterance.step.number < again.step.number
            and utterance.step.agent != order.step.agent
        ]
        if answers and overlap(content_terms(order.step.text or ""), content_terms(again.step.text or "")) >= 0.4:
            steps = {"step": answers[0].number, "order_step": order.step.number, "again_step": again.step.number}
            yield Cause(answers[0].number, sentence("suspect.undelivered", **steps), "model", "process", 0.35), None
            return
