"""What is news about problems: one is new, its rate has risen, or it is back at its usual rate."""

from collections import defaultdict
from typing import Literal, NamedTuple

from agentlens.rates.chance import Rate
from agentlens.rates.changes import Rise, find_end, find_rise
from agentlens.rates.history import History, Occurrence
from agentlens.rates.links import Link, links_of
from agentlens.store.queries import LIST, listed
from agentlens.store.rises import ToldRise, rises_told
from agentlens.store.store import Store

Change = Literal["new", "rising", "over"]

SIGNATURES = f"SELECT incident_id, signature FROM incidents WHERE incident_id IN {LIST}"
KNOWN = f"""
    SELECT DISTINCT signature FROM incidents
    WHERE signature IN {LIST} AND incident_id NOT IN {LIST} AND severity_rank(severity) >= severity_rank(?)"""


class ProblemNews(NamedTuple):
    change: Change
    signature: str
    example: str
    # When the rate that is told began, in microseconds, if that is within the history.
    since: int | None
    rate: Rate
    # The rate before it: the usual one or, once a rise is over, the raised one.
    before: Rate
    links: list[Link]


class Survey(NamedTuple):
    news: list[ProblemNews]
    # What to record once the news is delivered.
    rises: list[ToldRise]


def survey(store: Store, channel: str, minimum: str, fresh_ids: list[str]) -> Survey:
    """`fresh_ids` are the incidents, worst first, that the channel has not heard of and that are no old news."""
    with store:
        told = rises_told(store, channel)
        lasting = [name for name, rise in sorted(told.items()) if rise.is_established and rise.ended_at is None]
        if not fresh_ids and not lasting:
            return Survey([], [])
        signature_of: dict[str, str] = dict(store.select(SIGNATURES, [listed(fresh_ids)])[1])
        fresh = defaultdict(list)
        for incident_id in fresh_ids:
            fresh[signature_of[incident_id]].append(incident_id)
        known = {row[0] for row in store.select(KNOWN, [listed(fresh), listed(fresh_ids), minimum])[1]}
        history, found = History(store, minimum), Survey([], [])
        occurrences = history.occurrences({*fresh, *lasting})
        for signature in dict.fromkeys([*fresh, *lasting]):
            problem = _Problem(history, signature, occurrences[signature], fresh[signature], found)
            if signature in lasting:
                problem.follow(told[signature])
            else:
                problem.examine(told.get(signature), is_new=signature not in known)
    found.news.sort(key=lambda one: ("rising", "new", "over").index(one.change))
    return found


class _Problem:
    """Adds what there is to tell of one problem to `found`."""

    def __init__(
        self, history: History, signature: str, occurrences: list[Occurrence], fresh_ids: list[str], found: Survey
    ) -> None:
        self._history, self._signature, self._found = history, signature, found
        self._occurrences, self._fresh_ids = occurrences, fresh_ids
        self._series = history.series(occurrences)

    def examine(self, told: ToldRise | None, *, is_new: bool) -> None:
        if told and told.ended_at is not None:
            earliest = self._history.position_at(told.ended_at)
            rise = find_rise(self._series, earliest, Rate(told.usual_hits, told.usual_sessions))
        else:
            rise = find_rise(self._series)
        end = find_end(self._series, rise) if rise else None
        if rise and (example := self._fresh_between(rise.start, end)):
            record = ToldRise(self._signature, self._history.time_at(rise.start), *rise.usual)
            # A new problem that was told with what it goes with needs no second message for going on.
            if not (told and not told.is_established and told.started_at == record.started_at):
                self._tell_start("new" if is_new else "rising", example, rise, end)
            self._found.rises.append(record if end is None else self._tell_end(record, rise, end))
        elif is_new:
            self._tell_new()

    def follow(self, told: ToldRise) -> None:
        rise = Rise(self._history.position_at(told.started_at), Rate(told.usual_hits, told.usual_sessions))
        if not self._series.rate(rise.start).hits:
            # An analysis or a reviewer has withdrawn its incidents, or they have left the history.
            self._found.rises.append(told._replace(ended_at=told.started_at))
        elif (end := find_end(self._series, rise)) is not None:
            self._found.rises.append(self._tell_end(told, rise, end))

    def _fresh_between(self, start: int, end: int | None) -> str | None:
        within = {
            one.incident_id for one in self._occurrences if start <= one.position < (end or self._series.sessions)
        }
        return next((incident_id for incident_id in self._fresh_ids if incident_id in within), None)

    def _tell_new(self) -> None:
        if not self._occurrences:
            # From logs that are older than the history.
            none = Rate(0, 0)
            self._found.news.append(ProblemNews("new", self._signature, self._fresh_ids[0], None, none, none, []))
            return
        start = self._series.hits[0]
        news = self._tell_start("new", self._fresh_ids[0], Rise(start, self._series.rate(0, start)), None)
        if news.links:
            started_at = self._occurrences[0].placed_at
            self._found.rises.append(ToldRise(self._signature, started_at, *news.before, is_established=False))

    def _tell_start(self, change: Change, example: str, rise: Rise, end: int | None) -> ProblemNews:
        rate, links = self._series.rate(rise.start, end), []
        if rate.hits > 1:
            groups = self._history.groups(self._signature, rise.start, rise.start + rate.sessions)
            links = links_of(groups, self._series.rate(0, rise.start), rate)
        since = next(one.placed_at for one in self._occurrences if one.position == rise.start)
        self._found.news.append(news := ProblemNews(change, self._signature, example, since, rate, rise.usual, links))
        return news

    def _tell_end(self, told: ToldRise, rise: Rise, end: int) -> ToldRise:
        example = [one.incident_id for one in self._occurrences if one.position < end][-1]
        ended_at = self._history.time_at(end)
        rates = self._series.rate(end), self._series.rate(rise.start, end)
        self._found.news.append(ProblemNews("over", self._signature, example, ended_at, *rates, []))
        return told._replace(ended_at=ended_at)
