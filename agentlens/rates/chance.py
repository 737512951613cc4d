"""Rates, their intervals, and the chance of a difference between two."""

from math import exp, lgamma, log, sqrt
from typing import NamedTuple

Z_95 = 1.96


class Rate(NamedTuple):
    """How many of some sessions had a problem."""

    hits: int
    sessions: int

    @property
    def share(self) -> float:
        return self.hits / self.sessions if self.sessions else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%."""
        if not self.sessions:
            return 0.0, 1.0
        middle, width = self.hits + Z_95**2 / 2, self.sessions + Z_95**2
        reach = Z_95 * sqrt(self.hits * (1 - self.share) + Z_95**2 / 4)
        return max(0.0, (middle - reach) / width), min(1.0, (middle + reach) / width)

    def plus(self, other: "Rate") -> "Rate":
        return Rate(self.hits + other.hits, self.sessions + other.sessions)

    def minus(self, other: "Rate") -> "Rate":
        return Rate(self.hits - other.hits, self.sessions - other.sessions)


def chance_of_rise(before: Rate, after: Rate) -> float:
    """The p-value of Fisher's exact test, one-sided: how often equal rates would put so many hits in `after`."""
    hits, sessions = before.plus(after)
    ways = _log_choose(sessions, hits)
    tail = (
        exp(_log_choose(after.sessions, own) + _log_choose(before.sessions, hits - own) - ways)
        for own in range(after.hits, min(hits, after.sessions) + 1)
    )
    return min(1.0, sum(tail))


def evidence_of_rise(before: Rate, after: Rate) -> float:
    """The log likelihood ratio, or 0 for no rise. It is quick enough to rank every possible start."""
    if not before.sessions or after.share <= before.share:
        return 0.0
    return _log_likelihood(before) + _log_likelihood(after) - _log_likelihood(before.plus(after))


def _log_likelihood(rate: Rate) -> float:
    return sum(count * log(count / rate.sessions) for count in (rate.hits, rate.sessions - rate.hits) if count)


def _log_choose(total: int, chosen: int) -> float:
    return lgamma(total + 1) - lgamma(chosen + 1) - lgamma(total - chosen + 1)
