"""Read a CSV, JSON or Parquet export as rows of true state."""

import re
from collections import defaultdict
from collections.abc import Iterator
from operator import attrgetter
from pathlib import Path
from typing import Any

from msgspec import Struct

from agentlens.ingest.formats.values import as_name, decoded, first
from agentlens.ingest.sources.content import Content
from agentlens.ingest.sources.json_records import Bookmark, JsonRecords
from agentlens.ingest.sources.parquet_records import ParquetRecords
from agentlens.ingest.truth.cells import is_day_first, moment
from agentlens.ingest.truth.columns import SESSION, STATE, TIME, column_name, names_record
from agentlens.ingest.truth.csv_records import csv_records
from agentlens.ingest.truth.joining import State, TruthRow
from agentlens.text.cues import words
from agentlens.text.encoding import as_text
from agentlens.text.values import files_in, identifiers_in
from agentlens.types.events import Record, Reject

_JSON_OPENING = re.compile(rb'\A(?:\xef\xbb\xbf)?(?:\s*(?:#|//).*\n)*\s*(?:\{|\[\s*[{\]])|\A.*\n\{"')


class Export(Struct):
    rows: list[TruthRow] = []
    rejects: list[Reject] = []
    warning: str | None = None


def read_export(path: Path) -> Export:
    export = Export()
    tables: list[tuple[int, dict[str, Any]]] = []
    with path.open("rb") as file:
        for record in _records(Content(file), export):
            if isinstance(record, Reject):
                export.rejects.append(record)
            elif isinstance(record.value, dict):
                tables.append((record.line, record.value))
            else:
                export.rejects.append(Reject(record.line, "The row is not an object. Write an object for each row."))
    named = [(line, {column_name(key) or key: value for key, value in row.items()}) for line, row in tables]
    day_first = is_day_first(first(fields, TIME) for _, fields in named)
    for line, fields in named:
        try:
            export.rows.append(_row(fields, line, day_first))
        except ValueError as problem:
            export.rejects.append(Reject(line, str(problem)))
    _tell_records_apart(export.rows)
    export.rejects.sort(key=attrgetter("line"))
    return export


def _records(content: Content, export: Export) -> Iterator[Record | Reject]:
    opening = next(content.chunks(), b"")
    if content.binary or opening.startswith(b"PK\x03\x04"):
        yield Reject(1, "The file is not CSV, JSON lines or Parquet. Save a spreadsheet as CSV.")
    elif content.parquet or _JSON_OPENING.match(opening):
        records = (ParquetRecords if content.parquet else JsonRecords)(content, Bookmark())
        while not records.ended:
            yield from records.read(1 << 20)
        export.warning = records.warning
        if records.tail:
            yield records.tail
    else:
        raw = b"".join(content.chunks()).removeprefix(b"\xef\xbb\xbf").rstrip(b"\x1a\0")
        # The last line of a damaged file may be half a row that looks whole.
        text, assumed = as_text(raw.rpartition(b"\n")[0] if content.damage else raw)
        export.warning = assumed and f"it is not UTF-8, and was read as {assumed}."
        if text.strip():
            yield from csv_records(text)
    if content.damage:
        yield Reject(1, f"The compressed file is damaged ({content.damage}). Restore it from a copy.")


def _row(fields: dict[str, Any], line: int, day_first: bool | None) -> TruthRow:
    known = {name: value for name, value in fields.items() if value is not None and value != ""}
    session_id = (as_name(first(known, SESSION)) or "").strip()
    if not session_id:
        raise ValueError("The row has no session id. Fill in its session_id.")
    time = first(known, TIME)
    rest = {name: value for name, value in known.items() if name not in (*SESSION, *TIME, STATE)}
    state = rest
    if STATE in known:
        logged = decoded(known[STATE])
        if not isinstance(logged, dict):
            raise ValueError('true_state is not a JSON object. Write it like {"status": "shipped"}.')
        # The columns beside it describe the export, except those that say which record it is.
        state = logged and {name: value for name, value in rest.items() if names_record(name)} | logged
    return TruthRow(session_id, None if time is None else moment(time, day_first), state, line)


def _tell_records_apart(rows: list[TruthRow]) -> None:
    """Put a row that has no id column under the value that names its record, such as a ticket or a file."""
    moments = defaultdict(list)
    for row in rows:
        if len(row.state) > 1 and not any(names_record(column_name(key)) for key in row.state):
            moments[row.session_id, row.occurred_at].append(row)
    for together in moments.values():
        sample = [row.state for row in together[:50]]
        for row in together:
            if name := _record_name(row.state, sample):
                row.state = {name: row.state}


def _record_name(state: State, simultaneous: list[State]) -> str | None:
    values = {key: value for key, value in state.items() if key not in words("status_keys")}
    for value in values.values():
        if isinstance(value, str) and value in (*identifiers_in(value), *files_in(value)):
            return value
    # Rows for one moment can only be about different records, and tables put the record's name first.
    key = next(iter(state))
    differs = any(key in other and other[key] != state[key] for other in simultaneous)
    return as_name(state[key]) if differs and key in values else None
