from reading import kinds, outline, read, read_files, results


def printed(number, role, content, parent=None):
    message = {"id": f"m{number}", "role": role, "content": content, "usage": {"output_tokens": 1}}
    return {"type": role, "message": message, "parent_tool_use_id": parent, "session_id": "s1", "uuid": f"u{number}"}


CLAUDE = [
    {"type": "system", "subtype": "init", "session_id": "s1", "cwd": "/app", "tools": ["Task"]},
    {"type": "stream_event", "session_id": "s1", "event": {}},
    printed(1, "assistant", [{"type": "tool_use", "id": "c1", "name": "Task", "input": {"prompt": "Look"}}]),
    printed(2, "user", "Look", "c1"),
    printed(3, "assistant", "Nothing there.", "c1"),
    printed(4, "user", [{"type": "tool_result", "tool_use_id": "c1", "content": "Nothing there."}]),
    printed(5, "assistant", "Done."),
    {"type": "result", "subtype": "success", "session_id": "s1", "result": "Done.", "usage": {"output_tokens": 70}},
]
GEMINI = [
    {"type": "init", "session_id": "s1", "model": "m"},
    {"type": "message", "role": "user", "content": "Count"},
    {"type": "tool_use", "tool_name": "read_file", "tool_id": "c1", "parameters": {"path": "a"}},
    {"type": "tool_result", "tool_id": "c1", "status": "error", "error": {"message": "No such file"}},
    {"type": "message", "role": "assistant", "content": "There are ", "delta": True},
    {"type": "message", "role": "assistant", "content": "none.", "delta": True},
    {"type": "a_later_kind"},
    {"type": "result", "status": "success", "stats": {"input_tokens": 70, "output_tokens": 7}},
]


def test_claude_code_prints_a_session_and_its_sub_agents():
    parent, child = read(*CLAUDE).sessions
    assert kinds(parent) == ["tool_call", "tool_result", "say"]
    assert (parent.directory, parent.offered_tools) == ("/app", ["Task"])
    assert sum(step.output_tokens or 0 for step in parent.steps) == 70
    assert (parent.steps[0].child_id, kinds(child)) == (child.session_id, ["user", "say"])


def test_gemini_cli_prints_its_replies_in_fragments():
    session = read(*GEMINI).session
    assert outline(session)[-1] == ("say", "There are none.")
    assert results(session) == [("error", "No such file")]
    assert sum(step.input_tokens or 0 for step in session.steps) == 70


def test_the_session_file_replaces_what_was_printed():
    claude = {"type": "user", "sessionId": "s1", "uuid": "u0", "message": {"role": "user", "content": "Go"}}
    gemini = {"sessionId": "s1", "projectHash": "h", "messages": [{"id": "m", "type": "user", "content": "Go"}]}
    for stream, logged in ((CLAUDE, claude), (GEMINI, gemini)):
        assert outline(read_files({"out.jsonl": stream, "s1.jsonl": [logged]}).session) == [("user", "Go")]
