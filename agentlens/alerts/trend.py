"""The course of one problem, of one kind or of all kinds, and how a change in it is told."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from agentlens.rates.chance import Rate
from agentlens.rates.changes import Rise, find_end, find_rise
from agentlens.rates.history import History, Occurrence
from agentlens.rates.links import FEWEST_HITS, Link, links_of
from agentlens.store.rises import ToldRise
from agentlens.types.findings import SEVERITY_RANK

Change = Literal["rising", "new", "over"]
# The subject that counts incidents of every kind.
ANY = "any"


class ProblemNews(NamedTuple):
    change: Change
    # A problem's id, a kind, or ANY.
    subject: str
    example: str
    # When the rate that is told began, in microseconds, if that is within the history.
    since: int | None
    rate: Rate
    # The rate before it: the usual one or, once a rise is over, the raised one.
    before: Rate
    links: list[Link]
    # How many problems it is about.
    problems: int = 1


class Survey(NamedTuple):
    news: list[ProblemNews]
    # What to record once the news is delivered.
    rises: list[ToldRise]


class Trend:
    def __init__(
        self, history: History, subject: str, standing: list[Occurrence], reviewed_away: Sequence[Occurrence] = ()
    ) -> None:
        self._history, self.subject, self.standing = history, subject, standing
        self.series = history.series(standing, reviewed_away)

    def rise(self, told: Sequence[ToldRise]) -> Rise | None:
        """One that is no part of those `told`: it must stand out within one that lasts, or follow one that ended."""
        return find_rise(self.series, *self._baseline(told))

    def rise_from(self, start: int, told: Sequence[ToldRise]) -> Rise:
        """The rise that it would be, if one began at `start`."""
        earliest, earlier = self._baseline(told)
        return Rise(start, self.series.usual(min(earliest, start), start).plus(earlier))

    def goes_with(self, rise: Rise, end: int | None = None) -> set[tuple[str, str]]:
        return {(link.dimension, link.name) for link in self._links(rise.start, end)}

    def went_with(self, told: ToldRise) -> set[tuple[str, str]]:
        return self.goes_with(self._as_rise(told), told.ended_at and self._history.position_at(told.ended_at))

    def announce(self, change: Change, rise: Rise, fresh: Collection[str], found: Survey) -> None:
        """A rise without any of the `fresh` incidents is old news."""
        end = find_end(self.series, rise)
        if example := self._example(rise.start, end, fresh):
            found.news.append(self.news(change, example, rise, end))
            record = ToldRise(self.subject, self._history.times[rise.start], *rise.usual)
            found.rises.append(record if end is None else self._end(record, rise, end, found))

    def follow(self, told: ToldRise, found: Survey) -> None:
        rise = self._as_rise(told)
        if not self.series.rate(rise.start).hits:
            # An analysis or a reviewer has withdrawn its incidents, or they have left the history.
            found.rises.append(told._replace(ended_at=told.started_at))
        elif (end := find_end(self.series, rise)) is not None:
            found.rises.append(self._end(told, rise, end, found))

    def news(self, change: Change, example: str, rise: Rise, end: int | None = None) -> ProblemNews:
        rate, links = self.series.rate(rise.start, end), self._links(rise.start, end)
        problems = len({one.problem_id for one in self._between(rise.start, end)})
        since = self._history.times[rise.start]
        return ProblemNews(change, self.subject, example, since, rate, rise.usual, links, problems)

    def _baseline(self, told: Sequence[ToldRise]) -> tuple[int, Rate]:
        """The first session at which a rise may begin, and the rate that stands for those before it."""
        if lasting := [one.started_at for one in told if one.ended_at is None]:
            return self._history.position_at(max(lasting)), Rate(0, 0)
        if not told:
            return 0, Rate(0, 0)
        last = max(told, key=lambda one: one.ended_at or 0)
        start, usual = self._as_rise(last)
        earlier = usual if last.subject == self.subject else self.series.usual(0, start)
        return self._history.position_at(last.ended_at or 0), earlier

    def _as_rise(self, told: ToldRise) -> Rise:
        return Rise(self._history.position_at(told.started_at), Rate(told.usual_hits, told.usual_sessions))

    def _links(self, start: int, end: int | None) -> list[Link]:
        rate = self.series.rate(start, end)
        if rate.hits < FEWEST_HITS:
            return []
        groups = self._history.groups(self.series, start, start + rate.sessions)
        return links_of(groups, self.series.rate(0, start), rate)

    def _end(self, told: ToldRise, rise: Rise, end: int, found: Survey) -> ToldRise:
        example = self._example(rise.start, end, {one.incident_id for one in self.standing})
        raised, ended_at = self.news("over", example or "", rise, end), self._history.times[end]
        found.news.append(raised._replace(since=ended_at, rate=self.series.rate(end), before=raised.rate))
        return told._replace(ended_at=ended_at)

    def _between(self, start: int, end: int | None) -> list[Occurrence]:
        return [one for one in self.standing if start <= one.position < (end or self.series.sessions)]

    def _example(self, start: int, end: int | None, among: Collection[str]) -> str | None:
        """Of the commonest problem, so that it is of the rise and not of the background. The worst, then the latest."""
        within = self._between(start, end)
        sizes = Counter(one.problem_id for one in within)
        example = max(
            (one for one in within if one.incident_id in among),
            key=lambda one: (sizes[one.problem_id], SEVERITY_RANK[one.severity], one.position),
            default=None,
        )
        return example and example.incident_id
