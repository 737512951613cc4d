import json
from importlib.resources import files

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from agentlens.batch.scan import scan
from agentlens.cli.export import export
from agentlens.errors import UsageError
from agentlens.settings import Settings
from agentlens.store.store import Store

ROOT = "../../root"
STEPS = [
    {"step_kind": "system", "content": "Be brief.", "model": "m1", "tools": ["delegate"], "session_agent": "lead"},
    {"step_kind": "user", "content": "<system-reminder>typed by a person</system-reminder>", "agent": "desk"},
    {"step_kind": "context", "content": "Today is Monday.", "timestamp": "2026-03-01T10:00:00.000001Z"},
    {"step_kind": "thought", "content": " ", "copied": True},
    {"step_kind": "say", "content": None, "input_tokens": 0, "annotated_mind_state": {"goal": "Help"}},
    {"step_kind": "say", "content": "", "agent": "other"},
    {"step_kind": "tool_call", "tool_calls": [{"id": "x", "function": {"name": "slow", "arguments": "not JSON"}}]},
    {
        "step_kind": "tool_call",
        "tool_calls": [{"id": "y", "function": {"name": "delegate"}}],
        "child_session_id": "kid",
    },
    {"step_kind": "tool_result", "tool_call_id": "gone", "tool_name": "lost", "content": "", "status": "denied"},
    {"step_kind": "tool_result", "tool_call_id": "y", "true_state": {"paid": False}, "status": "ok"},
    {"step_kind": "compaction", "content": '[{"type": "text", "text": "a"}]'},
    {"step_kind": "tool_result", "tool_call_id": "x", "content": "迟到\0", "status": "error", "output_tokens": 7},
    {"step_kind": "say", "content": '<tool_call>{"name": "quoted", "arguments": {}}</tool_call>'},
    {"step_kind": "say", "content": "Done.", "outcome": "failed", "final_state": {"paid": True}},
]


def sessions(db):
    store = Store(db)
    ids = [session_id for (session_id,) in store.select("SELECT session_id FROM sessions")[1]]
    place = {"key": "", "event_id": 0, "source_path": "", "source_line": 0, "source_pointer": ""}
    return {
        a.session.session_id: replace(a.session, format="", steps=[replace(s, **place) for s in a.session.steps])
        for a in store.analyses(ids)
    }


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    records = [{"session_id": ROOT, "role": "user", **step} for step in STEPS]
    records.append({"session_id": "kid", "parent_session_id": ROOT, "role": "user", "content": "Look it up."})
    records.append({"session_id": "grandkid", "parent_session_id": "kid", "role": "assistant", "content": "Found."})
    (folder / "log.jsonl").write_text("\n".join(map(json.dumps, records)))
    summary = scan([str(folder / "log.jsonl"), str(files("agentlens.sample_logs"))], folder / "db", Settings(), jobs=1)
    assert not summary.rejected
    return folder / "db"


def run(db, *args):
    return CliRunner().invoke(export, ["--db", str(db), *map(str, args)], catch_exceptions=False)


@pytest.mark.parametrize("kind", ["jsonl", "parquet", "atif"])
def test_an_export_scans_back_to_the_same_sessions(kind, db, tmp_path):
    run(db, "--format", kind, "--out", tmp_path / "a/b/out")
    assert not scan([str(tmp_path / "a/b/out")], tmp_path / "db", Settings(), jobs=1).rejected
    before = sessions(db)
    assert [step.kind for step in before[ROOT].steps] == [step["step_kind"] for step in STEPS]
    assert (before[ROOT].step(8).child_id, before["grandkid"].parent_id) == ("kid", "kid")
    assert sessions(tmp_path / "db") == before


def test_a_chosen_session_brings_its_sub_agents_once(db):
    lines = run(db, "kid", "grandkid").stdout.splitlines()
    assert [json.loads(line)["session_id"] for line in lines] == ["kid", "grandkid"]


def test_a_file_is_replaced_only_when_asked_and_the_store_never(db, tmp_path):
    out = tmp_path / "log.jsonl"
    out.write_text("precious")
    with pytest.raises(UsageError, match="--overwrite"):
        run(db, "--out", out)
    with pytest.raises(UsageError, match="the store itself"):
        run(db, "--out", db, "--overwrite")
    assert out.read_text() == "precious"
    run(db, "grandkid", "--out", out, "--overwrite")
    assert json.loads(out.read_text())["content"] == "Found."
