"""Find calls that repeat, before any judgement of whether that was reasonable."""

import re
from collections.abc import Callable, Hashable, Iterator
from itertools import accumulate
from typing import Literal

from msgspec import Struct
from rapidfuzz import fuzz

from agentlens.mind.calls import Call, argument_text
from agentlens.text.terms import content_terms, overlap

Shape = Literal["same_result", "same_error", "same_write", "reworded"]

# How much useful work may lie between two rounds of one repetition.
_WORK_BETWEEN_FAILURES = 10
_READS_BETWEEN_SUCCESSES = 2
_COMPARED = 1500


class Repetition(Struct):
    shape: Shape
    calls: list[Call]

    @property
    def identical(self) -> bool:
        return len({call.signature for call in self.calls}) == 1


class Progress:
    """Counts the calls that achieved or learned something new."""

    def __init__(self, calls: list[Call]) -> None:
        self.calls = calls
        self.position = {call.number: at for at, call in enumerate(calls)}
        seen: set[tuple[str | None, int | None]] = set()
        new = []
        for call in calls:
            # The same change made again is nothing new, however its result differs.
            key = (call.signature, None if call.changes else call.fingerprint)
            new.append(call.succeeded and call.effect not in ("wait", "plan") and key not in seen)
            if call.succeeded:
                seen.add(key)
        self._work = [0, *accumulate(new)]
        self._changes = [0, *accumulate(is_new and call.changes for is_new, call in zip(new, calls, strict=True))]

    def work(self, first: Call, last: Call) -> int:
        return self._work[self.position[last.number]] - self._work[self.position[first.number] + 1]

    def changes(self, first: Call, last: Call) -> int:
        return self._changes[self.position[last.number]] - self._changes[self.position[first.number] + 1]

    def between(self, first: Call, last: Call) -> list[Call]:
        return self.calls[self.position[first.number] + 1 : self.position[last.number]]

    def after(self, call: Call, limit: int) -> list[Call]:
        start = self.position[call.number] + 1
        return self.calls[start : start + limit]


def similarity(one: Call, other: Call) -> float:
    return fuzz.ratio((one.signature or "")[:_COMPARED].lower(), (other.signature or "")[:_COMPARED].lower()) / 100


def find_repetitions(progress: Progress, similar: float) -> Iterator[Repetition]:
    calls = [call for call in progress.calls if call.signature and call.result and not call.step.copied]
    failed = [call for call in calls if call.failed]
    worked = [call for call in calls if call.succeeded and (call.changes or call.fingerprint is not None)]

    def still_failing(earlier: Call, later: Call) -> bool:
        if progress.work(earlier, later) > _WORK_BETWEEN_FAILURES:
            return False
        # If a call just as like them worked in between, the failures are about their own records.
        likeness = similarity(earlier, later) - 0.05
        worked = [
            call for call in progress.between(earlier, later)[-50:] if call.succeeded and call.action == later.action
        ]
        if worked and later.changes and likeness < 0.7:
            return False
        return not any(similarity(call, later) >= max(likeness, 0.8) for call in worked)

    def idle(earlier: Call, later: Call) -> bool:
        return not progress.changes(earlier, later) and progress.work(earlier, later) <= _READS_BETWEEN_SUCCESSES

    def unchanged(earlier: Call, later: Call) -> bool:
        changes = progress.changes(earlier, later)
        if progress.work(earlier, later) > _WORK_BETWEEN_FAILURES or changes > 1:
            return False
        # One other edit of the same thing may be what undid this one.
        between = progress.between(earlier, later)[-50:] if changes and not later.command else []
        return not changes or any(call.action == later.action and call.target == later.target for call in between)

    def reworded(earlier: Call, later: Call) -> bool:
        return idle(earlier, later) and _asks_the_same(earlier, later, similar)

    writes = [call for call in worked if call.changes]
    others = [call for call in worked if not call.changes]
    searches = [call for call in others if call.effect in ("read", "other")]
    yield from _chains("same_error", failed, _failure_key, still_failing)
    yield from _chains("same_write", writes, lambda call: (call.signature, call.touched_file), unchanged)
    yield from _chains("same_result", others, lambda call: (call.signature, call.fingerprint), idle)
    for chain in _chains("reworded", searches, lambda call: (call.action, call.fingerprint), reworded):
        if not chain.identical:
            yield chain


def _failure_key(call: Call) -> Hashable:
    """A telling error is the same whichever program of a shell meets it."""
    return (call.tool if len(call.error_key) > 15 else call.action), call.error_key


def _chains(
    shape: Shape, calls: list[Call], key: Callable[[Call], Hashable], continues: Callable[[Call, Call], bool]
) -> Iterator[Repetition]:
    open_chains: dict[Hashable, list[Call]] = {}
    chains = []
    for call in calls:
        chain = open_chains.get(name := key(call))
        if chain and continues(chain[-1], call):
            chain.append(call)
        else:
            chains.append(open_chains.setdefault(name, [call]) if chain is None else [call])
            open_chains[name] = chains[-1]
    return (Repetition(shape, chain) for chain in chains if len(chain) > 1)


def _asks_the_same(one: Call, other: Call, similar: float) -> bool:
    """The same question in other words, or with another size limit; never the same words about another record."""
    for key in one.arguments.keys() | other.arguments.keys():
        first, second = (argument_text(call.arguments.get(key))[:_COMPARED].lower() for call in (one, other))
        if first.split() == second.split() or re.search("limit|max|top_k|timeout", key):
            continue
        is_prose = not one.command and (len(first.split()) > 2 or not first.isascii())
        numbers = [set(re.findall(r"\d+", text)) for text in (first, second)]
        if not is_prose or (numbers[0] and numbers[1] and numbers[0] != numbers[1]):
            return False
        if fuzz.ratio(first, second) < similar * 100 and overlap(content_terms(first), content_terms(second)) < 0.5:
            return False
    return True
