"""An audit's period, and the queries over it."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import MINYEAR, datetime, timedelta
from itertools import count
from typing import Any, NamedTuple

from agentlens.store.queries import sql_file
from agentlens.store.store import Store

Row = dict[str, Any]

ROWS_PER_READ = 50_000
WIDEST_ZONE_OFFSET = timedelta(hours=14)


class Period(NamedTuple):
    """From `since` to just before `until`, in naive UTC. None leaves that end open."""

    since: datetime | None
    until: datetime | None

    def previous(self, now: datetime) -> "Period | None":
        """Return the preceding period, of as many whole months or else the same length."""
        if self.since is None or (end := self.until or now) <= self.since:
            return None
        (first, offset), (last, end_offset) = _nearest_month(self.since), _nearest_month(end)
        year, month = divmod(first - (last - first), 12)
        if offset == end_offset and abs(offset) <= WIDEST_ZONE_OFFSET and year > MINYEAR:
            return Period(datetime(year, month + 1, 1) + offset, self.since)
        return Period(self.since - min(end - self.since, self.since - datetime.min), self.since)

    def rows(self, store: Store, query: str, *params: Any) -> Iterator[Row]:
        """Run one of queries/audit. A page at a time, so a query with many rows must order them."""
        for offset in count(0, ROWS_PER_READ):
            sql = f"{sql_file('audit/period')}{sql_file(f'audit/{query}')} LIMIT {ROWS_PER_READ} OFFSET {offset}"
            columns, rows = store.select(sql, [*self, *params])
            yield from (dict(zip(columns, row, strict=True)) for row in rows)
            if len(rows) < ROWS_PER_READ:
                return


def _nearest_month(moment: datetime) -> tuple[int, timedelta]:
    """The month that starts nearest, counted from year 0, and the time since its start."""
    month, offset = moment.year * 12 + moment.month - 1, moment - datetime(moment.year, moment.month, 1)
    length = timedelta(days=monthrange(moment.year, moment.month)[1])
    return (month, offset) if offset < length / 2 else (month + 1, offset - length)
