"""What an audit rests on and what it lacks: sources, gaps, later changes, holds and erasures."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date, datetime, timedelta
from itertools import pairwise

from agentlens.compliance.audit.annexes import Annex
from agentlens.compliance.audit.period import Period, Row
from agentlens.store.store import Store

_LISTS = ("sources", "rejects", "since-earlier-audits", "earlier-audits", "holds", "erasures", "model-opinions")
# The columns that hold what a log or a person wrote.
_FREE_TEXT = ("session_id", "source_path", "reason", "placed_by", "erased_by", "selected_by")


def take_scope(store: Store, period: Period, now: datetime, annexes: Mapping[str, Annex]) -> Row:
    """Fill the annexes that come straight from the store, and return the totals."""
    scope = next(period.rows(store, "extent"))
    totals: Counter[str] = Counter()
    zones: set[str] = set()
    for name in _LISTS:
        for row in period.rows(store, name.replace("-", "_")):
            cleaned = {key: store.clean(row[key], row.get("session_id")) for key in _FREE_TEXT if row.get(key)}
            annexes[name].add(row | cleaned)
            if name == "since-earlier-audits":
                totals[row["change"]] += 1
            elif name == "erasures":
                totals["erased"] += row["sessions"] or 0
            elif name == "sources":
                zones.add(row["timezone"] or "UTC")
    days = _days(period, now, scope)
    if days:
        active = [row["day"] for row in period.rows(store, "active_days") if days[0] <= row["day"] <= days[1]]
        for gap in _gaps(*days, active):
            annexes["days-without-logs"].add(gap)
            totals["silent_days"] += gap["days"]
    return scope | {
        "days": days and (days[1] - days[0]).days + 1,
        "zones": sorted(zones),
        "models": list(period.rows(store, "models")),
        **{name: totals[name] for name in ("late", "reanalysed", "erased", "silent_days")},
    }


def _days(period: Period, now: datetime, scope: Row) -> tuple[date, date] | None:
    """The first and last day on which logs could be expected. Undated sessions say nothing of any day."""
    if scope["sessions"] and scope["sessions"] == scope["undated"]:
        return None
    first = period.since or scope["first_start"]
    if period.until:
        last = min(period.until - timedelta(microseconds=1), now) if period.until > datetime.min else None
    else:
        last = now if period.since else scope["last_start"]
    return (first.date(), last.date()) if first and last and first.date() <= last.date() else None


def _gaps(first: date, last: date, active: list[date]) -> Iterator[Row]:
    for before, after in pairwise([first.toordinal() - 1, *map(date.toordinal, active), last.toordinal() + 1]):
        if days := after - before - 1:
            yield {"first_day": date.fromordinal(before + 1), "last_day": date.fromordinal(after - 1), "days": days}
