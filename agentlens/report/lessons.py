"""Failures that recur across sessions, and what the sessions agree on as the way past them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from agentlens.report.wording import label
from agentlens.store.problems import RecurringFailure
from agentlens.store.store import Store
from agentlens.types.findings import Sentence

Item = TypeVar("Item")

SESSIONS_FOR_LESSON = 2
SESSIONS_WITHOUT_LESSON = 3


class Friction(NamedTuple):
    failures: list[RecurringFailure]
    # Those that the same workaround got past. Empty if there is no lesson.
    solved: list[RecurringFailure]

    @property
    def example(self) -> RecurringFailure:
        return (self.solved or self.failures)[0]

    def summary(self, store: Store) -> Sentence:
        example = self.example
        call = self._shown(store, example.name if self.solved else example.call)
        return label("problems.friction", call=call, error=self._shown(store, example.error))

    def lesson(self, store: Store) -> Sentence | None:
        if not self.solved:
            return None
        example = self.example
        texts = {name: self._shown(store, getattr(example, name) or "") for name in ("name", "error", "old", "new")}
        return label(f"problems.lesson.{example.workaround}", **texts)

    def evidence(self) -> Sentence:
        return label("problems.worked", sessions=sessions_in(self.solved))

    def _shown(self, store: Store, text: str) -> str:
        return store.clean(text, self.example.session_id)


def grouped(items: Iterable[Item], key: Callable[[Item], Hashable]) -> list[list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return list(groups.values())


def sessions_in(failures: list[RecurringFailure]) -> int:
    return len({failure.main_session_id for failure in failures})


def frictions(failures: Iterable[RecurringFailure]) -> Iterator[Friction]:
    for alike in grouped(failures, lambda failure: failure.signature):
        if solved := _solved_alike(alike):
            yield Friction(alike, solved)
            continue
        # With no common remedy, one error from different calls may have as many causes.
        for same in grouped(alike, lambda failure: failure.call):
            if sessions_in(same) >= SESSIONS_WITHOUT_LESSON:
                yield Friction(same, [])


def _solved_alike(failures: list[RecurringFailure]) -> list[RecurringFailure]:
    # If it ever went away by itself, whatever else was tried may have been luck.
    if any(failure.workaround == "retry" for failure in failures):
        return []
    ways = grouped((one for one in failures if one.workaround), lambda one: (one.workaround, one.old, one.new))
    best = max(ways, key=sessions_in, default=[])
    return best if sessions_in(best) >= max(SESSIONS_FOR_LESSON, sessions_in(failures) / 2) else []
