"""Append what was read. Events and the bookmark that follows them are committed together."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
from msgspec.structs import astuple

from agentlens.store.batches import insert, table_of, unpack
from agentlens.store.database import reading_as_writer, transaction
from agentlens.store.inventory import REPLACED, SeenFile, StoredSource, forget_files
from agentlens.store.ledger import Entry, extend
from agentlens.store.queries import LIST, listed
from agentlens.store.row_digests import digests_by
from agentlens.store.tombstones import Tombstones
from agentlens.text.encoding import well_formed
from agentlens.types.events import Link, Reject

BYTES_PER_COMMIT = 48 << 20
TYPES = dict.fromkeys(("source_id", "consumed", "tail_line", "replaces", "reading_version"), ":int64") | {
    "is_log": ":bool"
}
SOURCES = [name + TYPES.get(name, "") for name in StoredSource.__struct_fields__]
FILES = [name + TYPES.get(name, "") for name in SeenFile.__struct_fields__]
# The newest events may have been erased, and their ids are not given again.
LAST_EVENT = """
    SELECT coalesce(max(last_event), 0)
    FROM (SELECT last_event FROM stored_extents UNION ALL SELECT last_event FROM stored_runs)"""
# A step costs memory and time even when it has no text.
EXTENTS = """
    SELECT thread, min(event_id) + {base} AS first_event, max(event_id) + {base} AS last_event,
        sum(200 + coalesce(strlen(text), 0) + coalesce(strlen(arguments), 0) + coalesce(strlen(details), 0)) AS bytes
    FROM incoming GROUP BY thread"""


class Intake:
    """Gathers pieces into transactions of bounded size. Only the holder of `sole_writer` may use it."""

    def __init__(self, db: Path) -> None:
        self._db = db
        with reading_as_writer(db) as connection:
            self._tombstones = Tombstones(connection)
        # Events that were not stored because their session was erased.
        self.left_out = 0
        self._clear()

    def add(
        self, source: StoredSource, events: bytes, seals: dict[str, str], links: list[Link], rejects: Iterable[Reject]
    ) -> None:
        """`source` is as it stands after these events, and `seals` has a digest of each thread's."""
        read = unpack(events)
        table, links = self._tombstones.sift(read, links)
        count = table.num_rows
        if count < read.num_rows:
            self.left_out += read.num_rows - count
            seals = digests_by("stored_events", _numbered(table, 0), "thread")
        self._seals.append((source.source_id, self._count, seals))
        table = _numbered(table, self._count)
        self._events.append(_with_column(table, "source_id", pa.repeat(pa.scalar(source.source_id), count)))
        self._count += count
        self._links.update(links)
        self._sources[source.source_id] = source
        self._bytes += len(events)
        for reject in rejects:
            self._rejects.append((source.source_id, reject.line, reject.reason))
            self._bytes += len(reject.reason)
        if self._bytes >= BYTES_PER_COMMIT:
            self.commit()

    def note(self, file: SeenFile) -> None:
        self._files[file.path] = file

    def commit(self) -> None:
        if not self._sources and not self._files:
            return
        with transaction(self._db) as connection:
            if self._count:
                events = pa.concat_tables(self._events)
                base = connection.execute(LAST_EVENT).fetchall()[0][0] + 1
                renumbered = f"SELECT * REPLACE (event_id + {base} AS event_id) FROM incoming"
                insert(connection, "stored_events", events, renumbered)
                insert(connection, "stored_extents", events, EXTENTS.format(base=base))
                insert(connection, "stored_backlog", events, "SELECT DISTINCT thread FROM incoming")
                extend(connection, self._event_entries(base))
            extend(connection, self._source_entries())
            links = table_of(["thread", "other", "lacks:int64"], map(astuple, self._links))
            insert(connection, "stored_links", links)
            insert(connection, "stored_backlog", links, "SELECT DISTINCT thread FROM incoming")
            rejects = table_of(["source_id:int64", "source_line:int64", "reason"], self._rejects)
            insert(connection, "stored_rejects", rejects)
            if replaced := [str(source.replaces) for source in self._sources.values() if source.replaces]:
                connection.execute(
                    "INSERT INTO stored_backlog (thread) SELECT DISTINCT thread FROM stored_events "
                    f"WHERE source_id::VARCHAR IN {LIST} AND source_id NOT IN {REPLACED}",
                    [listed(replaced)],
                )
            ids = listed(map(str, self._sources))
            connection.execute(f"DELETE FROM stored_sources WHERE source_id::VARCHAR IN {LIST}", [ids])
            insert(connection, "stored_sources", table_of(SOURCES, map(astuple, self._sources.values())))
            forget_files(connection, self._files)
            insert(connection, "stored_files", table_of(FILES, map(astuple, self._files.values())))
        self._clear()

    def _event_entries(self, base: int) -> Iterator[Entry]:
        for source_id, offset, seals in self._seals:
            for thread, digest in seals.items():
                yield Entry("ingest", thread, {"source": source_id, "base": base + offset, "digest": digest})

    def _source_entries(self) -> Iterator[Entry]:
        rejected = Counter(source_id for source_id, *_ in self._rejects)
        for source_id, source in self._sources.items():
            # As the store will hold it, should the name not be valid Unicode.
            path = well_formed(source.path)
            detail = {"source": source_id, "path": path, "bytes": source.consumed, "sha256": source.digest}
            yield Entry("source", None, detail | {"replaces": source.replaces, "rejects": rejected[source_id]})

    def _clear(self) -> None:
        self._seals: list[tuple[int, int, dict[str, str]]] = []
        self._events: list[Any] = []
        self._count = self._bytes = 0
        self._links: set[Link] = set()
        self._rejects: list[tuple[int, int, str]] = []
        self._sources: dict[int, StoredSource] = {}
        self._files: dict[str, SeenFile] = {}


def _numbered(events: Any, first: int) -> Any:
    return _with_column(events, "event_id", pa.array(range(first, first + events.num_rows), pa.int64()))


def _with_column(table: Any, name: str, values: Any) -> Any:
    return table.set_column(table.schema.get_field_index(name), name, values)
