"""Rows as Arrow batches: what workers hand to the writer, and the writer to them."""

import io
import sys
from collections.abc import Iterable, Sequence
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
import pyarrow as pa

from agentlens.text.encoding import well_formed
from agentlens.types.events import Event

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Connection

# Column names, with an Arrow type's name after a colon unless they are text.
Layout = Sequence[str]

_WHOLE_NUMBERS = {"occurred_at", "input_tokens", "output_tokens", "event_id", "source_id", "source_line"}
EVENTS = [f"{name}:int64" if name in _WHOLE_NUMBERS else name for name in Event.__struct_fields__]
_DETAILS = Event.__struct_fields__.index("details")
_encode = msgspec.json.Encoder().encode


def as_json(value: Any) -> bytes | None:
    return None if value is None else _encode(value)


def json_column(values: Iterable[Any]) -> list[bytes | None]:
    return [None if value is None else _encode(value) for value in values]


def table_of(layout: Layout, rows: Iterable[Sequence[Any]]) -> Any:
    return from_columns(layout, list(zip(*rows, strict=True)))


def columns_of(items: Sequence[Any], attributes: Iterable[str]) -> list[list[Any]]:
    return [list(map(attrgetter(name), items)) for name in attributes]


def events_table(events: list[Event]) -> Any:
    """Numbers the events from 0; the writer adds the store's next id."""
    columns: list[Sequence[Any]] = list(columns_of(events, Event.__struct_fields__))
    columns[_DETAILS] = [_encode(details) if details else None for details in columns[_DETAILS]]
    columns[Event.__struct_fields__.index("event_id")] = range(len(events))
    return from_columns(EVENTS, columns)


def events_of(table: Any) -> list[Event]:
    return list(map(Event, *_columns_of_events(table).values()))


def _columns_of_events(table: Any) -> dict[str, list[Any]]:
    columns = {name: _values(table[name]) for name in Event.__struct_fields__}
    columns["details"] = [details and msgspec.json.decode(details) for details in columns["details"]]
    # These are compared and looked up over and over, which is quickest when equal strings are one object.
    for name in ("thread", "kind", "format"):
        columns[name] = list(map(sys.intern, columns[name]))
    return columns


def events_in_file(path: Path) -> list[Event]:
    """A chunk at a time, and with each value held once, since so large a unit mostly repeats itself."""
    events: list[Event] = []
    held: dict[Any, Any] = {}
    with pa.OSFile(str(path)) as file:
        for chunk in pa.ipc.open_stream(file):
            columns = _columns_of_events(chunk)
            for name in columns.keys() - {"details", "key", "event_id"}:
                columns[name] = list(map(held.setdefault, columns[name], columns[name]))
            events += map(Event, *columns.values())
    return events


def pack(table: Any) -> bytes:
    # Unlike Arrow's own buffer, this one becomes bytes without a copy.
    sink = io.BytesIO()
    with pa.ipc.new_stream(sink, table.schema) as stream:
        stream.write_table(table)
    return sink.getvalue()


def unpack(packed: bytes) -> Any:
    return pa.ipc.open_stream(packed).read_all()


def insert(connection: "Connection", target: str, table: Any, select: str = "FROM incoming") -> None:
    """Insert what `select` makes of `table`, which it knows as `incoming`."""
    if table.num_rows:
        connection.register("incoming", table)
        connection.execute(f"INSERT INTO {target} BY NAME {select}")
        connection.unregister("incoming")


def from_columns(layout: Layout, columns: Sequence[Sequence[Any]]) -> Any:
    arrays = {}
    for column, values in zip(layout, columns or [()] * len(layout), strict=True):
        name, _, kind = column.partition(":")
        arrow_type = pa.type_for_alias(kind or "string")
        try:
            arrays[name] = pa.array(values, arrow_type)
        except (OverflowError, UnicodeError):
            arrays[name] = pa.array([_storable(value) for value in values], arrow_type)
    return pa.table(arrays)


def _values(column: Any) -> list[Any]:
    values: list[Any] = [None] * len(column) if column.null_count == len(column) else column.to_pylist()
    return values


def _storable(value: Any) -> Any:
    """A log's absurd count, or half a character, must not cost the whole batch."""
    if isinstance(value, str):
        return well_formed(value)
    return None if isinstance(value, int) and abs(value) >> 63 else value
