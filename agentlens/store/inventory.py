"""What the store knows of sources and files."""

from collections.abc import Iterable
from typing import NamedTuple

from duckdb import DuckDBPyConnection as Connection
from msgspec import Struct

from agentlens.store.queries import LIST, listed
from agentlens.version import READING_VERSION

REPLACED = "(SELECT replaces FROM stored_sources WHERE replaces IS NOT NULL)"


class StoredSource(Struct):
    """A stream of log bytes, and how far it has been read. The fields are those of its table."""

    source_id: int
    path: str
    source_key: str = ""
    # Digests of its first 1, 2, 4... bytes, apart by blanks.
    heads: str = ""
    consumed: int = 0
    digest: str = ""
    # Both are JSON, and mean something only to the readers.
    bookmark: str = "{}"
    reader_state: str = "null"
    tail_line: int | None = None
    tail_reason: str | None = None
    timezone: str = "UTC"
    mappings: str = ""
    replaces: int | None = None
    reading_version: int = READING_VERSION


class SeenFile(Struct):
    """How a file looked when it had been read to its end."""

    path: str
    stamp: str
    # Of the source bytes that it holds.
    digest: str | None = None
    is_log: bool = True
    # Why it was rejected as a whole.
    problem: str | None = None
    # Stands for the mappings and the time zone that the scan was given.
    read_with: str = ""
    reading_version: int = READING_VERSION


class EventMark(NamedTuple):
    """Enough of an event to know it again in another file."""

    thread: str
    key: str
    source_line: int


class Inventory(Struct):
    sources: dict[int, StoredSource]
    files: dict[str, SeenFile]
    # Of each truth file as it was last read, by path.
    truth_digests: dict[str, str] = {}
    # The URLs among `files` that this scan's listings show to have changed or gone.
    outdated_objects: set[str] = set()


def load_inventory(connection: Connection) -> Inventory:
    columns = ", ".join(StoredSource.__struct_fields__)
    sources = connection.execute(f"SELECT {columns} FROM stored_sources WHERE source_id NOT IN {REPLACED}").fetchall()
    files = connection.execute(f"SELECT {', '.join(SeenFile.__struct_fields__)} FROM stored_files").fetchall()
    truth = dict(connection.execute("SELECT path, digest FROM stored_truth_files").fetchall())
    return Inventory({row[0]: StoredSource(*row) for row in sources}, {row[0]: SeenFile(*row) for row in files}, truth)


def forget_files(connection: Connection, paths: Iterable[str]) -> None:
    connection.execute(f"DELETE FROM stored_files WHERE path IN {LIST}", [listed(paths)])


def sources_with_rejects(connection: Connection) -> set[int]:
    return {source_id for (source_id,) in connection.sql("SELECT DISTINCT source_id FROM stored_rejects").fetchall()}


def event_marks(connection: Connection, source_id: int, limit: int) -> list[EventMark]:
    """Of a source's first events."""
    sql = f"SELECT {', '.join(EventMark._fields)} FROM stored_events WHERE source_id = ? ORDER BY event_id LIMIT ?"
    return [EventMark(*row) for row in connection.execute(sql, [source_id, limit]).fetchall()]


def sources_with_event(connection: Connection, among: list[int], mark: EventMark) -> list[int]:
    """Whatever its thread, which for a session with no id depends on the source."""
    sql = "SELECT DISTINCT source_id FROM stored_events WHERE source_id BETWEEN ? AND ? AND source_line = ? AND key = ?"
    rows = connection.execute(sql, [min(among), max(among), mark.source_line, mark.key]).fetchall()
    return sorted({source_id for (source_id,) in rows}.intersection(among))
