import csv
import json
from datetime import UTC, datetime
from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from agentlens.report import tables
from agentlens.report.screen import Screen

PIECES = st.lists(st.tuples(st.text("ab 订单。", max_size=60), st.sampled_from(["", "code"])), max_size=5)


def render(output_format, columns, *rows):
    return list(tables.render(columns, rows, output_format, Screen(80)))


@settings(derandomize=True, deadline=None)
@given(PIECES, st.integers(30, 60))
def test_wrapping_fits_the_width_and_loses_nothing(pieces, width):
    lines = list(Screen(width).wrap(pieces, ("原因  ", "")))
    assert all(cell_len(line) <= width for line in lines)
    assert "".join(lines).replace(" ", "") == "原因" + "".join(text for text, _ in pieces).replace(" ", "")


@settings(derandomize=True, deadline=None)
@given(PIECES, st.integers(20, 40))
def test_clipping_fits_the_width_and_shows_that_it_cut(pieces, width):
    [line] = Screen(width).wrap(pieces, most=1)
    assert cell_len(line) <= width
    assert line.endswith("…") == (line.replace(" ", "") != "".join(text for text, _ in pieces).replace(" ", ""))


def test_a_table_lines_up_chinese():
    assert render("table", ["name", "n"], ("订单号", 1), ("id", 20)) == ["name     n", "订单号   1", "id      20"]


def test_csv_cells_are_never_formulas():
    row = ("=1+1", " @SUM(A1)", "\t-2", "+x", -2, 'a,"b"\nc')
    assert list(csv.reader(render("csv", "abcdef", row)))[1] == ["'=1+1", "' @SUM(A1)", "'    -2", "'+x", "-2", row[-1]]


def test_json_keeps_every_column_and_stays_valid():
    row = (datetime(2026, 3, 1, tzinfo=UTC), Decimal("1.5"), float("nan"), "\x9b\u2028")
    [line] = render("jsonl", ["a", "a", "a_1", "b"], row)
    assert line.isprintable()
    assert json.loads(line) == {"a": "2026-03-01T00:00:00Z", "a_2": 1.5, "a_1": None, "b": "\x9b\u2028"}


def test_chinese_fills_the_line_and_no_line_starts_with_punctuation():
    pieces = [("在 ", ""), ("第 3 步", "citation"), ("之后，代理又重复调用了八次，没有任何进展。", "")]
    assert list(Screen(20).wrap(pieces)) == ["在 第 3 步之后，代理", "又重复调用了八次，没", "有任何进展。"]
    assert list(Screen(20).wrap([("一二三四五六七八九十，完", "")])) == ["一二三四五六七八九", "十，完"]
