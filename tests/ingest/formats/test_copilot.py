from reading import kinds, outline, read, read_files, results, typed


def event(kind, agent=None, **data):
    return {"type": kind, "data": data, "parentId": None, **({"agentId": agent} if agent else {})}


def called(call_id, tool, *between, **ending):
    return [
        event("assistant.message", content="", toolRequests=[{"toolCallId": call_id, "name": tool, "arguments": {}}]),
        event("tool.execution_start", toolCallId=call_id, toolName=tool, arguments={}),
        *between,
        event("tool.execution_complete", toolCallId=call_id, **ending),
    ]


REFUSAL = {"message": "The user rejected this tool call. User feedback: use cc", "code": "rejected"}
LOG = [
    event("session.start", sessionId="s1", context={"cwd": "/app"}),
    event("session.a_later_kind"),
    event("user.message", content="Build it", transformedContent="<current_datetime>now</current_datetime>Build it"),
    event("user.message", content="How to build", source="skill-make"),
    *called("c1", "bash", success=True, result={"content": "no rule\n<exited with exit code 2>"}),
    *called("c2", "bash", success=False, error=REFUSAL),
    *called(
        "c3",
        "task",
        event("subagent.started", "c3", agentName="explore"),
        event("user.message", "c3", content="Find the rule", source="agent-s1"),
        success=True,
        result={"content": "None found"},
    ),
]


def test_each_call_counts_once_and_the_exit_code_decides():
    session = read(*LOG).sessions[0]
    assert kinds(session).count("tool_call") == 3
    assert results(session) == [
        ("error", "Exit code 2\nno rule"),
        ("denied", "The user rejected this tool call."),
        ("ok", "None found"),
    ]
    assert (typed(session), session.directory) == (["Build it", "use cc"], "/app")


def test_a_sub_agent_is_a_session_of_its_own():
    parent, child = read(*LOG).sessions
    assert (child.parent_id, child.agent, child.steps[0].agent) == ("s1", "explore", "copilot")
    assert parent.steps[-2].child_id == child.session_id


def test_a_command_that_the_person_ran_is_context():
    ran = [event("tool.user_requested", toolCallId="u"), *called("u", "bash", result={"content": "a.c"})[1:]]
    assert kinds(read(LOG[0], *ran).session) == ["context", "context"]


NODES = {"node": {"children": [{"text": "no rule"}, {"text": "Command exited with code 2", "lineBreakBefore": True}]}}
RESULT = {
    "metadata": {
        "toolCallRounds": [
            {"response": "", "toolCalls": [{"id": "c1", "name": "run_in_terminal", "arguments": "{}"}]},
            {"response": "It failed."},
        ],
        "toolCallResults": {"c1": {"content": [{"value": NODES}]}},
    }
}
SHOWN = {"kind": "toolInvocationSerialized", "toolId": "run_in_terminal", "toolCallId": "x"}
REQUEST = {"requestId": "r1", "message": {"text": "Build it"}, "response": [SHOWN]}
CHAT = {"sessionId": "s1", "responderUsername": "GitHub Copilot", "requests": [REQUEST | {"result": RESULT}]}
PATCHES = [
    {"kind": 0, "v": CHAT | {"requests": []}},
    {"kind": 1, "k": ["inputState", "inputText"], "v": "Bui"},
    {"kind": 2, "k": ["requests"], "v": [REQUEST]},
    {"kind": 2, "k": ["requests", 0, "response"], "i": 0, "v": [SHOWN | {"isComplete": True, "isConfirmed": False}]},
    {"kind": 2, "k": ["requests", 0, "response"], "v": [{"value": "It "}, {"value": "failed."}]},
    {"kind": 1, "k": ["requests", 0, "result"], "v": RESULT},
]
STEPS = [
    ("user", "Build it"),
    ("tool_call", "run_in_terminal"),
    ("tool_result", "Exit code 2\nno rule"),
    ("say", "It failed."),
]


def test_a_chat_reads_the_same_whole_and_as_patches():
    assert outline(read(CHAT).session) == outline(read(*PATCHES).session) == STEPS
    assert outline(read_files({"s1.json": [CHAT], "s1.jsonl": PATCHES}).session) == STEPS


def test_what_was_displayed_stands_in_for_missing_rounds():
    session = read(*PATCHES[:-1]).session
    assert outline(session) == [*STEPS[:2], ("tool_result", None), STEPS[3]]
    assert session.steps[2].status == "denied"


def test_the_editors_event_log_gives_way_to_its_chat():
    events = [event("session.start", sessionId="s1", vscodeVersion="1"), *LOG[2:7]]
    assert outline(read_files({"chat.json": [CHAT], "events.jsonl": events}).session) == STEPS
