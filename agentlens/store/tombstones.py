"""Know what was erased when a log brings it again, without keeping its name or its text."""

import hmac
import re
from collections import defaultdict
from collections.abc import Iterable
from hashlib import sha256
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection as Connection

from agentlens.store.batches import insert, table_of
from agentlens.store.queries import LIST, listed
from agentlens.types.events import Link

# A log with no ids gets such names from its first record, so they change when the file is edited.
MADE_UP_NAME = re.compile(r"(s-|unnamed-log:)[0-9a-f]{12,16}(-\d+)?")
# A content that another session shares is not marked, or reading that one again would lose it.
EVENT_KEYS = f"""
    SELECT keys FROM (
        SELECT thread IN {LIST} AS going, list(key ORDER BY event_id) AS keys
        FROM stored_events WHERE regexp_full_match(thread, ?) GROUP BY thread, source_id
    ) GROUP BY keys HAVING bool_and(going)"""
LATER_THAN_NOW = f"""
    SELECT name, max("at") FROM (
        SELECT thread, occurred_at FROM stored_events UNION ALL SELECT session_id, ended_at FROM stored_sessions
        UNION ALL SELECT session_id, occurred_at FROM stored_truth
    ) times(name, "at") WHERE name IN {LIST} AND "at" > ? GROUP BY name"""
FOR_EVER = 1 << 62


class Tombstones:
    def __init__(self, connection: Connection) -> None:
        self._secret: bytes = connection.execute("SELECT secret FROM stored_identity").fetchall()[0][0]
        marks = connection.execute("SELECT mark, max(erased_at) FROM stored_tombstones GROUP BY mark").fetchall()
        self._erased_at: dict[bytes, int] = dict(marks)

    def __bool__(self) -> bool:
        return bool(self._erased_at)

    def marks_for(self, connection: Connection, names: Iterable[str], now: int) -> dict[bytes, int]:
        """Of threads and sessions that are still in the store, each with the time up to which it holds."""
        wanted = listed(names := list(names))
        # A log's clock may be ahead of this one, as when its times name no zone.
        latest = dict(connection.execute(LATER_THAN_NOW, [wanted, now]).fetchall())
        contents = connection.execute(EVENT_KEYS, [wanted, MADE_UP_NAME.pattern]).fetchall()
        by_name = {self._mark(name): latest.get(name, now) for name in names}
        return by_name | {self._mark("", *keys): FOR_EVER for (keys,) in contents}

    def covers(self, name: str, occurred_at: int | None) -> bool:
        """What happens under the same id after an erasure is new, and is kept."""
        return bool(self._erased_at) and (occurred_at or 0) <= self._erased_at.get(self._mark(name), -1)

    def sift(self, events: Any, links: list[Link]) -> tuple[Any, list[Link]]:
        """The events and links that no erasure covers."""
        if not self._erased_at:
            return events, links
        threads = events["thread"].to_pylist()
        erased = self._erased_among(threads, events["key"].to_pylist(), links)
        if not erased:
            return events, links
        times = events["occurred_at"].to_pylist()
        kept = [thread not in erased or (at or 0) > erased[thread] for thread, at in zip(threads, times, strict=True)]
        gone = erased.keys() - {thread for thread, keep in zip(threads, kept, strict=True) if keep}
        return events.filter(pa.array(kept, pa.bool_())), [link for link in links if link.thread not in gone]

    def _erased_among(self, threads: list[str], keys: list[str], links: list[Link]) -> dict[str, int]:
        keys_of = defaultdict(list)
        for thread, key in zip(threads, keys, strict=True):
            keys_of[thread].append(key)
        erased = {}
        for name in {*keys_of, *(end for link in links for end in (link.thread, link.other))}:
            marks = [self._mark(name), *([self._mark("", *keys_of[name])] if MADE_UP_NAME.fullmatch(name) else [])]
            if at := max(self._erased_at.get(mark, 0) for mark in marks):
                erased[name] = at
        # A sub-agent or a trace that turns up late goes the way of its session.
        while late := {
            link.thread: erased[link.other] for link in links if link.other in erased and link.thread not in erased
        }:
            erased |= late
        return erased

    def _mark(self, *parts: str) -> bytes:
        return hmac.digest(self._secret, "\n".join(["tombstone", *parts]).encode(errors="replace"), "sha256")


def bury(connection: Connection, marks: dict[bytes, int]) -> None:
    # Sorted, so that their order does not say which belong together.
    insert(connection, "stored_tombstones", table_of(["mark:binary", "erased_at:int64"], sorted(marks.items())))


def graveyard_digest(connection: Connection) -> str:
    """For the ledger. Without the tombstones, or with another secret, a scan would bring erased text back."""
    digest = sha256(connection.execute("SELECT secret FROM stored_identity").fetchall()[0][0])
    for mark, until in connection.execute("FROM stored_tombstones ORDER BY ALL").fetchall():
        digest.update(mark + b"%d," % until)
    return digest.hexdigest()
