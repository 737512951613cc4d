"""Real processes that are killed, run out of disk, overlap, or hold the store."""

import signal
import subprocess
import sys
from contextlib import contextmanager

import duckdb
import pytest

from agentlens.errors import AgentlensError
from agentlens.settings.root import Settings, Thresholds
from agentlens.store import database, engines

resource = pytest.importorskip("resource")

# A scan in many small commits. At the given call of its progress it says so, and waits for its input to close.
PAUSING_SCAN = """
import pathlib, sys
from agentlens.batch import analyse, read_worker
from agentlens.batch.scan import scan
from agentlens.settings import Settings
from agentlens.store import intake

read_worker.PIECE_BYTES = 4000
intake.BYTES_PER_COMMIT = analyse.BYTES_PER_COMMIT = analyse.BYTES_PER_TASK = 1
folder, db, phase, call = sys.argv[1:]
calls = []

def pause(now=phase, *_):
    calls.append(now)
    if now == phase and calls.count(phase) == int(call):
        print("paused", flush=True)
        sys.stdin.read()

if phase == "transaction":
    insert = intake.insert
    intake.insert = lambda *args: (insert(*args), args[1] == "stored_events" and pause())
scan([folder], pathlib.Path(db), Settings(), progress=pause)
"""
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}


@pytest.fixture
def lines(logs, log):
    lines = [log(f"s{n}").stuck().jsonl().encode() for n in range(4)]
    logs.write("a.jsonl", lines)
    return lines


@contextmanager
def paused_scan(logs, phase, call):
    with subprocess.Popen([sys.executable, "-c", PAUSING_SCAN, logs.folder, logs.db, phase, str(call)], **PIPES) as run:
        assert run.stdout.readline() == "paused\n"
        yield run


def scan_command(logs):
    # Without -B, a full disk would leave Python half-written bytecode, which breaks every later import.
    return [sys.executable, "-B", "-m", "agentlens", "scan", logs.folder, "--db", logs.db]


@pytest.mark.parametrize(("phase", "call"), [("transaction", 2), ("analyse", 3)])
def test_a_killed_scan_loses_and_doubles_nothing(logs, lines, phase, call):
    with paused_scan(logs, phase, call) as run:
        run.kill()
    assert run.returncode == -signal.SIGKILL
    assert 0 < logs.scan().sessions <= 4
    logs.assert_equals_one_scan_of(lines)
    assert not database.side_file(logs.db, ".work").exists()


# With 300,000 bytes, a new store's schema fits in its write-ahead log but not in its file.
@pytest.mark.parametrize(("existing", "room"), [(False, 4096), (False, 300_000), (True, 4096)])
def test_a_full_disk_is_told_and_the_next_scan_finishes(logs, log, lines, existing, room):
    if existing:
        logs.scan()
    lines.append(log("late").stuck().jsonl().encode())
    logs.write("a.jsonl", lines)
    full = subprocess.run(
        scan_command(logs),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        text=True,
    )
    assert (full.returncode, "free space" in full.stderr) == (4, True), full.stderr
    assert f"Error: {logs.db}" in full.stderr
    if existing:
        assert logs.rows("SELECT count(*) FROM incidents") == [(4,)]
    logs.scan()
    logs.assert_equals_one_scan_of(lines)


def test_during_a_scan_people_query_and_replay_and_another_scan_waits(logs, lines, agentlens):
    with paused_scan(logs, "analyse", 3) as first, subprocess.Popen(scan_command(logs), **PIPES) as second:
        try:
            done = agentlens.rows("query", "SELECT session_id, steps FROM sessions", "--db", logs.db)
            assert 0 < len(done) < 4
            assert {row["steps"] for row in done} == {17}
            assert "track_parcel" in agentlens("replay", done[0]["session_id"], "--db", logs.db).stdout
            assert second.poll() is None
        finally:
            first.stdin.close()
        assert "Nothing new" in second.stdout.read()
    assert (first.returncode, second.returncode) == (0, 0)
    logs.assert_equals_one_scan_of(lines)


@pytest.mark.parametrize("read_only", [False, True])
def test_a_scan_waits_a_bounded_time_for_another_program(logs, log, lines, monkeypatch, read_only):
    logs.scan()
    lines.append(log("late").stuck().jsonl().encode())
    logs.write("a.jsonl", lines)
    code = f"import duckdb, sys; held = duckdb.connect(sys.argv[1], {read_only}); print(flush=True); sys.stdin.read()"
    with subprocess.Popen([sys.executable, "-c", code, logs.db], **PIPES) as other, monkeypatch.context() as impatient:
        other.stdout.readline()
        impatient.setattr(engines, "FILE_WAIT_SECONDS", 0.1)
        with pytest.raises(AgentlensError, match="another program still held the store"):
            logs.scan()
    logs.scan()
    logs.assert_equals_one_scan_of(lines)


def test_a_scan_leaves_a_newer_store_untouched(logs, lines, agentlens):
    logs.scan()
    with duckdb.connect(logs.db) as connection:
        connection.execute("INSERT INTO schema_version VALUES (999)")
    before = logs.db.read_bytes()
    assert "newer agentlens" in agentlens("scan", logs.folder, "--db", logs.db, status=4).stderr
    assert logs.db.read_bytes() == before


def test_changed_settings_change_the_verdict_with_the_files_gone(logs, lines):
    logs.scan()
    before = logs.rows("FROM incidents ORDER BY ALL")
    (logs.folder / "a.jsonl").unlink()
    logs.scan(settings=Settings(Thresholds(loop_repeats=50)))
    assert logs.rows("FROM incidents ORDER BY ALL") != before
    logs.scan()
    logs.assert_equals_one_scan_of(lines)
