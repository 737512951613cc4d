"""The ledger: a hash chain of salted commitments. docs/compliance.md gives the recipe, which must never change."""

import os
import time
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from typing import Any, Literal, NamedTuple

import msgspec
from duckdb import DuckDBPyConnection as Connection

from agentlens.store.batches import insert, table_of
from agentlens.store.queries import Rows, streamed
from agentlens.store.row_digests import SEALED, digests_by

Action = Literal["ingest", "source", "truth", "analysis", "opinion", "review", "hold", "erasure"]
ChainLink = tuple[int, int, str, bytes, bytes]

ORIGIN = bytes(32)
SALT_BYTES = 16
LINK_COLUMNS = ("position", "recorded_at", "action", "commitment", "chain")


class Entry(NamedTuple):
    action: Action
    # The session or thread whose erasure takes `detail` with it.
    owner: str | None
    detail: dict[str, Any] | msgspec.Raw


class Head(NamedTuple):
    entries: int
    chain: bytes


def commitment(salt: bytes, owner: str | None, detail: str) -> bytes:
    return sha256(b"\x00" + salt + sha256((owner or "").encode()).digest() + detail.encode()).digest()


def link(previous: bytes, position: int, recorded_at: int, action: str, committed: bytes) -> bytes:
    return sha256(b"\x01" + previous + committed + f"{position},{recorded_at},{action}".encode()).digest()


def now() -> int:
    """Microseconds since 1970, like every time in the store."""
    return time.time_ns() // 1000


def head(connection: Connection) -> Head:
    last = connection.execute("SELECT position, chain FROM stored_ledger ORDER BY position DESC LIMIT 1").fetchall()
    return Head(*last[0]) if last else Head(0, ORIGIN)


def extend(connection: Connection, entries: Iterable[Entry]) -> None:
    """Call in the transaction that makes the change, so that neither is ever kept without the other."""
    position, chain = head(connection)
    recorded_at = now()
    chained, openings = [], []
    for action, owner, detail in entries:
        position += 1
        salt, text = os.urandom(SALT_BYTES), msgspec.json.encode(detail).decode()
        committed = commitment(salt, owner, text)
        chain = link(chain, position, recorded_at, action, committed)
        chained.append((position, recorded_at, action, committed, chain))
        openings.append((position, salt, owner, text))
    layout = ["position:int64", "recorded_at:int64", "action", "commitment:binary", "chain:binary"]
    insert(connection, "stored_ledger", table_of(layout, chained))
    insert(connection, "stored_openings", table_of(["position:int64", "salt:binary", "owner", "detail"], openings))


def append_rows(connection: Connection, action: Literal["review", "hold"], rows: Sequence[dict[str, Any]]) -> None:
    """Number and store what a person decided, with an entry for each row. Times are microseconds."""
    table, key = f"stored_{action}s", f"{action}_id"
    last = connection.execute(f"SELECT coalesce(max({key}), 0) FROM {table}").fetchall()[0][0]
    # The id of a row that was erased is never given again.
    first = max(last, head(connection).entries) + 1
    numbered = [{**row, key: number} for number, row in enumerate(rows, first)]
    layout = SEALED[table]
    stored = table_of(layout, ([row.get(column.partition(":")[0]) for column in layout] for row in numbered))
    insert(connection, table, stored)
    digests = digests_by(table, stored, key)
    extend(
        connection, (Entry(action, row["session_id"], {key: row[key], "digest": digests[row[key]]}) for row in numbered)
    )


def store_id(connection: Connection) -> str:
    return str(connection.execute("SELECT store_id FROM stored_identity").fetchall()[0][0])


def links(connection: Connection) -> Iterator[ChainLink]:
    return streamed(connection, f"SELECT {', '.join(LINK_COLUMNS)} FROM stored_ledger ORDER BY position")


def opened_entries(connection: Connection) -> Iterator[tuple[Any, ...]]:
    """Salt, owner and detail are null for an entry that was erased."""
    sql = """
        SELECT position, action, commitment, salt, owner, detail
        FROM stored_ledger LEFT JOIN stored_openings USING (position) ORDER BY position"""
    return streamed(connection, sql)


def keep_checkpoint(connection: Connection, row: Sequence[object], envelope: str) -> None:
    connection.execute("INSERT INTO stored_checkpoints VALUES (?, ?, ?, ?, ?, ?, ?)", [*row, envelope])


def checkpoints(connection: Connection) -> Rows:
    """Each row that was kept, followed by its envelope."""
    return connection.execute("FROM stored_checkpoints").fetchall()
