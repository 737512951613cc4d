import json

import pytest
from reading import assistant, logged, outline, read, user

HERMES = '<tool_call>{"name": "find", "arguments": {"input": "A-1"}}</tool_call>'
TURNS = [
    (f"<think>Look.</think>\n{HERMES}", "<tool_response>\nshipped\n</tool_response>"),
    ("<think>Look.</think><function=find>\n<parameter=input>A-1</parameter>\n", "EXECUTION RESULT of [find]:\nshipped"),
    ("Thought 1: Look.\nAction 1: find[A-1]", "Observation 1: shipped"),
    ("Thought: Look.\nAction: find\nAction Input: A-1", "Observation: shipped"),
]
CONTAINERS = [
    lambda messages: [{"messages": messages}],
    lambda messages: logged(*messages),
    lambda messages: [{"conversations": [{"from": m["role"], "value": m["content"]} for m in messages]}],
]


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize(("reply", "answer"), TURNS)
def test_each_protocol_in_each_container(container, reply, answer):
    prompt = f"Find A-1. Write like this:\n{reply}\n{answer}"
    session = read(*container([user(prompt), assistant(reply), user(answer)])).session
    expected = [("user", prompt), ("thought", "Look."), ("tool_call", "find"), ("tool_result", "shipped")]
    assert outline(session)[:4] == expected
    assert (json.loads(session.step(3).arguments), session.step(4).call_step) == ({"input": "A-1"}, 3)


@pytest.mark.parametrize(
    "text", [f"Write:\n```\n{HERMES}\n```", f"Use `{HERMES}`.", "Action: call the supplier", "<tool_call>{</tool_call>"]
)
def test_talk_about_calls_is_no_call(text):
    session = read([assistant(text), user("Observation: it is slow.")]).session
    assert outline(session) == [("say", text), ("user", "Observation: it is slow.")]


def test_several_calls_in_a_turn():
    answers = "<tool_response>one</tool_response>\n<tool_response>two</tool_response>"
    session = read([assistant(HERMES * 2), user(answers)]).session
    assert [(step.text, step.call_step) for step in session.steps[2:]] == [("one", 1), ("two", 2)]


def test_a_whole_react_run_in_one_text():
    text = "Thought: Look.\nAction: find[A-1]\nObservation: shipped\nThought: Good.\nFinal Answer: It shipped."
    kinds = [step.kind for step in read([assistant(text)]).session.steps]
    assert kinds == ["thought", "tool_call", "tool_result", "thought", "say"]


def test_sharegpt_call_turns():
    turns = [("human", "Find it."), ("function_call", '{"name": "find"}'), ("observation", "here"), ("gpt", "Here.")]
    record = {"conversations": [{"from": a, "value": b} for a, b in turns], "tools": '[{"name": "find"}]'}
    session = read(record).session
    assert outline(session) == [("user", "Find it."), ("tool_call", "find"), ("tool_result", "here"), ("say", "Here.")]
    assert (session.format, session.offered_tools) == ("sharegpt", ["find"])


@pytest.mark.parametrize(
    "preamble",
    [
        "You are an AI assistant tasked with solving command-line tasks. Reply in JSON.\n\nTask Description:",
        "Do NOT assume the environment is the same as in the example above.\n--- NEW TASK DESCRIPTION ---",
        "A conversation between User and Assistant. The user asks a question, and tools help.\n\nUser:",
    ],
)
def test_the_preamble_that_teaches_a_protocol_is_not_the_task(preamble):
    assert outline(read([user(f"{preamble} Find A-1.")]).session) == [("context", preamble), ("user", "Find A-1.")]
