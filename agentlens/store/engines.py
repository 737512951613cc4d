"""Attach the store's file to a DuckDB engine, waiting a bounded time for whoever holds it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection as Connection

from agentlens.errors import AgentlensError, UsageError

FILE_WAIT_SECONDS = 60.0
# Memory that a writer keeps from one transaction to the next. Only what is used of it is resident.
KEPT_BLOCKS = "128MB"

# Starting DuckDB costs ten times what attaching a file does, so a writer keeps its engine between transactions.
_idle_engines: ContextVar[list[Connection] | None] = ContextVar("idle_engines", default=None)


@contextmanager
def keeping_engines() -> Iterator[None]:
    engines: list[Connection] = []
    lending = _idle_engines.set(engines)
    try:
        yield
    finally:
        _idle_engines.reset(lending)
        for engine in engines:
            engine.close()


def detach_from_idle_engines(name: str) -> None:
    for engine in _idle_engines.get() or ():
        engine.execute(f"DETACH DATABASE IF EXISTS {name}")


def new_engine(**config: str) -> Connection:
    return duckdb.connect(config={"autoinstall_known_extensions": False, "temp_directory": "", **config})


@contextmanager
def attached(db: Path, options: str) -> Iterator[Connection]:
    """The file is free afterwards. An engine that met any trouble is not used again."""
    idle = _idle_engines.get()
    engine = idle.pop() if idle else new_engine(block_allocator_memory=KEPT_BLOCKS)
    try:
        with attach(engine.cursor(), db, options) as connection:
            yield connection
        if idle is not None:
            # A checkpoint that fails here loses nothing: what was committed is in the write-ahead log.
            with suppress(duckdb.Error):
                engine.execute("DETACH agentlens_store")
                idle.append(engine)
    finally:
        if not idle or idle[-1] is not engine:
            engine.close()


def attach(connection: Connection, db: Path, options: str) -> Connection:
    deadline = time.monotonic() + FILE_WAIT_SECONDS
    while True:
        try:
            connection.execute(f"ATTACH {quoted(db)} AS agentlens_store (TYPE duckdb, {options})")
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
                raise unwritable(db, problem) from problem
            if "not a valid DuckDB database" in str(problem):
                raise UsageError(f"{db} is not an agentlens store. Name another file with --db.") from None
            raise AgentlensError(f"{db} cannot be opened as a store: {problem}. Check the --db path.") from None
    connection.execute(
        "USE agentlens_store; SET TimeZone = 'UTC'; SET enable_progress_bar = false; "
        "SET python_enable_replacements = false"
    )
    return connection


def unwritable(db: Path, problem: Exception) -> AgentlensError:
    return AgentlensError(
        f"{db}: could not write ({problem}). What was stored before is intact. "
        "Check free space and permissions, then run this again."
    )


def quoted(path: Path) -> str:
    return "'" + str(path.resolve()).replace("'", "''") + "'"
