from reading import kinds, read, results, texts, typed


def message(number, role, content, **more):
    return {"type": "message", "id": f"m{number}", "message": {"role": role, "content": content, **more}}


def command(number, output, **more):
    call = {"type": "tool_use", "id": f"c{number}", "name": "Execute", "input": {"command": "make"}}
    result = {"type": "tool_result", "tool_use_id": f"c{number}", "content": output, **more}
    return [message(number, "assistant", [call]), message(number + 1, "user", [result])]


LOG = [
    {"type": "session_start", "id": "d1", "title": "Build", "owner": "dev", "cwd": "/app"},
    message(1, "user", texts("Build @a.c", "Contents of /app/a.c (lines 1-1 of 1):\nint x;")),
    {"type": "todo_state", "id": "t1", "todos": {}},
    *command(2, "Error: Command failed (exit code: 2)\nno rule\n\n[Process exited with code 2]", is_error=True),
    *command(4, "built\n\n[Process exited with code 0]"),
    *command(6, "Error: Tool execution cancelled by user", is_error=True),
    message(8, "user", texts("Keep the list up to date."), visibility="llm_only"),
    {"type": "compaction_state", "id": "s1", "summaryText": "So far: built."},
]


def test_only_typed_words_are_the_persons():
    session = read(*LOG).session
    assert (session.session_id, session.directory, typed(session)) == ("d1", "/app", ["Build @a.c"])
    assert kinds(session)[:2] + kinds(session)[-2:] == ["user", "context", "context", "compaction"]


def test_results_lose_their_wrappers():
    assert results(read(*LOG).session) == [
        ("error", "Exit code 2\nno rule"),
        ("ok", "built"),
        ("cancelled", "Error: Tool execution cancelled by user"),
    ]
