"""Read delimited text as records, wherever its header stands and whatever separates its cells."""

import csv
import io
import unicodedata
from collections.abc import Iterator
from itertools import islice

from agentlens.ingest.formats.values import decoded
from agentlens.ingest.truth.cells import UNKNOWN, decimal_mark, typed
from agentlens.ingest.truth.columns import SESSION, STATE, TIME, column_name, names_record
from agentlens.types.events import Record, Reject

DELIMITERS = ",;\t|"
# How far down, below titles and notes, the header may stand.
TITLE_LINES = 50
LONGEST_CELL = 1 << 28
_INVISIBLE = str.maketrans("\xa0", " ", "\0\u200b\ufeff")


def find_header(lines: list[str]) -> tuple[int, str] | None:
    """The index of the first line that has a session column and another, and its delimiter."""
    csv.field_size_limit(LONGEST_CELL)
    for index, line in enumerate(islice(lines, TITLE_LINES)):
        for delimiter in DELIMITERS:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            names = {column_name(cell) for cell in cells if len(cell) < 200} - {""}
            if len(names) > 1 and not names.isdisjoint(SESSION):
                return index, delimiter
    return None


def csv_records(text: str) -> Iterator[Record | Reject]:
    lines = io.StringIO(text, newline="").readlines()
    if not (header := find_header(lines)):
        yield Reject(1, "No column holds a session id. Give the file a header, with a column called session_id.")
        return
    start, delimiter = header
    names = [column_name(cell) for cell in next(csv.reader([lines[start]], delimiter=delimiter, skipinitialspace=True))]
    if twice := next((name for name in names if name and names.count(name) > 1), None):
        yield Reject(start + 1, f"Two columns are called {twice}. Rename or remove one.")
        return
    rows: list[tuple[int, dict[str, str]]] = []
    for line, cells in _rows(lines, start + 1, delimiter):
        if cells is None:
            yield Reject(line, 'A quotation mark is out of place. Put the cell in quotes, and double each " inside it.')
        elif any(cells[len(names) :]):
            reason = f"The row has more cells than the header. Put quotes around a cell that holds {delimiter!r}."
            yield Reject(line, reason)
        elif any(cells) and [column_name(cell[:200]) for cell in cells] != names:
            pairs = zip(names, cells, strict=False)
            rows.append((line, {name: cell for name, cell in pairs if name and cell.lower() not in UNKNOWN}))
    yield from _typed(rows, names, delimiter)


def _rows(lines: list[str], start: int, delimiter: str) -> Iterator[tuple[int, list[str] | None]]:
    """A stray quotation mark costs its own line, not all those that it would swallow."""
    while start < len(lines):
        rest = map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        line = start + 1
        try:
            for cells in reader:
                yield line, [_tidied(cell) for cell in cells]
                line = start + reader.line_num + 1
        except csv.Error:
            yield line, None
            start = line
        else:
            return


def _tidied(cell: str) -> str:
    cell = unicodedata.normalize("NFC", cell).translate(_INVISIBLE).strip()
    # Exporters keep a spreadsheet from dropping leading zeros with ="007".
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def _typed(rows: list[tuple[int, dict[str, str]]], names: list[str], delimiter: str) -> Iterator[Record | Reject]:
    texts = {name for name in names if name in (*SESSION, *TIME, STATE) or names_record(name)}
    marks = {name: decimal_mark({row[name] for _, row in rows if name in row}) for name in names if name not in texts}
    # Semicolons are what spreadsheets use where the comma is the decimal mark, so there nothing may be assumed.
    seen = set(marks.values()) - {None}
    usual = seen.pop() if len(seen) == 1 else None if delimiter == ";" else "."
    for line, row in rows:
        try:
            yield Record(
                {
                    name: cell if name in texts
                    else decoded(cell) if cell.startswith(("{", "["))
                    else typed(cell, marks[name] or usual)
                    for name, cell in row.items()
                },
                line,
            )  # fmt: skip
        except ValueError as problem:
            yield Reject(line, str(problem))
