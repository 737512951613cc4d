"""The store's latest sessions in order of time, and where each problem occurs among them."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import Any, NamedTuple

from agentlens.rates.chance import Rate
from agentlens.rates.changes import Series
from agentlens.rates.links import Group
from agentlens.store.queries import listed, sql_file
from agentlens.store.store import Store
from agentlens.types.findings import Severity

OCCURRENCES = """
    SELECT position, incident_id, problem_id, signature, kind, severity, dismissed
    FROM counted JOIN placed USING (session_id) ORDER BY position, incident_id"""
GROUPS = """
    SELECT
        dimension, name, count(*) FILTER (hit AND position < $3), count(*) FILTER (position < $3),
        count(*) FILTER (hit AND position >= $3), count(*) FILTER (position >= $3)
    FROM (
        SELECT position, prompt_version, model, agent, position IN (SELECT unnest(from_json($2, '["BIGINT"]'))) AS hit
        FROM placed WHERE position < $4
    ) UNPIVOT (name FOR dimension IN (prompt_version, model, agent))
    GROUP BY dimension, name HAVING bool_or(hit) ORDER BY dimension DESC, name"""


class Occurrence(NamedTuple):
    position: int
    incident_id: str
    problem_id: str
    signature: str
    kind: str
    severity: Severity
    dismissed: bool


class History:
    """Holds the incidents of at least `minimum`. Times are in microseconds since 1970."""

    def __init__(self, store: Store, minimum: str) -> None:
        self._store, self._minimum = store, minimum
        self.times: list[int] = self._rows("SELECT list(placed_at ORDER BY position) FROM placed")[0][0] or []
        self.occurrences = [Occurrence(*row) for row in self._rows(OCCURRENCES)]

    def series(self, standing: Iterable[Occurrence], reviewed_away: Iterable[Occurrence] = ()) -> Series:
        hits = {one.position for one in standing}
        return Series(sorted(hits), len(self.times), sorted({one.position for one in reviewed_away} - hits))

    def position_at(self, placed_at: int) -> int:
        return bisect_left(self.times, placed_at)

    def groups(self, series: Series, start: int, end: int) -> list[Group]:
        """Those that have the problem, before the session `start` and from there to `end`."""
        rows = self._rows(GROUPS, listed(map(str, series.hits)), start, end)
        return [Group(dimension, name, Rate(*counts[:2]), Rate(*counts[2:])) for dimension, name, *counts in rows]

    def _rows(self, sql: str, *params: object) -> list[tuple[Any, ...]]:
        return self._store.select(sql_file("alerts/history") + sql, [self._minimum, *params])[1]
