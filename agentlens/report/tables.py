"""Rows as a table for people, or as JSON or CSV for programs."""

import csv
import io
import json
import math
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from decimal import Decimal
from itertools import zip_longest
from typing import Any

from rich.cells import cell_len

from agentlens.report.screen import Screen, clip, pad
from agentlens.report.spans import inert, inert_lines, spell_out

Rows = Sequence[Sequence[Any]]

_GAP = "  "
# Columns up to this width, which holds an id, are never squeezed.
_NARROWEST = 40
_LONGEST_CELL = 400
_SHORTEST_CAPTION = 30
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def render(
    columns: Sequence[str], rows: Rows, output_format: str, screen: Screen, *, captions: int = 0
) -> Iterator[str]:
    """In a table, the last `captions` columns take the room that the others leave, or else a line under each row."""
    if output_format == "table":
        return _table(columns, rows, screen, captions)
    if output_format == "csv":
        return map(csv_line, [columns, *rows])
    names = _distinct(columns)
    objects = [json_text(dict(zip(names, row, strict=True))) for row in rows]
    if output_format == "jsonl":
        return iter(objects)
    return iter(["[", ",\n".join(f"  {text}" for text in objects), "]"] if objects else ["[]"])


def _distinct(columns: Sequence[str]) -> list[str]:
    """A join can repeat a column's name, and an object would keep only the last."""
    names: list[str] = []
    for column in columns:
        name, copy = column, 0
        while name in names or (copy and name in columns):
            copy += 1
            name = f"{column}_{copy}"
        names.append(name)
    return names


def _portable(value: Any) -> Any:
    """The nearest JSON value."""
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, (float, Decimal)):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, datetime):
        return (value.astimezone(UTC).replace(tzinfo=None) if value.tzinfo else value).isoformat() + "Z"
    if isinstance(value, (list, tuple)):
        return [_portable(item) for item in value]
    if isinstance(value, dict):
        return {str(name): _portable(item) for name, item in value.items()}
    return value.hex() if isinstance(value, bytes) else str(value)


def json_text(value: Any) -> str:
    return spell_out(json.dumps(_portable(value), ensure_ascii=False), lambda unsafe: f"\\u{ord(unsafe):04x}")


def _text(value: Any) -> str:
    value = _portable(value)
    return "" if value is None else value if isinstance(value, str) else json_text(value)


def _csv_cell(value: Any) -> str:
    text = "\n".join(inert_lines(_text(value)))
    # A spreadsheet would run such a cell as a formula; the apostrophe makes it text.
    return f"'{text}" if isinstance(value, str) and text.lstrip().startswith(_FORMULA_STARTS) else text


def csv_line(row: Sequence[Any]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(_csv_cell, row))
    return line.getvalue().removesuffix("\r\n")


def _table_cell(value: Any) -> str:
    if isinstance(value, float):
        return str(round(value, 3)) if abs(value) >= 0.001 else f"{value:.3g}"
    if isinstance(value, datetime):
        return _text(value.replace(microsecond=0))
    return clip(" ".join(inert(_text(value)[: _LONGEST_CELL * 4]).split()), _LONGEST_CELL)


def _fit(widths: list[int], room: int) -> list[int]:
    """Narrow the widest columns first."""
    cap = max(widths)
    while cap > _NARROWEST and sum(min(width, cap) for width in widths) > room:
        cap -= 1
    return [min(width, cap) for width in widths]


def _table(columns: Sequence[str], rows: Rows, screen: Screen, captions: int) -> Iterator[str]:
    if not rows:
        return
    cells = [[_table_cell(value) for value in row] for row in [columns, *rows]]
    natural = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    beside = len(columns)
    if captions:
        room = screen.width - sum(natural[:-1]) - len(_GAP) * (beside - 1)
        if room >= min(natural[-1], _SHORTEST_CAPTION):
            cells, natural[-1] = [[*row[:-1], clip(row[-1], room)] for row in cells], min(natural[-1], room)
        else:
            beside -= captions
    widths = _fit(natural[:beside], screen.width - len(_GAP) * (beside - 1))
    if sum(widths) + len(_GAP) * (beside - 1) > screen.width:
        yield from _records(cells, screen)
        return
    numeric = [any(isinstance(value, (int, float, Decimal)) for value in column) for column in zip(*rows, strict=True)]
    for index, row in enumerate(cells):
        wrapped = [
            [text] if cell_len(text) <= width else list(Screen(width).wrap([(text, "")]))
            for text, width in zip(row[:beside], widths, strict=True)
        ]
        for texts in zip_longest(*wrapped, fillvalue=""):
            padded = (pad(text, width, right=right) for text, width, right in zip(texts, widths, numeric, strict=False))
            yield screen.paint(_GAP.join(padded).rstrip(), "" if index else "strong")
        if caption := " · ".join(filter(None, row[beside:])):
            yield screen.paint(clip(_GAP + caption, screen.width), "faint" if index else "strong")


def _records(cells: list[list[str]], screen: Screen) -> Iterator[str]:
    """A table that the terminal would break up reads better as a field a line."""
    names, *rows = cells
    width = min(max(map(cell_len, names)), screen.width // 2) + len(_GAP)
    for index, row in enumerate(rows):
        yield from [""] if index else []
        for name, text in zip(names, row, strict=True):
            if text:
                yield from screen.wrap([(text, "")], (pad(name + _GAP, width), "strong"))
