"""Aggregate session measures: overall, and by agent, model and prompt version."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from agentlens.compliance.audit.measures import MEASURES, Measure, Observed
from agentlens.compliance.audit.period import Period, Row
from agentlens.store.store import Store
from agentlens.types.events import Session

DIMENSIONS = ("agent", "model", "prompt_version")
# A prompt that holds the date has a new version in every session. Beyond this many names, the rest are pooled.
MOST_NAMES = 200
FEW_CLAIMS = 30


class Figure(NamedTuple):
    value: float
    # For a share, its numerator.
    hits: int | None
    of: int


class Tally:
    def __init__(self) -> None:
        self.sessions = 0
        self._values: defaultdict[str, Counter[float]] = defaultdict(Counter)

    def add(self, observed: Observed) -> None:
        self.sessions += 1
        for name, values in observed.items():
            self._values[name].update(values)

    def figure(self, measure: Measure) -> Figure | None:
        """None where the logs do not record it."""
        values = self._values[measure.name]
        if not (total := values.total()):
            return None
        if measure.form == "median":
            return Figure(_median(values), None, total)
        amount = sum(value * times for value, times in values.items())
        return Figure(amount / total, int(amount) if measure.form == "share" else None, total)

    def few_checked_claims(self) -> int | None:
        """Return the number of checked claims if it is too small for reliable rates."""
        checked = self._values["supported"][True] + self._values["contradicted"][True]
        claims = self._values["supported"].total()
        return checked if claims and checked < max(FEW_CLAIMS, claims / 2) else None


def _median(values: Counter[float]) -> float:
    ordered, total = sorted(values), values.total()
    reached = list(zip(ordered, accumulate(values[value] for value in ordered), strict=True))
    return sum(next(value for value, seen in reached if seen > at) for at in ((total - 1) // 2, total // 2)) / 2


class Group:
    """The sessions that share a name, in the audited period and in the one before."""

    def __init__(self, name: str | None, *, pooled: bool = False) -> None:
        self.name, self.pooled = name, pooled
        self.current, self.previous = Tally(), Tally()


class Rates:
    def __init__(self, store: Store, periods: list[Period]) -> None:
        self.overall = Group(None)
        self._named = {
            (row["dimension"], row["name"]) for period in periods for row in period.rows(store, "commonest", MOST_NAMES)
        }
        self._groups: dict[str, dict[tuple[str | None, bool], Group]] = {dimension: {} for dimension in DIMENSIONS}

    def add(self, member: Row, session: Session, observed: Observed, *, previous: bool) -> None:
        """`member` has the names as stored, and `session` has them as they may be shown."""
        groups = [self.overall]
        for dimension, by_name in self._groups.items():
            pooled = member[dimension] is not None and (dimension, member[dimension]) not in self._named
            key = (None if pooled else member[dimension], pooled)
            if key not in by_name:
                by_name[key] = Group(None if pooled else getattr(session, dimension), pooled=pooled)
            groups.append(by_name[key])
        for group in groups:
            (group.previous if previous else group.current).add(observed)

    def by(self, dimension: str) -> list[Group]:
        """The busiest first."""
        groups = self._groups[dimension].values()
        return sorted(groups, key=lambda group: (-group.current.sessions, -group.previous.sessions, group.name or ""))

    def rows(self, *, compared: bool) -> Iterator[Row]:
        groups = [("all", self.overall), *((name, group) for name in DIMENSIONS for group in self.by(name))]
        for dimension, group in groups:
            unnamed = "" if dimension == "all" else "(all others)" if group.pooled else "(not recorded)"
            for period, tally in [("current", group.current), ("previous", group.previous)][: 1 + compared]:
                place = {"dimension": dimension, "name": group.name or unnamed, "period": period}
                sessions = Figure(tally.sessions, tally.sessions, tally.sessions)
                yield place | _cells("sessions", "recorded", sessions) | {"caution": None}
                for measure in MEASURES:
                    cells = _cells(measure.name, measure.basis, tally.figure(measure))
                    is_thin = measure.is_of_claims and tally.few_checked_claims() is not None
                    yield place | cells | {"caution": "few checked claims" if is_thin else None}


def _cells(measure: str, basis: str, figure: Figure | None) -> Row:
    cells = (round(figure.value, 4), figure.hits, figure.of, None) if figure else (None, None, None, "not recorded")
    return {"measure": measure, "basis": basis, **dict(zip(("value", "count", "of", "note"), cells, strict=True))}
