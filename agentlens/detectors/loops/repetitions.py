"""Find calls that repeat, before any judgement of whether that was reasonable."""

from collections.abc import Callable, Hashable, Iterator
from itertools import accumulate, groupby
from typing import Literal

from msgspec import Struct

from agentlens.mind.attempts import Attempt
from agentlens.observe.calls import asks_the_same, similarity

Shape = Literal["same_result", "same_error", "same_write", "reworded", "nothing_new"]

# How much useful work may lie between two rounds of one repetition.
_WORK_BETWEEN_FAILURES = 10
_WORK_BETWEEN_CHECKS = 25
_READS_BETWEEN_SUCCESSES = 2
_NEARBY = 50
_WORDINGS_COMPARED = 8
# An error line shorter than this, such as an exit code, could be any program's.
_TELLING_ERROR = 15
# A result adds nothing if no more than this share of its lines or values is new.
_MOST_NEW = 0.1


class Repetition(Struct):
    shape: Shape
    attempts: list[Attempt]

    @property
    def identical(self) -> bool:
        return len({attempt.call.signature for attempt in self.attempts}) == 1


class Progress:
    """Counts the calls that achieved or learned something new."""

    def __init__(self, attempts: list[Attempt]) -> None:
        self.attempts = attempts
        self._position = {attempt.number: at for at, attempt in enumerate(attempts)}
        seen: set[tuple[str | None, int | None]] = set()
        new, changed = [], []
        for attempt in attempts:
            changes = attempt.call.changes
            # The same change made again is nothing new, however its result differs.
            key = (attempt.call.signature, None if changes else attempt.fingerprint)
            new.append(attempt.succeeded and attempt.effect not in ("wait", "plan") and key not in seen)
            changed.append(new[-1] and changes)
            if attempt.succeeded:
                seen.add(key)
        self._work, self._changes = [0, *accumulate(new)], [0, *accumulate(changed)]

    def work(self, first: Attempt, last: Attempt) -> int:
        return self._work[self._position[last.number]] - self._work[self._position[first.number] + 1]

    def changes(self, first: Attempt, last: Attempt) -> int:
        return self._changes[self._position[last.number]] - self._changes[self._position[first.number] + 1]

    def between(self, first: Attempt, last: Attempt) -> list[Attempt]:
        end = self._position[last.number]
        return self.attempts[max(self._position[first.number] + 1, end - _NEARBY) : end]

    def after(self, attempt: Attempt, limit: int) -> list[Attempt]:
        start = self._position[attempt.number] + 1
        return self.attempts[start : start + limit]

    def is_idle(self, earlier: Attempt, later: Attempt) -> bool:
        return not self.changes(earlier, later) and self.work(earlier, later) <= _READS_BETWEEN_SUCCESSES

    def is_still_failing(self, earlier: Attempt, later: Attempt) -> bool:
        if self.work(earlier, later) > (_WORK_BETWEEN_CHECKS if later.checks else _WORK_BETWEEN_FAILURES):
            return False
        # If a call just as like them worked in between, the failures are about their own records.
        likeness = similarity(earlier.call, later.call) - 0.05
        worked = [one for one in self.between(earlier, later) if one.succeeded and one.action == later.action]
        if worked and later.call.changes and likeness < 0.7:
            return False
        return not any(similarity(one.call, later.call) >= max(likeness, 0.8) for one in worked)

    def is_unchanged(self, earlier: Attempt, later: Attempt) -> bool:
        changes = self.changes(earlier, later)
        if self.work(earlier, later) > _WORK_BETWEEN_FAILURES or changes > 1:
            return False
        # One other edit of the same thing may be what undid this one.
        between = self.between(earlier, later) if changes and not later.call.command else []
        made = (one for one in between if one.succeeded)
        return not changes or any(one.action == later.action and one.target == later.target for one in made)


def find_repetitions(progress: Progress, similar: float) -> Iterator[Repetition]:
    attempts = [one for one in progress.attempts if one.call.signature and one.result and not one.step.copied]
    failed = [one for one in attempts if one.failed]
    answered = [one for one in attempts if one.outcome in ("succeeded", "pending") and one.effect != "plan"]
    writes = [one for one in answered if one.call.changes]
    others = [one for one in answered if not one.call.changes and one.fingerprint is not None]
    lookups = [one for one in others if one.effect in ("read", "other")]

    def is_reworded(chain: list[Attempt], later: Attempt) -> bool:
        return any(asks_the_same(earlier.call, later.call, similar) for earlier in chain[-_WORDINGS_COMPARED:])

    yield from _chains("same_error", failed, _failure_key, progress.is_still_failing)
    yield from _chains("same_write", writes, _write_key, progress.is_unchanged)
    yield from _chains("same_result", others, lambda one: (one.call.signature, one.fingerprint), progress.is_idle)
    reworded = _chains("reworded", lookups, lambda one: (one.action, one.fingerprint), progress.is_idle, is_reworded)
    yield from (chain for chain in reworded if not chain.identical)
    yield from _nothing_new(attempts)


def _write_key(attempt: Attempt) -> Hashable:
    return attempt.call.signature, attempt.call.notes, attempt.landed_in


def _failure_key(attempt: Attempt) -> Hashable:
    """A telling error is the same whichever program of a shell meets it."""
    key = attempt.error.key if attempt.error else ""
    return (attempt.call.tool if len(key) > _TELLING_ERROR else attempt.call.signature), key


def _chains(
    shape: Shape,
    attempts: list[Attempt],
    key: Callable[[Attempt], Hashable],
    continues: Callable[[Attempt, Attempt], bool],
    belongs: Callable[[list[Attempt], Attempt], bool] = lambda chain, attempt: True,
) -> Iterator[Repetition]:
    open_chains: dict[Hashable, list[Attempt]] = {}
    chains = []
    for attempt in attempts:
        chain = open_chains.get(name := key(attempt))
        if chain and chain[-1].last_step > attempt.number and chain[-1].call.signature != attempt.call.signature:
            continue  # It was issued before the other was answered, so it is no new round.
        if chain and continues(chain[-1], attempt) and belongs(chain, attempt):
            chain.append(attempt)
        else:
            open_chains[name] = [attempt]
            chains.append(open_chains[name])
    return (Repetition(shape, chain) for chain in chains if len(chain) > 1)


def _nothing_new(attempts: list[Attempt]) -> Iterator[Repetition]:
    """Lookups in a row that differ, yet show only lines or records that the ones before them had shown."""
    working = (one for one in attempts if one.effect != "plan")
    for (is_lookup, _), stretch in groupby(working, lambda one: (one.effect in ("read", "other"), one.turn)):
        lookups = list(stretch)
        if not is_lookup or len(lookups) < 4:
            continue
        seen: dict[str, set[str]] = {}
        idle: list[Attempt] = []
        for attempt in [*lookups, None]:
            if attempt and attempt.result and attempt.succeeded:
                units, known = attempt.result.units(), seen.setdefault(attempt.action, set())
                is_idle = len(units) > 1 and len(units - known) <= _MOST_NEW * len(units)
                known |= units
                if is_idle:
                    idle.append(attempt)
                    continue
            if len({one.call.signature for one in idle}) > 2 and len({one.fingerprint for one in idle}) > 1:
                yield Repetition("nothing_new", idle)
            idle = []
