"""What the store knows of sources and files."""

from duckdb import DuckDBPyConnection as Connection
from msgspec import Struct


class Source(Struct):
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


class SeenFile(Struct):
    """How a file looked when it had been read to its end."""

    path: str
    stamp: str
    # Of the source bytes that it holds.
    digest: str | None = None
    is_log: bool = True
    # Why it was rejected as a whole.
    problem: str | None = None


class Inventory(Struct):
    sources: dict[int, Source]
    files: dict[str, SeenFile]


def load_inventory(connection: Connection) -> Inventory:
    sources = connection.execute(f"SELECT {', '.join(Source.__struct_fields__)} FROM stored_sources").fetchall()
    files = connection.execute(f"SELECT {', '.join(SeenFile.__struct_fields__)} FROM stored_files").fetchall()
    return Inventory({row[0]: Source(*row) for row in sources}, {row[0]: SeenFile(*row) for row in files})
