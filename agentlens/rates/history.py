"""The store's latest sessions in order of time, and where each problem occurs among them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from agentlens.rates.chance import Rate
from agentlens.rates.changes import Series
from agentlens.rates.links import Group
from agentlens.store.queries import listed, sql_file
from agentlens.store.store import Store

HITS = """
    SELECT signature, position, placed_at, incident_id FROM counted JOIN placed USING (session_id)
    WHERE signature IN (SELECT unnest(from_json($2, '["VARCHAR"]'))) ORDER BY position, first_step"""
GROUPS = """
    SELECT
        dimension, name, count(*) FILTER (hit AND position < $3), count(*) FILTER (position < $3),
        count(*) FILTER (hit AND position >= $3), count(*) FILTER (position >= $3)
    FROM (
        SELECT position, prompt_version, model, agent,
            session_id IN (SELECT session_id FROM counted WHERE signature = $2) AS hit
        FROM placed WHERE position < $4
    ) UNPIVOT (name FOR dimension IN (prompt_version, model, agent))
    GROUP BY dimension, name HAVING bool_or(hit) ORDER BY dimension DESC, name"""


class Occurrence(NamedTuple):
    position: int
    # In microseconds since 1970.
    placed_at: int
    incident_id: str


class History:
    """Counts incidents of at least `minimum` that no reviewer dismissed."""

    def __init__(self, store: Store, minimum: str) -> None:
        self._store, self._minimum = store, minimum
        self.sessions: int = self._rows("SELECT count(*) FROM placed")[0][0]

    def occurrences(self, signatures: Iterable[str]) -> dict[str, list[Occurrence]]:
        found = defaultdict(list)
        for signature, *fields in self._rows(HITS, listed(signatures)):
            found[signature].append(Occurrence(*fields))
        return found

    def series(self, occurrences: list[Occurrence]) -> Series:
        return Series(sorted({one.position for one in occurrences}), self.sessions)

    def position_at(self, placed_at: int) -> int:
        return int(self._rows("SELECT count(*) FROM placed WHERE placed_at < $2", placed_at)[0][0])

    def time_at(self, position: int) -> int:
        return int(self._rows("SELECT placed_at FROM placed WHERE position = $2", position)[0][0])

    def groups(self, signature: str, start: int, end: int) -> list[Group]:
        """Those that have the problem, before the session `start` and from there to `end`."""
        rows = self._rows(GROUPS, signature, start, end)
        return [Group(dimension, name, Rate(*counts[:2]), Rate(*counts[2:])) for dimension, name, *counts in rows]

    def _rows(self, sql: str, *params: object) -> list[tuple[Any, ...]]:
        return self._store.select(sql_file("alerts/history") + sql, [self._minimum, *params])[1]
