import json

import pytest
from codex_lines import EARLY, LATE, cost, header, line, ran, said, tokens, turn
from reading import outline, read, read_files

from agentlens.ingest.formats import RecordReader
from agentlens.types.events import Record


def test_mirrors_bookkeeping_and_repeated_usage_add_nothing():
    session = read(
        header("P", base_instructions={"text": "Be brief."}),
        line("response_item", said("developer", "Sandbox rules")),
        line("event_msg", {"type": "token_count", "info": None}),
        *turn("t1", "List files", 10),
        tokens(10, 10),
        line("event_msg", {"type": "item_completed", "item": {"type": "UserMessage", "content": []}}),
        line("world_state", {"full": True}),
        line("response_item", {"type": "ghost_snapshot"}),
        line("compacted", {"message": "", "replacement_history": [said("user", "List files")]}),
    ).session
    assert outline(session) == [
        ("system", "Be brief."),
        ("context", "Sandbox rules"),
        ("user", "List files"),
        ("say", "Done."),
        ("compaction", None),
    ]
    assert (session.session_id, session.model, cost(session)) == ("P", "m1", 10)


@pytest.mark.parametrize(
    ("output", "status"),
    [
        (json.dumps({"output": "no", "metadata": {"exit_code": 2}}), "error"),
        ("Exit code: 1\nWall time: 1 seconds\nOutput:\nno", "error"),
        ("Chunk ID: a\nProcess exited with code 0\nOutput:\nExit code: 1", "ok"),
        ("Process running with session ID 4\nOutput:\nProcess exited with code 1", "pending"),
        ([{"type": "input_text", "text": "Script failed\nOutput:\n"}], "error"),
        ("exec command rejected by user", "denied"),
    ],
)
def test_status_comes_from_the_wrapper_and_not_from_the_output(output, status):
    assert read(header("P"), *ran(output)).session.step(2).status == status


@pytest.mark.parametrize("ids", [("t1", "t2"), (None, None), ("0", "0")])
@pytest.mark.parametrize("joined", [None, "parent first", "fork first"])
def test_a_fork_keeps_its_own_name_and_pays_only_for_its_own_turns(ids, joined):
    parent = [header("P"), *turn(ids[0], "One", 10)]
    fork = [header("C", LATE, forked_from_id="P"), header("P", LATE), *turn(ids[0], "One", 10, LATE)]
    fork += turn(ids[1], "Two", 20, LATE)
    files = {"a": parent + fork if joined == "parent first" else fork + parent} if joined else {"a": parent, "b": fork}
    first, second = read_files(files).sessions
    assert (first.session_id, second.session_id, second.parent_id) == ("P", "C", None)
    assert [step.copied for step in second.steps] == [True, True, False, False]
    assert (cost(first), cost(second)) == (10, 10)


def test_a_fork_is_understood_without_its_original():
    old, fork, new = (f"0190000{n}-0000-7000-8000-000000000000" for n in (1, 2, 3))
    session = read(header(fork, forked_from_id="P"), *turn(old, "One", 10), *turn(new, "Two", 20)).session
    assert [step.copied for step in session.steps] == [True, True, False, False]


def test_a_sub_agent_joins_the_call_that_spawned_it_and_ignores_its_parents_usage():
    source = {"subagent": {"thread_spawn": {"parent_thread_id": "P", "agent_role": "explorer"}}}
    parent, child = read_files(
        {
            "a": [header("P"), *ran('{"agent_id": "child-1"}', name="spawn_agent"), tokens(500, 500)],
            "b": [header("child-1", LATE, session_id="P", source=source), tokens(500, 500), *turn("t9", "Look", 510)],
        }
    ).sessions
    assert (parent.step(1).child_id, child.parent_id, child.agent) == ("child-1", "P", "explorer")
    assert (child.step(1).agent, child.step(1).copied, cost(child)) == ("codex", False, 10)


def test_a_second_copy_of_a_file_adds_nothing_but_retries_stay():
    log = [header("P"), *turn("t1", "Go", 10), *turn("t2", "Go", 20), *ran("no", "c1"), *ran("no", "c2")]
    session = read_files({"rollout.jsonl": log, "rollout.jsonl.zst": log}).session
    assert (len(session.steps), cost(session)) == (8, 20)


def test_the_unwrapped_version():
    head = {"id": "P", "timestamp": EARLY, "instructions": None}
    session = read(head, {"record_type": "state"}, said("user", "Go"), *(r["payload"] for r in ran("ok"))).session
    assert session.session_id == "P"
    assert outline(session) == [("user", "Go"), ("tool_call", "shell"), ("tool_result", "ok")]


def test_the_exec_stream_gives_each_item_once_and_yields_to_the_rollout():
    item = {"id": "item_0", "type": "command_execution", "command": "make"}
    stream = [
        {"type": "thread.started", "thread_id": "P"},
        {"type": "item.started", "item": item},
        {"type": "item.completed", "item": item | {"aggregated_output": "no rule", "exit_code": 2}},
        {"type": "turn.completed", "usage": {"input_tokens": 7, "output_tokens": 1}},
    ]
    session = read(*stream).session
    assert outline(session) == [("tool_call", "shell"), ("tool_result", "no rule")]
    assert (session.step(2).status, cost(session)) == ("error", 7)
    assert len(read_files({"a": stream, "b": [header("P"), *ran("no rule")]}).session.steps) == 2


def test_a_continued_file_remembers_its_session_and_turn():
    reader = RecordReader("key", "log.jsonl")
    for value in (header("P"), turn("t1", "Go", 10)[0]):
        reader.read(Record(value, 1))
    assert not reader.splittable
    later = RecordReader("key", "log.jsonl", json.loads(json.dumps(reader.state)))
    (event,) = later.read(Record(line("response_item", said("user", "Go")), 3))
    assert (event.thread, event.details["turn"]) == ("P", "t1")


def test_other_records_in_the_same_file_are_not_swallowed():
    reading = read(header("P"), *ran("ok"), {"type": "metric", "value": 1}, said("user", "Hi") | {"session_id": "s"})
    assert sorted(session.session_id for session in reading.sessions) == ["P", "s"]
    assert [reject.line for reject in reading.rejects] == [4]
