"""What every kept release stored and offered must still be there. See docs/architecture.md."""

import json
import re
import shutil

import pytest
import zstandard
from keep_release import KEPT, erased_log, interface, view_rows

from agentlens.store.schema import MIGRATIONS

RELEASES = sorted(KEPT.iterdir())


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request, agentlens):
    (agentlens.folder / "agentlens.duckdb").write_bytes(
        zstandard.decompress((request.param / "store.zst").read_bytes())
    )
    shutil.copy(request.param / "agentlens.yaml", agentlens.folder)
    return request.param


@pytest.fixture
def upgraded(monkeypatch):
    """The newest kept release analyses as this code does, so stand in for the one after it."""
    monkeypatch.setattr("agentlens.batch.scan.ANALYSIS_VERSION", "next")


def test_its_store_opens_whole(release, agentlens):
    assert agentlens.query("SELECT max(version) AS version FROM schema_version") == [{"version": len(MIGRATIONS)}]
    kept = json.loads(zstandard.decompress((release / "views.json.zst").read_bytes()))
    assert (
        view_rows(agentlens.folder / "agentlens.duckdb", {view: list(own["columns"]) for view, own in kept.items()})
        == kept
    )
    assert "erased 1 session" in agentlens("verify", "--checkpoint", release).stdout


def test_its_store_can_still_be_told_scanned_into_and_erased_from(release, agentlens, log):
    incidents = agentlens.rows("incidents")
    agentlens("report", "report", "--lang", "zh")
    assert len(list(agentlens.folder.glob("report/incidents/*.html"))) == len(incidents)
    agentlens("scan", "-", stdin=log("new").stuck().jsonl() + erased_log(log))
    agentlens("erase", "--session", "fine", "--yes")
    sessions = {row["session_id"] for row in agentlens.rows("sessions")}
    assert "new" in sessions and not sessions & {"erased", "fine"}
    assert [row["verdict"] for row in agentlens.query("SELECT verdict FROM review_decisions ORDER BY 1")] == [
        "confirmed",
        "dismissed",
    ]
    agentlens("audit", "audit", "--since", "2026-01-01")
    agentlens("verify", "audit", "--checkpoint", release)
    page = (agentlens.folder / "audit/report.html").read_text(encoding="utf-8")
    assert ("an erasure did not record its dates" in page) == (release.name == "0.1.0")


@pytest.mark.usefixtures("upgraded")
def test_the_upgrade_announces_nothing_that_the_release_did_not_leave_waiting(release, agentlens, log):
    before = {row["incident_id"] for row in agentlens.rows("incidents")}
    (confirmed,) = agentlens.query("SELECT incident_id FROM review_decisions WHERE verdict = 'confirmed'")
    # The release announced its high incidents by exit status, and printed none.
    command = ("scan", "-", "--fail-on", "high", "--format", "json")
    told = json.loads(agentlens(*command, stdin=log("new").healthy().jsonl()).stdout)
    assert told["sessions"] > 1
    before |= {row["incident_id"] for row in agentlens.query("FROM incident_aliases") if row["old_id"] in before}
    assert set() < {one["incident_id"] for one in told["new_incidents"] if one["session_id"] != "new"} <= before
    assert agentlens("explain", confirmed["incident_id"]).stdout
    agentlens("verify", "--checkpoint", release)


@pytest.mark.usefixtures("upgraded")
def test_its_confirmed_incident_is_still_told_once_an_analysis_withdraws_it(release, agentlens, log, monkeypatch):
    (confirmed,) = agentlens.query(
        "FROM incidents JOIN review_decisions USING (incident_id) WHERE verdict = 'confirmed'"
    )
    monkeypatch.setattr("agentlens.incidents.analysis.group_findings", lambda _: [])
    agentlens("scan", "-", "--jobs", 1, stdin=log("new").healthy().jsonl())
    (record,) = json.loads(agentlens("explain", confirmed["incident_id"], "--format", "json", "--no-redact").stdout)[
        "withdrawn"
    ]
    assert record["summary"] == confirmed["summary"]
    assert "confirm" in [review["action"] for review in record["reviews"]]
    assert "已撤回" in agentlens("explain", confirmed["incident_id"], "--lang", "zh").stdout


def test_its_audit_still_verifies_and_a_change_to_it_is_still_found(release, agentlens):
    shutil.unpack_archive(release / "audit.zip", agentlens.folder / "received")
    command = ("verify", "received", "--public-key", "received/public-key.pem")
    assert "Intact" in agentlens(*command).stdout
    (agentlens.folder / "received/incidents.csv").write_text("")
    assert "incidents.csv" in agentlens(*command, status=1).stdout


def test_what_the_first_release_did_not_look_for_is_not_reported_as_clean(agentlens):
    (agentlens.folder / "agentlens.duckdb").write_bytes(zstandard.decompress((RELEASES[0] / "store.zst").read_bytes()))
    assert agentlens.query("FROM turns") == []
    agentlens("audit", "audit")
    pages = "".join(page.read_text(encoding="utf-8") for page in agentlens.folder.glob("audit/*.html"))
    unchecked, total = re.search(r"Unsafe action</th><td.*?<td[^>]*>\s*(\d+) of (\d+) sessions", pages).groups()
    assert unchecked == total != "0"


def test_its_commands_flags_and_python_names_remain(release):
    assert set((release / "interface.txt").read_text().splitlines()) - set(interface()) == set()


def test_the_schema_of_a_kept_release_is_changed_only_by_a_migration(release, agentlens, log):
    """A new store and a migrated one must have the same tables, which fails if an old script is edited."""
    columns = "SELECT table_name, column_name, data_type FROM duckdb_columns() WHERE NOT internal ORDER BY ALL"
    agentlens("scan", "-", "--db", "new.duckdb", stdin=log().healthy().jsonl())
    assert agentlens.rows("query", columns, "--db", "new.duckdb") == agentlens.query(columns)
