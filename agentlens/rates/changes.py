"""Find where, in a row of sessions, a problem's rate rose, and where it fell back."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from agentlens.rates.chance import Rate, chance_of_rise, evidence_of_rise

# Every scan looks again, at every problem and every moment, so the bar is far above the usual 0.05.
CHANCE_OF_RISE = 1e-5
CHANCE_OF_FALL = 1e-3
# With many sessions a trifle is beyond chance too.
LEAST_FACTOR = 1.5
FEWEST_BEFORE = 20
# A problem arrives only once, so its bar can be lower.
CHANCE_OF_ARRIVAL = 1e-3
FEWEST_RECURRENCES = 3
# Asked once, of a moment that another rise has set.
CHANCE_OF_COMPANY = 0.05


class Series(NamedTuple):
    """Sessions are numbered from 0 in order of time, and `hits` are those that had the problem, in order."""

    hits: list[int]
    sessions: int
    # Those whose incident a reviewer dismissed, or gave another cause.
    reviewed_away: Sequence[int] = ()

    def rate(self, start: int, end: int | None = None) -> Rate:
        end = self.sessions if end is None else end
        return Rate(bisect_left(self.hits, end) - bisect_left(self.hits, start), end - start)

    def usual(self, start: int, end: int) -> Rate:
        """Reviews lag behind the logs, so without these any steady rate would seem to rise where the reviews stop."""
        away = bisect_left(self.reviewed_away, end) - bisect_left(self.reviewed_away, start)
        return self.rate(start, end).plus(Rate(away, 0))


class Rise(NamedTuple):
    start: int
    usual: Rate


def find_rise(series: Series, earliest: int = 0, earlier: Rate | None = None) -> Rise | None:
    """The likeliest start of a higher rate. `earlier` stands for the sessions before `earliest`."""
    rises = [
        Rise(hit, series.usual(earliest, hit).plus(earlier or Rate(0, 0))) for hit in series.hits if hit >= earliest
    ]
    best = max(
        (rise for rise in rises if rise.usual.sessions >= FEWEST_BEFORE),
        key=lambda rise: evidence_of_rise(rise.usual, series.rate(rise.start)),
        default=None,
    )
    if best is None:
        return None
    now = series.rate(best.start)
    is_rise = now.share >= LEAST_FACTOR * best.usual.share and chance_of_rise(best.usual, now) < CHANCE_OF_RISE
    return best if is_rise else None


def find_arrival(series: Series) -> Rise | None:
    """A problem that was never seen before, and has since recurred beyond chance."""
    start = series.hits[0]
    before, since = Rate(0, start), series.rate(start)
    recurs = since.hits >= FEWEST_RECURRENCES and chance_of_rise(before, since) < CHANCE_OF_ARRIVAL
    return Rise(start, before) if recurs and start >= FEWEST_BEFORE else None


def rose_too(series: Series, rise: Rise) -> bool:
    """Whether it rose at a moment at which something else is known to have risen."""
    now = series.rate(rise.start)
    return now.share >= LEAST_FACTOR * rise.usual.share and chance_of_rise(rise.usual, now) < CHANCE_OF_COMPANY


def find_end(series: Series, rise: Rise) -> int | None:
    """The first session of a rate that is clearly below the raised one, and fits the usual one."""
    end = max(
        (hit + 1 for hit in series.hits if rise.start <= hit < series.sessions - 1),
        key=lambda end: evidence_of_rise(series.rate(end), series.rate(rise.start, end)),
        default=None,
    )
    if end is None:
        return None
    raised, since = series.rate(rise.start, end), series.rate(end)
    # A short lull after a burst is no end: even the top of its interval must be nearer to the usual rate.
    is_low = since.interval[1] < (raised.share + rise.usual.share) / 2
    is_usual = since.share < LEAST_FACTOR * rise.usual.share or chance_of_rise(rise.usual, since) > 0.05
    return end if is_low and is_usual and chance_of_rise(since, raised) < CHANCE_OF_FALL else None
