import bz2
import datetime
import gzip
import io
import json
import lzma

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import zstandard
from hypothesis import given, settings
from hypothesis import strategies as st

from agentlens.ingest.sources import limits, window
from agentlens.ingest.sources.content import Content
from agentlens.ingest.sources.json_records import Bookmark, JsonRecords
from agentlens.ingest.sources.parquet_records import ParquetRecords
from agentlens.types.events import Record, Reject

VALUES = [{"id": n, "text": f"où 订单 {n}", "nested": [{"a": n}]} for n in range(4)]
LINES = [json.dumps(value, ensure_ascii=False).encode() + b"\n" for value in VALUES]
CLEAN = b"".join(LINES)
SEEDED = settings(derandomize=True, max_examples=150, deadline=None, database=None)


class Trickle(Content):
    """Hands over a few bytes at a time, so that every record straddles the window's edge."""

    def chunks(self, start=0, size=0):
        return super().chunks(start, 7)


def read(data, start=None, content=Content):
    opened = content(io.BytesIO(data))
    reader = (ParquetRecords if opened.parquet else JsonRecords)(opened, start or Bookmark())
    items = list(reader.read(1 << 40))
    return items, reader


def values(items):
    return [item.value for item in items if isinstance(item, Record)]


def rejected(items):
    return [item.line for item in items if isinstance(item, Reject)]


SAVED = {
    "plain": CLEAN,
    "bom": b"\xef\xbb\xbf" + CLEAN,
    "joined files with boms": b"".join(b"\xef\xbb\xbf" + line for line in LINES),
    "crlf": CLEAN.replace(b"\n", b"\r\n"),
    "cr": CLEAN.replace(b"\n", b"\r"),
    "no line breaks": CLEAN.replace(b"\n", b""),
    "trailing commas": CLEAN.replace(b"\n", b",\n"),
    "commas before brackets": CLEAN.replace(b"]}", b",], }"),
    "the same, indented": json.dumps(VALUES, indent=2).replace("]\n  }", "],\n  }").encode(),
    "comments": b"# exported\n// " + LINES[0] + CLEAN,
    "fenced array": b"```json\n" + json.dumps(VALUES, indent=2).encode() + b"\n```\n",
    "prefix with json": b"".join(b'INFO {"pid": 1} ' + line for line in LINES),
    "utf-16": CLEAN.decode().encode("utf-16"),
    "utf-16 without bom": CLEAN.decode().encode("utf-16-be"),
    "utf-32": CLEAN.decode().encode("utf-32"),
    "nuls": b"\0" * 9000 + CLEAN,
    "prefix": b"".join(b"2026-03-01 [INFO] {worker-1} " + line for line in LINES),
    "bracketed prefix": b"".join(b"[2026-03-01] " + line for line in LINES),
    "array": json.dumps(VALUES).encode(),
    "indented array": json.dumps(VALUES, indent=2).encode(),
    "array of lines": b"[\n" + b",\n".join(line.strip() for line in LINES) + b"\n]\n",
    "indented objects": "\n".join(json.dumps(value, indent=2) for value in VALUES).encode(),
    "gzip members": b"".join(map(gzip.compress, LINES)),
    "zstd frames": b"".join(map(zstandard.compress, LINES)),
    "bzip2": bz2.compress(CLEAN),
    "xz": lzma.compress(CLEAN),
    "compressed utf-16": gzip.compress(CLEAN.decode().encode("utf-16")),
}


@pytest.mark.parametrize("content", [Content, Trickle])
@pytest.mark.parametrize("name", SAVED)
def test_however_a_log_was_saved_it_gives_the_same_records(name, content):
    items, reader = read(SAVED[name], content=content)
    assert (values(items), rejected(items), reader.tail) == (VALUES, [], None)


def test_array_elements_cite_their_line_and_index():
    items, _ = read(json.dumps([{"a": 1}, {"a": 2}], indent=1).encode())
    assert [(item.line, item.pointer) for item in items] == [(2, "/0"), (5, "/1")]


def test_lines_that_hold_arrays_are_a_record_each():
    items, _ = read(b'[{"a": 1}, {"a": 2}]\n[{"a": 3}]\n')
    assert [(item.line, item.pointer, len(item.value)) for item in items] == [(1, "", 2), (2, "", 1)]


@pytest.mark.parametrize("place", [0, 2, 3])
@pytest.mark.parametrize(
    "damage",
    [b'{"id": "cu\n', b'{"id": [\n', b'{"id":\n', b"{\n", b"Traceback:\n", b'{"a": ' + b"[" * 50_000 + b"\n"],
    ids=lambda damage: repr(damage[:12]),
)
def test_a_damaged_line_costs_only_itself(damage, place):
    items, _ = read(b"".join([*LINES[:place], damage, *LINES[place:]]))
    assert (values(items), rejected(items)) == (VALUES, [place + 1])


def test_a_record_written_straight_after_a_cut_one_is_kept():
    items, _ = read(LINES[0] + LINES[1][:15] + LINES[2] + LINES[3])
    assert (values(items), rejected(items)) == ([VALUES[0], *VALUES[2:]], [2])


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("index", [0, 1, 3])
def test_a_damaged_element_costs_only_itself(indent, index):
    items, reader = read(json.dumps(VALUES, indent=indent).replace(f'"id": {index}', '"id": oops').encode())
    assert [item.pointer for item in items if isinstance(item, Record)] == [f"/{n}" for n in range(4) if n != index]
    assert (len(rejected(items)), reader.tail) == (1, None)


def test_odd_values_become_storable():
    items, _ = read(rb'{"a": NaN, "b": 1e999, "c": "cut \ud83d", "d": "\ud83d\ude00 \\ud83d", "e": "x' + b'\ty"}\n')
    assert values(items) == [{"a": None, "b": None, "c": "cut \ufffd", "d": "😀 \\ud83d", "e": "x\ty"}]


@pytest.mark.parametrize(("text", "encoding"), [("Où est le café", "cp1252"), ("我的订单在哪里", "gbk")])
def test_legacy_encodings_are_read_with_a_warning(text, encoding):
    items, reader = read(f'{{"text": "{text}"}}\n'.encode(encoding))
    assert values(items) == [{"text": text}]
    assert "line 1 is not valid UTF-8" in reader.warning


@pytest.mark.parametrize("content", [Trickle, Content])
@pytest.mark.parametrize("pack", [bytes, zstandard.compress])
@pytest.mark.parametrize("prefix", [b"", b"INFO "])
def test_an_oversized_record_is_refused_alone(monkeypatch, content, pack, prefix):
    monkeypatch.setattr(window, "MAX_RECORD_BYTES", 10_000)
    items, _ = read(pack(LINES[0] + prefix + b'{"text": "' + b"x" * 30_000 + b'"}\n' + LINES[1]), content=content)
    assert (values(items), items[1], items[-1].line) == (VALUES[:2], Reject(2, limits.TOO_LONG), 3)


LONG = "a b " * 5000
REPEATED = {
    "in a dictionary": ([LONG] * 200, {}),
    "as changes": ([LONG] * 200, {"use_dictionary": False, "column_encoding": "DELTA_BYTE_ARRAY"}),
    "within one row": ([[{"role": "user", "content": LONG}] * 200], {}),
    "in a map": (pa.array([[("content", LONG)]] * 200, pa.map_(pa.string(), pa.string())), {}),
    "as JSON": (pa.array([json.dumps(LONG)] * 200, pa.json_()), {}),
    "numbers": ([[7] * 600_000], {}),
}


@pytest.mark.parametrize("name", REPEATED)
def test_parquet_is_measured_with_its_repeated_values(monkeypatch, name):
    column, options = REPEATED[name]
    pq.write_table(pa.table({"said": column}), saved := io.BytesIO(), compression="zstd", **options)
    monkeypatch.setattr(limits, "FREE_UNPACKED_BYTES", 2 << 20)
    items, reader = read(saved.getvalue())
    assert (len(items), reader.tail) == (0, Reject(1, limits.TOO_PACKED))
    monkeypatch.setattr(limits, "FREE_UNPACKED_BYTES", 5 << 20)
    assert len(values(read(saved.getvalue())[0])) == len(column)


@pytest.mark.parametrize("compress", [gzip.compress, zstandard.compress])
def test_a_cut_archive_gives_what_it_has_and_says_so(compress):
    content = Content(io.BytesIO(compress(CLEAN) + compress(CLEAN)[:20]))
    assert b"".join(content.chunks()).startswith(CLEAN)
    assert content.damage


@pytest.mark.parametrize("name", ["plain", "crlf", "prefix", "indented array", "indented objects", "nuls"])
def test_reading_can_stop_at_any_byte_and_go_on(name):
    data = SAVED[name][-600:] if name == "nuls" else SAVED[name]
    whole, _ = read(data)
    for cut in range(len(data)):
        before, reader = read(data[:cut])
        after, _ = read(data, reader.bookmark)
        assert before + after == whole, cut


@SEEDED
@given(st.lists(st.sampled_from([*LINES, *(bytes([b]) for b in b'{}[]",:\\\n \0a1\xff'), b'"k":', b"\n  "])))
def test_no_bytes_crash_or_stall_the_reader(parts):
    items, reader = read(b"".join(parts))
    assert reader.ended
    assert [item.line for item in items] == sorted(item.line for item in items)


def parquet(table, **options):
    sink = io.BytesIO()
    pq.write_table(table, sink, **options)
    return sink.getvalue()


def test_parquet_rows_are_json_values_numbered_from_one():
    moment = datetime.datetime(2026, 3, 1, 10, tzinfo=datetime.UTC)
    table = pa.table(
        {
            "at": pa.array([moment, None], pa.timestamp("ns", "Asia/Shanghai")),
            "state": [{"a": 1, "b": None}, {"a": None, "b": float("nan")}],
            "tags": pa.array([[("k", b"v")], None], pa.map_(pa.string(), pa.binary())),
        }
    )
    items, _ = read(parquet(table, row_group_size=1))
    assert items == [
        Record({"at": moment.isoformat(), "state": {"a": 1}, "tags": {"k": "v"}}, 1),
        Record({"state": {"b": None}}, 2),
    ]


def test_parquet_goes_on_from_a_row():
    items, _ = read(parquet(pa.table({"n": range(700)}), row_group_size=300), Bookmark(1, 590))
    assert [(item.line, item.value["n"]) for item in items] == [(n + 1, n) for n in range(589, 700)]


def test_a_cut_parquet_file_is_explained():
    items, reader = read(parquet(pa.table({"n": [1]}))[:-20])
    assert items == []
    assert "Export it again" in reader.tail.reason


@pytest.mark.parametrize(("text", "encoding"), [("São Paulo ação", "cp1252"), ("订单", "gbk"), ("已发货", "gbk")])
def test_a_word_or_two_in_a_legacy_encoding_is_enough(text, encoding):
    items, _ = read(f'{{"session_id": "s1", "role": "user", "content": "{text}"}}\n'.encode(encoding))
    assert values(items)[0]["content"] == text
