"""Split a session at each message from a person."""

from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from agentlens.mind.calls import Call
from agentlens.mind.goals import Request
from agentlens.mind.state import Mind, Utterance


class Turn(Struct):
    number: int
    opened_at: int
    request: Request
    # The terms of everything that people have said so far.
    asked: set[str]
    calls: list[Call]
    said: list[Utterance]
    # What the agent said after its last call. None if the log shows no ending.
    reply: Utterance | None


def turns_of(mind: Mind) -> Iterator[Turn]:
    """The turns in which the agent made calls. Each is valid until the next is drawn."""
    said = {turn: list(group) for turn, group in groupby(mind.utterances, lambda utterance: utterance.turn)}
    asked: set[str] = set()
    heard = 0
    for number, group in groupby(mind.calls, lambda call: call.turn):
        asked.update(*mind.goals.turn_terms[heard:number])
        heard = number
        calls = [call for call in group if not call.step.copied]
        request = mind.goals.request_at(calls[0].number) if calls else None
        if request:
            spoken = said.get(number, [])
            ended = spoken and spoken[-1].step.kind == "say" and spoken[-1].step.number > calls[-1].last_step
            reply = spoken[-1] if ended and not spoken[-1].line_with("intent") else None
            yield Turn(number, mind.goals.turns[number - 1].number, request, asked, calls, spoken, reply)
