"""Where the coding agents on this machine keep their logs."""

import glob
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

_EDITORS = ("Code", "Code - Insiders", "VSCodium", "Cursor", "Windsurf")
_REMOTE_EDITORS = (".vscode-server", ".vscode-server-insiders", ".cursor-server")
_TASKS = "tasks/*/api_conversation_history.json"


class Place(NamedTuple):
    agent: str
    folder: Path
    # A glob within the folder. It leaves out settings, credentials and caches. A final * lets in compressed logs.
    pattern: str

    @property
    def glob(self) -> str:
        return f"{glob.escape(str(self.folder))}{os.sep}{self.pattern}"


def local_logs() -> dict[Place, int]:
    """The places that hold logs, with the number of files in each."""
    counts = {place: len(glob.glob(place.glob, recursive=True)) for place in _places()}  # noqa: PTH207
    return {place: count for place, count in counts.items() if count}


def known_agents() -> list[str]:
    return list(dict.fromkeys(place.agent for place in _places()))


def _places() -> Iterator[Place]:
    home = Path.home()
    # opencode and Amp follow the XDG rules on every system.
    data = _setting("XDG_DATA_HOME", home / ".local/share")
    for claude in (home / ".claude", _setting("XDG_CONFIG_HOME", home / ".config") / "claude"):
        yield Place("Claude Code", _setting("CLAUDE_CONFIG_DIR", claude), "projects/**/*.jsonl*")
    yield Place("Codex", _setting("CODEX_HOME", home / ".codex"), "*sessions/**/*.json*")
    yield Place("Gemini CLI", _setting("GEMINI_CLI_HOME", home) / ".gemini", "tmp/*/chats/**/*.json*")
    qwen = _setting("QWEN_RUNTIME_DIR", _setting("QWEN_HOME", home / ".qwen"))
    yield Place("Qwen Code", qwen, "projects/**/*.jsonl*")
    yield Place("Cursor", home / ".cursor", "projects/*/agent-transcripts/**/*.jsonl*")
    yield Place("Copilot CLI", _setting("COPILOT_HOME", home / ".copilot"), "session-state/**/*.jsonl*")
    yield Place("opencode", data / "opencode", "opencode*.db")
    pi = _setting("PI_CODING_AGENT_DIR", home / ".pi/agent")
    yield Place("pi", _setting("PI_CODING_AGENT_SESSION_DIR", pi / "sessions"), "**/*.jsonl*")
    yield Place("OpenClaw", _setting("OPENCLAW_STATE_DIR", home / ".openclaw"), "agents/*/sessions/*.jsonl*")
    yield Place("Amp", data / "amp", "threads/T-*.json")
    yield Place("Droid", home / ".factory", "sessions/**/*.jsonl*")
    yield Place("OpenHands", home / ".openhands", "conversations/**/*.json")
    yield Place("Cline", _setting("CLINE_DIR", home / ".cline"), f"data/{_TASKS}")
    for editor in _editor_folders(home):
        yield Place("Cline", editor, f"globalStorage/saoudrizwan.claude-dev/{_TASKS}")
        yield Place("Roo Code", editor, f"globalStorage/rooveterinaryinc.roo-cline/{_TASKS}")
        yield Place("Copilot Chat", editor, "workspaceStorage/*/chatSessions/*.json*")
        yield Place("Copilot Chat", editor, "workspaceStorage/*/GitHub.copilot-chat/transcripts/*.jsonl*")
        yield Place("Copilot Chat", editor, "globalStorage/emptyWindowChatSessions/*.json*")


def _editor_folders(home: Path) -> list[Path]:
    """The user data of VS Code and its forks."""
    by_system = {
        "darwin": home / "Library/Application Support",
        "win32": _setting("APPDATA", home / "AppData/Roaming"),
    }
    root = by_system.get(sys.platform, _setting("XDG_CONFIG_HOME", home / ".config"))
    return [root / name / "User" for name in _EDITORS] + [home / name / "data/User" for name in _REMOTE_EDITORS]


def _setting(variable: str, default: Path) -> Path:
    return Path(os.path.expanduser(os.environ.get(variable) or default))  # noqa: PTH111
