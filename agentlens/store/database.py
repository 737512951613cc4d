"""Open the store's file: locks, bounded waits and migrations."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from importlib.resources import files
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection as Connection

from agentlens.errors import AgentlensError, UsageError

FILE_WAIT_SECONDS = 60.0
SCAN_WAIT_SECONDS = 900.0
# Each commit compresses the last row group again, and each look-up decompresses whole ones.
ROW_GROUP_SIZE = 16384
# Memory that a writer keeps from one transaction to the next. Only what is used of it is resident.
KEPT_BLOCKS = "128MB"
SIDE_SUFFIXES = (".wal", ".lock", ".work", ".key", ".pub", ".asking")
# Each rests on those before it.
VIEWS = ("public.sql", "tasks.sql", "rates.sql", "custody.sql", "reviews.sql")
MIGRATIONS = sorted(
    (script for script in (files("agentlens.queries") / "migrations").iterdir() if script.name.endswith(".sql")),
    key=lambda script: script.name,
)

# Starting DuckDB costs ten times what attaching a file does, so a writer keeps its engine between transactions.
_idle_engines: ContextVar[list[Connection] | None] = ContextVar("idle_engines", default=None)


def side_file(db: Path, suffix: str) -> Path:
    real = db.resolve()
    return real.with_name(real.name + suffix)


def own_files(db: Path) -> set[Path]:
    """The store and what lies beside it, which no scan may take for logs."""
    return {db.resolve(), *(side_file(db, suffix) for suffix in SIDE_SUFFIXES)}


def open_for_reading(db: Path) -> Connection:
    """A connection that can neither write nor reach any other file."""
    if not _exists(db):
        raise UsageError(f"{db}: there is no store here. Run `agentlens scan PATH` first, or name one with --db.")
    connection = _attach(_engine(), db, "READ_ONLY")
    if _version(connection, db) < len(MIGRATIONS):
        connection.close()
        with sole_writer(db):
            connection = _attach(_engine(), db, "READ_ONLY")
    connection.execute("SET enable_external_access = false; SET lock_configuration = true")
    return connection


def reading_as_writer(db: Path) -> AbstractContextManager[Connection]:
    """For the holder of `sole_writer` and its own SQL: cheaper than `open_for_reading`, and not confined."""
    return _attached(db, "READ_ONLY")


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
        with _attached(db, f"ROW_GROUP_SIZE {ROW_GROUP_SIZE}") as connection:
            connection.begin()
            yield connection
            connection.commit()
    except (duckdb.OperationalError, duckdb.FatalException) as problem:
        raise _unwritable(db, problem) from problem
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
        raise _unwritable(db, problem) from problem
    engines: list[Connection] = []
    lending = _idle_engines.set(engines)
    try:
        # A scan that was killed leaves its folder behind.
        shutil.rmtree(work, ignore_errors=True)
        work.mkdir(mode=0o700)
        _bring_up_to_date(db, work)
        yield work
    except OSError as problem:
        raise _unwritable(db, problem) from problem
    finally:
        _idle_engines.reset(lending)
        for engine in engines:
            engine.close()
        shutil.rmtree(work, ignore_errors=True)
        lock.release()


@contextmanager
def rebuilding(db: Path, work: Path) -> Iterator[Connection]:
    """For the holder of `sole_writer`: fill an empty store, which then replaces this one, known meanwhile as `former`.

    DuckDB leaves deleted rows in its file, so only a new file is rid of them.
    """
    # Closing a writer merges the write-ahead log, which must not outlive the file that it belongs to.
    with transaction(db):
        pass
    if side_file(db, ".wal").exists():
        raise _unwritable(db, OSError("its write-ahead log cannot be merged"))
    fresh = work / "rebuilt.duckdb"
    with transaction(fresh) as connection:
        connection.execute(f"ATTACH {_quoted(db)} AS former (TYPE duckdb, READ_ONLY)")
        connection.execute("COPY FROM DATABASE former TO agentlens_store (SCHEMA)")
        yield connection
    for engine in _idle_engines.get() or ():
        engine.execute("DETACH DATABASE IF EXISTS former")
    if side_file(fresh, ".wal").exists():
        raise _unwritable(db, OSError("no room for the rebuilt store"))
    shutil.copymode(db, fresh)
    fresh.replace(db.resolve())


def require_store(db: Path) -> None:
    """Refuses a store that is missing or too new, before anything is written."""
    open_for_reading(db).close()


def _quoted(path: Path) -> str:
    return "'" + str(path.resolve()).replace("'", "''") + "'"


def _exists(db: Path) -> bool:
    return db.is_file() and db.stat().st_size > 0


def _bring_up_to_date(db: Path, work: Path) -> None:
    if not _exists(db):
        # Built aside, so that nobody ever meets a store without its schema.
        _migrate(work / "new.duckdb", 0)
        side_file(db, ".wal").unlink(missing_ok=True)
        (work / "new.duckdb").replace(db.resolve())
        return
    with _attached(db, "READ_ONLY") as connection:
        version = _version(connection, db)
    if version < len(MIGRATIONS):
        _migrate(db, version)


def _migrate(db: Path, version: int) -> None:
    with transaction(db) as connection:
        for script in MIGRATIONS[version:]:
            connection.execute(script.read_text(encoding="utf-8"))
        _make_views(connection)
        connection.execute(f"INSERT INTO schema_version VALUES ({len(MIGRATIONS)})")
        if not version:
            connection.execute("INSERT INTO stored_identity VALUES (?, ?)", [os.urandom(8).hex(), os.urandom(32)])


def restore_views(db: Path) -> None:
    """The ledger vouches for rows, so whatever is signed must not see them through views that someone changed."""
    with transaction(db) as connection:
        _make_views(connection)


def _make_views(connection: Connection) -> None:
    for name in VIEWS:
        connection.execute((files("agentlens.queries") / "views" / name).read_text(encoding="utf-8"))


def _version(connection: Connection, db: Path) -> int:
    try:
        version: int = connection.execute("SELECT max(version) FROM schema_version").fetchall()[0][0]
    except (duckdb.CatalogException, duckdb.BinderException):
        connection.close()
        raise UsageError(f"{db} is a database, but not an agentlens store. Name another file with --db.") from None
    if version > len(MIGRATIONS):
        connection.close()
        raise AgentlensError(
            f"{db} was written by a newer agentlens (schema {version}; this one knows {len(MIGRATIONS)}), "
            "and was left untouched. Upgrade agentlens, or name another file with --db."
        )
    return version


def _engine(**config: str) -> Connection:
    return duckdb.connect(config={"autoinstall_known_extensions": False, "temp_directory": "", **config})


@contextmanager
def _attached(db: Path, options: str) -> Iterator[Connection]:
    """The file is free afterwards. An engine that met any trouble is not used again."""
    idle = _idle_engines.get()
    engine = idle.pop() if idle else _engine(block_allocator_memory=KEPT_BLOCKS)
    try:
        with _attach(engine.cursor(), db, options) as connection:
            yield connection
        if idle is not None:
            # A checkpoint that fails here loses nothing: what was committed is in the write-ahead log.
            with suppress(duckdb.Error):
                engine.execute("DETACH agentlens_store")
                idle.append(engine)
    finally:
        if not idle or idle[-1] is not engine:
            engine.close()


def _attach(connection: Connection, db: Path, options: str) -> Connection:
    deadline = time.monotonic() + FILE_WAIT_SECONDS
    while True:
        try:
            connection.execute(f"ATTACH {_quoted(db)} AS agentlens_store (TYPE duckdb, {options})")
            break
        except duckdb.Error as problem:
            held = any(sign in str(problem) for sign in ("set lock", "already open", "handle conflict"))
            if held and time.monotonic() < deadline:
                time.sleep(0.02)
                continue
            connection.close()
            if held:
                raise AgentlensError(
                    f"{db}: another program still held the store after {FILE_WAIT_SECONDS:.0f} s. "
                    f"Close it there and try again. ({problem})"
                ) from None
            if "Could not write" in str(problem):
                raise _unwritable(db, problem) from problem
            if "not a valid DuckDB database" in str(problem):
                raise UsageError(f"{db} is not an agentlens store. Name another file with --db.") from None
            raise AgentlensError(f"{db} cannot be opened as a store: {problem}. Check the --db path.") from None
    connection.execute(
        "USE agentlens_store; SET TimeZone = 'UTC'; SET enable_progress_bar = false; "
        "SET python_enable_replacements = false"
    )
    return connection


def _unwritable(db: Path, problem: Exception) -> AgentlensError:
    return AgentlensError(
        f"{db}: could not write ({problem}). What was stored before is intact. "
        "Check free space and permissions, then run this again."
    )
