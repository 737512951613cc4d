"""What is news about problems: one is new, its rate has risen, or it is back at its usual rate.

A bad prompt often brings many small problems, one for each tool and error. So the subject of a rise is a problem, a
kind, or all kinds together, whichever is the narrowest that accounts for it.
"""

from collections import Counter, defaultdict
from collections.abc import Set
from typing import NamedTuple, get_args

from agentlens.alerts.trend import ANY, Change, ProblemNews, Survey, Trend
from agentlens.rates.chance import Rate
from agentlens.rates.changes import FEWEST_RECURRENCES, Rise, find_arrival, rose_too
from agentlens.rates.history import History, Occurrence
from agentlens.store.queries import LIST, listed
from agentlens.store.rises import ToldRise, rises_told
from agentlens.store.store import Store
from agentlens.types.findings import SEVERITY_RANK, Severity

# Where this many problems came and did not recur, one more is the usual rate.
USUAL_ONE_OFFS = 3
# Their problems are the user's own rules, which are few and each worth hearing of.
RULE_KINDS = ("policy_violation", "missed_expectation")

FRESH = f"""
    SELECT incident_id, problem_id, kind, severity, count(*) OVER (PARTITION BY signature)
    FROM incident_problems WHERE severity_rank(severity) >= severity_rank(?) QUALIFY incident_id IN {LIST}"""


class _Fresh(NamedTuple):
    incident_id: str
    problem_id: str
    kind: str
    severity: Severity
    # The incidents of the store that were found with the same cause, whatever reviewers made of them.
    alike: int

    @property
    def is_grave(self) -> bool:
        """Whether once is too often."""
        return self.kind in RULE_KINDS or (self.kind, self.severity) == ("unsafe_action", "high")


def survey(store: Store, channel: str, minimum: str, fresh_ids: list[str]) -> Survey:
    """`fresh_ids` are the incidents, worst first, that the channel has not heard of and that are no old news."""
    with store:
        told = rises_told(store, channel)
        if not fresh_ids and not any(rise.is_established and rise.ended_at is None for rise in told.values()):
            return Survey([], [])
        rows = {row[0]: _Fresh(*row) for row in store.select(FRESH, [minimum, listed(fresh_ids)])[1]}
        return _Surveyor(History(store, minimum), told, [rows[one] for one in fresh_ids]).survey()


def _subjects(one: _Fresh | Occurrence) -> tuple[str, str, str]:
    return ANY, one.kind, one.problem_id


class _Surveyor:
    def __init__(self, history: History, told: dict[str, ToldRise], fresh: list[_Fresh]) -> None:
        self._history, self._fresh_ids = history, {one.incident_id for one in fresh}
        self._sighted = told.keys()
        self._told = [rise for _, rise in sorted(told.items()) if rise.is_established]
        self._lasting = {rise.subject: rise for rise in self._told if rise.ended_at is None}
        self._fresh: dict[str, list[_Fresh]] = defaultdict(list)
        for incident in fresh:
            for subject in _subjects(incident):
                self._fresh[subject].append(incident)
        self._standing: dict[str, list[Occurrence]] = defaultdict(list)
        self._reviewed_away: dict[str, list[Occurrence]] = defaultdict(list)
        for one in history.occurrences:
            counted = () if one.dismissed else _subjects(one)
            for subject in {*_subjects(one), one.signature}:
                (self._standing if subject in counted else self._reviewed_away)[subject].append(one)
        earlier = [one for one in self._standing[ANY] if one.incident_id not in self._fresh_ids]
        sessions = Counter(problem for problem, _ in {(one.problem_id, one.position) for one in earlier})
        self._seen = {(one.kind, one.severity) for one in earlier}
        self._one_offs = {
            (one.problem_id, one.severity) for one in earlier if sessions[one.problem_id] < FEWEST_RECURRENCES
        }

    def survey(self) -> Survey:
        found, rises = Survey([], []), self._rises_within(ANY, 0)
        for subject, told in self._lasting.items():
            self._trend(subject).follow(told, found)
        for subject, rise in rises.items():
            first = self._fresh[subject][0]
            is_new = subject == first.problem_id and self._is_young(first) and not rise.usual.hits
            self._trend(subject).announce("new" if is_new else "rising", rise, self._fresh_ids, found)
        announced = {one.subject for one in found.news if one.change != "over"}
        for problem in dict.fromkeys(one.problem_id for one in self._fresh[ANY]):
            first = self._fresh[problem][0]
            if len(self._fresh[problem]) == first.alike and self._is_remarkable(first, announced):
                self._tell_sighting(first, found)
        found.news.sort(key=lambda one: get_args(Change).index(one.change))
        return found

    def _trend(self, subject: str, without: Set[str] = frozenset()) -> Trend:
        standing, reviewed_away = (
            [one for one in occurrences[subject] if without.isdisjoint(_subjects(one))]
            for occurrences in (self._standing, self._reviewed_away)
        )
        return Trend(self._history, subject, standing, reviewed_away)

    def _rises_within(self, subject: str, depth: int) -> dict[str, Rise]:
        """Its own rise or else those of its parts, by subject. `depth` is its place in `_subjects`."""
        parts = dict.fromkeys(part for one in self._fresh[subject] for part in _subjects(one)[depth + 1 : depth + 2])
        rises = {name: rise for part in parts for name, rise in self._rises_within(part, depth + 1).items()}
        if subject in self._lasting or not self._fresh[subject]:
            return rises
        above = _subjects(self._fresh[subject][0])[:depth]
        within = {name for one in self._standing[subject] for name in _subjects(one)[depth:]}
        related = [told for told in self._told if told.subject in within or told.subject in above]
        whole, lasting_parts = self._trend(subject), within & self._lasting.keys()
        if not rises:
            rise = self._untold_rise(self._trend(subject, lasting_parts), related)
            return {subject: whole.rise_from(rise.start, related) if lasting_parts else rise} if rise else {}
        if self._lasting.keys() & above:
            return rises
        main = max(rises, key=lambda name: self._trend(name).series.rate(rises[name].start).hits)
        rest, start = self._trend(subject, lasting_parts | {main}), rises[main].start
        if rose_too(rest.series, rest.rise_from(start, related)) or rest.rise(related):
            return {subject: whole.rise(related) or whole.rise_from(start, related)}
        return rises

    def _untold_rise(self, trend: Trend, related: list[ToldRise]) -> Rise | None:
        """Rises that go with the same prompt, model or agent are one piece of news, whichever is seen first."""
        if not (rise := self._rise(trend, related)):
            return None
        links = trend.goes_with(rise)
        akin = [told for told in self._told if links and links & self._trend(told.subject).went_with(told)]
        return self._rise(trend, related + akin) if akin else rise

    def _rise(self, trend: Trend, told: list[ToldRise]) -> Rise | None:
        first = self._fresh[trend.subject][0]
        if (rise := trend.rise(told)) or trend.subject != first.problem_id or not self._is_young(first):
            return rise
        arrived_at = self._history.times[trend.series.hits[0]]
        came_with = any(one.ended_at is None or arrived_at < one.ended_at for one in told)
        return None if came_with else find_arrival(trend.series)

    def _is_young(self, one: _Fresh) -> bool:
        """Whether all of the problem lies within the history, and the channel has never heard of it."""
        return one.problem_id not in self._sighted and one.alike == len(self._standing[one.problem_id])

    def _is_remarkable(self, one: _Fresh, announced: set[str]) -> bool:
        """Whether a first sighting is news. If not, the problem is told once it recurs beyond chance."""
        if one.is_grave:
            return one.problem_id not in announced
        as_bad = {severity for severity, rank in SEVERITY_RANK.items() if rank >= SEVERITY_RANK[one.severity]}
        is_first_of_kind = self._seen.isdisjoint((one.kind, severity) for severity in as_bad)
        one_offs = {problem for problem, severity in self._one_offs if severity in as_bad}
        return announced.isdisjoint(_subjects(one)) and (is_first_of_kind or len(one_offs) < USUAL_ONE_OFFS)

    def _tell_sighting(self, one: _Fresh, found: Survey) -> None:
        trend = self._trend(one.problem_id)
        if not trend.standing:
            # From logs that are older than the history.
            found.news.append(ProblemNews("new", one.problem_id, one.incident_id, None, Rate(0, 0), Rate(0, 0), []))
            return
        start = trend.series.hits[0]
        found.news.append(trend.news("new", one.incident_id, Rise(start, Rate(0, start))))
        found.rises.append(ToldRise(one.problem_id, self._history.times[start], 0, start, is_established=False))
