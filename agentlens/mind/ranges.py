"""Bounded looks along a session, so that the cost of explaining one incident does not grow with its length."""

from bisect import bisect_left, bisect_right
from operator import attrgetter
from typing import Protocol, TypeVar

_REACH = 200
# More than a report prints in full, or a list that was cut would pass for whole.
_MOST_CITED = 8
_number = attrgetter("number")


class _Numbered(Protocol):
    @property
    def number(self) -> int: ...


Item = TypeVar("Item", bound=_Numbered)


def before(items: list[Item], step: int, limit: int = _REACH) -> list[Item]:
    end = bisect_left(items, step, key=_number)
    return items[max(end - limit, 0) : end]


def after(items: list[Item], step: int, limit: int = _REACH) -> list[Item]:
    start = bisect_right(items, step, key=_number)
    return items[start : start + limit]


def between(items: list[Item], first: int, last: int, limit: int = _REACH) -> list[Item]:
    """The first few items strictly between two steps."""
    start = bisect_right(items, first, key=_number)
    return items[start : min(bisect_left(items, last, key=_number), start + limit)]


def abridged(steps: list[int]) -> list[int]:
    """The first steps and the last one, so that "3, 5 … 41" ends where they do."""
    return steps if len(steps) <= _MOST_CITED else [*steps[: _MOST_CITED - 1], steps[-1]]
