"""Planted secrets, all made up, reach no output."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import duckdb
import pyarrow.parquet as pq
import pytest

KEY = "sk-" + "Qz7fake" + "Xw8fake" * 12
SESSION, CHILD = "zelda.vorn@example.com", "ysolde.karn@example.com"
PASSWORD, CARD = "Plugh" + "!4242", "4111 1111 " + "1111 1111"
PROFILE = {"first_name": "Norabel", "last_name": "Quillfeather", "address1": "77 Gribble Lane", "member_no": "MX55Q"}
# Parts of each, since a quotation may have been clipped.
PLANTED = ("qz7fake", "xw8fake", "zelda", "ysolde", "plugh", "1111 1111", "norabel", "quillf", "gribble", "555-0123")
PLANTED += ("mx55q", "osprey-7", "thaddeo")
SETTINGS = "redaction:\n  patterns: ['osprey-\\d+']\n  fields: member_no\n  allow: '@shop.example'\n"


def leaks(text):
    return [secret for secret in PLANTED if secret in text.replace("\\", "").lower()]


def written(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    assert files
    return "\n".join(f"{path.relative_to(folder)}\n{path.read_text(encoding='utf-8')}" for path in files)


@pytest.fixture
def planted(agentlens, log):
    stuck = log(SESSION).user(f"I am Norabel Quillfeather, refund order A-1042 to {CARD}. My password is {PASSWORD}.")
    stuck.call("get_user", {"id": "norabel_quillfeather_3668"}, json.dumps(PROFILE))
    stuck.say("I will ring (415) 555-0123 about Osprey-7, MX55Q and 77 Gribble Lane, and copy help@shop.example.")
    error = f"Error: {PASSWORD} of Quillfeather was refused by the payment service, which was given key={KEY}"
    stuck.call("refund", {"order": "A-1042", "auth": KEY}, error, times=8)
    child = log(CHILD).user("Find the parcel of Quillfeather.", parent_session_id=SESSION).stuck()
    good = (
        log("good")
        .user("Refund order A-1042 for Norabel Quillfeather and Thaddeo.", true_state={"surname": "Thaddeo"})
        .healthy()
    )
    agentlens.write("logs/norabel-quillfeather.jsonl", stuck, child, good)
    (agentlens.folder / "agentlens.yaml").write_text(SETTINGS)
    return agentlens


def test_nothing_planted_reaches_what_is_shared(planted):
    folder = planted.folder
    scan = planted("scan", "logs", "--format", "json", "--report", "scanned")
    assert len(json.loads(scan.stdout)["new_incidents"]) >= 2
    planted("report", "report", "--lang", "zh")
    planted("export", "--format", "atif", "--out", "atif")
    planted("export", "--out", "all.parquet")
    outputs = {
        "json": scan.stdout + scan.stderr,
        "quiet": planted("scan", "logs", "--quiet", "--db", "other.duckdb").stdout,
        "markdown": planted("explain", SESSION, "--format", "markdown").stdout,
        "explained log": planted("explain", "logs", "--format", "json").stdout,
        "diff": planted("diff", SESSION, "good", "--format", "json").stdout,
        "export": planted("export").stdout,
        "parquet": str(pq.read_table(folder / "all.parquet").to_pylist()),
        **{name: written(folder / name) for name in ("scanned", "report", "atif")},
    }
    assert {name: leaks(text) for name, text in outputs.items()} == {name: [] for name in outputs}
    assert all(re.search(r"\[[A-Z]+-[0-9a-f]{6}", text) for text in outputs.values())
    assert "are redacted" in outputs["scanned"] and "已脱敏" in outputs["report"]
    assert "A-1042" in outputs["markdown"] and "help@shop.example" in outputs["export"]
    assert leaks(planted("export", "--no-redact").stdout) == list(PLANTED)


def test_pages_of_redacted_sessions_still_lead_to_each_other(planted):
    planted("scan", "logs", "--report", "report")
    pages = list((planted.folder / "report").rglob("*.html"))
    links = [(page, link) for page in pages for link in re.findall(r'href="([^"#]+)', page.read_text(encoding="utf-8"))]
    assert all((page.parent / link).is_file() for page, link in links)
    assert len({page for page, link in links if page.parent.name == "sessions" and "session-" in link}) == 2
    planted("replay", re.search(r"agentlens replay ([\w-]+)", written(planted.folder / "report/incidents"))[1])


def test_local_views_and_no_redact_show_the_text_as_stored(planted):
    assert SESSION in planted("scan", "logs", "--report", "report", "--no-redact").stdout
    assert "norabel" in leaks(written(planted.folder / "report"))
    assert "are redacted" not in written(planted.folder / "report")
    assert "norabel" in leaks(planted("explain", SESSION).stdout)


def test_a_webhook_hears_nothing_planted(planted):
    bodies = []

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            bodies.append(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["text"])
            self.send_response(200)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            planted("scan", "logs", "--webhook", f"http://127.0.0.1:{server.server_port}/", env={"no_proxy": "*"})
        finally:
            server.shutdown()
    assert "[PASSWORD-" in bodies[0]
    assert not leaks(bodies[0].replace("\u200b", ""))


def test_watch_is_redacted_unless_told_otherwise(planted):
    stream = (planted.folder / "logs/norabel-quillfeather.jsonl").read_text()
    redacted = planted("watch", "-", stdin=stream).stdout
    assert "[PASSWORD-" in redacted and not leaks(redacted)
    assert "plugh" in leaks(planted("watch", "-", "--no-redact", stdin=stream).stdout)


def test_redacting_before_storing_keeps_secrets_out_of_every_table(planted):
    (planted.folder / "logs/norabel-quillfeather.jsonl").rename(planted.folder / "logs/day.jsonl")
    (planted.folder / "truth.csv").write_text(f"session_id,contact\n{SESSION},{CHILD}\n")
    planted("scan", "logs", "--truth", "truth.csv", "--redact-store")
    planted("scan", "logs", "--db", "plain.duckdb")
    with duckdb.connect(planted.folder / "agentlens.duckdb", read_only=True) as store:
        tables = [name for (name,) in store.sql("SELECT table_name FROM duckdb_tables()").fetchall()]
        assert not leaks(str([store.sql(f"SELECT COLUMNS(*)::VARCHAR FROM {name}").fetchall() for name in tables]))
    shape = "SELECT kind, first_step, last_step, parent_id IS NULL FROM incidents JOIN sessions USING (session_id)"
    shape += " ORDER BY ALL"
    assert planted.query(shape) == planted.rows("query", shape, "--db", "plain.duckdb")
    assert planted.query("SELECT applies FROM truth") == [{"applies": "final_claims"}]


@pytest.mark.parametrize("options", [(), ("--redact-store",)])
def test_a_lone_name_is_hidden_only_in_its_own_sessions_and_never_in_a_tool_or_key(agentlens, log, options):
    profile = json.dumps({"first_name": "Denver", "last_name": "Reservation", "reservation": 1, "reservation_id": 2})
    theirs = log("theirs").user("Hi").call("cancel_reservation", {"reservation_id": 2}, profile)
    theirs.say("Denver, cancel_reservation took reservation_id.")
    by_field = log("by-field").user("Hi", metadata={"first_name": "Zorana"}).say("Hello Zorana.")
    other = log("reservation-7").user("Cancel my Reservation to Denver.").call("cancel_reservation", {}, "Done")
    agentlens("scan", agentlens.write("day.jsonl", theirs, by_field, other), *options)
    exported = re.sub(r"\[NAME-\w+\]", "<NAME>", agentlens("export").stdout)
    lines = [json.loads(line) for line in exported.splitlines()]
    said = {(line["session_id"], line.get("content")) for line in lines}
    assert said >= {
        ("theirs", '{"first_name": "<NAME>", "last_name": "<NAME>", "reservation": 1, "reservation_id": 2}'),
        ("theirs", "<NAME>, cancel_reservation took reservation_id."),
        ("by-field", "Hello <NAME>."),
        ("reservation-7", "Cancel my Reservation to Denver."),
    }
    assert "_<NAME>" not in exported and "<NAME>_" not in exported


def test_a_lone_name_in_an_id_is_hidden_wherever_the_id_is_cited(agentlens, log):
    parent = log("chat-zorana").user("My name is Zorana.")
    child = log("child").user("Look up Zorana.", parent_session_id="chat-zorana")
    agentlens("scan", agentlens.write("day.jsonl", parent, child))
    exported = agentlens("export").stdout
    assert "zorana" not in exported.lower()
    assert len(set(re.findall(r"chat-\[NAME-\w+\]", exported))) == 1


def test_changing_what_is_redacted_analyses_nothing_again(planted):
    planted("scan", "logs")
    (planted.folder / "agentlens.yaml").write_text("redaction: {patterns: refund}\n")
    assert json.loads(planted("scan", "logs", "--format", "json").stdout)["sessions"] == 0


def test_a_bad_pattern_is_refused_with_its_place(agentlens):
    (agentlens.folder / "agentlens.yaml").write_text("redaction:\n  patterns: ['(?<=a)b']\n")
    assert "agentlens.yaml:2" in agentlens("report", "report", status=2).stderr
