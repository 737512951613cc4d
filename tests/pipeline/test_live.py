import json
import queue
import re
import shutil
import signal
import subprocess
import sys
import threading
from itertools import chain
from pathlib import Path

import pytest

from agentlens import Monitor, UsageError, scan
from agentlens.pipeline.live import engine
from agentlens.pipeline.live.session import WINDOW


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


def test_request_chains_are_reassembled(log):
    messages = [{k: v for k, v in m.items() if k not in ("session_id", "timestamp")} for m in log().stuck().messages]
    exchanges = [
        {"request": {"messages": messages[:at]}, "response": {"choices": [{"message": messages[at]}]}}
        for at in range(1, len(messages), 2)
    ]
    assert [v.kind for v in one_by_one(exchanges) if v.severity == "high"] == ["loop"]


def test_the_documented_example_runs(capsys):
    page = (Path(__file__).parents[2] / "docs/live.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert capsys.readouterr().out.splitlines()[-1].startswith("pause ")


@pytest.fixture
def watch(tmp_path):
    started = []

    def start(path):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = subprocess.Popen([sys.executable, "-m", "agentlens", "watch", path], cwd=tmp_path, text=True, **pipes)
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
