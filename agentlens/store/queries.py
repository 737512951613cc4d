"""Run SQL: ours, a user's, or a named analysis."""

import difflib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any, TypeVar

import duckdb
import msgspec
from duckdb import DuckDBPyConnection as Connection

from agentlens.errors import UsageError

if TYPE_CHECKING:
    import polars as pl

Result = TypeVar("Result")
Rows = list[tuple[Any, ...]]
Table = tuple[list[str], Rows]

ROWS_PER_FETCH = 1000
ZONED = "TIMESTAMP WITH TIME ZONE"
# Stands for a list that is passed through `listed`.
LIST = "(SELECT unnest(from_json(?, '[\"VARCHAR\"]')))"


def listed(values: Iterable[str]) -> str:
    """A parameter for `LIST`. DuckDB takes a long list far sooner as JSON than value by value."""
    return msgspec.json.encode(list(values)).decode()


@cache
def sql_file(name: str) -> str:
    """The query in queries/NAME.sql, where `{LIST}` stands for `LIST`."""
    return files("agentlens.queries").joinpath(f"{name}.sql").read_text(encoding="utf-8").replace("{LIST}", LIST)


def column(connection: Connection, sql: str, *params: object) -> set[str]:
    """Sets among the parameters stand for `LIST`."""
    given = [listed(param) if isinstance(param, set) else param for param in params]
    return {value for (value,) in connection.execute(sql, given).fetchall()}


def streamed(connection: Connection, sql: str, params: Sequence[Any] = ()) -> Iterator[Any]:
    """The connection serves nothing else until the rows have run out."""
    result = connection.execute(sql, params)
    while rows := result.fetchmany(ROWS_PER_FETCH):
        yield from rows


def named_queries() -> dict[str, str]:
    """The shipped analyses, each with its description."""
    return {name: sql.partition("\n")[0].removeprefix("--").strip() for name, sql in _analyses().items()}


def select(connection: Connection, sql: str, params: Sequence[Any] = ()) -> Table:
    relation = connection.sql(sql, params=list(params) or None)
    columns, types = relation.columns, [str(kind) for kind in relation.types]
    if not any(ZONED in kind for kind in types):
        return columns, relation.fetchall()
    # DuckDB needs pytz to hand over a time with a zone. The connection is in UTC, so the cast loses nothing.
    casts = (
        f"CAST(#{number} AS {kind.replace(ZONED, 'TIMESTAMP')})" if ZONED in kind else f"#{number}"
        for number, kind in enumerate(types, start=1)
    )
    zoned = [ZONED in kind for kind in types]
    rows = relation.project(", ".join(casts)).fetchall()
    return columns, [tuple(_in_utc(v) if z else v for v, z in zip(row, zoned, strict=True)) for row in rows]


def frame(connection: Connection, sql: str, params: Sequence[Any]) -> "pl.DataFrame":
    import polars as pl

    relation = connection.sql(sql, params=list(params) or None)
    names, types = relation.columns, [str(kind) for kind in relation.types]
    if any("INTERVAL" in kind and kind != "INTERVAL" for kind in types):
        raise UsageError("A frame cannot hold intervals inside a list or struct. Turn them into seconds with epoch().")
    # Polars cannot take DuckDB's intervals, so they cross over as microseconds.
    casts = (
        (f"epoch_us(#{number})" if kind == "INTERVAL" else f"#{number}") + ' AS "' + name.replace('"', '""') + '"'
        for number, (name, kind) in enumerate(zip(names, types, strict=True), start=1)
    )
    found: pl.DataFrame = relation.project(", ".join(casts)).pl()
    intervals = [index for index, kind in enumerate(types) if kind == "INTERVAL"]
    return found.with_columns(pl.nth(index).cast(pl.Duration("us")) for index in intervals)


def interruptibly(connection: Connection, run: Callable[[], Result]) -> Result:
    """DuckDB may not look for Ctrl-C until a query ends, so the query runs aside while this thread listens."""
    from concurrent.futures import ThreadPoolExecutor, wait

    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(run)
        try:
            return running.result()
        finally:
            while not running.done():
                connection.interrupt()
                wait([running], timeout=0.05)


@contextmanager
def user_sql(connection: Connection, sql_or_name: str) -> Iterator[str]:
    """The one SELECT that a user asked for. If running it in the block fails, the user is told why."""
    analyses = _analyses()
    name = sql_or_name.strip().replace("-", "_")
    if name.isidentifier() and name not in analyses:
        close = difflib.get_close_matches(name, analyses, n=1)
        raise UsageError(
            f"There is no analysis called {sql_or_name}. "
            + (f"Did you mean {close[0]}?" if close else f"Give a SELECT, or one of: {', '.join(analyses)}.")
        )
    sql = analyses.get(name, sql_or_name)
    try:
        statements = connection.extract_statements(sql)
        if len(statements) != 1 or statements[0].type != duckdb.StatementType.SELECT:
            raise UsageError("A query must be one SELECT statement: the store cannot be changed from here.")
        yield sql
    except duckdb.PermissionException:
        raise UsageError("A query cannot reach files. Scan them first, then select from the views.") from None
    except duckdb.Error as problem:
        raise UsageError(f"The query failed. {problem}\nThe views are described in docs/views.md.") from None


def _analyses() -> dict[str, str]:
    scripts = sorted((files("agentlens.queries") / "analyses").iterdir(), key=lambda script: script.name)
    return {s.name.removesuffix(".sql"): s.read_text(encoding="utf-8") for s in scripts if s.name.endswith(".sql")}


def _in_utc(value: Any) -> Any:
    if isinstance(value, datetime):
        return value.replace(tzinfo=UTC)
    if isinstance(value, list | tuple):
        return [_in_utc(item) for item in value]
    if isinstance(value, dict):
        return {key: _in_utc(item) for key, item in value.items()}
    return value
