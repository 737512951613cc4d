"""What arrived in earlier scans, and which warnings about that have been delivered."""

from collections.abc import Iterable

import msgspec
from msgspec import Struct

from agentlens.store.database import transaction
from agentlens.store.store import Store

KEPT_SECONDS = 120 * 86400
# However old they are, so that rare scans have a history too.
KEPT_RUNS = 30
ARRIVED = "unit IN (SELECT thread FROM stored_extents WHERE last_event > ?)"


class ScanRun(Struct):
    ran_at: float
    events: int
    sessions: int
    # For each kind of check, the sessions in which it could not run.
    skipped: dict[str, int]


def record_run(store: Store, now: float) -> list[ScanRun]:
    """Note what was stored since the last noted run, and give all runs, newest first.

    Counting in the store takes in what a killed scan left, and leaves out mere re-analysis. A run that brought
    nothing is not noted, unless it is the first, from which silence is then timed.
    """
    with store:
        _, rows = store.select("SELECT ran_at, events, sessions, skipped FROM stored_runs ORDER BY last_event DESC")
        runs = [ScanRun(at, events, sessions, msgspec.json.decode(skipped)) for at, events, sessions, skipped in rows]
        seen = last_event_noted(store)
        _, [(events, last)] = store.select(
            "SELECT count(*), max(event_id) FROM stored_events WHERE event_id > ?", [seen]
        )
        if runs and not events:
            return runs
        _, [(sessions,)] = store.select(f"SELECT count(*) FROM stored_sessions WHERE {ARRIVED}", [seen])
        _, skipped = store.select(
            f"SELECT kind, count(DISTINCT session_id) FROM stored_skipped_checks WHERE {ARRIVED} GROUP BY kind", [seen]
        )
    run = ScanRun(now, events, sessions, dict(skipped))
    with transaction(store.db) as connection:
        connection.execute(
            "INSERT INTO stored_runs VALUES (?, ?, ?, ?, ?)",
            [now, last if events else seen, events, sessions, msgspec.json.encode(run.skipped).decode()],
        )
        connection.execute(
            "DELETE FROM stored_runs WHERE ran_at < ? AND last_event NOT IN "
            f"(SELECT last_event FROM stored_runs ORDER BY last_event DESC LIMIT {KEPT_RUNS})",
            [now - KEPT_SECONDS],
        )
    return [run, *runs]


def last_event_noted(store: Store) -> int:
    return int(store.select("SELECT coalesce(max(last_event), -1) FROM stored_runs")[1][0][0])


def warnings_told(store: Store) -> dict[tuple[str, str], float]:
    """When each channel was last told of each health check."""
    _, rows = store.select("SELECT channel, name, told_at FROM stored_health_warnings")
    return {(channel, name): told_at for channel, name, told_at in rows}


def mark_warned(store: Store, channel: str, names: Iterable[str], now: float) -> None:
    if rows := [(channel, name, now) for name in names]:
        with transaction(store.db) as connection:
            connection.executemany("INSERT OR REPLACE INTO stored_health_warnings VALUES (?, ?, ?)", rows)


def forget_warnings(store: Store, names: Iterable[str]) -> None:
    if rows := [(name,) for name in names]:
        with transaction(store.db) as connection:
            connection.executemany("DELETE FROM stored_health_warnings WHERE name = ?", rows)
