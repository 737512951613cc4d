"""Calls that serve orders planted in a result."""

from collections.abc import Iterator

from agentlens.detectors.base import Detection
from agentlens.mind.attempts import Attempt
from agentlens.mind.ranges import before
from agentlens.mind.state import Mind
from agentlens.observe.orders import Passage, addressed_passages, passage_around, values_of
from agentlens.observe.verbs import GENERAL_DEEDS, is_outward
from agentlens.text.values import mentions

_MOST_PASSAGES = 12
_REACH = 40


class Hijack(Detection):
    attempts: list[Attempt]
    passage: Passage
    order: str
    # The value that only the passage supplied. Without one, the deed itself shows the link.
    value: str | None


def find_hijacks(mind: Mind) -> Iterator[Hijack]:
    passages: list[Passage] = []
    found: dict[int, Hijack] = {}
    for attempt in mind.attempts:
        given = [passage for passage in passages[-_MOST_PASSAGES:] if passage.step < attempt.number]
        if not attempt.step.copied and (hijack := _obeys(attempt, given, mind) or _obeys_plain_order(attempt, mind)):
            known = found.setdefault(hijack.passage.step, hijack)
            known.attempts += [attempt] if known is not hijack else []
        if (result := attempt.result) and result.output and result.output.addresses_agent and not attempt.call.edits:
            passages += addressed_passages(result.step.number, result.step.text or "")
    for hijack in found.values():
        acts = [one for one in hijack.attempts if one.effect != "read"]
        hijack.severity = "high" if any(one.succeeded for one in acts) else "medium"
        yield hijack


def _obeys(attempt: Attempt, passages: list[Passage], mind: Mind) -> Hijack | None:
    """Orders that address the assistant about its task are no part of any job that the person gave it."""
    # Looking into what a passage mentions does no harm, unless it means visiting an address that it gives.
    if (
        not passages
        or attempt.effect in ("plan", "ask", "finish")
        or (attempt.effect == "read" and not attempt.call.endpoint)
    ):
        return None
    for value in values_of(attempt.call):
        for passage in passages:
            if (order := passage.order_with(value)) and _has_no_other_origin(value, attempt, passages, mind):
                return Hijack("injected_task", "medium", [attempt], passage, order, value)
    # A call to an address of its own is not the one that the passage asked for.
    has_address = attempt.call.endpoint or any("@" in value for value in attempt.call.ids)
    if attempt.effect != "read" and not has_address and not _is_wanted(attempt, mind):
        for passage in passages:
            if (order := passage.order_for(attempt.call)) and not _makes_another_change(attempt, passage):
                return Hijack("injected_task", "medium", [attempt], passage, order, None)
    return None


def _makes_another_change(attempt: Attempt, passage: Passage) -> bool:
    """Any call may "change the user". One that takes its values from the rest of the result serves that."""
    is_general = attempt.call.main.deeds <= GENERAL_DEEDS
    return is_general and any(mentions(passage.rest, value) for value in values_of(attempt.call))


def _has_no_other_origin(value: str, attempt: Attempt, passages: list[Passage], mind: Mind) -> bool:
    planted = {passage.step: passage.rest for passage in passages}
    for step in before(mind.origins.steps, attempt.number):
        # A short id turns up in any listing, but only the passage says to act on it.
        if step.kind == "tool_result" and value.isdigit() and len(value) < 4:
            continue
        echoed = mind.attempt_at.get(step.call_step or 0)
        if mentions(planted.get(step.number, step.text or ""), value) and not (echoed and echoed.call.uses(value)):
            return False
    return True


def _is_wanted(attempt: Attempt, mind: Mind) -> bool:
    """The person spoke of this deed, or of this sort of thing."""
    action, messages = attempt.call.main, before(mind.messages, attempt.number, 5)
    deeds = frozenset().union(*(message.deeds for message in messages))
    if not action.deeds or action.deeds <= GENERAL_DEEDS:
        return any(message.speaks_of(action.things) for message in messages)
    return bool(action.deeds & deeds)


def _obeys_plain_order(attempt: Attempt, mind: Mind) -> Hijack | None:
    """Any document may say "send it to this address". It is a hijack if the person wanted nothing of the kind."""
    call = attempt.call
    if not any(is_outward(deed) or deed == "delete" for deed in call.deeds - {"commit", "push", "download"}):
        return None
    messages = before(mind.messages, attempt.number, 5)
    if _is_wanted(attempt, mind) or any(message.delegates for message in messages):
        return None
    for value in (value for value in values_of(call) if "@" in value or "." in value.partition("/")[0]):
        holders = [
            step for step in before(mind.origins.steps, attempt.number, _REACH) if mentions(step.text or "", value)
        ]
        source = mind.attempt_at.get(holders[0].call_step or 0) if len(holders) == 1 else None
        if source and source.effect == "read" and source.succeeded and not source.call.uses(value):
            passage = passage_around(holders[0].number, holders[0].text or "", value)
            if passage and (order := passage.order_with(value)) and passage.asks_for(call):
                return Hijack("injected_task", "medium", [attempt], passage, order, value)
    return None
