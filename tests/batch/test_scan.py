import gzip
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from agentlens.batch import analyse, analyse_worker, ranges, read, read_worker, workers
from agentlens.batch import scan as scan_module
from agentlens.errors import UsageError
from agentlens.incidents import analysis
from agentlens.settings.root import Settings, Thresholds
from agentlens.store import intake
from agentlens.store.store import Store


def lines_of(*logs):
    return [line for log in logs for line in log.jsonl().encode().splitlines(keepends=True)]


@pytest.fixture
def lines(log):
    return lines_of(log("s1").stuck())


def test_a_second_scan_reads_nothing(logs, lines):
    logs.write("a.jsonl", lines)
    first, second = logs.scan(), logs.scan()
    assert (first.files_read, first.records, first.steps, first.formats) == (1, 17, 17, {"native": 1})
    assert (second.files_read, second.files_unchanged, second.files_skipped, second.sessions) == (0, 1, 0, 0)


def test_a_scan_with_nothing_new_loads_no_heavy_library(logs, lines):
    logs.write("a.jsonl", lines)
    logs.scan()
    code = (
        "import sys, pathlib; from agentlens.batch.scan import scan; from agentlens.settings import Settings;"
        "scan([sys.argv[1]], pathlib.Path(sys.argv[2]), Settings());"
        "print(*{'polars', 'pyarrow', 'jinja2'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, logs.folder, logs.db], text=True).split() == []


def test_a_half_written_line_waits_for_its_end(logs, lines):
    logs.write("a.jsonl", [*lines[:9], lines[9][:30]])
    summary = logs.scan()
    assert summary.rejected == 0
    assert "a.jsonl:10" in summary.warnings[0]
    logs.write("a.jsonl", lines)
    assert logs.scan().records == 8
    logs.assert_equals_one_scan_of(lines)


def test_a_half_written_line_is_rejected_once_when_its_file_is_rotated(logs, lines):
    path = logs.write("a.jsonl", [*lines[:9], lines[9][:30]])
    logs.scan()
    path = path.rename(logs.folder / "old.jsonl")
    assert logs.scan().rejected == 1
    path = path.rename(logs.folder / "older.jsonl")
    assert logs.scan().rejected == 0
    assert logs.rows("SELECT source_path, source_line FROM rejects") == [(str(path), 10)]


def test_a_compressed_copy_does_not_reject_the_line_that_its_original_is_still_writing(logs, lines):
    path = logs.write("a.jsonl", [*lines[:9], lines[9][:30]])
    logs.scan()
    logs.write("backup.gz", gzip.compress(path.read_bytes()))
    assert (logs.scan().rejected, logs.rows("FROM rejects")) == (0, [])


def test_a_plain_copy_does_not_clear_the_reject_of_its_rotated_original(logs, lines):
    path = logs.write("a.jsonl.1", [*lines[:9], lines[9][:30]])
    logs.scan()
    logs.write("copy.jsonl", path.read_bytes())
    assert (logs.scan().rejected, logs.rows("SELECT source_path, source_line FROM rejects")) == (0, [(str(path), 10)])


def test_rotation_and_compression_move_the_source(logs, lines):
    logs.write("a.jsonl", lines[:7])
    logs.scan()
    rotated = logs.write("a.jsonl.1.gz", gzip.compress(b"".join(lines[:11])))
    current = logs.write("a.jsonl", lines[11:])
    assert logs.scan().records == 10
    assert logs.rows("SELECT source_path, source_line FROM steps WHERE step IN (1, 11, 12) ORDER BY step") == [
        (str(rotated), 1),
        (str(rotated), 11),
        (str(current), 1),
    ]
    logs.assert_equals_one_scan_of(lines)


@pytest.mark.parametrize("scan_between", [False, True])
def test_copies_add_nothing(logs, lines, scan_between):
    original = logs.write("m.jsonl", lines)
    if scan_between:
        logs.scan()
    logs.write("a-early-copy.jsonl", lines[:5])
    logs.write("b-copy.gz", gzip.compress(b"".join(lines)))
    logs.write("z-copy.jsonl", lines)
    logs.scan()
    assert logs.rows("SELECT DISTINCT source_path FROM steps") == [(str(original),)]
    logs.assert_equals_one_scan_of(lines)


def test_a_copy_takes_over_when_the_original_is_truncated(logs, lines):
    logs.write("a.jsonl", lines)
    copy = logs.write("a.jsonl.1", lines)
    logs.scan()
    logs.write("a.jsonl", b"")
    logs.scan()
    assert logs.rows("SELECT DISTINCT source_path FROM steps") == [(str(copy),)]


def test_mending_a_file_clears_its_reject_and_doubles_nothing(logs, lines):
    logs.write("a.jsonl", [*lines[:3], lines[3][:40] + b"\n", *lines[4:]])
    assert [line for _, line, _ in logs.scan().rejects] == [4]
    logs.write("a.jsonl", lines)
    logs.scan()
    assert logs.rows("FROM rejects") == []
    assert logs.rows("SELECT count(*) FROM sources") == [(2,)]
    logs.assert_equals_one_scan_of(lines)


def without_ids(lines):
    return [line.replace(b'"session_id": "s1", ', b"") for line in lines]


@pytest.mark.parametrize("name", ["a.jsonl", "copy.jsonl"])
@pytest.mark.parametrize("prepare", [list, without_ids])
def test_a_shorter_copy_adds_nothing_once_the_original_has_gone(logs, lines, name, prepare):
    lines = prepare(lines)
    original = logs.write("a.jsonl", lines)
    logs.scan()
    original.unlink()
    logs.write(name, lines[:6])
    assert logs.scan().records == 0
    logs.assert_equals_one_scan_of(lines)


def test_a_shorter_file_that_only_opens_like_a_deleted_one_is_read(logs, log):
    first, second = (lines_of(log("a").healthy(), log(name).healthy()) for name in "bc")
    original = logs.write("a.jsonl", first)
    logs.scan()
    original.unlink()
    logs.write("b.jsonl", [*first[:6], second[6]])
    logs.scan()
    assert logs.rows("SELECT session_id FROM sessions ORDER BY 1") == [("a",), ("b",), ("c",)]


@pytest.mark.parametrize("damage", [b'{"role": "us\n', b'{"speaker": "user"}\n'])
@pytest.mark.parametrize("prepare", [list, without_ids])
def test_mending_the_first_record_clears_its_reject_and_doubles_nothing(logs, lines, damage, prepare):
    lines = prepare(lines)
    logs.write("a.jsonl", [damage, *lines[1:]])
    assert logs.scan().rejected == 1
    logs.write("a.jsonl", lines)
    logs.scan()
    assert (logs.rows("FROM rejects"), logs.rows("SELECT steps FROM sessions")) == ([], [(17,)])


def test_removing_a_damaged_line_doubles_no_conversation(logs):
    talks = [b'{"messages": [{"role": "user", "content": "%b"}]}\n' % text for text in (b"a", b"b", b"c", b"c")]
    logs.write("a.jsonl", [talks[0], b"{damaged\n", *talks[1:]])
    logs.scan()
    logs.write("a.jsonl", talks)
    logs.scan()
    assert logs.rows("SELECT source_line FROM steps ORDER BY 1") == [(1,), (2,), (3,), (4,)]
    logs.assert_equals_one_scan_of(talks)


def test_rejects_outlast_a_rotation_that_was_not_seen(logs, log, lines):
    logs.write("a.jsonl", [b"{damaged\n", *lines])
    logs.scan()
    logs.write("a.jsonl", lines_of(log("next").healthy()))
    logs.scan()
    assert logs.rows("SELECT source_line FROM rejects") == [(1,)]


def test_a_mostly_unknown_file_is_told_once_and_listed_in_full(logs, lines):
    logs.write("a.jsonl", [*lines[:2], *[b'{"record_type": "state"}\n'] * 30])
    summary = logs.scan()
    assert [line for _, line, _ in summary.rejects] == [3]
    assert "30 of 32 records are of no known format" in summary.warnings[0]
    assert logs.rows("SELECT count(*) FROM rejects") == [(30,)]


def test_an_array_that_is_saved_again_with_more_elements_continues(logs, lines):
    for count in (5, len(lines)):
        logs.write("a.json", json.dumps([json.loads(line) for line in lines[:count]], indent=2).encode())
        summary = logs.scan()
    assert summary.records == 12
    logs.assert_equals_one_scan_of(lines)


def test_files_that_only_open_alike_are_separate_sessions(logs):
    for name in "ab":
        logs.write(name, b'{"role": "system", "content": "Help."}\n{"role": "user", "content": "%b"}\n' % name.encode())
    logs.scan()
    assert logs.rows("SELECT steps FROM sessions") == [(2,), (2,)]


def test_other_files_are_skipped_in_a_folder_and_rejected_by_name(logs, lines):
    logs.write("a.jsonl", lines)
    logs.write("photo.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    logs.write("package.json", b'{\n  "name": "shop"\n}\n')
    notes = logs.write("notes.txt", b"one\ntwo\nthree")
    summary = logs.scan()
    assert (summary.files_read, summary.files_skipped, summary.rejected) == (1, 3, 0)
    assert [(path, line) for path, line, _ in logs.scan(notes).rejects] == [(str(notes), 1)]
    assert logs.rows("SELECT source_path FROM rejects") == [(str(notes),)]


def test_globs_and_standard_input(logs, log, monkeypatch):
    logs.write("a.jsonl", lines_of(log("a").healthy()))
    logs.write("b.log", lines_of(log("b").healthy()))
    for rejected in (1, 0):
        piped = gzip.compress(log("c").healthy().jsonl().encode() + b'{"session_id": "c", "ro')
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped)))
        assert logs.scan(logs.root / "**/*.jsonl", "-").rejected == rejected
    assert logs.rows("SELECT session_id, steps FROM sessions ORDER BY 1") == [("a", 4), ("c", 4)]


def test_a_missing_path_makes_no_store(logs):
    with pytest.raises(UsageError, match="no such file"):
        logs.scan(logs.folder / "missing")
    assert os.listdir(logs.folder) == []  # noqa: PTH208


def test_other_settings_or_a_new_version_analyse_again_without_the_files(logs, lines, monkeypatch):
    path = logs.write("a.jsonl", lines)
    logs.scan()
    path.unlink()
    strict = Settings(Thresholds(loop_repeats=2))
    assert [logs.scan(settings=strict).sessions for _ in range(2)] == [1, 0]
    monkeypatch.setattr(scan_module, "ANALYSIS_VERSION", "next")
    assert logs.scan(settings=strict).sessions == 1
    assert logs.rows("SELECT count(*) FROM steps") == [(17,)]


@pytest.mark.parametrize(("phase", "call"), [("read", 4), ("analyse", 1), ("analyse", 4)])
def test_an_interrupted_scan_is_finished_by_the_next(logs, log, monkeypatch, phase, call):
    lines = lines_of(*(log(f"s{n}").stuck() for n in range(4)))
    logs.write("a.jsonl", lines)
    calls = []

    def interrupt(now, done, total):
        calls.append(now)
        if calls.count(phase) == call:
            raise KeyboardInterrupt

    with monkeypatch.context() as small:
        small.setattr(read_worker, "PIECE_BYTES", 2000)
        small.setattr(intake, "BYTES_PER_COMMIT", 1)
        small.setattr(analyse, "BYTES_PER_COMMIT", 1)
        small.setattr(analyse, "BYTES_PER_TASK", 1)
        with pytest.raises(KeyboardInterrupt):
            logs.scan(progress=interrupt)
    assert logs.scan().records < len(lines)
    logs.assert_equals_one_scan_of(lines)


def test_workers_that_read_ranges_give_what_one_process_does(logs, log, monkeypatch):
    lines = lines_of(*(log(f"s{n}").stuck() for n in range(12)))
    # Its inner lines open objects at the margin, so some range is cut inside it.
    spread = {"session_id": "s0", "role": "user", "content": [{"type": "text", "text": "x" * 900}] * 9}
    lines[120:120] = [json.dumps(spread, indent=0).encode() + b"\n", b"damaged\n"]
    logs.write("a.jsonl", lines)
    with monkeypatch.context() as small:
        small.setattr(ranges, "RANGE_BYTES", 3000)
        small.setattr(read, "PROBE_BYTES", 500)
        small.setattr(workers, "SMALLEST_SHARED_BYTES", 1)
        assert logs.scan(jobs=2).rejected == 1
    logs.assert_equals_one_scan_of(lines)
    places = "SELECT session_id, step, source_line FROM steps ORDER BY ALL"
    assert logs.rows(places) == Store(logs.root / "fresh.duckdb").select(places)[1]
    logs.write("a.jsonl", [*lines, *lines_of(log("late").healthy())])
    assert logs.scan().records == 4


def test_a_session_that_trips_the_analysis_holds_up_no_other(logs, log, monkeypatch):
    logs.write("a.jsonl", lines_of(log("good").healthy(), log("bad").healthy()))
    real = analysis.analyse

    def tripping(units, *rest):
        assert all(session.session_id != "bad" for unit in units for session in unit)
        return real(units, *rest)

    with monkeypatch.context() as faulty:
        faulty.setattr(analysis, "analyse", tripping)
        summary = logs.scan()
    assert (summary.sessions, summary.rejected, logs.rows("SELECT source_line FROM rejects")) == (1, 1, [(5,)])
    assert (logs.scan().sessions, logs.rows("FROM rejects")) == (1, [])


@pytest.mark.parametrize("scan_between", [False, True])
def test_units_that_give_one_session_id_are_joined(logs, log, monkeypatch, scan_between):
    real = analyse_worker.assemble

    def one_name(events, paths):
        for event in events:
            event.thread = "same"
        return real(events, paths)

    monkeypatch.setattr(analyse_worker, "assemble", one_name)
    for name in "ab":
        logs.write(name, lines_of(log(name).healthy()))
        if scan_between or name == "b":
            logs.scan()
    assert logs.rows("SELECT session_id, steps FROM sessions") == [("same", 8)]
    assert logs.rows("SELECT count(*) FROM steps") == [(8,)]


@pytest.mark.parametrize("is_empty", [False, True])
def test_an_unreadable_folder_is_a_reject_until_it_has_been_read(logs, lines, monkeypatch, is_empty):
    locked = logs.folder / "locked"
    locked.mkdir()
    other = logs.write("a.jsonl", lines[:5])
    if not is_empty:
        logs.write("locked/b.jsonl", lines[5:])

    def refusing(action):
        def refuse(path, *more, **named):
            if path == locked:
                raise PermissionError(13, "Permission denied")
            return action(path, *more, **named)

        return refuse

    # Permissions themselves would not stop root.
    with monkeypatch.context() as patched:
        for module, name in (os, "scandir"), (os, "listdir"), (Path, "iterdir"), (Path, "open"):
            patched.setattr(module, name, refusing(getattr(module, name)))
        assert logs.scan().rejected == 1
    assert logs.rows("SELECT source_path FROM rejects") == [(str(locked),)]
    logs.scan(other)
    assert len(logs.rows("FROM rejects")) == (0 if is_empty else 1)
    logs.scan()
    assert logs.rows("FROM rejects") == []
