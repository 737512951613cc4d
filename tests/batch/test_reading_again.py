"""What a scan does with files that an earlier release read."""

from contextlib import contextmanager
from unittest import mock

import duckdb
import pytest

from agentlens.ingest.formats import reader
from agentlens.store.store import Store


@contextmanager
def earlier_release(agentlens, prefix="", misreads=True):
    """Its reader gives every event another key, and puts `prefix` before the name of its session."""
    stamp = reader._stamp

    def stamp_otherwise(event, *place):
        event.thread, event.producer_id = prefix + event.thread, f"line {place[1].line}"
        stamp(event, *place)

    with mock.patch.object(reader, "_stamp", stamp_otherwise if misreads else stamp):
        yield
    with duckdb.connect(agentlens.folder / "agentlens.duckdb") as connection:
        connection.execute("UPDATE stored_sources SET reading_version = 1; UPDATE stored_files SET reading_version = 1")


def column(agentlens, sql):
    return [value for row in agentlens.query(sql) for value in row.values()]


def readings(agentlens):
    return column(agentlens, "SELECT count(*) FROM stored_sources")[0]


@pytest.mark.parametrize("prefix", ["", "old-"])
def test_reviews_announcements_and_holds_pass_to_the_new_reading(agentlens, log, prefix):
    agentlens.write("logs/a.jsonl", log("a").stuck(), log("b").stuck())
    with earlier_release(agentlens, prefix):
        agentlens("scan", "logs", "--jobs", 1)
    old_ids = column(agentlens, "SELECT incident_id FROM incidents ORDER BY session_id")
    agentlens("review", old_ids[1], "--confirm")
    agentlens("hold", "--session", f"{prefix}a", "--note", "lawsuit")
    store = Store(agentlens.folder / "agentlens.duckdb")
    store.mark_announced("mail", old_ids)

    agentlens("scan", "logs")
    assert not set(old_ids) & set(column(agentlens, "SELECT incident_id FROM incidents"))
    assert column(agentlens, "SELECT session_id, status FROM review_status ORDER BY 1") == [
        "a",
        "open",
        "b",
        "confirmed",
    ]
    assert column(agentlens, "SELECT steps FROM sessions") == [17, 17]
    assert store.unannounced("mail", "low") == []
    agentlens("erase", "--session", "a", "--yes", status=3)
    agentlens("verify")
    agentlens("scan", "logs")
    assert readings(agentlens) == 2


@pytest.mark.parametrize("prefix", ["", "old-"])
def test_what_a_new_reading_finds_in_old_lines_sets_off_no_alert(agentlens, log, prefix):
    path = agentlens.write("logs/a.jsonl", log("a").stuck())
    with earlier_release(agentlens, prefix), mock.patch("agentlens.incidents.analysis.group_findings", return_value=[]):
        agentlens("scan", "logs", "--jobs", 1)
    with path.open("a") as file:
        file.write(log("b").stuck().jsonl())
    printed = agentlens("scan", "logs", "--quiet").stdout
    assert ("session a" in printed, "session b" in printed) == (False, True)
    assert len(agentlens.rows("incidents")) == 2


def test_a_file_that_reads_the_same_is_not_stored_twice(agentlens, log):
    path = agentlens.write("logs/a.jsonl", log("a").stuck())
    with earlier_release(agentlens, misreads=False):
        agentlens("scan", "logs")
    agentlens("scan", "logs")
    with path.open("a") as file:
        file.write(log("b").healthy().jsonl())
    agentlens("scan", "logs")
    assert readings(agentlens) == 1


def test_files_outside_the_scan_are_read_again_only_if_they_are_untouched(agentlens, log):
    paths = {name: agentlens.write(f"logs/{name}.jsonl", log(name).stuck()) for name in ("gone", "grown", "kept")}
    with earlier_release(agentlens, "old-"):
        agentlens("scan", "logs", "--jobs", 1)
    paths["gone"].unlink()
    agentlens.write("logs/grown.jsonl", log("grown").stuck().healthy())
    agentlens("scan", agentlens.write("new.jsonl", log("new").healthy()))
    assert column(agentlens, "SELECT session_id FROM sessions ORDER BY 1") == ["kept", "new", "old-gone", "old-grown"]


@pytest.mark.parametrize(("prefix", "stored"), [("", 2), ("old-", 1)])
def test_an_erased_session_does_not_come_back(agentlens, log, prefix, stored):
    agentlens.write("logs/a.jsonl", log("a").stuck(), log("b").healthy())
    with earlier_release(agentlens, prefix):
        agentlens("scan", "logs", "--jobs", 1)
        agentlens("erase", "--session", f"{prefix}a", "--yes")
    assert ("could bring back" in agentlens("scan", "logs").stderr) == bool(prefix)
    assert column(agentlens, "SELECT session_id FROM sessions") == [f"{prefix}b"]
    assert readings(agentlens) == stored


def test_what_was_stored_redacted_is_not_stored_in_the_clear(agentlens, log):
    path = agentlens.write("logs/a.jsonl", log("a").user("Write to kim@example.org"))
    with earlier_release(agentlens):
        agentlens("scan", "logs", "--jobs", 1, "--redact-store")
    assert "--redact-store" in agentlens("scan", "logs").stderr
    path.touch()
    agentlens("scan", "logs", "--redact-store")
    assert readings(agentlens) == 2
    assert column(agentlens, "SELECT count(*) FROM stored_events WHERE contains(text, 'kim@')") == [0]
