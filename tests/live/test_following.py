"""A folder so large that it is seldom listed."""

import shutil

import pytest

from agentlens.live import following
from agentlens.settings import Settings


@pytest.fixture
def next_sessions(log, tmp_path, monkeypatch):
    monkeypatch.setattr(following, "_LISTING_SHARE", 1e-12)
    monkeypatch.setattr(following, "_PAUSE", 0)
    (tmp_path / "app.jsonl").write_text(log("first").user("Hi").jsonl())
    batches = following.follow([str(tmp_path)], Settings(), lambda name, reject: pytest.fail(reject.reason))
    assert [event.thread for event in next(batches)] == ["first"]
    return lambda: [event.thread for event in next(batches)]


def test_an_active_file_is_read_between_listings(next_sessions, log, tmp_path):
    (tmp_path / "new.jsonl").write_text(log("new").user("Hi").jsonl())
    with (tmp_path / "app.jsonl").open("a") as file:
        file.write(log("second").user("Hi").jsonl())
    assert next_sessions() == ["second"]
    assert next_sessions() == []


def test_a_truncation_has_the_folder_listed_at_once(next_sessions, log, tmp_path):
    with (tmp_path / "app.jsonl").open("a") as file:
        file.write(log("last").user("Hi").jsonl())
    shutil.copy(tmp_path / "app.jsonl", tmp_path / "app.jsonl.1")
    (tmp_path / "app.jsonl").write_text("")
    assert next_sessions() + next_sessions() == ["last"]
