"""Read a Parquet file's rows as the records that the same log would give as JSON."""

import datetime
import decimal
import math
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from agentlens.ingest.sources.content import Content
from agentlens.ingest.sources.decoding import decode
from agentlens.ingest.sources.json_records import Bookmark
from agentlens.ingest.sources.limits import TOO_PACKED, too_packed
from agentlens.ingest.sources.parquet_size import unpacked_sizes
from agentlens.types.events import Record, Reject

ROWS_PER_BATCH = 256


class ParquetRecords:
    """Has the interface of `JsonRecords`. The file is consumed as a whole, and a bookmark's line is the next row."""

    tail_may_grow = False
    warning = None
    by_lines = False

    def __init__(self, content: Content, start: Bookmark) -> None:
        self.ended = False
        self.tail: Reject | None = None
        self._row = start.line
        self._size = 0
        self._batches = self._open(content)

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark(self._size, self._row)

    def read(self, size: int) -> Iterator[Record | Reject]:
        """Rows of about `size` bytes in all."""
        for batch in self._batches:
            if isinstance(batch, Reject):
                yield batch
                continue
            for row in _rows(batch):
                self._row += 1
                yield Record(row, self._row - 1)
            size -= batch.nbytes
            if size <= 0:
                return
        self.ended = True

    def _open(self, content: Content) -> Iterator[Any]:
        source = content.file if content.seekable else pa.BufferReader(b"".join(content.chunks()))
        try:
            file = pq.ParquetFile(source, coerce_int96_timestamp_unit="us")
        except (pa.ArrowException, OSError) as problem:
            self.tail = Reject(1, f"The Parquet file is damaged or unfinished ({problem}). Export it again.")
            return
        self._size = source.seek(0, 2)
        if any(too_packed(self._size, unpacked) for unpacked in accumulate(unpacked_sizes(source, file))):
            self.tail = Reject(1, TOO_PACKED)
            return
        after = 1
        for group in range(file.num_row_groups):
            row, after = after, after + file.metadata.row_group(group).num_rows
            if after <= self._row:
                continue
            try:
                for batch in file.iter_batches(ROWS_PER_BATCH, [group], use_threads=False):
                    unread = batch.slice(min(self._row - row, batch.num_rows))
                    row += batch.num_rows
                    unread.validate(full=True)
                    yield unread
            except (pa.ArrowException, OSError) as problem:
                first, self._row = self._row, after
                yield Reject(first, f"Rows {first} to {after - 1} are damaged ({problem}). Export the file again.")


def _rows(batch: Any) -> Iterator[dict[str, Any]]:
    columns = [_values(column) for column in batch.columns]
    names = batch.schema.names
    for values in zip(*columns, strict=True):
        yield {name: value for name, value in zip(names, values, strict=True) if value is not None}


def _values(column: Any) -> list[Any]:
    if getattr(column.type, "extension_name", None) == "arrow.json":
        return [_embedded(text) for text in column.storage.to_pylist()]
    if pa.types.is_string(column.type) or pa.types.is_large_string(column.type):
        return list(column.to_pylist())
    if (readable := _readable(column.type)) != column.type:
        column = column.cast(readable, safe=False)
    return [_plain(value, column.type) for value in column.to_pylist()]


def _readable(kind: Any) -> Any:
    """Without pandas, Python has no nanoseconds. A column's own zone may be unknown here, and changes no moment."""
    if pa.types.is_timestamp(kind):
        return pa.timestamp("us", kind.tz and "+00:00")
    if pa.types.is_duration(kind):
        return pa.duration("us")
    if pa.types.is_time64(kind):
        return pa.time64("us")
    if pa.types.is_struct(kind):
        return pa.struct([field.with_type(_readable(field.type)) for field in kind])
    if pa.types.is_list(kind) or pa.types.is_large_list(kind):
        inner = _readable(kind.value_type)
        return kind if inner == kind.value_type else pa.large_list(inner)
    return kind


def _plain(value: Any, kind: Any) -> Any:
    """A JSON value. Parquet gives every row every field, so a null stands for a field that is absent."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, dict):
        return {name: _plain(item, kind.field(name).type) for name, item in value.items() if item is not None}
    if isinstance(value, list) and pa.types.is_map(kind):
        return {str(key): _plain(item, kind.item_type) for key, item in value}
    if isinstance(value, list):
        return [_plain(item, kind.value_type) for item in value]
    if isinstance(value, float | decimal.Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, bytes):
        return value.decode("utf-8", "replace")
    if isinstance(value, datetime.datetime):
        return value.isoformat()
    return value.total_seconds() if isinstance(value, datetime.timedelta) else str(value)


def _embedded(text: str | None) -> Any:
    try:
        return text and decode(text.encode())[0]
    except (ValueError, RecursionError):
        return text
