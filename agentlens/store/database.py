"""Open the store: for reading, for one transaction, or as its sole writer."""

import os
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection as Connection

from agentlens.errors import AgentlensError, UsageError
from agentlens.store import schema
from agentlens.store.engines import attached, keeping_engines, unwritable

SCAN_WAIT_SECONDS = 900.0
# Each commit compresses the last row group again, and each look-up decompresses whole ones.
ROW_GROUP_SIZE = 16384
SIDE_SUFFIXES = (".wal", ".lock", ".work", ".key", ".pub", ".asking", ".replies")


def side_file(db: Path, suffix: str) -> Path:
    real = db.resolve()
    return real.with_name(real.name + suffix)


def own_files(db: Path) -> set[Path]:
    """The store and what lies beside it, which no scan may take for logs."""
    return {db.resolve(), *(side_file(db, suffix) for suffix in SIDE_SUFFIXES)}


@contextmanager
def open_for_reading(db: Path) -> Iterator[Connection]:
    """A connection that can neither write nor reach any other file."""
    if not _exists(db):
        raise UsageError(f"{db}: there is no store here. Run `agentlens scan PATH` first, or name one with --db.")
    with attached(db, "READ_ONLY", confined=True) as connection:
        if not schema.is_outdated(schema.version_of(connection, db)):
            yield connection
            return
    with sole_writer(db):
        pass  # Taking the lock migrates the store.
    with attached(db, "READ_ONLY", confined=True) as connection:
        yield connection


def reading_as_writer(db: Path) -> AbstractContextManager[Connection]:
    """For the holder of `sole_writer` and its own SQL: cheaper than `open_for_reading`, and not confined."""
    return attached(db, "READ_ONLY")


def copy_store(db: Path, copy: Path) -> None:
    # No writer gets in while a reader holds the file.
    with open_for_reading(db):
        if (log := side_file(db, ".wal")).exists():
            shutil.copy(log, side_file(copy, ".wal"))
        # Closing any handle on a file drops the process's locks on it, so this comes last.
        shutil.copy(db, copy)


@contextmanager
def transaction(db: Path) -> Iterator[Connection]:
    """Hold the file for one transaction, which is kept whole or not at all."""
    # The store and its write-ahead log are for their owner alone, and DuckDB has no setting for that.
    umask = os.umask(0o077)
    try:
        with attached(db, f"ROW_GROUP_SIZE {ROW_GROUP_SIZE}") as connection:
            connection.begin()
            yield connection
            connection.commit()
    except (duckdb.OperationalError, duckdb.FatalException) as problem:
        raise unwritable(db, problem) from problem
    finally:
        os.umask(umask)


@contextmanager
def sole_writer(db: Path) -> Iterator[Path]:
    """Keep other scans out, bring the schema up to date, and lend a private folder for working files."""
    from filelock import FileLock, Timeout

    if db.is_dir():
        raise UsageError(f"{db} is a folder. Give --db the name of a file, such as {db / 'agentlens.duckdb'}.")
    work = side_file(db, ".work")
    lock = FileLock(side_file(db, ".lock"), timeout=SCAN_WAIT_SECONDS)
    try:
        work.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise AgentlensError(
            f"{db}: another scan was still writing after {SCAN_WAIT_SECONDS:.0f} s. Run this again when it has ended."
        ) from None
    except OSError as problem:
        raise unwritable(db, problem) from problem
    try:
        # A scan that was killed leaves its folder behind.
        shutil.rmtree(work, ignore_errors=True)
        work.mkdir(mode=0o700)
        with keeping_engines():
            _bring_up_to_date(db, work)
            yield work
    except OSError as problem:
        raise unwritable(db, problem) from problem
    finally:
        shutil.rmtree(work, ignore_errors=True)
        lock.release()


def require_store(db: Path) -> None:
    """Refuses a store that is missing or too new, before anything is written."""
    with open_for_reading(db):
        pass


def restore_views(db: Path) -> None:
    """The ledger vouches for rows, so whatever is signed must not see them through views that someone changed."""
    with transaction(db) as connection:
        schema.make_views(connection)


def _exists(db: Path) -> bool:
    return db.is_file() and db.stat().st_size > 0


def put_in_place(built: Path, db: Path) -> None:
    """On a full disk, what was committed may stay in the write-ahead log, which a rename would leave behind."""
    if side_file(built, ".wal").exists():
        raise unwritable(db, OSError("there is no room for a new store"))
    side_file(db, ".wal").unlink(missing_ok=True)
    built.replace(db.resolve())


def _bring_up_to_date(db: Path, work: Path) -> None:
    if not _exists(db):
        # Built aside, so that nobody ever meets a store without its schema.
        with transaction(work / "new.duckdb") as connection:
            schema.migrate(connection, 0)
        put_in_place(work / "new.duckdb", db)
        return
    with attached(db, "READ_ONLY") as connection:
        version = schema.version_of(connection, db)
    if schema.is_outdated(version):
        with transaction(db) as connection:
            schema.migrate(connection, version)
