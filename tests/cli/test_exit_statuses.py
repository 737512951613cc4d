import os

import pytest


def test_an_incident_fails_one_scan_only(agentlens, log):
    agentlens.write("log.jsonl", log().stuck())
    assert "--fail-on medium" in agentlens("scan", "log.jsonl", "--fail-on", "medium", status=1).stderr
    agentlens("scan", "log.jsonl", "--fail-on", "medium")


def test_an_incident_found_without_fail_on_is_still_announced_and_named(agentlens, log):
    agentlens.write("log.jsonl", log().stuck())
    agentlens("scan", "log.jsonl")
    done = agentlens("scan", "log.jsonl", "--fail-on", "low", status=1)
    assert agentlens.rows("incidents")[0]["incident_id"] in done.stdout


def test_a_reject_is_placed_on_stderr(agentlens, log):
    path = agentlens.write("log.jsonl", log().healthy())
    path.write_text(path.read_text() + '{"session_id": "s1", "ro\n' + log("s2").healthy().jsonl())
    done = agentlens("scan", "log.jsonl", status=3)
    assert "log.jsonl:5" in done.stderr
    assert "Rejected" not in done.stdout


def test_an_alert_outranks_a_reject(agentlens, log):
    path = agentlens.write("log.jsonl", log().stuck())
    path.write_text(path.read_text() + '{"session_id": "s1", "ro\n' + log("s2").healthy().jsonl())
    assert "Rejected" in agentlens("scan", "log.jsonl", "--fail-on", "low", status=1).stderr


def test_an_unfinished_run_outranks_an_alert_and_leaves_it_for_the_next(agentlens, log):
    agentlens.write("log.jsonl", log().stuck())
    done = agentlens("scan", "log.jsonl", "--fail-on", "low", "--report", "log.jsonl/report", status=4)
    assert "log.jsonl/report" in done.stderr
    agentlens("scan", "log.jsonl", "--fail-on", "low", status=1)


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["scan"], "PATH"),
        (["scan", "missing.jsonl"], "missing.jsonl"),
        (["scan", "logs", "--settings", "missing.yaml"], "missing.yaml"),
        (["explain", "nobody"], "nobody"),
        (["explain", "stuck"], "stuck-april"),
        (["replay", "stuck-m", "--steps", "90-"], "1-17"),
        (["replay", "stuck-m", "--steps", "two"], "1-17"),
        (["incidents", "--since", "lately"], "2026-03-01"),
        (["query", "DROP VIEW steps"], "SELECT"),
        (["sessions", "--db", "missing.duckdb"], "missing.duckdb"),
        (["rescan"], "rescan"),
    ],
)
def test_wrong_usage_says_what_is_wrong(scanned, args, said):
    done = scanned(*args, status=2)
    assert said in done.stderr
    assert done.stdout == ""


def test_a_closed_pipe_ends_quietly(scanned):
    reader, writer = os.pipe()
    os.close(reader)
    done = scanned.process("replay", "stuck-m", stdout=writer, status=4)
    os.close(writer)
    assert done.stderr == ""


def test_an_unexpected_error_has_no_traceback(agentlens, tmp_path):
    (tmp_path / "duckdb.py").write_text("raise RuntimeError('a broken installation')")
    assert "a broken installation" in agentlens.process("sessions", status=4).stderr
