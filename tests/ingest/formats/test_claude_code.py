import pytest
from claude_code_lines import answer, line, use
from reading import outline, read, read_files


@pytest.mark.parametrize("request_id", [{"requestId": "r"}, {}])
def test_a_split_reply_counts_its_tokens_once(request_id):
    def part(uuid, content, output):
        usage = {"input_tokens": 2, "cache_creation_input_tokens": 40, "output_tokens": output}
        return line("assistant", uuid, content, message={"id": "m", "usage": usage}, **request_id)

    unsaid = [{"type": "thinking", "thinking": "", "signature": "x"}]
    session = read(part("a", unsaid, 1), part("b", "Listing.", 9), part("c", use("t"), 159)).session
    assert [(s.kind, s.input_tokens, s.output_tokens) for s in session.steps] == [
        ("say", 42, 159),
        ("tool_call", None, None),
    ]


def test_lines_written_twice_count_once():
    lines = [line("user", "u", "Go."), line("assistant", "a", use("t"), "u")]
    assert outline(read(*lines, *lines).session) == [("user", "Go."), ("tool_call", "Bash")]


@pytest.mark.parametrize(("flag", "second"), [({"sessionKind": "bg"}, 2), ({}, 9)])
def test_history_copied_into_a_fork_is_marked_and_costs_nothing(flag, second):
    def shared(session, **more):
        reply = {"id": "m", "usage": {"output_tokens": 5}}
        return [
            line("user", "u", "Go.", session=session, **more),
            line("assistant", "a", "Going.", "u", session, 1, reply, **more),
        ]

    fork = [*shared("A", **flag), line("user", "f", "Left.", "a", "A", second, **flag)]
    reading = read_files({"A": fork, "B": [*shared("B"), line("user", "o", "Right.", "a", "B", 5)]})
    assert {s.session_id: [(step.copied, step.output_tokens) for step in s.steps] for s in reading.sessions} == {
        "A": [(True, None), (True, None), (False, None)],
        "B": [(False, None), (False, 5), (False, None)],
    }
    assert [session.parent_id for session in reading.sessions] == [None, None]


def test_bookkeeping_old_and_new_is_passed_over_wherever_it_stands():
    session = read(
        {"type": "not-yet-invented", "sessionId": "A"},
        {"type": "summary", "summary": "Listing", "leafUuid": "c"},
        line("user", "a", "Go."),
        {"type": "attachment", "uuid": "b", "parentUuid": "a", "sessionId": "A", "attachment": {"type": "file"}},
        {"type": "progress", "data": {"type": "bash_progress"}},
        line("assistant", "c", "Gone.", "b"),
        {"type": "last-prompt", "sessionId": "A"},
    ).session
    assert (session.format, outline(session)) == ("claude-code", [("user", "Go."), ("say", "Gone.")])


def test_who_wrote_what():
    queued = {"type": "queued_command", "prompt": "Use tabs."}
    session = read(
        line("user", "1", "<command-message>fix</command-message>\n<command-args>the login</command-args>"),
        line("user", "2", "You fix bugs.", isMeta=True),
        line("assistant", "3", "API Error: 500", message={"model": "<synthetic>"}, isApiErrorMessage=True),
        line("user", "4", "[Request interrupted by user]"),
        {"type": "system", "subtype": "compact_boundary", "uuid": "5", "parentUuid": None, "sessionId": "A"},
        line("user", "6", "We were fixing the login.", isCompactSummary=True),
        line("user", "7", "<command-name>/model</command-name>\n<command-args>large</command-args>"),
        {"type": "attachment", "uuid": "8", "parentUuid": "7", "sessionId": "A", "attachment": queued},
    ).session
    assert [step.text for step in session.steps if step.kind == "user"] == ["the login", "Use tabs."]
    assert [step.kind for step in session.steps if step.kind != "user"] == [*["context"] * 4, "compaction", "context"]
    assert session.model is None


def test_a_refusal_is_no_fault_of_the_tool():
    refusal = answer("t", "The user doesn't want to proceed with this tool use.", is_error=True)
    failure = answer("u", "cat: notes: Permission denied", is_error=True)
    session = read(line("user", "1", refusal), line("user", "2", failure)).session
    assert [step.status for step in session.steps] == ["denied", "error"]


def test_interleaved_sub_agents_in_the_sessions_own_file():
    note = {"type": "attachment", "uuid": "x2", "parentUuid": "x1", "sessionId": "A", "isSidechain": True}
    parent, *children = read(
        line("assistant", "1", use("t1", "Task", prompt="Count.", subagent_type="counter")),
        line("assistant", "2", use("t2", "Task", prompt="List.", subagent_type="lister"), "1"),
        line("user", "y1", "List.", second=1, isSidechain=True),
        line("user", "x1", "Count.", second=2, isSidechain=True),
        note,
        line("assistant", "x3", "Two.", "x2", second=3, isSidechain=True),
        line("assistant", "y2", "a, b", "y1", second=4, isSidechain=True),
    ).sessions
    assert [(child.parent_id, child.agent, child.step(2).text) for child in children] == [
        ("A", "lister", "a, b"),
        ("A", "counter", "Two."),
    ]
    assert [step.child_id for step in parent.steps] == [children[1].session_id, children[0].session_id]


@pytest.mark.parametrize("layout", ["agent-1.{}.jsonl", "{}/subagents/agent-1.jsonl"])
def test_sub_agents_in_files_of_their_own_may_share_an_id(layout):
    files = {"A/subagents/agent-1.meta.json": [{"agentType": "counter", "toolUseId": "t"}]}
    for name in "AB":
        files[layout.format(name)] = [line("user", f"{name}x", name, session=name, isSidechain=True, agentId="1")]
        files[f"{name}.jsonl"] = [
            line("assistant", f"{name}1", use("t", "Agent"), session=name),
            line("user", f"{name}2", answer("t", "Done."), session=name, toolUseResult={"agentId": "1"}),
        ]
    reading = read_files(files)
    sessions = {session.session_id: session for session in reading.sessions}
    assert (reading.rejects, len(sessions)) == ([], 4)
    for name in "AB":
        child = sessions[sessions[name].step(1).child_id]
        assert (child.parent_id, child.step(1).text, child.step(1).agent) == (name, name, "claude-code")


def test_a_nested_agent_belongs_to_the_agent_that_started_it():
    sessions = read(
        line("user", "z", "Dig.", second=2, isSidechain=True, agentId="inner"),
        line("assistant", "y", use("t", "Agent", prompt="Dig."), second=1, isSidechain=True, agentId="outer"),
        line("user", "x", "Go."),
    ).sessions
    assert [(s.session_id, s.parent_id) for s in sessions] == [
        ("A", None),
        ("agent-outer@A", "A"),
        ("agent-inner@A", "agent-outer@A"),
    ]


def test_a_sub_agent_stands_alone_without_its_parents_file():
    assert read(line("user", "x", "Count.", isSidechain=True, agentId="1")).session.parent_id is None
