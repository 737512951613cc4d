import base64
import hashlib
import json
import shutil
import subprocess
import sys

import duckdb
import pytest
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from agentlens.compliance.integrity.drafts import draft_of


@pytest.fixture(scope="module")
def audited(tmp_path_factory, command_in, log):
    """A store with a reject, true state, a review and a hold, and an audit of it."""
    agentlens = command_in(tmp_path_factory.mktemp("audited"))
    day = agentlens.write("logs/day.jsonl", log("stuck").stuck(), log("fine").healthy())
    day.write_text(day.read_text() + "not json\n" + log("late").healthy().jsonl())
    (agentlens.folder / "truth.csv").write_text("session_id,order_id,status\nfine,B-20,shipped\n")
    agentlens("scan", "logs", "--truth", "truth.csv", status=3)
    [incident] = agentlens.rows("incidents")
    agentlens("review", incident["incident_id"], "--confirm", "--note", "seen")
    agentlens("hold", "--session", "stuck")
    agentlens("audit", "q1")
    return agentlens.folder


@pytest.fixture
def copy(audited, agentlens):
    shutil.copytree(audited, agentlens.folder, dirs_exist_ok=True)
    return agentlens


def tamper(agentlens, sql):
    with duckdb.connect(agentlens.folder / "agentlens.duckdb") as connection:
        connection.execute(sql)


def changes(agentlens, *args):
    return "\n".join(json.loads(agentlens("verify", *args, "--format", "json", status=1).stdout)["changes"])


def write_key(folder, name, password=None):
    key = Ed25519PrivateKey.generate()
    lock = pem.BestAvailableEncryption(password) if password else pem.NoEncryption()
    (folder / f"{name}.key").write_bytes(key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, lock))
    public = key.public_key().public_bytes(pem.Encoding.PEM, pem.PublicFormat.SubjectPublicKeyInfo)
    (folder / f"{name}.pub").write_bytes(public)
    return key.public_key()


def test_an_untouched_store_and_its_sources_pass(copy):
    told = copy("verify", "--sources", "--checkpoint", "q1", "--public-key", "agentlens.duckdb.pub").stdout
    assert told.startswith("Intact") and "covers 3 sessions" in told and "1 of 1" in told


def test_an_audit_is_verified_elsewhere_with_the_public_key_alone(audited, agentlens):
    shutil.copytree(audited / "q1", agentlens.folder / "received")
    # As it might arrive by mail.
    key = (audited / "agentlens.duckdb.pub").read_text().replace("\n", "\r\n")
    (agentlens.folder / "team.pub").write_text(key, encoding="utf-16", newline="")
    assert "the key that you gave" in agentlens("verify", "received", "--public-key", "team.pub").stdout
    assert "Nothing here shows whose it is" in agentlens("verify", "received").stdout


SESSION_TABLES = ("sessions", "steps", "mind", "gauges", "skipped_checks")


@pytest.mark.parametrize(
    ("sql", "named"),
    [
        (
            "UPDATE stored_events SET text = 'ok' WHERE thread = 'stuck' AND source_line = 3",
            "session stuck, the text or time of step 3",
        ),
        ("UPDATE stored_events SET source_line = 1 WHERE thread = 'fine'", "Records of fine were edited"),
        (
            "UPDATE stored_events SET text = NULL WHERE text = 'Order B-20 has shipped.'",
            "session late, the text or time of step 4",
        ),
        (
            "INSERT INTO stored_events SELECT * REPLACE ('new' AS thread, 999 AS event_id) FROM stored_events LIMIT 1",
            "Records of new were added",
        ),
        (
            "DELETE FROM stored_events WHERE thread = 'fine';"
            + "".join(f"DELETE FROM stored_{table} WHERE session_id = 'fine';" for table in SESSION_TABLES),
            "Session fine was deleted",
        ),
        ("UPDATE stored_reviews SET action = 'dismiss'", "in session stuck was edited"),
        ("DELETE FROM stored_reviews", "in session stuck was deleted"),
        ("INSERT INTO stored_aliases SELECT incident_id, 'other' FROM stored_incidents", "pointed at another"),
        ("DELETE FROM stored_holds", "on session stuck was deleted"),
        ("DELETE FROM stored_incidents", "was removed from session stuck"),
        ("UPDATE stored_incidents SET severity = 'low'", "session stuck was changed, in `incidents`"),
        ("UPDATE stored_sessions SET risk = risk + 1e-9 WHERE session_id = 'fine'", "session fine was changed"),
        ("UPDATE stored_steps SET clean_text = '' WHERE session_id = 'fine'", "session fine was changed, in `steps`"),
        ("UPDATE stored_truth SET state = '{}'", "for session fine was edited"),
        ("DELETE FROM stored_rejects", "the store lists 0, and the ledger 1"),
        ("UPDATE stored_sources SET digest = 'x'", "day.jsonl was changed"),
        ("DELETE FROM stored_ledger WHERE position > 5", "end of the ledger was cut off: it has 5"),
        ("DELETE FROM stored_ledger WHERE position = 2", "entries 2 to 2 are missing"),
        ("UPDATE stored_ledger SET recorded_at = 0 WHERE position = 2", "entry 2 was changed"),
        ("UPDATE stored_openings SET owner = 'other' WHERE position = 3", "entry 3 was changed"),
        ("DELETE FROM stored_openings WHERE owner = 'late'", "no erasure accounts for it"),
        ("UPDATE stored_checkpoints SET signed_at = 0", "checkpoint that the store keeps"),
        ("DROP TABLE stored_mind CASCADE", "tables were changed"),
    ],
)
def test_a_change_to_the_store_is_named(copy, sql, named):
    tamper(copy, sql)
    assert named in changes(copy)


def test_a_store_rolled_back_whole_is_caught_only_by_a_checkpoint_kept_elsewhere(copy, log):
    db = copy.folder / "agentlens.duckdb"
    earlier = db.read_bytes()
    copy.write("logs/next.jsonl", log("awkward").stuck())
    copy("scan", "logs/next.jsonl")
    copy("audit", "q2")
    copy("verify", "q2", "--checkpoint", "q1/checkpoint.json")
    db.write_bytes(earlier)
    copy("verify")
    assert "cut off" in changes(copy, "--checkpoint", "q2")

    copy.write("logs/next.jsonl", log("bland").healthy(), log("blander").healthy())
    copy("scan", "logs/next.jsonl")
    copy("audit", "q3")
    assert "rewritten" in changes(copy, "q3", "--checkpoint", "q2")
    assert "newer than this audit" in copy("verify", "q1", "--checkpoint", "q3", status=2).stderr


def test_reanalysis_is_visible_and_leaves_the_audit_valid(copy):
    (copy.folder / "agentlens.yaml").write_text("thresholds: {loop_repeats: 20, loop_repeats_high: 30}")
    copy("scan", "--truth", "truth.csv")
    assert copy.rows("incidents") == []
    assert "3 re-analyses" in copy("verify", "--checkpoint", "q1").stdout
    copy("verify", "q1")
    assert "never overwrites files" in copy("audit", "q1", status=2).stderr


def test_an_altered_audit_is_named_file_by_file(copy):
    folder = copy.folder / "q1"
    (folder / "report.html").write_text((folder / "report.html").read_text().replace("stuck", "fine"))
    (folder / "ledger.csv").unlink()
    (folder / "extra.csv").touch()
    (folder / ".DS_Store").touch()
    assert changes(copy, "q1").split("\n") == [
        "extra.csv was added after the audit was signed.",
        "ledger.csv is missing.",
        "report.html was altered.",
    ]


def test_an_altered_checkpoint_and_a_wrong_key_fail(copy):
    write_key(copy.folder, "other")
    assert "another key" in changes(copy, "q1", "--public-key", "other.pub")
    told = changes(copy, "--public-key", "other.pub")
    assert "another key" in told and "repeat --public-key" in told
    path = copy.folder / "q1/checkpoint.json"
    envelope = json.loads(path.read_text())
    payload = base64.b64decode(envelope["payload"]).replace(b'"entries":', b'"entries":1')
    path.write_text(json.dumps(envelope | {"payload": base64.b64encode(payload).decode()}))
    assert "signature is invalid" in changes(copy, "q1")


def test_the_teams_key_signs_a_standard_envelope_over_the_documented_chain(copy):
    public = write_key(copy.folder, "team", b"open up")
    assert "AGENTLENS_KEY_PASSWORD" in copy("audit", "q2", "--key", "team.key", status=2).stderr
    assert not list(copy.folder.glob("*q2*")) and not list(copy.folder.glob(".agentlens-audit*"))
    copy("audit", "q2", "--key", "team.key", env={"AGENTLENS_KEY_PASSWORD": "open up"})
    envelope = json.loads((copy.folder / "q2/checkpoint.json").read_text())
    kind, payload = envelope["payloadType"].encode(), base64.b64decode(envelope["payload"])
    signed = b" ".join([b"DSSEv1", str(len(kind)).encode(), kind, str(len(payload)).encode(), payload])
    public.verify(base64.b64decode(envelope["signatures"][0]["sig"]), signed)

    chain = bytes(32)
    for line in (copy.folder / "q2/ledger.csv").read_text().splitlines()[1:]:
        plain, commitment, _ = line.rsplit(",", 2)
        chain = hashlib.sha256(b"\x01" + chain + bytes.fromhex(commitment) + plain.encode()).digest()
    assert {"name": "agentlens:ledger", "digest": {"sha256": chain.hex()}} in json.loads(payload)["subject"]


def test_an_audit_of_a_tampered_store_says_so(copy):
    tamper(copy, "UPDATE stored_incidents SET severity = 'low'")
    copy("audit", "q2", status=1)
    assert "session stuck was changed" in (copy.folder / "q2/report.html").read_text()


def test_an_edited_log_fails_and_a_grown_or_deleted_one_does_not(agentlens, log):
    edited, grown, deleted = (agentlens.write(f"{name}.jsonl", log(name).healthy()) for name in "abc")
    agentlens("scan", ".")
    grown.write_text(grown.read_text() + log("more").healthy().jsonl())
    deleted.unlink()
    assert "2 of 3" in agentlens("verify", "--sources").stdout
    edited.write_text(edited.read_text().replace("shipped", "misled!"))
    assert "a.jsonl are no longer those that were read" in changes(agentlens, "--sources")


def test_the_store_and_its_key_are_for_their_owner_alone(audited):
    assert [(audited / name).stat().st_mode & 0o777 for name in ("agentlens.duckdb", "agentlens.duckdb.key")] == [
        0o600
    ] * 2


def test_an_audit_tells_how_to_verify_it(agentlens, log):
    agentlens("scan", agentlens.write("day.jsonl", log().healthy()))
    assert "agentlens verify 'first quarter' --public-key" in agentlens("audit", "first quarter").stderr


@pytest.mark.parametrize("exists", [True, False])
def test_a_killed_audit_leaves_nothing_that_outlasts_its_retry(copy, exists):
    if exists:
        (copy.folder / "q2").mkdir()
    dying = "with draft_of(Path('q2')) as draft: (draft / 'sessions.csv').write_text('half'); os._exit(9)"
    imports = "import os; from pathlib import Path; from agentlens.compliance.integrity.drafts import draft_of"
    assert subprocess.run([sys.executable, "-c", f"{imports}\n{dying}"], cwd=copy.folder).returncode == 9
    assert list(copy.folder.rglob(".agentlens-audit-*"))
    copy("audit", "q2")
    assert not list(copy.folder.rglob(".agentlens-audit-*"))
    copy("verify", "q2")


def test_the_draft_of_an_audit_that_is_still_running_is_left_alone(copy):
    with draft_of(copy.folder / "slow") as draft:
        (draft / "sessions.csv").write_text("whole")
        copy("audit", "q2")
    assert (copy.folder / "slow/sessions.csv").read_text() == "whole"
