"""Files that only resemble a known format, and formats that are known and not read."""

import json
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from agentlens.ingest.formats.registry import FORMATS
from agentlens.live.lines import Lines
from agentlens.settings import Settings

ASKED = {"role": "user", "content": "Fix the build."}
CLAIM = {"role": "assistant", "content": "I ran the tests and they all pass."}


def jsonl(*records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def called(number, tool="read", **arguments):
    block = {"type": "tool_use", "id": f"c{number}", "name": tool, "input": arguments or {"path": "a.py"}}
    return {"role": "assistant", "content": [block]}


def answered(number, **more):
    return {"role": "user", "content": [{"type": "tool_result", "tool_use_id": f"c{number}", **more}]}


def exchanges(arguments, **result):
    return [message for at, own in enumerate(arguments) for message in (called(at, **own), answered(at, **result))]


MISREAD = {
    "read as the agent's text": [{"role": "assistant", "content": [{"type": "toolInvocation", "op": "read"}]}] * 8,
    "have no result": [called(number) for number in range(8)],
    "result is empty": exchanges([{"path": name} for name in "abcaaaaaaa"], outcome={"text": "1"}),
}
READ_RIGHTLY = {
    "last calls still running": [called(1), called(2), called(3)],
    "final answers": [called(1, "final_result"), CLAIM, ASKED, called(2, "final_result"), CLAIM],
    "silent commands": exchanges([{"command": f"touch {name}"} for name in "abcd"], content=""),
    "a loop of empty results": exchanges([{"path": "a"}] * 8, content=""),
    "a quoted block": [{"role": "assistant", "content": 'Send:\n```\n{"type":"tool_use","name":"x"}\n```'}],
}


@pytest.mark.parametrize("sign", MISREAD)
def test_a_doubted_session_gives_a_warning_and_no_incident(logs, sign):
    path = logs.write("a.jsonl", jsonl(ASKED, *MISREAD[sign], CLAIM))
    (warning,) = logs.scan(jobs=1).warnings
    assert warning.startswith(f"{path} may be misread") and sign in warning and "add a mapping" in warning
    assert logs.rows("FROM incidents") == []
    skipped = logs.rows("SELECT kind FROM skipped_checks WHERE reason LIKE 'The log may be misread%'")
    assert {("loop",), ("stale_api",), ("belief_mismatch",)} <= set(skipped)


def test_sessions_that_are_read_rightly_give_no_warning(logs):
    named = [record | {"session_id": name} for name, own in READ_RIGHTLY.items() for record in (ASKED, *own)]
    logs.write("a.jsonl", jsonl(*named))
    assert logs.scan(jobs=1).warnings == []


def test_a_format_without_results_has_checks_skipped_and_no_warning(logs, monkeypatch):
    monkeypatch.setitem(FORMATS, "native", replace(FORMATS["native"], records_results=False))
    logs.write("a.jsonl", jsonl(ASKED, called(1, "edit"), called(2, "bash", command="pytest"), CLAIM))
    assert logs.scan(jobs=1).warnings == []
    assert logs.rows("FROM incidents") == []
    skipped = logs.rows("SELECT kind FROM skipped_checks WHERE reason LIKE '%does not record%' ORDER BY 1")
    assert skipped == [("belief_mismatch",), ("loop",), ("stale_api",)]


def test_spans_that_give_no_session_are_told_of_once(logs):
    def spans(trace, first, **attributes):
        common = {"trace_id": trace * 16, "name": "work", "start_time": "2026-03-01T10:00:00Z"}
        return [common | {"span_id": f"{at:016x}", "attributes": attributes} for at in range(first, first + 6)]

    path = logs.write("unknown.jsonl", jsonl(*spans("aa", 1, **{"acme.prompt": "Hi", "session.id": "s1"})))
    logs.write("tools.jsonl", jsonl(*spans("bb", 1, **{"gen_ai.tool.name": "ls", "session.id": "a1"})))
    logs.write("http.jsonl", jsonl(*spans("cc", 7, **{"http.method": "GET", "session.id": "a1"})))
    (warning,) = logs.scan(jobs=1).warnings
    assert warning.startswith(f"{path} may be misread: its records gave no session. It was read as opentelemetry")
    assert logs.scan(jobs=1).warnings == []


UNSUPPORTED = {
    "Aider": b"\n# aider chat started at 2026-03-01 10:00:00\n\n#### Fix the build\n",
    "Kiro": jsonl({"version": "v1", "kind": "Prompt", "data": {"content": []}}),
    "Kimi Code": jsonl({"type": "context.append_message", "message": ASKED}),
    "Antigravity": jsonl({"step_index": 0, "source": "USER_EXPLICIT", "type": "USER_INPUT", "content": "Hi"}),
    "Continue": jsonl({"sessionId": "s", "history": [{"message": ASKED, "contextItems": []}]}),
    "Goose": jsonl(*[ASKED] * 6, {"role": "assistant", "content": [{"type": "toolRequest", "toolCall": {}}]}),
}


@pytest.mark.parametrize("producer", UNSUPPORTED)
def test_an_unsupported_log_is_refused_by_name(logs, producer):
    path = logs.write("a.log", UNSUPPORTED[producer])
    in_folder = logs.scan(jobs=1)
    assert in_folder.rejected == 0 and f"a log of {producer}," in in_folder.warnings[0]
    ((_, _, reason),) = logs.scan(path, jobs=1).rejects
    assert f"a log of {producer}," in reason and "Remove" not in reason
    assert logs.rows("FROM sessions") == []
    told = []
    assert Lines("a", Settings(), lambda _, reject: told.append(reject), named=True).take(path.read_bytes()) == []
    assert [f"a log of {producer}," in reject.reason for reject in told] == [True]


def test_another_programs_database_is_named(logs):
    with closing(sqlite3.connect(logs.folder / "state.db")) as database, database:
        database.execute("CREATE TABLE messages AS SELECT ? AS data", [json.dumps(ASKED)])
    ((_, _, reason),) = logs.scan(logs.folder / "state.db", jobs=1).rejects
    assert "SQLite" in reason and "Remove" not in reason
