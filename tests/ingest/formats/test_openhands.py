import pytest
from reading import outline, read, read_files

CONVERSATION = "0123456789abcdef0123456789abcdef"


def action(number, name, source="agent", **arguments):
    return {"id": number, "timestamp": "2026-03-01T10:00:00", "source": source, "action": name, "args": arguments}


def observation(number, name, cause, content="", **extras):
    return {"id": number, "source": "agent", "observation": name, "cause": cause, "content": content, "extras": extras}


def event(event_id, kind, source="agent", **more):
    return {"id": event_id, "timestamp": "2026-03-01T10:00:00", "source": source, "kind": kind, **more}


def prompt(event_id, text):
    return event(event_id, "MessageEvent", "user", llm_message={"role": "user", "content": text})


def call(event_id, **more):
    written = {"name": "terminal", "arguments": '{"command": "make", "security_risk": "LOW", "summary": "Try"}'}
    return event(event_id, "ActionEvent", tool_name="terminal", tool_call_id=event_id, tool_call=written, **more)


def test_v0_counts_a_response_once_and_passes_over_bookkeeping():
    response = {"id": "r1", "model": "m1", "usage": {"prompt_tokens": 9, "completion_tokens": 2}}
    metadata = {"tool_call_metadata": {"function_name": "execute_bash", "model_response": response}}
    session = read(
        action(0, "message", "user", content="Build it"),
        observation(1, "null", 0),
        action(2, "run", command="make", thought="Try make.") | metadata,
        action(3, "run", command="serve") | metadata,
        observation(4, "run", 2, "no rule", metadata={"exit_code": 2}) | metadata,
        observation(5, "run", 3, "listening", metadata={"exit_code": -1}) | {"success": False},
    ).session
    assert [step.kind for step in session.steps[:2]] == ["user", "thought"]
    assert [(step.call_step, step.status) for step in session.steps[4:]] == [(3, "error"), (4, None)]
    assert (session.model, sum(step.input_tokens or 0 for step in session.steps)) == ("m1", 9)


def test_v0_delegates_are_sessions_and_the_persons_commands_are_context():
    parent, child = read(
        action(0, "run", "user", command="ls"),
        observation(1, "run", 0, "a.txt"),
        action(2, "delegate", agent="BrowsingAgent"),
        action(3, "browse", url="docs"),
        observation(4, "delegate", None, "Found."),
    ).sessions
    assert [step.kind for step in parent.steps] == ["context", "context", "tool_call", "tool_result"]
    assert (parent.step(3).child_id, parent.step(4).call_step) == (child.session_id, 3)
    assert (child.agent, outline(child)) == ("BrowsingAgent", [("tool_call", "browse")])


def test_v0_folders_follow_their_numbers_and_cached_pages_add_nothing():
    events = [action(n, "message", "user", content=str(n)) for n in (2, 10)]
    events[1]["timestamp"] = "2026-03-01T09:00:00"
    files = {f"{CONVERSATION}/events/{one['id']}.json": [one] for one in events}
    session = read_files(files | {f"{CONVERSATION}/event_cache/0-25.json": events}).session
    assert (session.session_id, outline(session)) == (CONVERSATION, [("user", "2"), ("user", "10")])


def test_an_evaluation_record_is_a_session_with_an_outcome():
    run = {"instance_id": "t-1", "history": [action(0, "message", "user", content="Fix"), 7]}
    reading = read(run | {"report": {"resolved": False}})
    assert [(session.outcome, outline(session)) for session in reading.sessions] == [("failed", [("user", "Fix")])]
    assert len(reading.rejects) == 1


def test_v1_folders_are_sessions_with_usage_from_the_saved_state():
    stats = {"usage_to_metrics": {"agent": {"token_usages": [{"response_id": "r1", "prompt_tokens": 9}]}}}
    files = {
        "a/run/events/event-100000-y.json": [call("y", llm_response_id="r1")],
        "a/run/events/event-99999-x.json": [prompt("x", "Build it")],
        "a/run/base_state.json": [{"agent": {"llm": {"model": "m1"}}, "execution_status": "idle", "stats": stats}],
        "b/run/events/event-00000-z.json": [prompt("z", "The task appears incomplete (iteration 1/3)")],
    }
    first, second = read_files(files).sessions
    assert outline(first) == [("user", "Build it"), ("tool_call", "terminal")]
    assert (first.model, first.step(2).input_tokens, first.step(2).arguments) == ("m1", 9, '{"command":"make"}')
    assert second.step(1).kind == "context"


@pytest.mark.parametrize(
    ("kind", "fields", "status"),
    [
        ("ObservationEvent", {"observation": {"content": "no", "is_error": False, "exit_code": 1}}, "error"),
        ("ObservationEvent", {"observation": {"content": "no", "is_error": False, "exit_code": -1}}, None),
        ("AgentErrorEvent", {"error": "no"}, "error"),
        ("UserRejectObservation", {"rejection_reason": "no"}, "denied"),
    ],
)
def test_v1_answers(kind, fields, status):
    result = read(call("c"), event("o", kind, "environment", tool_call_id="c", **fields)).session.step(2)
    assert (result.call_step, result.text, result.status) == (1, "no", status)


def test_v1_running_totals_and_repeated_reasoning_count_once():
    def stats(event_id, total):
        value = {"usage_to_metrics": {"agent": {"accumulated_token_usage": {"prompt_tokens": total}}}}
        return event(event_id, "ConversationStateUpdateEvent", "environment", key="stats", value=value)

    thinking = {"reasoning_content": "Hm.", "thought": [{"type": "text", "text": "<think>Hm.</think>"}]}
    session = read(stats("s1", 10), call("a", **thinking), stats("s2", 25), stats("s3", 25), call("b")).session
    assert [(step.text, step.input_tokens) for step in session.steps] == [("Hm.", 10), (None, None), (None, 15)]
