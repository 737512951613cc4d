"""Reasons to suspect a message, in a session that failed. Teams of agents often act through messages alone."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from agentlens.incidents.attribution import Diagnosis
from agentlens.mind.beliefs import tell_evidence
from agentlens.mind.state import Mind
from agentlens.observe.speech import Speech
from agentlens.text.values import around, clip, identifiers_in, mentions, spellings_of
from agentlens.types.findings import Cause, sentence

_MOST = 200
_TELLS_SOMETHING = 40
_SAME_ORDER = 0.4


def suspect_words(mind: Mind) -> Iterator[Diagnosis]:
    said = [speech for speech in mind.speeches if speech.step.kind == "say" and speech.text][-_MOST:]
    is_team = len({speech.step.agent for speech in said}) > 1
    work = _contributions(said, mind) if is_team else said
    if assumed := next((speech for speech in work if speech.assumption), None):
        reason = sentence("suspect.assumed", step=assumed.number, quote=clip(assumed.assumption or ""))
        yield Diagnosis(Cause(assumed.number, reason, "model", "model", 0.55), sentence("fix.assumed"))
    yield from _source_of_answer(said, work, mind)
    for belief in mind.beliefs:
        if belief.evidence and belief.status == "contradicted":
            reason = sentence("mismatch.claim", quote=clip(belief.claim.text), evidence=tell_evidence(belief.evidence))
            yield Diagnosis(Cause(belief.step, reason, "model", "model", 0.5))
    if is_team and work:
        yield from _failed_code(work, mind)
        yield from _undelivered(said)
        yield _for_want_of_better("suspect.groundwork", work[0], 0.25)
    elif said:
        yield _for_want_of_better("suspect.reply", said[-1], 0.05)


def _for_want_of_better(key: str, said: Speech, weight: float) -> Diagnosis:
    quote = clip(said.text[:400].replace("**", ""), 90)
    return Diagnosis(Cause(said.number, sentence(key, step=said.number, quote=quote), confidence=weight))


def _contributions(said: list[Speech], mind: Mind) -> list[Speech]:
    """Messages that do some of the work, as against restating the task or directing others."""
    orders = Counter(speech.step.agent for speech in said if speech.gives_order)
    counts = Counter(speech.step.agent for speech in said)
    directors = {agent for agent, count in orders.items() if count >= 2 and counts[agent] * 2 > len(said)}
    task = " ".join(mind.messages[0].text.split())[:80] if mind.messages else None
    return [
        speech
        for speech in said
        if speech.step.agent not in directors and len(speech.text) > _TELLS_SOMETHING
        if not (task and speech is said[0] and task in " ".join(speech.text.split()))
    ]


def _source_of_answer(said: list[Speech], work: list[Speech], mind: Mind) -> Iterator[Diagnosis]:
    """Who first stated a value of the final answer that no result or person had supplied, and who passed it on."""
    final = next((speech for speech in reversed(said) if speech.stated_values()), None)
    if final is None or not mind.origins.has_prompt or mind.origins.is_incomplete:
        return
    for value in reversed(final.stated_values()[-8:]):
        spellings = spellings_of(value)
        holders = [one for one in said if any(mentions(one.text, spelling) for spelling in spellings)]
        if not holders or all(holders[0] is not one for one in work):
            continue
        first = holders[0]
        # A phrase around a figure or an id that was given is a conclusion, not a new value.
        given = [*spellings, *identifiers_in(value), *(word for word in value.split() if word.isdigit())]
        if not any(mind.origins.first_mention(spelling, first.number) for spelling in given):
            value = next(spelling for spelling in spellings if mentions(first.text, spelling))
            others = [holder.step for holder in holders[1:] if holder.step.agent != first.step.agent]
            answer = said[-1].answer
            reason = sentence(
                "suspect.introduced",
                step=first.number,
                value=value,
                quote=around(first.text, value),
                agents=list(dict.fromkeys(step.agent for step in others))[:3],
                steps=[step.number for step in others],
                in_answer=final is said[-1] and (not answer or any(mentions(answer, one) for one in spellings)),
                last_step=final.number,
            )
            yield Diagnosis(Cause(first.number, reason, "model", "model", 0.4), sentence("fix.introduced"))
            return


def _failed_code(work: list[Speech], mind: Mind) -> Iterator[Diagnosis]:
    """The first message whose code failed when it was run, or that is itself an error."""
    failed = {result.step.number for result in mind.stray_results if result.error}
    for speech in work:
        number = speech.number
        if number + 1 in failed and "```" in speech.text:
            reason = sentence("suspect.code_failed", step=number, result_step=number + 1)
            yield Diagnosis(Cause(number, reason, "model", "model", 0.35))
            return
        if error := speech.error_shown:
            yield Diagnosis(Cause(number, sentence("suspect.error_message", step=number, quote=error), confidence=0.35))
            return


def _undelivered(said: list[Speech]) -> Iterator[Diagnosis]:
    """The first answer after which the same thing had to be asked for again."""
    for order, again in pairwise(speech for speech in said if speech.gives_order):
        answers = [
            one for one in said if order.number < one.number < again.number and one.step.agent != order.step.agent
        ]
        if answers and order.likeness(again) >= _SAME_ORDER:
            steps = {"step": answers[0].number, "order_step": order.number, "again_step": again.number}
            yield Diagnosis(Cause(answers[0].number, sentence("suspect.undelivered", **steps), confidence=0.35))
            return
