"""Field mappings, time zones, limits, and files that are no logs."""

import gzip
import json
from datetime import datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner

from agentlens.batch.scan import scan
from agentlens.cli.formats import formats
from agentlens.errors import UsageError
from agentlens.ingest.sources import limits
from agentlens.settings import load_settings
from agentlens.store.store import Store

DIALOGUE = [("user", None, None), ("tool_call", "find", None), ("tool_result", "find", "error"), ("say", None, None)]
SCHEMAS = {
    "nested": [
        {"ctx": {"ticketId": "T"}, "who": "customer", "payload": {"body": "Where is it?"}},
        {"ctx": {"ticketId": "T"}, "who": "heartbeat"},
        {
            "ctx": {"ticketId": "T"},
            "who": "tool",
            "tool": {"name": "find", "args": {"text": "A"}, "output": "no"},
            "ok": False,
        },
        {"ctx": {"ticketId": "T"}, "who": "bot", "payload": {"body": "It is lost."}},
    ],
    "events": [
        {"session_id": "T", "event": "user_message", "text": "Where is it?"},
        {"session_id": "T", "event": "function_call", "name": "find", "params": {"id": "A"}},
        {"session_id": "T", "event": "function_result", "name": "find", "result": "no", "status": "failed"},
        {"session_id": "T", "event": "llm_response", "text": "It is lost."},
    ],
    "list": [
        {
            "id": "T",
            "log": {
                "turns": [
                    {"speaker": "caller", "line": "Where is it?"},
                    {"speaker": "bot", "actions": [{"name": "find", "input": {}, "error": "no"}]},
                    {"speaker": "bot", "line": "It is lost."},
                ]
            },
        }
    ],
    "half_native": [
        {"session_id": "T", "role": "caller", "content": "Where is it?"},
        {"session_id": "T", "role": "action", "tool": "find", "args": "A", "result": "no", "exit_code": 2},
        {"session_id": "T", "role": "assistant", "content": "It is lost."},
    ],
}


class Folder:
    def __init__(self, path):
        self.path, self.logs = path, path / "logs"
        self.logs.mkdir()

    def write(self, records, name="log.jsonl"):
        with (self.logs / name).open("a") as file:
            file.writelines(json.dumps(record) + "\n" for record in records)

    def scan(self, settings="", name="", **options):
        (self.path / "settings.yaml").write_text(settings)
        loaded = load_settings(self.path / "settings.yaml")
        return scan([str(self.logs / name)], self.path / "db", loaded, jobs=1, **options)

    def rows(self, sql):
        return Store(self.path / "db").select(sql)[1]


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


@pytest.mark.parametrize("name", ["", "log.jsonl"])
@pytest.mark.parametrize("schema", SCHEMAS)
def test_a_guessed_mapping_works_when_pasted(schema, name, folder):
    folder.write(SCHEMAS[schema])
    (guess,) = folder.scan(name=name).mappings
    assert guess in CliRunner().invoke(formats, [str(folder.logs)]).stdout
    assert not folder.scan(guess, name).mappings
    for settings in (guess, ""):
        assert folder.scan(settings).files_unchanged == 1
        assert folder.rows("SELECT kind, tool, status FROM steps WHERE session_id = 'T' ORDER BY step") == DIALOGUE
        assert folder.rows("SELECT text FROM steps WHERE step = 4") == [("It is lost.",)]
        assert folder.rows("FROM rejects") == []


def test_a_mended_mapping_replaces_what_the_last_one_read(folder, log):
    folder.write([{"a": "one", "b": "two", "k": 1, "m": "Hi", "role": "user"}])
    folder.write(log("native").healthy().messages, "native.jsonl")
    mapping = "mappings: {{session: {}, role: k, roles: {{1: user}}, text: m}}"
    folder.scan(mapping.format("a"))
    assert folder.scan(mapping.format("b")).files_read == 1
    assert folder.rows("SELECT session_id, format FROM sessions ORDER BY 1") == [
        ("native", "native"),
        ("two", "mapped"),
    ]


def test_when_statuses_and_parents(folder):
    folder.write(
        [{"v": 2, "s": "main", "f": "ls", "o": "", "st": "E_NO"}, {"v": 2, "s": "sub", "up": "main", "f": "ls"}]
    )
    folder.write([{"v": 1, "s": "old", "f": "ls"}])
    mapping = (
        "mappings: {when: {v: 2}, session: s, parent: up, tool: f, result: o, status: st, statuses: {E_NO: denied}}"
    )
    assert folder.scan(mapping).rejected == 1
    assert folder.rows("SELECT session_id, parent_id FROM sessions ORDER BY 1") == [("main", None), ("sub", "main")]
    assert folder.rows("SELECT status FROM steps WHERE kind = 'tool_result'") == [("denied",)]


def test_a_mapping_that_can_read_nothing_is_refused(folder):
    with pytest.raises(UsageError, match="Add `role`"):
        folder.scan("mappings: {text: body}")


def test_a_zone_applies_to_times_without_one_and_is_remembered(folder):
    def said(session, time):
        return {"session_id": session, "role": "user", "content": "Hi", "timestamp": time}

    folder.write([said("a", "2026-07-01 12:00"), said("b", "2026-07-01T12:00Z")])
    pq.write_table(pa.Table.from_pylist([said("c", datetime(2026, 7, 1, 12))]), folder.logs / "c.parquet")
    truth = folder.path / "truth.csv"
    truth.write_text("session_id,timestamp,status\na,2026-07-01 11:00,open\n")
    folder.scan(truth=[str(truth)])
    folder.scan(truth=[str(truth)], timezone="Europe/Berlin")
    folder.write([said("d", "2026-01-01 12:00")])
    folder.scan(truth=[str(truth)])
    assert folder.rows("SELECT hour(occurred_at) FROM steps ORDER BY session_id") == [(10,), (12,), (10,), (11,)]
    assert folder.rows("SELECT hour(occurred_at) FROM truth") == [(9,)]


def test_a_project_folder_is_quiet_about_what_is_no_log(folder, log):
    folder.write(log().healthy().messages)
    folder.write([{"name": "shop", "scripts": {"test": "jest"}}], "package.json")
    folder.write([{"name": "a", "role": "admin"}, {"name": "b", "role": "user"}], "accounts.json")
    (folder.logs / "agent.py").write_text('import os\nmessages = [\n  {"role": "user", "content": "Hi"},\n]\n')
    (folder.logs / "__init__.py").touch()
    summary = folder.scan()
    assert (summary.files_read, summary.files_skipped, summary.sessions) == (1, 4, 1)
    assert not (summary.rejected or summary.warnings or summary.mappings)


def test_nesting_is_read_up_to_the_limit(folder):
    for depth in (limits.MAX_DEPTH - 1, limits.MAX_DEPTH):
        folder.write([{"session_id": "s", "role": "user", "content": "Hi", "x": json.loads("[" * depth + "]" * depth)}])
    assert [reject[1:] for reject in folder.scan().rejects] == [(2, limits.TOO_DEEP)]


def test_a_file_that_unpacks_beyond_the_limit_is_refused_unread(folder, log, monkeypatch):
    monkeypatch.setattr(limits, "FREE_UNPACKED_BYTES", 1 << 20)
    (folder.logs / "log.gz").write_bytes(gzip.compress(log().healthy().jsonl().encode() + b"\n" * (8 << 20)))
    summary = folder.scan()
    assert summary.records == 0
    assert limits.TOO_PACKED in summary.rejects[0][2]
