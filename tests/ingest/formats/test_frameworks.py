import pytest
from reading import kinds, outline, read, read_files, results, texts, user

STEPS = [("user", "Where is A-17?"), ("tool_call", "get_order"), ("tool_result", "No such order"), ("say", "Unknown.")]


def pydantic(second, kind, part_kind, **part):
    part |= {"part_kind": part_kind}
    return {"kind": kind, "parts": [part], "timestamp": f"2026-03-01T10:00:0{second}Z", "conversation_id": "p1"}


def adk(number, author, part, **more):
    return {"id": f"e{number}", "invocation_id": "i", "author": author, "content": {"parts": [part]}, **more}


def autogen(kind, source, content):
    return {"type": kind, "source": source, "content": content, "models_usage": None}


PYDANTIC = [
    pydantic(0, "request", "user-prompt", content="Where is A-17?"),
    pydantic(1, "response", "tool-call", tool_name="get_order", args={"id": 17}, tool_call_id="c1"),
    pydantic(2, "request", "retry-prompt", tool_name="get_order", content="No such order", tool_call_id="c1"),
    pydantic(3, "response", "text", content="Unknown."),
]
ADK = [
    adk(0, "user", {"text": "Where is A-17?"}),
    adk(1, "support", {"function_call": {"id": "c1", "name": "get_order", "args": {"id": 17}}}),
    adk(2, "support", {"function_response": {"id": "c1", "name": "get_order", "response": {"error": "No such order"}}}),
    adk(3, "support", {"text": "Unk"}, partial=True),
    adk(4, "support", {"text": "Unknown."}),
]
CALLS = [{"id": "c1", "name": "get_order", "arguments": "{}"}]
ANSWERS = [{"call_id": "c1", "name": "get_order", "content": "No such order", "is_error": True}]
AUTOGEN = [
    autogen("TextMessage", "user", "Where is A-17?"),
    autogen("ToolCallRequestEvent", "support", CALLS),
    autogen("ToolCallExecutionEvent", "support", ANSWERS),
    autogen("ToolCallSummaryMessage", "support", "No such order"),
    autogen("TextMessage", "support", "Unknown."),
]
CONTEXT = [
    autogen("UserMessage", "user", "Where is A-17?"),
    autogen("AssistantMessage", "support", CALLS),
    {"type": "FunctionExecutionResultMessage", "content": ANSWERS},
    autogen("AssistantMessage", "support", "Unknown."),
]
ACTION = {"model_output_message": None, "observations": None}
SMOLAGENTS = [
    {"task": "Where is A-17?", "task_images": None},
    ACTION | {"model_output_message": {"tool_calls": CALLS}, "error": {"message": "No such order"}},
    ACTION | {"is_final_answer": True, "action_output": "Unknown."},
]
LOGS = {
    "pydantic-ai": [PYDANTIC, [PYDANTIC], [{"messages": PYDANTIC}]],
    "google-adk": [ADK, [{"id": "a1", "app_name": "shop", "state": {}, "events": ADK}]],
    "autogen": [
        AUTOGEN,
        [{"messages": AUTOGEN}],
        [{"llm_context": {"messages": CONTEXT}}],
        [{"agent_states": {"support": {"agent_state": {}}, "manager": {"message_thread": AUTOGEN}}}],
    ],
    "smolagents": [SMOLAGENTS, [{"output": "Unknown.", "steps": SMOLAGENTS}]],
}


@pytest.mark.parametrize(("name", "records"), [(name, log) for name, logs in LOGS.items() for log in logs])
def test_each_way_of_saving_gives_the_same_steps(name, records):
    session = read(*records).session
    assert (session.format, outline(session)) == (name, STEPS)
    assert (session.steps[2].status, session.steps[2].call_step) == ("error", 2)


def test_history_and_instructions_that_are_saved_again_count_once():
    messages = [message | {"instructions": "Be brief."} for message in PYDANTIC]
    session = read_files({"first.json": messages[:2], "second.json": messages}).session
    assert outline(session) == [("system", "Be brief."), *STEPS]


def test_the_code_of_a_code_agent_is_its_call_and_not_its_thought():
    call = {"id": "c1", "function": {"name": "python_interpreter", "arguments": "print(1)"}}
    step = {"model_output": "Thought: Add.\n<code>print(1)</code>", "code_action": "print(1)", "tool_calls": [call]}
    session = read(SMOLAGENTS[0], ACTION | step | {"observations": "1"}).session
    assert [step.text or step.arguments for step in session.steps[1:]] == ["Add.", '{"code":"print(1)"}', "1"]


def test_the_roles_of_smolagents_are_calls_and_results():
    calls = "Calling tools:\n[{'id': 'c1', 'function': {'name': 'get_order', 'arguments': {'id': 17}}}]"
    session = read(
        user("Where is A-17?"),
        {"role": "tool-call", "content": texts(calls)},
        {"role": "tool-response", "content": texts("Call id: c1\nError:\nNo such order")},
    ).session
    assert (kinds(session), results(session)) == (["user", "tool_call", "tool_result"], [("error", "No such order")])
