import json
import sqlite3
from contextlib import closing

from reading import kinds, read, results, typed
from scanning import scanned


def message(number, role, *parts, session="s1", **info):
    time = {"created": 1772359200000 + number}
    return {
        "info": {"id": f"m{number}", "sessionID": session, "role": role, "time": time, **info},
        "parts": list(parts),
    }


def text(words, **more):
    return {"type": "text", "text": words, **more}


def tool(name, status, **state):
    return {
        "type": "tool",
        "tool": name,
        "callID": f"{name}-{status}",
        "state": {"status": status, "input": {}} | state,
    }


REFUSAL = "The user rejected permission to use this specific tool call"
MESSAGES = [
    message(1, "user", text("Build it"), text("Called the Read tool", synthetic=True)),
    message(
        2,
        "assistant",
        {"type": "step-start"},
        tool("bash", "completed", output="no rule", metadata={"exit": 2}),
        tool("edit", "error", error=f"{REFUSAL} with the following feedback: use cc"),
        tool("bash", "error", error="Tool execution aborted"),
        modelID="m",
        tokens={"input": 5, "output": 2, "cache": {"read": 10}},
    ),
    message(3, "assistant", text("So far"), summary=True),
    message(4, "user", text("The following tool was executed by the user", synthetic=True)),
    message(5, "assistant", tool("bash", "completed", input={"command": "ls"}, output="a.c"), parentID="m4"),
]
LOG = [{"info": {"id": "s1", "directory": "/app"}, "messages": MESSAGES}]
STEPS = "SELECT kind FROM steps WHERE session_id = 's1' ORDER BY step"


def test_a_tool_part_is_a_call_and_its_result():
    session = read(*LOG).session
    assert results(session) == [
        ("error", "Exit code 2\nno rule"),
        ("denied", REFUSAL),
        ("cancelled", "Tool execution aborted"),
    ]
    assert (typed(session), session.directory, session.steps[2].input_tokens) == (["Build it", "use cc"], "/app", 15)
    assert kinds(session)[-3:] == ["compaction", "context", "context"]


def test_a_message_file_of_an_old_version_is_refused_with_a_remedy():
    assert "opencode export" in read(MESSAGES[0]["info"]).rejects[0].reason


def store_at(path):
    store = sqlite3.connect(path, isolation_level=None)
    store.executescript("""
        PRAGMA journal_mode = WAL;
        CREATE TABLE session (id, parent_id, directory);
        CREATE TABLE message (id, session_id, time_created, data);
        CREATE TABLE part (id, message_id, data);
        INSERT INTO session VALUES ('s1', NULL, '/app'), ('s2', 's1', '/app');""")
    return closing(store)


def add(store, *messages):
    for info, parts in (one.values() for one in messages):
        row = [info["id"], info["sessionID"], info["time"]["created"], json.dumps(info)]
        store.execute("INSERT INTO message VALUES (?, ?, ?, ?)", row)
        rows = [(f"p{index}", info["id"], json.dumps(part)) for index, part in enumerate(parts)]
        store.executemany("INSERT INTO part VALUES (?, ?, ?)", rows)


def test_the_store_reads_like_the_export_and_is_left_as_it_was(tmp_path):
    path = tmp_path / "open code#.db"
    with store_at(path) as store:
        add(store, *MESSAGES, message(6, "user", text("Find the rule"), session="s2"))
    before = path.read_bytes()
    assert [kind for (kind,) in scanned(tmp_path, STEPS)] == kinds(read(*LOG).session)
    assert scanned(tmp_path, "SELECT parent_id FROM sessions WHERE session_id = 's2'") == [("s1",)]
    assert (list(tmp_path.glob("open*")), path.read_bytes()) == ([path], before)


def test_a_store_in_use_is_followed_through_its_write_ahead_log(tmp_path):
    with store_at(tmp_path / "opencode.db") as store:
        add(store, MESSAGES[0], message(2, "assistant", tool("bash", "running")))
        assert scanned(tmp_path, "SELECT status FROM steps WHERE kind = 'tool_result'") == [("pending",)]
        finished = json.dumps(tool("bash", "completed", output="built"))
        store.execute("UPDATE part SET data = ? WHERE message_id = 'm2'", [finished])
        assert scanned(tmp_path, "SELECT status, text FROM steps WHERE kind = 'tool_result'") == [("ok", "built")]
        add(store, message(3, "assistant", text("Done")))
        assert scanned(tmp_path, STEPS) == [("user",), ("context",), ("tool_call",), ("tool_result",), ("say",)]
