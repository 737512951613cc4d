"""The time that an audit covers, and the SQL that is asked about it."""

from collections.abc import Iterator
from datetime import datetime
from itertools import count
from typing import Any, NamedTuple

from agentlens.store.queries import sql_file
from agentlens.store.store import Store

Row = dict[str, Any]

ROWS_PER_READ = 50_000


class Period(NamedTuple):
    """From `since` to just before `until`, in naive UTC. None leaves that end open."""

    since: datetime | None
    until: datetime | None

    def previous(self, now: datetime) -> "Period | None":
        """Of equal length, ending where this one starts."""
        if self.since is None or (end := self.until or now) <= self.since:
            return None
        return Period(self.since - min(end - self.since, self.since - datetime.min), self.since)

    def rows(self, store: Store, query: str, *params: Any) -> Iterator[Row]:
        """Run one of queries/audit. A page at a time, so a query with many rows must order them."""
        for offset in count(0, ROWS_PER_READ):
            sql = f"{sql_file('audit/period')}{sql_file(f'audit/{query}')} LIMIT {ROWS_PER_READ} OFFSET {offset}"
            columns, rows = store.select(sql, [*self, *params])
            yield from (dict(zip(columns, row, strict=True)) for row in rows)
            if len(rows) < ROWS_PER_READ:
                return
