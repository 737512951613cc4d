from datetime import UTC, datetime
from decimal import Decimal

import pytest
from reading import assistant, call, logged, outline, read, read_files, result, user

TEN = 1_772_359_200_000_000


def at(second):
    return f"2026-03-01T10:00:{second:02}Z"


def test_a_reply_becomes_thought_words_and_calls():
    usage = {"prompt_tokens": 90, "completion_tokens": 12}
    reply = assistant(
        "Looking.", call("find", "a"), name="clerk", reasoning_content="A lookup.", usage=usage, model="m"
    )
    session = read(*logged(user("Where is A-1?"), reply, result("shipped", "a"), assistant(" ", call("note")))).session
    assert outline(session)[1:] == [
        ("thought", "A lookup."),
        ("say", "Looking."),
        ("tool_call", "find"),
        ("tool_result", "shipped"),
        ("tool_call", "note"),
    ]
    answer = session.step(5)
    assert (answer.call_step, answer.tool, answer.agent, answer.source_line) == (4, "find", "clerk", 3)
    assert [(s.number, s.input_tokens, s.output_tokens) for s in session.steps if s.input_tokens] == [(2, 90, 12)]
    assert (session.session_id, session.format, session.agent, session.model) == ("s1", "native", "clerk", "m")


@pytest.mark.parametrize("key", ["session_id", "sessionId", "conversation_id", "thread_id"])
def test_session_spellings(key):
    assert read({key: 7, "role": "Human", "text": "hi"}).session.session_id == "7"


@pytest.mark.parametrize(
    "time",
    [
        "2026-03-01T10:00:00Z",
        "2026-03-01 18:00:00+08:00",
        "2026-03-01 10:00:00,000",
        "2026/03/01 10:00:00 UTC",
        "1772359200",
        1772359200.0,
        1772359200_000,
        1772359200_000_000,
        1772359200_000_000_000,
        Decimal(1772359200),
        datetime(2026, 3, 1, 10),
        datetime(2026, 3, 1, 10, tzinfo=UTC),
    ],
)
def test_time_spellings(time):
    assert read(*logged(user("hi", ts=time))).session.started_at == TEN


@pytest.mark.parametrize("time", ["soon", 0, -5, float("inf"), 10**30, True, "0001-01-01T00:00:00Z", []])
def test_a_senseless_time_costs_only_the_time(time):
    assert read(*logged(user("hi", timestamp=time))).session.step(1).occurred_at is None


def test_identical_lines_are_kept_with_keys_of_their_own():
    session = read(*logged(*[assistant(None, call("poll", "c")), result("no", "c")] * 3)).session
    assert [step.call_step for step in session.steps] == [None, 1, None, 3, None, 5]
    assert len({step.key for step in session.steps}) == 6


def test_a_record_is_dropped_only_when_id_and_content_repeat():
    twice = assistant(None, call("roll"), call("roll"), id="m1")
    session = read(*logged(twice, twice, assistant("other", id="m1"), assistant("other", id="m2"))).session
    assert outline(session) == [("tool_call", "roll")] * 2 + [("say", "other")] * 2


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        ([assistant(None, call("a", "1"), call("b", "2")), result("", "2"), result("", "1")], [2, 1]),
        ([assistant(None, call("a", "1")), assistant(None, call("b", "1")), result("", "1")], [2]),
        ([assistant(None, call("a", "x"), call("b", "x")), result("", "x"), result("", "x")], [1, 2]),
        ([assistant(None, call("a"), call("b")), result(""), result("")], [1, 2]),
        ([assistant(None, call("a"), call("b")), result("", name="b"), result("", name="a")], [2, 1]),
        ([assistant(None, call("a")), assistant("again", call("a")), result("")], [3]),
        ([assistant(None, call("a", "1")), result(""), result("", "1")], [1, None]),
        ([assistant(None, call("a", "1")), result("", "lost")], [None]),
    ],
)
def test_results_find_their_calls(messages, expected):
    steps = read(*logged(*messages)).session.steps
    assert [step.call_step for step in steps if step.kind == "tool_result"] == expected


@pytest.mark.parametrize(
    ("flags", "status"),
    [
        ({}, None),
        ({"is_error": True}, "error"),
        ({"is_error": False}, "ok"),
        ({"status": "success", "exit_code": 2}, "error"),
        ({"exit_code": 0}, "ok"),
        ({"status": "denied", "is_error": True}, "denied"),
        ({"error": float("nan")}, None),
    ],
)
def test_status_comes_from_flags_and_never_from_the_body(flags, status):
    assert read(*logged(result("Error: it broke", **flags))).session.step(1).status == status


def test_optional_fields():
    session = read(
        *logged(
            {"tools": [{"function": {"name": "find"}}, "note"]},
            {"role": "system", "content": "Be brief."},
            user("Plan it.", name="planner"),
            {"role": "system", "content": "So far: nothing.", "event": "compaction"},
            assistant("Done.", true_state={"done": False}, reasoning={"当前目标": "退货"}),
            {"outcome": "failed"},
        )
    ).session
    assert [step.kind for step in session.steps] == ["system", "user", "compaction", "thought", "say"]
    assert (session.step(2).agent, session.step(4).true_state) == ("planner", {"done": False})
    assert session.step(4).text == '{"当前目标":"退货"}'
    assert (session.outcome, session.offered_tools, len(session.prompt_version)) == ("failed", ["find", "note"], 6)


def test_the_logs_own_prompt_version_wins():
    assert read(*logged({"role": "system", "content": "x", "prompt_version": "v7"})).session.prompt_version == "v7"


def test_a_message_may_be_wrapped():
    session = read({"session_id": "s1", "ts": at(0), "message": user("hi")}).session
    assert (session.step(1).text, session.step(1).source_pointer, session.started_at) == ("hi", "/message", TEN)


def test_table_rows_read_like_json():
    absent = dict.fromkeys(["content", "tool_calls", "tool_call_id", "true_state", "messages", "usage"])
    rows = [
        absent | user(b"caf\xc3\xa9"),
        absent | assistant('[{"type": "text", "text": "On it."}]'),
        absent | {"role": "assistant", "tool_calls": '[{"id": "a", "function": {"name": "pay", "arguments": "{}"}}]'},
        absent | result({"paid": Decimal("9.50")}, "a", true_state=[("due", datetime(2026, 3, 1, tzinfo=UTC))]),
    ]
    session = read(*logged(*rows)).session
    assert [text for _, text in outline(session)] == ["café", "On it.", "pay", '{"paid":9.50}']
    assert session.step(4).true_state == {"due": "2026-03-01T00:00:00Z"}


def test_files_follow_their_first_timestamp_then_their_path():
    timed = {"a": logged(user("2", ts=at(5)), user("3", ts=at(1))), "b": logged(user("1", ts=at(2)))}
    untimed = {"part-10": logged(user("3")), "part-2": logged(user("1"), user("2"))}
    for files in (timed, untimed):
        assert [step.text for step in read_files(files).session.steps] == ["1", "2", "3"]


def test_splitting_a_log_changes_no_step():
    turns = [user("go"), *[assistant(None, call("poll", "c")), result("no", "c")] * 3]
    records = [record | {"ts": at(n)} for n, record in enumerate(logged(*turns))]
    whole = [(s.key, s.call_step) for s in read(*records).session.steps]
    for cut in range(1, len(records)):
        split = read_files({"log": records[cut:], "log.1": records[:cut]}).session
        assert [(s.key, s.call_step) for s in split.steps] == whole


def test_each_file_with_no_session_id_is_a_session_even_if_they_open_alike():
    prompt = {"role": "system", "content": "Be brief."}
    files = {"a": [prompt, user("one")], "b": [prompt, user("two")], "c": [prompt, user("two"), assistant("2")]}
    sessions = read_files(files).sessions
    assert sorted(len(session.steps) for session in sessions) == [2, 2, 3]
    grown_and_renamed = read_files({"z": [*files["a"], assistant("1")]}).session
    assert grown_and_renamed.session_id in {session.session_id for session in sessions}


def test_responses_items_one_a_record():
    steps = read(
        {"role": "user", "content": "Weather?"},
        {"type": "function_call", "call_id": "c1", "name": "forecast", "arguments": "{}"},
        {"type": "function_call_output", "call_id": "c1", "output": "rain"},
    ).session.steps
    assert [(step.kind, step.call_step) for step in steps] == [("user", None), ("tool_call", None), ("tool_result", 2)]


def test_batches_of_messages_keep_their_own_sessions():
    first = [{"session_id": name, "role": "user", "content": f"Where is {name}?"} for name in "ab"]
    second = [{"session_id": name, "role": "assistant", "content": f"{name} has shipped."} for name in "ba"]
    assert {session.session_id: outline(session) for session in read(first, second).sessions} == {
        name: [("user", f"Where is {name}?"), ("say", f"{name} has shipped.")] for name in "ab"
    }
