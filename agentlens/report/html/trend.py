"""Incidents over time, in periods of a length that suits the logs."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

MOST_PERIODS = 42
_LENGTHS = [timedelta(minutes=minutes) for minutes in (1, 10, 60, 360)] + [timedelta(days=days) for days in (1, 7)]
# A Monday, so that weeks start on one.
_ORIGIN = datetime(1, 1, 1)


class TrendPeriod(NamedTuple):
    name: str
    severities: Counter[str]


class Trend(NamedTuple):
    seconds: float
    periods: list[TrendPeriod]
    peak: int


def over_time(incidents: Iterable[tuple[datetime, str]], logged: Iterable[datetime]) -> Trend | None:
    """`logged` holds the ends of the logs, so that quiet times before and after the incidents show."""
    dated = list(incidents)
    if not dated:
        return None
    times = [*(time for time, _ in dated), *logged]
    start, end = min(times), max(times)
    shortest = (end - start) / (MOST_PERIODS - 1)
    length = next((length for length in _LENGTHS if length >= shortest), timedelta(weeks=shortest.days // 7 + 1))
    start -= (start - _ORIGIN) % length
    starts = (start + index * length for index in range((end - start) // length + 1))
    periods = [
        TrendPeriod(f"{time:%Y-%m-%d}" if length.days else f"{time:%Y-%m-%d %H:%M}", Counter()) for time in starts
    ]
    for time, severity in dated:
        periods[(time - start) // length].severities[severity] += 1
    return Trend(length.total_seconds(), periods, max(period.severities.total() for period in periods))
