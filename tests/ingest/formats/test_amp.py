from reading import kinds, read, read_files, results, texts

RUNS = [
    ("Bash", {"status": "done", "result": {"output": "no rule", "exitCode": 2}}),
    ("Read", {"status": "done", "result": {"absolutePath": "/app/a.c", "content": "1: int x;"}}),
    ("edit_file", {"status": "error", "error": {"message": "No match"}}),
    ("Bash", {"status": "rejected-by-user"}),
    ("Grep", {"status": "done", "result": ["a.c:1"]}),
]
CALLS = [{"type": "tool_use", "id": f"c{n}", "name": tool, "input": {}} for n, (tool, _) in enumerate(RUNS)]
RESULTS = [{"type": "tool_result", "toolUseID": f"c{n}", "run": run} for n, (_, run) in enumerate(RUNS)]
THREAD = {
    "v": 9,
    "id": "T-1",
    "env": {"initial": {"trees": [{"uri": "file:///c%3A/my%20app"}]}},
    "messages": [
        {"role": "user", "messageId": 0, "content": texts("Build it"), "meta": {"sentAt": 1772359200000}},
        {"role": "assistant", "messageId": 1, "content": CALLS, "usage": {"model": "m", "inputTokens": 3}},
        {"role": "user", "messageId": 2, "content": RESULTS},
        {"role": "info", "messageId": 3, "content": [{"type": "summary", "summary": {"summary": "So far"}}]},
    ],
}


def test_a_run_gives_the_text_and_status_of_its_result():
    session = read(THREAD).session
    assert results(session) == [
        ("error", "Exit code 2\nno rule"),
        ("ok", "1: int x;"),
        ("error", "No match"),
        ("denied", None),
        ("ok", '["a.c:1"]'),
    ]
    assert (session.session_id, session.directory, session.model) == ("T-1", "c:/my app", "m")
    assert kinds(session)[-1] == "compaction"
    assert session.steps[7].source_pointer == "/messages/2/content/1"


def test_a_malformed_message_costs_only_itself():
    reading = read(THREAD | {"messages": [7, *THREAD["messages"]]})
    assert "/messages/0" in reading.rejects[0].reason
    assert len(reading.sessions[0].steps) == 12


def test_a_message_that_was_saved_again_takes_its_last_content():
    def saved(run):
        result = {"role": "user", "messageId": 2, "content": [RESULTS[0] | {"run": run}]}
        return [THREAD | {"messages": [*THREAD["messages"][:2], result]}]

    files = {"1.json": saved({"status": "in-progress"}), "2.json": saved(RUNS[0][1])}
    assert results(read_files(files).session) == [("error", "Exit code 2\nno rule")]
