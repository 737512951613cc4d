import pytest
from gemini_cli_lines import HEADER, answer, message, ran
from reading import outline, read, read_files

TALK = [message("u1", "user", "Build it"), message("g1", "gemini", "Built.", tokens={"input": 9, "output": 1})]


def test_a_later_copy_replaces_a_message_and_echoed_results_are_dropped():
    reply = message("g1", "gemini", "", model="m1", tokens={"input": 9, "output": 1, "thoughts": 4})
    reply["thoughts"] = [{"subject": "Plan", "description": "Run make."}]
    session = read(
        HEADER,
        reply,
        {"$set": {"lastUpdated": "2026-03-01T10:00:02Z"}},
        reply | {"toolCalls": [ran("c1", "ok")]},
        message("u2", "user", answer("c1", "ok")),
        message("g2", "gemini", "", toolCalls=[ran("c2", "ok")]),
    ).session
    assert outline(session) == [
        ("thought", "Plan: Run make."),
        *[("tool_call", "run_shell_command"), ("tool_result", "ok")] * 2,
    ]
    assert (session.session_id, session.model) == ("S", "m1")
    assert [(s.input_tokens, s.output_tokens) for s in session.steps if s.input_tokens] == [(9, 5)]


@pytest.mark.parametrize(
    ("output", "flag", "status"),
    [
        ("Output: no\nExit Code: 1\nProcess Group PGID: 7", "success", "error"),
        ("Output: a log says\nExit Code: 1\nand goes on", "success", "ok"),
        ("[Operation Cancelled] Reason: User did not allow tool call", "cancelled", "denied"),
        ("[Operation Cancelled] Reason: Operation cancelled", "cancelled", "cancelled"),
    ],
)
def test_status(output, flag, status):
    assert read(HEADER, message("g", "gemini", "", toolCalls=[ran("c", output, flag)])).session.step(2).status == status


def test_compression_adds_only_its_summary():
    summary = "<state_snapshot>Built.</state_snapshot>"
    history = [message("n1", "user", summary), message("n2", "gemini", "Got it. Thanks for the additional context!")]
    history += [old | {"id": old["id"] + "-new"} for old in TALK]
    session = read(HEADER, *TALK, {"$set": {"messages": history}}, message("u2", "user", "Build it")).session
    assert outline(session) == [("user", "Build it"), ("say", "Built."), ("compaction", summary), ("user", "Build it")]


def test_rewound_turns_are_kept_and_marked():
    session = read(HEADER, *TALK, {"$rewindTo": "u1"}, {"$set": {"messages": []}}).session
    assert [step.kind for step in session.steps] == ["user", "say", "context"]


def test_a_resumed_twin_repeats_nothing():
    resumed = [TALK[0], TALK[1] | {"content": [{"text": "Hm", "thought": True}, {"text": "Built."}]}]
    files = {"s.json": [HEADER | {"messages": TALK}], "s.jsonl": [HEADER, *TALK, {"$set": {"messages": resumed}}]}
    assert outline(read_files(files).session) == [("user", "Build it"), ("say", "Built.")]


def test_sessions_that_share_an_injected_message_stay_apart():
    start = {"$set": {"messages": [message("same", "user", "<session_context>Linux</session_context>")]}}
    sessions = read_files({name: [HEADER | {"sessionId": name}, start] for name in "AB"}).sessions
    assert [[step.kind for step in session.steps] for session in sessions] == [["context"], ["context"]]


def test_a_sub_agent_joins_its_call():
    parent, child = read_files(
        {
            "chats/s.jsonl": [HEADER, message("g", "gemini", "", toolCalls=[ran("c", "ok", agentId="K")])],
            "chats/S/K.jsonl": [HEADER | {"sessionId": "K", "kind": "subagent"}, *TALK],
        }
    ).sessions
    assert (parent.step(1).child_id, child.parent_id, child.step(1).agent) == ("K", "S", "gemini-cli")


def test_a_malformed_message_costs_only_itself():
    reading = read(HEADER | {"messages": [7, *TALK]})
    assert len(reading.sessions[0].steps) == 2
    assert ["/messages/0" in reject.reason for reject in reading.rejects] == [True]


def test_notices_of_any_type_are_context():
    session = read(HEADER, message("a", "error", "API error"), message("b", "hint", "Try again"), {"$new": 1}).session
    assert outline(session) == [("context", "API error"), ("context", "Try again")]
