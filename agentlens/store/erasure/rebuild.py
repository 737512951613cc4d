"""Replace the store's file by a new one, for an erasure."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from duckdb import DuckDBPyConnection as Connection

from agentlens.store.database import put_in_place, side_file, transaction
from agentlens.store.engines import detach_from_idle_engines, quoted, unwritable


@contextmanager
def rebuilding(db: Path, work: Path) -> Iterator[Connection]:
    """For the holder of `sole_writer`: fill an empty store, which then replaces this one, known meanwhile as `former`.

    DuckDB leaves deleted rows in its file, so only a new file is rid of them.
    """
    # Closing a writer merges the write-ahead log, which must not outlive the file that it belongs to.
    with transaction(db):
        pass
    if side_file(db, ".wal").exists():
        raise unwritable(db, OSError("its write-ahead log cannot be merged"))
    fresh = work / "rebuilt.duckdb"
    with transaction(fresh) as connection:
        connection.execute(f"ATTACH {quoted(db)} AS former (TYPE duckdb, READ_ONLY)")
        connection.execute("COPY FROM DATABASE former TO agentlens_store (SCHEMA)")
        yield connection
    detach_from_idle_engines("former")
    shutil.copymode(db, fresh)
    put_in_place(fresh, db)
