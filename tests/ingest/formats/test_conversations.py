import json
from unittest import mock

import pytest
from reading import assistant, call, outline, read, result, user

from agentlens.ingest.formats import envelope

CHAT = [user("Find A-1."), assistant(None, call("find", "a")), result("shipped", "a"), assistant("It has shipped.")]


@pytest.mark.parametrize(
    ("record", "pointer"),
    [
        (CHAT, "/2"),
        ({"events": [], "messages": CHAT}, "/messages/2"),
        ({"history": CHAT}, "/history/2"),
        ({"traj": json.dumps(CHAT)}, "/traj/2"),
    ],
)
def test_where_the_messages_may_be(record, pointer):
    session = read(record).session
    assert [step.kind for step in session.steps] == ["user", "tool_call", "tool_result", "say"]
    assert (session.format, session.step(3).source_pointer, session.step(3).call_step) == ("conversation", pointer, 2)


def test_facts_beside_the_messages():
    record = {
        "id": "run-a",
        "system": "Be brief.",
        "messages": CHAT,
        "reward": 0.0,
        "model": "m",
        "created": 1772359200,
    }
    session = read(record | {"tools": [{"name": "find"}], "true_state": {"status": "lost"}}).session
    assert (session.session_id, session.outcome, session.model) == ("run-a", "failed", "m")
    assert (session.offered_tools, session.final_state) == (["find"], {"status": "lost"})
    assert (session.step(1).kind, session.started_at) == ("system", 1772359200_000_000)
    assert not any(step.true_state for step in session.steps)


@pytest.mark.parametrize(
    ("reward", "outcome"),
    [
        *((1, "succeeded"), (0.5, None), (float("nan"), None), (10**400, "succeeded")),
        *(("0", "failed"), (" 1.0", "succeeded"), ("-1", "failed"), ("False", "failed"), ("0.5", None), ("n/a", None)),
    ],
    ids=lambda value: str(value)[:9],
)
def test_reward(reward, outcome):
    assert read({"traj": CHAT, "reward": reward}).session.outcome == outcome


def test_equal_records_with_no_id_are_separate_sessions():
    assert len(read(CHAT, CHAT).sessions) == 2


def test_runs_of_one_task_are_separate_sessions():
    runs = [{"id": "task-a", "messages": [user("Go."), assistant(answer)]} for answer in ("Yes.", "No.")]
    assert [session.session_id for session in read(*runs).sessions] == ["task-a", "task-a~2"]


def test_each_snapshot_goes_to_its_own_run_without_being_compared_with_all():
    talks = [[user("Go."), assistant(f"Try {n}."), user("Again."), assistant("No.")] for n in range(100)]
    records = [{"id": "task-a", "messages": talk[:length]} for length in (2, 4, 3) for talk in talks]
    with mock.patch.object(envelope, "wording", side_effect=envelope.wording) as compared:
        sessions = read(*records).sessions
    assert {session.session_id: [step.text for step in session.steps] for session in sessions} == {
        f"task-a~{n + 1}" if n else "task-a": ["Go.", f"Try {n}.", "Again.", "No."] for n in range(100)
    }
    assert compared.call_count < 2000


def test_the_same_words_at_another_time_are_another_run():
    times = (1772359200, 1772359300, 1772359200, None)
    runs = [{"id": "task-a", "messages": [user("Go."), assistant("No.", timestamp=time)]} for time in times]
    assert [len(session.steps) for session in read(*runs).sessions] == [2, 2]


def test_snapshots_of_a_growing_conversation_are_not_repeats():
    session = read(*({"session_id": "s", "messages": CHAT[:length]} for length in (1, 3, 4, 4))).session
    assert outline(session) == outline(read(CHAT).session)


def test_turns_logged_one_by_one_may_really_repeat():
    prompt = {"role": "system", "content": "Be brief."}
    session = read(*({"session_id": "s", "messages": [prompt, user(words)]} for words in "aba")).session
    assert [step.text for step in session.steps] == ["Be brief.", "a", "b", "a"]


def test_a_malformed_message_costs_only_itself():
    reading = read({"messages": [user("a"), 5, user("b")]}, {"messages": []})
    assert [outline(session) for session in reading.sessions] == [[("user", "a"), ("user", "b")]]
    (reject,) = reading.rejects
    assert "/messages/1" in reject.reason
