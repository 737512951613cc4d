"""Attach the store's file to a DuckDB engine, waiting a bounded time for whoever holds it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

import duckdb
from duckdb import DuckDBPyConnection as Connection

from agentlens.errors import AgentlensError, UsageError

FILE_WAIT_SECONDS = 60.0
# Memory that a writer keeps from one transaction to the next. Only what is used of it is resident.
KEPT_BLOCKS = "128MB"
MOST_IDLE_ENGINES = 4
# Each connection sets the allowed ones for itself. The files attached at this moment stay within reach.
CONFINE = """
    SET allowed_configs = ['TimeZone', 'enable_progress_bar', 'python_enable_replacements'];
    SET enable_external_access = false;
    SET lock_configuration = true"""


class _Engine(NamedTuple):
    root: Connection
    confined_to: Path | None


# Starting DuckDB costs ten times what attaching a file does, so a writer keeps its engines between transactions.
_idle_engines: ContextVar[list[_Engine] | None] = ContextVar("idle_engines", default=None)


@contextmanager
def keeping_engines() -> Iterator[None]:
    """Engines are used again until the outermost such block ends."""
    if _idle_engines.get() is not None:
        yield
        return
    lending = _idle_engines.set([])
    try:
        yield
    finally:
        close_idle_engines()
        _idle_engines.reset(lending)


def close_idle_engines() -> None:
    """Give back the memory that they keep."""
    idle = _idle_engines.get() or []
    while idle:
        idle.pop().root.close()


def detach_from_idle_engines(name: str) -> None:
    for engine in _idle_engines.get() or ():
        engine.root.execute(f"DETACH DATABASE IF EXISTS {name}")


def new_engine(**config: str) -> Connection:
    return duckdb.connect(config={"autoinstall_known_extensions": False, "temp_directory": "", **config})


@contextmanager
def attached(db: Path, options: str, *, confined: bool = False) -> Iterator[Connection]:
    """The file is free afterwards. A confined connection can reach no other file."""
    confined_to = db.resolve() if confined else None
    used_before = _take_idle(confined_to)
    engine = used_before or _Engine(new_engine(block_allocator_memory="0B" if confined else KEPT_BLOCKS), confined_to)
    kept = False
    try:
        with attach(engine.root.cursor(), db, options) as connection:
            if confined and not used_before:
                connection.execute(CONFINE)
            yield connection
        kept = _keep(engine)
    finally:
        # So an engine that met any trouble is not used again.
        if not kept:
            engine.root.close()


def _take_idle(confined_to: Path | None) -> _Engine | None:
    idle = _idle_engines.get() or []
    for position, engine in enumerate(idle):
        if engine.confined_to == confined_to:
            return idle.pop(position)
    return None


def _keep(engine: _Engine) -> bool:
    idle = _idle_engines.get()
    if idle is None:
        return False
    try:
        engine.root.execute("DETACH agentlens_store")
    except duckdb.Error:
        # A checkpoint that fails here loses nothing: what was committed is in the write-ahead log.
        return False
    idle.append(engine)
    if len(idle) > MOST_IDLE_ENGINES:
        idle.pop(0).root.close()
    return True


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
