"""The store's tables and views, and which version of them a file holds."""

import os
from importlib.resources import files
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection as Connection

from agentlens.errors import AgentlensError, UsageError

# Each rests on those before it.
VIEWS = ("public.sql", "tasks.sql", "rates.sql", "custody.sql", "reviews.sql")
MIGRATIONS = sorted(
    (script for script in (files("agentlens.queries") / "migrations").iterdir() if script.name.endswith(".sql")),
    key=lambda script: script.name,
)


def is_outdated(version: int) -> bool:
    return version < len(MIGRATIONS)


def migrate(connection: Connection, version: int) -> None:
    """An empty file is at version 0."""
    for script in MIGRATIONS[version:]:
        connection.execute(script.read_text(encoding="utf-8"))
    make_views(connection)
    connection.execute(f"INSERT INTO schema_version VALUES ({len(MIGRATIONS)})")
    if not version:
        connection.execute("INSERT INTO stored_identity VALUES (?, ?)", [os.urandom(8).hex(), os.urandom(32)])


def make_views(connection: Connection) -> None:
    for name in VIEWS:
        connection.execute((files("agentlens.queries") / "views" / name).read_text(encoding="utf-8"))


def version_of(connection: Connection, db: Path) -> int:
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
