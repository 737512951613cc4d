import random

import pytest
from reading import assistant, call, outline, read, read_files, result, user
from spans import agent, chat, run, span

from agentlens.ingest.formats import RecordReader
from agentlens.types.events import Event, Record

ASK = user("Find order 7")
ORDER = '{"order": 7}'
ONE_CALL = [("user", "Find order 7"), ("tool_call", "find"), ("tool_result", "late"), ("say", "It is late")]
OTHER_TRACE = "cd" * 16


def retries(ids, echoed_ids=None, tool_spans=True, window=None):
    """An agent that makes one failing call again and again."""
    history, spans = [ASK], []
    for index, (call_id, echoed) in enumerate(zip(ids, echoed_ids or ids, strict=True)):
        spans.append(chat(2 * index + 1, history[-(window or 99) :], assistant(None, call("find", call_id, ORDER))))
        if tool_spans:
            spans.append(run(2 * index + 2, "find", ORDER, "busy"))
        history += [assistant(None, call("find", echoed, ORDER)), result("busy", echoed)]
    return [*spans, chat(2 * len(ids) + 1, history[-(window or 99) :], assistant("I give up"))]


@pytest.mark.parametrize("window", [None, 1, 2, 4])
@pytest.mark.parametrize("tool_spans", [True, False])
@pytest.mark.parametrize("ids", [["a", "b", "c", "d"], ["a"] * 4, [None] * 4])
def test_retries_are_neither_erased_nor_multiplied(ids, tool_spans, window):
    session = read(*retries(ids, tool_spans=tool_spans, window=window)).session
    attempt = [("tool_call", "find"), ("tool_result", "busy")]
    assert outline(session) == [("user", "Find order 7"), *attempt * 4, ("say", "I give up")]
    assert [step.call_step for step in session.steps if step.kind == "tool_result"] == [2, 4, 6, 8]


@pytest.mark.parametrize("tool_spans", [True, False])
def test_a_call_may_have_another_id_in_history(tool_spans):
    session = read(*retries(["call_1", "call_2"], ["fc_1", "fc_2"], tool_spans)).session
    assert [step.kind for step in session.steps] == ["user", *["tool_call", "tool_result"] * 2, "say"]


def test_order_splitting_and_copies_change_nothing():
    spans = [agent(20, {"session.id": "s1"}, at=0, lasts=30), *retries(["a", "b", "c"])]
    expected = [(step.kind, step.text, step.key) for step in read(*spans).session.steps]
    chance = random.Random(4)
    for _ in range(20):
        shuffled = chance.sample(spans, len(spans)) + chance.sample(spans, 3)
        cut = chance.randrange(1, len(shuffled))
        session = read_files({"a": shuffled[:cut], "b": shuffled[cut:]}).session
        assert session.session_id == "s1"
        assert [(step.kind, step.text, step.key) for step in session.steps] == expected


def test_a_call_that_only_history_shows_is_kept():
    sent = [ASK, assistant(None, call("find", "c1")), result("late", "c1")]
    assert outline(read(chat(1, sent, assistant("It is late"))).session) == ONE_CALL


@pytest.mark.parametrize("cumulative", [True, False])
def test_a_person_may_say_the_same_thing_twice(cumulative):
    before = [user("go on"), assistant("one")] if cumulative else []
    first = chat(1, [user("go on")], assistant("one"), session="s1")
    second = chat(2, [*before, user("go on")], assistant("two"), session="s1", trace=OTHER_TRACE)
    assert [step.text for step in read(second, first).session.steps] == ["go on", "one", "go on", "two"]


def test_a_failed_request_and_its_retry_ask_once():
    failed = chat(1, [ASK], status={"code": "ERROR", "message": "overloaded"})
    session = read(failed, chat(2, [ASK], assistant("It is late"))).session
    assert outline(session) == [("user", "Find order 7"), ("context", "overloaded"), ("say", "It is late")]


def test_parallel_runs_find_their_calls_by_arguments():
    reply = assistant(None, call("find", "a", '{"order": 1}'), call("find", "b", '{"order": 2}'))
    runs = run(2, "find", '{"order":2}', "two"), run(3, "find", "{'order': 1}", "one")
    steps = read(chat(1, [ASK], reply), *runs).session.steps
    assert [(step.text, step.call_step) for step in steps[3:]] == [("two", 3), ("one", 2)]


def test_one_run_in_two_tool_spans_is_one_call():
    outer = run(1, "mcp__shop__find", ORDER, lasts=3)
    inner = run(2, "MCP Client Tool Call: find", ORDER, "late", parent=1)
    assert outline(read(inner, outer).session) == [("tool_call", "mcp__shop__find"), ("tool_result", "late")]


@pytest.mark.parametrize("parent", [2, 1])
def test_one_reply_in_two_model_spans_counts_once(parent):
    wrapper = agent(1, {"gen_ai.usage.input_tokens": 100}, lasts=9)
    outer = chat(2, [ASK], assistant("It is late"), 100, parent=1, lasts=3, name="invoke")
    session = read(wrapper, outer, chat(3, tokens=100, parent=parent)).session
    assert [(step.kind, step.input_tokens) for step in session.steps] == [("user", None), ("say", 100)]


def test_an_agent_span_stands_in_where_no_model_span_holds_anything():
    held = {"gen_ai.input.messages": [ASK], "gen_ai.output.messages": [assistant("It is late")]}
    root = agent(1, held | {"gen_ai.usage.input_tokens": 9}, lasts=5)
    session = read(root, run(2, "find", ORDER, "late", parent=1)).session
    assert outline(session) == ONE_CALL
    assert sum(step.input_tokens or 0 for step in session.steps) == 9


@pytest.mark.parametrize("parent", [2, 1])
def test_an_agent_that_a_tool_ran_is_a_sub_agent(parent):
    spans = [
        agent(1, lasts=9),
        run(2, "ask_clerk", ORDER, "late", parent=1, lasts=5),
        agent(3, {"gen_ai.agent.name": "clerk", "gen_ai.conversation.id": "inner"}, parent=parent, lasts=2),
        chat(4, [ASK], assistant("late"), parent=3),
    ]
    spans[0]["attributes"]["session.id"] = "s1"
    root, child = read(*spans).sessions
    assert (child.parent_id, child.agent, root.steps[0].child_id) == ("s1", "clerk", child.session_id)
    assert outline(child) == [("user", "Find order 7"), ("say", "late")]


@pytest.mark.parametrize(("tool", "sessions"), [("ask_clerk", 2), ("wait", 1)])
def test_an_agent_elsewhere_in_the_trace_belongs_only_to_a_tool_of_its_name(tool, sessions):
    spans = [
        span(1, {}, lasts=20),
        agent(2, {"gen_ai.agent.name": "lead"}, parent=1, lasts=15),
        run(3, tool, parent=2, lasts=9, name=f"execute_tool {tool}"),
        agent(4, {"gen_ai.agent.name": "clerk"}, parent=1, lasts=3),
        chat(5, [ASK], assistant("late"), parent=4),
    ]
    assert len(read(*spans).sessions) == sessions


def test_a_system_prompt_is_new_when_more_than_its_clock_changes():
    prompts = ["Use /v1. Now: 2026-03-01 10:00:01.5", "Use /v1. Now: 2026-03-01 10:00:07.2", "Use /v2."]
    spans = [chat(n, [{"role": "system", "content": text}, ASK], assistant("ok")) for n, text in enumerate(prompts, 1)]
    assert [step.text for step in read(*spans).session.steps if step.kind == "system"] == prompts[::2]


def test_uncaptured_content_is_unknown():
    sent = [{"role": "user", "parts": [{"type": "text"}]}]
    reply = {"role": "assistant", "parts": [{"type": "tool_call", "id": "a", "name": "find"}]}
    steps = read(chat(1, sent, reply), run(2, "find", "__REDACTED__", "__REDACTED__"), chat(3, tokens=5)).session.steps
    assert [step.kind for step in steps] == ["user", "tool_call", "tool_result", "say"]
    assert {step.text for step in steps} | {step.arguments for step in steps} == {None}


def test_a_failed_run_shows_what_the_model_was_told():
    reply = assistant(None, call("find", "a"))
    failed = run(2, "find", status={"code": 2, "message": "KeyError"})
    session = read(chat(1, [ASK], reply), failed, chat(3, [ASK, reply, result("No such order", "a")])).session
    assert (session.step(3).text, session.step(3).status) == ("No such order", "error")


def test_spans_that_are_each_others_parents_are_read():
    session = read(run(1, "find", parent=2), span(2, {}, parent=1), run(3, "pay", parent=3)).session
    assert [step.tool for step in session.steps if step.kind == "tool_call"] == ["find", "pay"]


def test_resent_history_is_stored_once():
    reader = RecordReader("key", "log.jsonl")
    spans = retries([f"c{number}" for number in range(40)])
    items = [item for line, one in enumerate(spans, 1) for item in reader.read(Record(one, line))]
    assert sum(isinstance(item, Event) for item in items) < 4 * len(spans)
