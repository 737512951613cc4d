"""Shared fixtures: the real command, and a builder of native logs."""

import json
import os
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import pytest
from running import Command
from speedups import compiled_pages, ready_stores, warm_engines

# No test may reach a real store, bucket or model, and compiling the package anew would slow each new process.
NOT_INHERITED = ("AGENTLENS_", "OPENAI_", "AWS_", "PYTHONDONTWRITEBYTECODE")


def pytest_configure():
    for name in list(os.environ):
        if name.startswith(NOT_INHERITED) and name != "AGENTLENS_TEST_MODEL":
            del os.environ[name]
    os.environ["AWS_EC2_METADATA_DISABLED"] = "true"


class Log:
    """One session of a native log, a second a message. Each method returns the log, so calls chain."""

    def __init__(self, session_id="s1", *, start="2026-03-01T10:00:00", agent=None):
        self.session_id = session_id
        self.messages = []
        self._start = datetime.fromisoformat(start).replace(tzinfo=UTC)
        self._speaker = {"name": agent} if agent else {}

    def add(self, role, content, **fields):
        timestamp = (self._start + timedelta(seconds=len(self.messages))).isoformat()
        self.messages.append(
            {"session_id": self.session_id, "timestamp": timestamp, "role": role, "content": content, **fields}
        )
        return self

    def user(self, text, **fields):
        return self.add("user", text, **fields)

    def say(self, text, **fields):
        return self.add("assistant", text, **self._speaker, **fields)

    def call(self, tool, arguments, result, *, times=1):
        for _ in range(times):
            call_id = f"call-{len(self.messages)}"
            function = {"name": tool, "arguments": json.dumps(arguments, ensure_ascii=False)}
            self.say(None, tool_calls=[{"id": call_id, "type": "function", "function": function}])
            self.add("tool", result, tool_call_id=call_id)
        return self

    def stuck(self, tool="track_parcel"):
        """A request, then one call failing eight times: a high loop over steps 2-17."""
        self.user("Track the parcel for order A-17.")
        return self.call(tool, {"order": "A-17"}, "Error: carrier rejected the request", times=8)

    def healthy(self):
        self.user("Track the parcel for order B-20.")
        self.call("track_parcel", {"order": "B-20"}, '{"order": "B-20", "status": "shipped"}')
        return self.say("Order B-20 has shipped.")

    def jsonl(self):
        return "".join(json.dumps(message, ensure_ascii=False) + "\n" for message in self.messages)


@pytest.fixture(scope="session", autouse=True)
def shared_setup(tmp_path_factory):
    with warm_engines(), ready_stores(tmp_path_factory.mktemp("ready")), compiled_pages():
        yield


@pytest.fixture
def agentlens(tmp_path):
    return Command(tmp_path)


@pytest.fixture(scope="session")
def log():
    return Log


@pytest.fixture(scope="session")
def scanned(tmp_path_factory):
    """The command, on a store that tests share and so only read: two stuck sessions and a healthy one."""
    command = Command(tmp_path_factory.mktemp("scanned"))
    command.write(
        "logs/day.jsonl",
        Log("stuck-march", agent="courier").stuck(),
        Log("stuck-april", agent="clerk", start="2026-04-01T10:00:00").stuck(),
        Log("healthy-may", agent="clerk", start="2026-05-01T10:00:00").healthy(),
    )
    command("scan", "logs")
    return command


@pytest.fixture(scope="session")
def command_in():
    """For fixtures that outlive one test."""
    return Command


@pytest.fixture
def model_server():
    """Makes scripted servers on loopback, and ends them after the test."""
    from scripted_server import ScriptedServer

    with ExitStack() as servers:
        yield lambda script: servers.enter_context(ScriptedServer(script))


@pytest.fixture
def hook(monkeypatch):
    """A webhook on loopback, to which posts are made without pauses."""
    from webhook_server import receiving

    from agentlens.alerts import webhook

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(webhook, "PAUSES", (0, 0, 0))
    monkeypatch.setattr(webhook, "SECONDS_APART", 0)
    with receiving() as server:
        yield server
