"""An audit's scope: sources, gaps, later changes, holds and erasures."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, datetime, timedelta
from itertools import groupby, pairwise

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
    erasures = list(period.rows(store, "emptied_days"))
    if days:
        active = {row["day"] for row in period.rows(store, "active_days")}
        erased = {day for erasure in erasures for day in erasure["days"] or []} - active
        for gap in _gaps(*days, active | erased):
            annexes["days-without-logs"].add(gap)
            totals["silent_days"] += gap["days"]
        for run in _runs(day for day in erased if days[0] <= day <= days[1]):
            annexes["days-erased"].add(run)
            totals["erased_days"] += run["days"]
    return scope | {
        "span": days,
        "days": days and (days[1] - days[0]).days + 1,
        "erased_undated": sum(erasure["sessions"] or 0 for erasure in erasures if erasure["days"] is None),
        "zones": sorted(zones),
        "models": list(period.rows(store, "models")),
        **{name: totals[name] for name in ("late", "reanalysed", "erased", "silent_days", "erased_days")},
    }


def serious_incidents(store: Store, period: Period, annex: Annex) -> Counter[str]:
    """Fill their annex, and count those that are "unclosed" and those of sessions from "other_periods"."""
    totals: Counter[str] = Counter()
    for row in period.rows(store, "serious_incidents"):
        standing = [] if row["withdrawn"] else store.incidents([row["incident_id"]])
        told = [incident.summary for _, incident in standing]
        annex.add(row | {"session_id": store.clean(row["session_id"]), "told": told})
        totals.update(unclosed=row["status"] != "closed", other_periods=not row["in_this_audit"])
    return totals


def _days(period: Period, now: datetime, scope: Row) -> tuple[date, date] | None:
    """Return the first and last day on which logs are expected, ignoring undated sessions."""
    if scope["sessions"] and scope["sessions"] == scope["undated"]:
        return None
    first = period.since or scope["first_start"]
    if period.until:
        last = min(period.until - timedelta(microseconds=1), now) if period.until > datetime.min else None
    else:
        last = now if period.since else scope["last_start"]
    return (first.date(), last.date()) if first and last and first.date() <= last.date() else None


def _gaps(first: date, last: date, logged: set[date]) -> Iterator[Row]:
    within = sorted(day.toordinal() for day in logged if first <= day <= last)
    for before, after in pairwise([first.toordinal() - 1, *within, last.toordinal() + 1]):
        if after - before > 1:
            yield _run(date.fromordinal(before + 1), date.fromordinal(after - 1))


def _runs(days: Iterable[date]) -> Iterator[Row]:
    for _, numbered in groupby(enumerate(sorted(days)), key=lambda pair: pair[1].toordinal() - pair[0]):
        run = [day for _, day in numbered]
        yield _run(run[0], run[-1])


def _run(first: date, last: date) -> Row:
    return {"first_day": first, "last_day": last, "days": (last - first).days + 1}
