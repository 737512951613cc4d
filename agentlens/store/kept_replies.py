"""The replies that evaluations paid for. They lie beside the store, which an evaluation never changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from msgspec import Struct

from agentlens.store.batches import insert, table_of
from agentlens.store.database import side_file, sole_writer, transaction
from agentlens.store.opinions import CachedReply
from agentlens.store.store import Store

SUFFIX = ".replies"


class Kept(Struct):
    # For stores made from logs. Placeholders depend on it, and so does the text of a request.
    secret: bytes | None = None
    replies: list[CachedReply] = []


@contextmanager
def keeping_replies(db: Path, scratch: Path, *, is_copy: bool) -> Iterator[None]:
    """Give `scratch` the replies that are kept beside `db`, and keep those that it gains, even if the work fails."""
    file, store, identity = side_file(db, SUFFIX), Store(scratch), _identity(db)
    kept = _read(file)
    with sole_writer(scratch), transaction(scratch) as connection:
        insert(connection, "stored_replies", table_of(CachedReply._fields, kept.replies))
        if kept.secret and not is_copy:
            connection.execute("UPDATE stored_identity SET secret = ?", [kept.secret])
    known = len(_replies(store))
    try:
        yield
    finally:
        # An erasure replaces the store, and what it erased meanwhile must not come back.
        if (gained := _replies(store)[known:]) and _identity(db) == identity:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.touch(0o600)
            file.write_bytes(
                msgspec.json.encode(Kept(kept.secret if is_copy else store.secret(), kept.replies + gained))
            )


def forget_kept_replies(db: Path) -> None:
    side_file(db, SUFFIX).unlink(missing_ok=True)


def _read(file: Path) -> Kept:
    try:
        return msgspec.json.decode(file.read_bytes(), type=Kept)
    except (FileNotFoundError, msgspec.DecodeError):
        return Kept()


def _replies(store: Store) -> list[CachedReply]:
    sql = "SELECT session_id, request, answer FROM stored_replies ORDER BY rowid"
    return [CachedReply(*row) for row in store.select(sql)[1]]


def _identity(db: Path) -> int | None:
    return db.stat().st_ino if db.exists() else None
