"""Ordinary logs in which one new record must not cost as much as all the old ones."""

import gzip
import json

import pytest

from agentlens.store import backlog

PROMPT = {"role": "system", "content": "You are a support bot."}
HI = {"role": "user", "content": "Hi"}
GREETING = {"role": "assistant", "content": "Hello! How can I help?"}
SHIPPED = {"role": "assistant", "content": "It has shipped."}


def asks(n):
    return {"role": "user", "content": f"Where is order A-{n}?"}


def exchange(name, history, reply, session=None):
    response = {"id": name, "choices": [{"message": reply}]}
    return json.dumps({"session_id": session, "request": {"messages": history}, "response": response}).encode() + b"\n"


CHATS = {
    "a canned greeting": lambda n: [exchange(f"r{n}", [PROMPT, GREETING, asks(n)], SHIPPED, f"s{n}")],
    "examples in the prompt, and no ids": lambda n: [exchange(f"r{n}", [asks("x"), SHIPPED, asks(n)], SHIPPED)],
    "one answer to one question": lambda n: [exchange(f"r{n}", [HI], GREETING)],
    "a logged greeting, and ids": lambda n: [
        exchange(f"a{n}", [HI], GREETING, f"s{n}"),
        exchange(f"b{n}", [HI, GREETING, asks(n)], SHIPPED, f"s{n}"),
    ],
}


@pytest.mark.parametrize("name", CHATS)
def test_a_new_chat_is_analysed_without_those_that_open_alike(logs, name):
    lines = [line for n in range(3) for line in CHATS[name](n)]
    logs.write("a.jsonl", lines)
    assert logs.scan().sessions == 3
    logs.write("a.jsonl", lines + CHATS[name](3))
    assert logs.scan().sessions == 1
    logs.assert_equals_one_scan_of(lines + CHATS[name](3))


@pytest.mark.parametrize(("first_id", "second_id"), [(None, None), ("s", None), (None, "s")])
@pytest.mark.parametrize("order", [1, -1])
def test_a_response_and_the_request_that_resends_it_meet_across_scans(logs, first_id, second_id, order):
    lines = [exchange("a", [HI], GREETING, first_id), exchange("b", [HI, GREETING, asks(1)], SHIPPED, second_id)]
    for count in (1, 2):
        logs.write("a.jsonl", lines[::order][:count])
        logs.scan()
    assert logs.rows("SELECT steps FROM sessions") == [(4,)]
    logs.assert_equals_one_scan_of(lines[::order])


def test_a_unit_too_large_to_pass_in_memory_gives_the_same(logs, monkeypatch):
    talk = [message for n in range(50) for message in (asks(n), SHIPPED)]
    lines = [exchange(f"r{n}", talk[:n], talk[n]) for n in range(1, len(talk), 2)]
    logs.write("a.jsonl", lines)
    with monkeypatch.context() as patched:
        patched.setattr(backlog, "MOST_BYTES_IN_MEMORY", 1000)
        assert logs.scan().steps == 100
    logs.assert_equals_one_scan_of(lines)


def loop_without_times():
    """One session in three parts, cut in the middle of a loop."""
    call = {"role": "assistant", "tool_calls": [{"function": {"name": "track", "arguments": "{}"}}]}
    pair = [call, {"role": "tool", "content": "Error: rejected"}]
    parts = [asks(17), *pair * 5], [*pair * 6, asks(18)], [*pair * 4, SHIPPED]
    return [[json.dumps({"session_id": "s1"} | message).encode() + b"\n" for message in part] for part in parts]


def test_a_log_without_times_that_is_rotated_out_of_sight_keeps_its_steps_in_order(logs):
    parts = loop_without_times()
    for part in parts:
        path = logs.write("a.jsonl", part)
        logs.scan(path)
        path.unlink()
    logs.assert_equals_one_scan_of([line for part in parts for line in part])


@pytest.mark.parametrize(
    "names",
    [
        ["a.jsonl.10", "a.jsonl.9", "a.jsonl"],
        ["a.jsonl.2.gz", "a.jsonl.1", "a.jsonl"],
        ["a.jsonl-20260301", "a.jsonl-20260302", "a.jsonl"],
        ["a.jsonl.2026-03-01", "a.jsonl.2026-03-02", "a.jsonl"],
        ["part.1", "part.2", "part.10"],
    ],
)
def test_files_without_times_go_in_the_order_in_which_they_were_rotated(logs, names):
    parts = loop_without_times()
    for name, part in zip(names, parts, strict=True):
        logs.write(name, gzip.compress(b"".join(part)) if name.endswith(".gz") else part)
    logs.scan()
    logs.assert_equals_one_scan_of([line for part in parts for line in part])
