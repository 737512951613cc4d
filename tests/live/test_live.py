import json
import queue
import re
import shutil
import signal
import subprocess
import sys
import threading
import time
from itertools import chain
from pathlib import Path

import pytest
from msgspec.structs import replace

from agentlens import Monitor, UsageError, scan
from agentlens.cli.watch import IDLE_SECONDS
from agentlens.live import engine
from agentlens.live.session import WINDOW, LiveSession
from agentlens.report.wording import Wording
from agentlens.settings import Settings
from agentlens.types.events import Record


def one_by_one(messages, monitor=None):
    monitor = monitor or Monitor()
    return [verdict for message in messages for verdict in monitor.observe(message)]


@pytest.mark.parametrize("dropped", [(), ("session_id", "timestamp")])
def test_a_loop_escalates_under_the_id_that_a_scan_gives(log, tmp_path, dropped):
    messages = [{k: v for k, v in message.items() if k not in dropped} for message in log().healthy().stuck().messages]
    (tmp_path / "a.jsonl").write_text("".join(json.dumps(message) + "\n" for message in messages))
    verdicts = one_by_one(messages)
    assert [(v.severity, v.action) for v in verdicts][-2:] == [("medium", "correct"), ("high", "pause")]
    assert [v.escalated for v in verdicts] == [False] + [True] * (len(verdicts) - 1)
    assert {v.incident_id for v in verdicts} == set(scan(tmp_path / "a.jsonl", db=tmp_path / "s.duckdb").incident_ids)
    assert "track_parcel" in verdicts[-1].correction
    assert not verdicts[-1].hindsight


def test_a_loop_longer_than_the_window_is_told_once_and_a_later_one_too(log):
    session = log().stuck().call("track_parcel", {"order": "A-17"}, "Error: carrier rejected the request", times=WINDOW)
    messages = session.stuck("find_parcel").messages
    monitor = Monitor()
    verdicts = [v for at in range(0, len(messages), 25) for v in monitor.observe(*messages[at : at + 25])]
    assert [v.first_step for v in verdicts if v.severity == "high"] == [2, 2 * WINDOW + 19]


@pytest.fixture
def told(log):
    """What is announced as the detectors' view changes. Each view is a list of (first step, last step, severity)."""
    monitor = Monitor()
    monitor.observe(*log().stuck().messages)
    (unit,) = monitor._engine._heard
    (model,) = unit.assembly._live._incidents()

    def loop(first, last, severity):
        span = {"first_step": first, "last_step": last, "severity": severity}
        findings = [replace(model.findings[0], **span, wasted_steps=list(range(first, last)))]
        return replace(model, **span, incident_id=f"inc-{first}", anchor_key=str(first), findings=findings)

    def announce(*views):
        session = LiveSession(Settings())
        news = [news for view in views for news in session._judge([loop(*span) for span in view])]
        return [(one.incident.incident_id, one.escalated) for one in news]

    return announce


def test_a_part_that_splits_off_is_told_once(told):
    apart = [(2, 8, "medium"), (10, 20, "high")]
    assert told([(2, 20, "high")], apart, apart) == [("inc-2", False), ("inc-10", False)]


@pytest.mark.parametrize("moved", [2, 9])
def test_a_moved_start_is_no_news_but_an_escalation_carries_it(told, moved):
    views = [(5, 12, "medium")], [(moved, 14, "medium")], [(moved, 20, "high")]
    assert told(*views) == [("inc-5", False), (f"inc-{moved}", True)]


def test_a_breach_during_a_long_loop_does_not_repeat_the_loop(log, tmp_path):
    rules = tmp_path / "rules.yaml"
    rules.write_text("policies: [{id: look, citation: Look first., tools: [refund], after: get_order, same: order}]")
    session = log().stuck().call("track_parcel", {"order": "A-17"}, "Error: carrier rejected the request", times=220)
    monitor = Monitor(settings=rules)
    messages = session.call("refund", {"order": "C-9"}, "done").messages
    assert [v.kind for v in monitor.observe(*messages[:-2])] == ["loop"]
    assert [v.kind for v in one_by_one(messages[-2:], monitor)] == ["policy_violation"]


def test_a_rule_met_before_the_window_still_counts(log, tmp_path):
    rules = tmp_path / "rules.yaml"
    rules.write_text("policies: [{id: look, citation: Look first., tools: [refund], after: get_order, same: order}]")
    session = log().user("Refund my orders.").call("get_order", {"order": "A-1"}, "paid")
    for number in range(WINDOW // 2 + 10):
        session.call("get_order", {"order": f"B-{number}"}, f"Order B-{number} is paid.")
    session.call("refund", {"order": "A-1"}, "done").call("refund", {"order": "C-9"}, "done")
    monitor = Monitor(settings=rules)
    assert "policy_violation" not in [v.kind for v in monitor.observe(*session.messages[:-2])]
    # The call is judged before its result exists.
    assert [v.kind for v in monitor.observe(session.messages[-2])] == ["policy_violation"]


def test_an_unreadable_message_is_refused_with_its_batch(log):
    monitor, messages = Monitor(), log().stuck().messages
    for bad in ({"what": 1}, object()):
        with pytest.raises(UsageError, match="Message 18"):
            monitor.observe(*messages, bad)
    assert [(v.first_step, v.last_step) for v in monitor.observe(*messages)] == [(2, 17)]


def test_the_longest_silent_session_is_forgotten(log, monkeypatch):
    monkeypatch.setattr(engine, "MOST_SESSIONS", 1)
    monitor = Monitor()
    monitor.observe(*log("a").healthy().messages)
    monitor.observe(*log("b").healthy().messages)
    assert [v.first_step for v in monitor.observe(*log("a").stuck().messages)] == [2]


def test_only_a_session_that_is_idle_for_an_hour_is_dropped(log, monkeypatch):
    feed, judge = engine.Feed("log", Settings()), engine.Engine(Settings(), Wording("en"))

    def hear(minute, session):
        monkeypatch.setattr(time, "monotonic", lambda: minute * 60)
        judge.drop_idle(IDLE_SECONDS)
        return [v.first_step for v in judge.judge(i for m in session.messages for i in feed.read(Record(m, 1)))]

    hear(0, log("a").healthy())
    hear(2, log("b").healthy())
    assert (hear(61, log("a").stuck()), hear(61, log("b").stuck())) == ([2], [6])


def test_request_chains_are_reassembled(log):
    messages = [{k: v for k, v in m.items() if k not in ("session_id", "timestamp")} for m in log().stuck().messages]
    exchanges = [
        {"request": {"messages": messages[:at]}, "response": {"choices": [{"message": messages[at]}]}}
        for at in range(1, len(messages), 2)
    ]
    assert [v.kind for v in one_by_one(exchanges) if v.severity == "high"] == ["loop"]


def test_the_documented_example_runs(capsys):
    page = (Path(__file__).parents[2] / "docs/api.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(import .*?)```", page, re.DOTALL)[1], {})
    assert capsys.readouterr().out.splitlines()[-1].startswith("pause ")


WITHOUT_UNIX_CALLS = """
import os, select
from agentlens.cli import main
from agentlens.live import following
del os.pread, select.poll, select.select
following._KEEPS_FILES_OPEN = False
main()
"""


@pytest.fixture(params=[("-m", "agentlens"), ("-c", WITHOUT_UNIX_CALLS)], ids=["as it is", "without Unix calls"])
def watch(request, tmp_path):
    started = []

    def start(path):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        # A test run in the background ignores Ctrl-C, and would pass that on.
        inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
        process = subprocess.Popen([sys.executable, *request.param, "watch", path], cwd=tmp_path, text=True, **pipes)
        signal.signal(signal.SIGINT, inherited)
        lines = queue.Queue()
        reader = threading.Thread(target=lambda: [lines.put(json.loads(line)) for line in process.stdout])
        reader.start()
        started.append((process, reader))

        def next_pause():
            while (verdict := lines.get(timeout=60))["action"] != "pause":
                pass
            return verdict["session_id"], verdict["first_step"]

        return process, next_pause

    yield start
    for process, reader in started:
        process.kill()
        reader.join()
        process.__exit__(None, None, None)


def test_an_open_pipe_with_interleaved_sessions_and_damage(watch, log, tmp_path):
    process, next_pause = watch("-")
    logs = [log(name).stuck().jsonl().splitlines(keepends=True) for name in "ab"]
    process.stdin.write("".join(["{broken\n", *chain(*zip(*logs, strict=True))]))
    process.stdin.flush()
    assert {next_pause(), next_pause()} == {("a", 2), ("b", 2)}
    process.stdin.close()
    assert process.wait(60) == 3
    assert process.stderr.read().startswith("Warning: <stdin>:1: ")
    assert not list(tmp_path.iterdir())


def test_a_file_saved_on_windows_with_escapes_and_a_reader_that_leaves(log, tmp_path):
    name = "a\x1b]0;title\x07\x9b2J\u202e"
    text = log(name).stuck("track\x1b[2J").jsonl()
    (tmp_path / "a.jsonl").write_text(text, encoding="utf-8-sig", newline="\r\n")
    command = [sys.executable, "-m", "agentlens", "watch", "a.jsonl"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            line = process.stdout.readline().decode()
            process.stdout.close()
            assert (process.wait(60), process.stderr.read()) == (4, b"")
        finally:
            process.kill()
    assert line.removesuffix("\n").isprintable()
    assert [json.loads(line)[field] for field in ("session_id", "first_step", "last_step")] == [name, 2, 17]


def test_a_folder_through_growth_and_rotation(watch, log, tmp_path):
    live = tmp_path / "app.jsonl"
    (tmp_path / "notes.txt").write_text("no log\n")

    def append(text):
        with live.open("a") as file:
            file.write(text)

    second = log("b").stuck().jsonl()
    append(log("a").stuck().jsonl() + second[:50])
    process, next_pause = watch(".")
    assert next_pause() == ("a", 2)
    append(second[50:])
    assert next_pause() == ("b", 2)
    live.rename(tmp_path / "app.jsonl.1")
    append(log("c").stuck().jsonl())
    assert next_pause() == ("c", 2)
    shutil.copy(live, tmp_path / "app.jsonl.2")
    live.write_text(log("d").stuck().jsonl())
    assert next_pause() == ("d", 2)
    # Had the copy been read again, this would start later.
    append(log("c", start="2026-03-02T10:00:00").stuck("find_parcel").jsonl())
    assert next_pause() == ("c", 19)
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 0
    assert process.stderr.read() == ""
