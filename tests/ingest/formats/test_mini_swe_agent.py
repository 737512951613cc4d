import pytest
from reading import assistant, call, outline, read, result, user

SYSTEM = {"role": "system", "content": "Answer with one mswea_bash_command block."}
RUN = [
    SYSTEM,
    user("Fix it."),
    assistant("THOUGHT: Test first.\n```mswea_bash_command\npytest\n```"),
    user("<returncode>1</returncode>"),
    assistant("```bash\nls\n```"),
    user("<returncode>0</returncode>\n<output>\na.py</output>"),
]


@pytest.mark.parametrize("records", [RUN, [RUN], [{"trajectory_format": "mini-swe-agent-1", "messages": RUN}]])
def test_fenced_commands(records):
    session = read(*records).session
    assert outline(session)[1:4] == [("user", "Fix it."), ("thought", "Test first."), ("tool_call", "bash")]
    assert session.step(4).arguments == '{"command":"pytest"}'
    assert [(s.call_step, s.status) for s in session.steps if s.kind == "tool_result"] == [(4, "error"), (6, "ok")]
    assert session.step(7).text == "a.py"


def test_tool_mode():
    extra = {"actions": [{"command": "ls"}], "response": {"model": "m", "usage": {"prompt_tokens": 9}}, "timestamp": 5}
    messages = [
        user("Wrong format.", extra={"interrupt_type": "FormatError"}),
        assistant(None, call("bash", "a"), extra=extra),
        result("no", "a", extra={"returncode": 2}),
        {"role": "exit", "content": "", "extra": {"exit_status": "LimitsExceeded"}},
    ]
    record = {"trajectory_format": "mini-swe-agent-1.1", "messages": messages, "info": messages[-1]["extra"]}
    session = read(record).session
    assert [step.kind for step in session.steps] == ["context", "tool_call", "tool_result", "context"]
    assert (session.model, session.outcome, session.step(3).status) == ("m", "failed", "error")
    assert (session.step(2).input_tokens, session.step(2).occurred_at) == (9, 5_000_000)


def test_a_fence_in_an_ordinary_chat_is_no_call():
    session = read([user("How do I list files?"), assistant("```bash\nls\n```"), user("Thanks.")]).session
    assert [step.kind for step in session.steps] == ["user", "say", "user"]
