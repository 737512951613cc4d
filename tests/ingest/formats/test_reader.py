import json
from datetime import datetime
from decimal import Decimal

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from reading import assistant, call, logged, read, result, user

from agentlens.ingest.formats import RecordReader
from agentlens.types.events import Record

CLAUDE = {"type": "user", "uuid": "u", "parentUuid": None, "sessionId": "A", "message": user("hi")}


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ({"level": "info", "msg": "up"}, "keys: level, msg"),
        ({"type": "click", "sessionId": "A"}, "keys: type, sessionId"),
        (7, "a number, not an object"),
        ([1, 2], "a list with no chat messages"),
        ({"role": "narrator", "content": "x"}, '"narrator" is not known'),
        (assistant(None, {"id": "a"}), "does not name its tool"),
        (user("half \ud83d"), "not valid Unicode"),
        (CLAUDE | {"message": 5}, 'no "message" object'),
    ],
)
def test_a_bad_record_is_rejected_alone_with_its_cause(value, cause):
    reading = read(value, *logged(user("kept")))
    (reject,) = reading.rejects
    assert reject.line == 1
    assert cause in reject.reason
    assert len(reading.sessions) == 1


def test_deep_nesting_is_rejected():
    nested = []
    for _ in range(100_000):
        nested = [nested]
    (reject,) = RecordReader("k", "log").read(Record(user({"a": nested}), 1))
    assert "nested too deeply" in reject.reason


def test_a_key_depends_on_content_and_time_but_not_on_place():
    def key(source, line, **more):
        (event,) = RecordReader(source, source).read(Record(logged(user("hi", **more))[0], line, f"/{line}"))
        assert (event.source_line, event.source_pointer) == (line, f"/{line}")
        return event.key

    assert key("a", 1) == key("b", 2) != key("a", 1, ts=5)


def test_state_carries_over_to_the_rest_of_a_grown_file():
    reader = RecordReader("k", "log")
    assert not reader.recognised
    reader.read(Record(CLAUDE, 1))
    assert not reader.splittable
    continued = RecordReader("k", "log", json.loads(json.dumps(reader.state)))
    assert continued.recognised
    assert continued.read(Record({"type": "progress"}, 2)) + continued.finish() == []


def test_the_native_log_can_be_read_in_pieces():
    reader = RecordReader("k", "log")
    reader.read(Record(user("hi"), 1))
    assert reader.splittable


BLOCKS = [
    {"type": "text", "text": "x", "citations": []},
    {"type": "thinking", "thinking": "x"},
    {"type": "tool_use", "id": "a", "name": "f", "input": {"prompt": "x"}},
    {"type": "tool_result", "tool_use_id": "a", "content": [{"type": "text", "text": "x"}], "is_error": True},
]
FACTS = {"session_id": "s", "ts": 5, "id": "i", "usage": {"input_tokens": 1}, "true_state": {"a": 1}, "reward": 1}
CHAT = [user("x"), assistant(BLOCKS, call("f", "a"), reasoning="y", **FACTS), result("x", "a", status="ok")]
SOUND = [
    *CHAT,
    FACTS | {"message": CHAT[1]},
    FACTS | {"messages": CHAT, "system": "x", "tools": [{"function": {"name": "f"}}]},
    {"request": {"messages": CHAT}, "response": {"id": "r", "choices": [{"message": CHAT[1]}]}},
    {"history": CHAT, "agent_actions": [{"tool": "f", "index": 1, "result": 1}], "annotated_mind_state": [{"goal": 1}]},
    CLAUDE | {"isSidechain": True, "toolUseResult": {"agentId": "1"}, "message": user(BLOCKS)},
    CLAUDE | {"type": "assistant", "agentId": "1", "message": CHAT[1]},
]
ODD = [None, True, 0, -1, 10**40, 1e308, float("nan"), "", " ", "user", "[{", "{}", "²", "\ud83d", b"\xff"]
ODD += [[], [[]], [None], [("k", 1)], {}, {"role": "user"}, {"type": []}, Decimal("1.5"), datetime.min, BLOCKS, CHAT]


@st.composite
def damaged(draw, value):
    if not (isinstance(value, dict | list) and value) or draw(st.integers(0, 5)) == 5:
        return draw(st.sampled_from(ODD))
    copy = value.copy()
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    copy[key] = draw(damaged(value[key]))
    return copy


@settings(max_examples=500, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(SOUND).flatmap(damaged), min_size=1, max_size=4))
def test_no_damage_stops_reading_or_breaks_a_session(records):
    sessions = read(*records, *logged(user("kept"), session="other")).sessions
    assert "other" in [session.session_id for session in sessions]
    assert len({session.session_id for session in sessions}) == len(sessions)
    for session in sessions:
        assert len({step.key for step in session.steps}) == len(session.steps)
        for step in session.steps:
            assert all(isinstance(text, str | None) for text in (step.text, step.agent, step.tool, step.arguments))
            assert step.call_step is None or session.step(step.call_step).kind == "tool_call"
