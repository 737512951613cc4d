"""Turn the bytes of one file or pipe, however they are cut, into events."""

import io
from collections.abc import Callable, Iterator

import msgspec

from agentlens.ingest.formats.format import Item
from agentlens.ingest.sources.content import Content
from agentlens.ingest.sources.decoding import decode_strictly
from agentlens.ingest.sources.json_records import Bookmark, JsonRecords
from agentlens.ingest.sources.limits import MAX_RECORD_BYTES, TOO_LONG
from agentlens.ingest.unsupported import refusal
from agentlens.live.engine import Feed
from agentlens.settings import Settings
from agentlens.types.events import Record, Reject

# Small enough that a backlog in one file does not hold up the others.
CHUNK_BYTES = 256 << 10
OnReject = Callable[[str, Reject], None]


class Lines:
    def __init__(self, name: str, settings: Settings, on_reject: OnReject, *, named: bool) -> None:
        self._name, self._named, self._on_reject = name, named, on_reject
        self._feed = Feed(name, settings)
        self._is_mapped = bool(settings.mappings)
        self._line = 1
        self._partial = bytearray()
        self._refused = False
        self._opened = False

    def take(self, data: bytes) -> list[Item]:
        if not self._opened:
            self._opened = True
            content = Content(io.BytesIO(data))
            records = () if self._is_mapped else (r.value for r in _records(data, 1) if isinstance(r, Record))
            if refused := refusal(content.opening, records):
                self._refused = True
                if self._named or refused.is_log:
                    self._on_reject(self._name, Reject(1, refused.reason))
            elif content.parquet or content.binary or not content.seekable:
                self._refused = True
                self._reject(Reject(1, "Only uncompressed JSON lines in UTF-8 can be followed. Use `agentlens scan`."))
        if self._refused:
            return []
        whole, newline, rest = data.rpartition(b"\n")
        items = self._read(bytes(self._partial) + whole + newline) if newline else []
        self._partial += rest
        if len(self._partial) > MAX_RECORD_BYTES:
            self._reject(Reject(self._line, TOO_LONG))
            self._partial.clear()
        # Some writers put the line break before each record, so a whole one must not wait for it.
        return items + self.finish() if rest.endswith(b"}") and _is_json(self._partial) else items

    def finish(self) -> list[Item]:
        """Read the last line, complete or not."""
        return self._read(bytes(self._partial)) if self._partial else []

    def _read(self, data: bytes) -> list[Item]:
        self._partial.clear()
        items: list[Item] = []
        for record in _records(data, self._line):
            for item in [record] if isinstance(record, Reject) else self._feed.read(record):
                if isinstance(item, Reject):
                    self._reject(item)
                else:
                    items.append(item)
        self._line += data.count(b"\n")
        return items

    def _reject(self, reject: Reject) -> None:
        # A folder may hold other things than logs.
        if self._named or self._feed.recognised:
            self._on_reject(self._name, reject)


def _records(data: bytes, line: int) -> Iterator[Record | Reject]:
    # Starting past a first byte tells the reader that this is the middle of a file.
    records = JsonRecords(Content(io.BytesIO(b"\n" + data)), Bookmark(1, line))
    yield from records.read(len(data) + 1)
    if records.tail:
        yield records.tail


def _is_json(data: bytearray) -> bool:
    try:
        decode_strictly(data)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return False
    return True
