import os
import sys

import pytest

from agentlens.ingest.sources.local import local_logs

TASK = "User/globalStorage/rooveterinaryinc.roo-cline/tasks/1/api_conversation_history.json"
USUAL = {
    "Claude Code": ".claude/projects/app/s/subagents/agent-1.jsonl",
    "Codex": ".codex/archived_sessions/rollout-1.jsonl.zst",
    "Gemini CLI": ".gemini/tmp/app/chats/session-1.json",
    "Qwen Code": ".qwen/projects/app/chats/s.jsonl",
    "Cursor": ".cursor/projects/app/agent-transcripts/s/s.jsonl",
    "Copilot CLI": ".copilot/session-state/s/events.jsonl",
    "opencode": ".local/share/opencode/opencode.db",
    "pi": ".pi/agent/sessions/app/s.jsonl",
    "OpenClaw": ".openclaw/agents/main/sessions/s.jsonl",
    "Amp": ".local/share/amp/threads/T-1.json",
    "Droid": ".factory/sessions/app/s.jsonl",
    "OpenHands": ".openhands/conversations/c/events/event-0-a.json",
    "Cline": ".cline/data/tasks/1/api_conversation_history.json",
    "Copilot Chat": ".vscode-server/data/User/workspaceStorage/h/chatSessions/s.jsonl",
}


@pytest.fixture
def home(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.endswith(("_HOME", "_DIR")) or name == "APPDATA"]:
        monkeypatch.delenv(name)
    folder = tmp_path / "home [1]"
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    return folder


def touch(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()


def test_compressed_logs_are_found_too(home):
    lines = {agent: name for agent, name in USUAL.items() if name.endswith(".jsonl")}
    for name in lines.values():
        touch(home / f"{name}.gz")
    assert {place.agent for place in local_logs()} == set(lines)


def test_each_agent_is_found_in_its_usual_place_and_its_other_files_are_not(home):
    for name in (*USUAL.values(), ".claude/settings.json", ".codex/history.jsonl", ".gemini/tmp/app/logs.json"):
        touch(home / name)
    assert {place.agent: files for place, files in local_logs().items()} == dict.fromkeys(USUAL, 1)


@pytest.mark.parametrize(
    ("system", "folder"),
    [("linux", ".config"), ("darwin", "Library/Application Support"), ("win32", "AppData/Roaming")],
)
def test_the_editors_folder_depends_on_the_system(home, monkeypatch, system, folder):
    touch(home / folder / "Code" / TASK)
    monkeypatch.setattr(sys, "platform", system)
    assert [place.agent for place in local_logs()] == ["Roo Code"]


def test_a_scan_follows_the_agents_settings_and_says_what_it_found(agentlens, home, log):
    agentlens.write(home / ".claude/projects/app/a.jsonl", log("unused").healthy())
    agentlens.write(home / "work/projects/app/b.jsonl", log("moved").healthy())
    agentlens.write(home / ".codex/sessions/2026/rollout-c.jsonl", log("usual").healthy())
    settings = {"CLAUDE_CONFIG_DIR": "~/work"}
    assert agentlens("scan", "--local", env=settings).stderr.splitlines() == [
        f"Found Claude Code: 1 file in {home / 'work'}",
        f"Found Codex: 1 file in {home / '.codex'}",
    ]
    assert {row["session_id"] for row in agentlens.rows("sessions")} == {"moved", "usual"}
    assert agentlens("scan", "--local", "--quiet", env=settings).stderr == ""


def test_a_machine_with_no_logs_is_an_error_that_names_what_was_looked_for(agentlens, home):
    assert "Looked for: Claude Code, Codex" in agentlens("scan", "--local", status=2).stderr


def test_a_bare_scan_suggests_it(agentlens):
    assert "--local" in agentlens("scan", status=2).stderr
