import gzip
import json
import re
import resource
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import duckdb
import pytest
import zstandard

SECRET = "quokka-umbrella-7731"
EMAIL = "buyer@example.com"


def private(log, name="private", **options):
    session = log(name, **options).user(f"I am {EMAIL}. Track the parcel {SECRET}.")
    return session.call("track_parcel", {"order": SECRET}, f"Error: carrier rejected {SECRET}", times=8)


def ids(agentlens):
    return sorted(row["session_id"] for row in agentlens.rows("sessions"))


def recoverable(db):
    """The file's bytes, whatever zstd frames lie in them, and every row of every table."""
    raw = db.read_bytes()
    found = [raw]
    for frame in re.finditer(rb"\x28\xb5\x2f\xfd", raw):
        unpacker = zstandard.ZstdDecompressor().decompressobj()
        try:
            found.append(unpacker.decompress(raw[frame.start() : frame.start() + (1 << 20)]))
        except zstandard.ZstdError:
            continue
    with duckdb.connect(db, read_only=True) as connection:
        for (table,) in connection.sql("SELECT table_name FROM duckdb_tables()").fetchall():
            found.append(str(connection.sql(f"SELECT COLUMNS(*)::VARCHAR FROM {table}").fetchall()).encode())
    return b"\n".join(found)


@pytest.fixture
def store(agentlens, log):
    helper = log("private-helper").add("user", f"Look up {SECRET}.", parent_session_id="private").say("Nothing found.")
    agentlens.write("logs/day.jsonl", log("before").stuck(), private(log), helper, log("after").healthy())
    (agentlens.folder / "truth.csv").write_text(
        f"session_id,order_id,status\nprivate,{SECRET},lost\nafter,B-20,shipped\n"
    )
    agentlens("scan", "logs", "--truth", "truth.csv", "--fail-on", "low", status=1)
    return agentlens


def test_erased_text_is_gone_from_the_file_and_the_rest_is_whole(store):
    db = store.folder / "agentlens.duckdb"
    [incident] = store.query("SELECT incident_id FROM incidents WHERE session_id = 'private'")
    store("review", incident["incident_id"], "--confirm", "--note", "walrus-note")
    store("audit", "q1")
    others = "SELECT * FROM steps JOIN timeline USING (session_id, step) WHERE session_id < 'c' ORDER BY 1, 2"
    kept = store.query(others)
    traces = [SECRET, EMAIL, "walrus-note", "private", incident["incident_id"]]
    assert all(trace.encode() in recoverable(db) for trace in traces)

    told = store("erase", "--session", "private", "--yes", "--reviewer", "privacy").stdout
    assert "Erased 2 sessions" in told
    assert all(copy in told for copy in ("day.jsonl", "truth.csv", "audits signed on"))
    assert [trace for trace in traces if trace.encode() in recoverable(db)] == []
    assert store.query(others) == kept
    assert db.stat().st_mode & 0o777 == 0o600
    assert sorted(path.suffix for path in store.folder.glob("agentlens.duckdb.*")) in (
        [".key", ".pub"],
        [".key", ".lock", ".pub"],
    )
    assert "privacy erased 2 sessions" in store("verify", "--sources", "--checkpoint", "q1").stdout
    with duckdb.connect(db, read_only=True) as connection:
        [(schema,)] = connection.sql("SELECT sql FROM duckdb_tables() WHERE table_name = 'stored_events'").fetchall()
    assert "zstd" in schema.lower()


def test_a_later_scan_does_not_bring_it_back_but_keeps_what_happens_next(store, log):
    store("erase", "--session", "private-helper", "--yes")
    lines = (store.folder / "logs/day.jsonl").read_bytes().splitlines(keepends=True)
    (store.folder / "logs/backup.gz").write_bytes(gzip.compress(b"".join(lines[17:])))
    store.write("logs/late.jsonl", log("late-helper").add("user", SECRET, parent_session_id="private"))
    (store.folder / "truth.csv").write_text(f"session_id,order_id,status\nprivate,{SECRET},found\n")
    assert "not stored: 20" in store("scan", "logs", "--truth", "truth.csv").stderr
    assert ids(store) == ["after", "before"]
    assert SECRET.encode() not in recoverable(store.folder / "agentlens.duckdb")

    tomorrow = (datetime.now(UTC) + timedelta(days=1)).strftime("%Y-%m-%dT%H:%M:%S")
    store.write("logs/next.jsonl", private(log), log("private", start=tomorrow).healthy())
    store("scan", "logs")
    assert store.query("SELECT steps FROM sessions WHERE session_id = 'private'") == [{"steps": 4}]
    store("verify")


def test_a_conversation_with_no_id_stays_erased_when_its_file_is_edited(agentlens):
    def conversations(*texts):
        records = (
            {"messages": [{"role": "user", "content": t}, {"role": "assistant", "content": "Ok."}]} for t in texts
        )
        return "".join(json.dumps(record) + "\n" for record in records)

    (agentlens.folder / "a.jsonl").write_text(conversations("first", f"Mail {EMAIL}"))
    agentlens("scan", "a.jsonl")
    agentlens("erase", "--person", EMAIL, "--yes")
    (agentlens.folder / "b.jsonl").write_text(conversations("other", f"Mail {EMAIL}"))
    agentlens("scan", "b.jsonl")
    assert agentlens.query("SELECT text FROM steps WHERE kind = 'user' ORDER BY 1") == [
        {"text": "first"},
        {"text": "other"},
    ]


def test_a_twin_of_an_erased_conversation_survives_being_read_again(agentlens):
    twin = json.dumps([{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello."}]) + "\n"
    for name in "ab":
        (agentlens.folder / f"{name}.jsonl").write_text(twin.replace("Hi", name) + twin)
    agentlens("scan", ".")
    [first, _] = agentlens.query("SELECT session_id FROM steps WHERE text = 'Hi'")
    agentlens("erase", "--session", first["session_id"], "--yes")
    kept = ids(agentlens)
    agentlens("scan", ".", "--timezone", "Asia/Tokyo")
    assert ids(agentlens) == kept and len(kept) == 3


@pytest.mark.parametrize(
    ("person", "theirs", "someone_elses"),
    [
        (EMAIL, ["Write to BUYER@example.com.", f'{{"to": "x\\n{EMAIL}"}}'], [f"a.{EMAIL}", f"{EMAIL}.au"]),
        ("José", ["Hola, JOSÉ."], ["Joséphine"]),
        ("4815162", ["customer 4815162."], ["0.4815162", "48151.62", "ab4815162fe"]),
        ("user_12", ["id=user_12;"], ["user_123", "superuser_12"]),
        ("+1 415 555 0100", ["call 1 (415) 555-0100"], ["order 914155550100"]),
        ("测试用户", ["我是测试用户本人", json.dumps("测试用户")], ["测试"]),
    ],
)  # fmt: skip
def test_a_person_is_found_in_any_spelling_and_nobody_else_is(agentlens, log, person, theirs, someone_elses):
    logs = [
        log(f"{whose}{n}").user(text)
        for whose, own in (("t", theirs), ("e", someone_elses))
        for n, text in enumerate(own)
    ]
    agentlens.write("day.jsonl", *logs)
    agentlens("scan", "day.jsonl")
    agentlens("erase", "--person", person, "--yes", "--note", f"request by {person}")
    assert ids(agentlens) == [f"e{n}" for n in range(len(someone_elses))]
    assert agentlens.query("SELECT reason FROM erasures") == [{"reason": "request by [erased]"}]


def test_requests_that_only_open_alike_are_not_erased_together(agentlens):
    def request(number, *texts):
        *sent, reply = ({"role": ("user", "assistant")[at % 2], "content": text} for at, text in enumerate(texts))
        response = {"id": f"r{number}", "choices": [{"message": reply}]}
        return (
            json.dumps(
                {"timestamp": f"2026-03-01T10:0{number}:00Z", "request": {"messages": sent}, "response": response}
            )
            + "\n"
        )

    opening = ("Hi", "Hello, how can I help?")
    path = agentlens.folder / "requests.jsonl"
    path.write_text(
        request(1, *opening) + request(2, *opening, "Track A-1", "Shipped.")
        + request(3, *opening) + request(4, *opening, f"I am {EMAIL}", "Noted.")
    )  # fmt: skip
    agentlens("scan", path)
    assert len(ids(agentlens)) == 2
    agentlens("erase", "--person", EMAIL, "--yes")
    assert EMAIL.encode() not in recoverable(agentlens.folder / "agentlens.duckdb")
    (agentlens.folder / "agentlens.yaml").write_text("thresholds: {loop_repeats: 4}")
    agentlens("scan", path)
    assert [row["text"] for row in agentlens.query("SELECT text FROM steps ORDER BY step")] == [
        *opening,
        "Track A-1",
        "Shipped.",
    ]
    agentlens("verify")


def test_age_spares_newer_sessions_and_holds(agentlens, log):
    old = [log(name, start="2025-01-01T10:00:00").healthy() for name in ("old", "disputed", "long-running")]
    recent_helper = log("helper").add("user", "Go on.", parent_session_id="long-running")
    agentlens.write("day.jsonl", *old, recent_helper, log("new").healthy())
    agentlens("scan", "day.jsonl")
    agentlens("hold", "--session", "disputed", "--note", "claim 114")
    assert "hold keeps 1 session:\n- disputed" in agentlens("erase", "--older-than", "2026-01-01", "--yes").stdout
    assert ids(agentlens) == ["disputed", "helper", "long-running", "new"]
    agentlens("erase", "--session", "disputed", "--yes", status=3)
    assert [row["reason"] for row in agentlens.rows("hold")] == ["claim 114"]
    agentlens("hold", "--session", "disputed", "--release")
    agentlens("erase", "--session", "disputed", "--yes")
    assert ids(agentlens) == ["helper", "long-running", "new"]
    assert agentlens("verify").stdout.count("erased 1 session") == 2


def test_nothing_is_erased_by_a_dry_run_a_missing_yes_or_a_held_sub_agent(store):
    assert "would erase 2 sessions" in store("erase", "--person", EMAIL, "--dry-run").stdout
    assert "--yes" in store("erase", "--person", EMAIL, status=2, stdin="y\n").stderr
    assert "too short" in store("erase", "--person", "a", "--yes", status=2).stderr
    store("hold", "--session", "private-helper")
    store("erase", "--person", EMAIL, "--yes", status=3)
    assert len(ids(store)) == 4
    assert store.query("FROM erasures") == []


def test_a_full_disk_leaves_the_store_as_it_was(store):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

    command = [sys.executable, "-B", "-m", "agentlens", "erase", "--session", "private", "--yes"]
    done = subprocess.run(command, cwd=store.folder, preexec_fn=small_disk, capture_output=True, text=True)
    assert done.returncode == 4, done.stderr
    assert len(ids(store)) == 4
    store("verify")


def test_an_erasure_without_its_signature_is_caught(store):
    store("erase", "--session", "private", "--yes")
    with duckdb.connect(store.folder / "agentlens.duckdb") as connection:
        connection.execute("DELETE FROM stored_checkpoints")
    assert "has no signature" in store("verify", status=1).stdout


def test_a_person_is_found_in_a_store_that_holds_only_their_placeholder(agentlens, log):
    agentlens.write("day.jsonl", private(log), log("other").user("I am seller@example.com."))
    agentlens("scan", "day.jsonl", "--redact-store")
    agentlens("erase", "--person", EMAIL, "--yes")
    assert ids(agentlens) == ["other"]


def test_each_hold_on_a_session_is_lifted_on_its_own(store):
    store("hold", "--person", EMAIL, "--note", "claim A")
    store("hold", "--session", "private", "--note", "claim B")
    assert "'claim A', 'claim B'" in store("hold", "--session", "private", "--release", status=2).stderr
    store("hold", "--session", "private", "--release", "--note", "claim A")
    store("erase", "--session", "private", "--yes", status=3)


def test_a_hold_follows_a_session_that_later_records_rename(agentlens):
    def span(number, attributes, **more):
        times = {"start_time": f"2026-03-01T10:00:0{number}Z", "end_time": "2026-03-01T10:00:09Z"}
        context = {"trace_id": "0x" + "a" * 32, "span_id": f"0x{number:016}"}
        return json.dumps({"name": "work", "context": context, **times, "attributes": attributes, **more}) + "\n"

    tool = {"openinference.span.kind": "TOOL", "tool.name": "track", "input.value": "{}", "output.value": "ok"}
    (agentlens.folder / "a.jsonl").write_text(span(2, tool, parent_id=f"0x{1:016}"))
    agentlens("scan", "a.jsonl")
    agentlens("hold", "--session", *ids(agentlens))
    (agentlens.folder / "b.jsonl").write_text(span(1, {"openinference.span.kind": "AGENT", "session.id": "renamed"}))
    agentlens("scan", "b.jsonl")
    agentlens("erase", "--older-than", "2026-04-01", "--yes")
    assert ids(agentlens) == ["renamed"]


def test_a_log_whose_clock_is_ahead_stays_erased_with_its_rejected_line(agentlens, log):
    ahead = private(log, start=(datetime.now(UTC) + timedelta(hours=9)).strftime("%Y-%m-%dT%H:%M:%S"))
    (agentlens.folder / "a.jsonl").write_text(ahead.jsonl() + json.dumps({SECRET: 1}) + "\n")
    agentlens("scan", "a.jsonl", status=3)
    assert SECRET in json.dumps(agentlens.query("FROM rejects"))
    agentlens("erase", "--session", "private", "--yes")
    agentlens.write("b.jsonl", log("other").healthy(), ahead)
    agentlens("scan", "b.jsonl")
    assert SECRET.encode() not in recoverable(agentlens.folder / "agentlens.duckdb")
    agentlens("verify")


@pytest.mark.parametrize("sql", ["DELETE FROM stored_holds", "DELETE FROM stored_tombstones"])
def test_an_erasure_does_not_cover_up_tampering(store, sql):
    store("erase", "--session", "after", "--yes")
    store("hold", "--session", "before")
    with duckdb.connect(store.folder / "agentlens.duckdb") as connection:
        connection.execute(sql)
    assert "differs from its ledger" in store("erase", "--older-than", "2027-01-01", "--yes", status=4).stderr
    store("erase", "--older-than", "2027-01-01", "--yes", "--force")
    assert "was forced" in store("verify").stdout


def test_a_changed_view_cannot_lift_a_hold(store):
    store("hold", "--session", "private")
    with duckdb.connect(store.folder / "agentlens.duckdb") as connection:
        connection.execute("CREATE OR REPLACE VIEW holds AS SELECT '' AS session_id")
    store("erase", "--session", "private", "--yes", status=3)


def test_what_erased_fields_revealed_stays_hidden_for_as_long_as_it_occurs(agentlens, log):
    profile = {"first_name": "Zorana", "last_name": "Vorn", "address1": "7312 Quillfeather Road, Kwiatkowo"}
    old = log("old", start="2025-01-01T10:00:00").user("Hi", metadata=profile)
    new = log("new").user("Zorana Vorn of 7312 Quillfeather Road wants a refund.", user_id="u-778812")
    agentlens.write("day.jsonl", old, new, log("other").healthy())
    agentlens("scan", "day.jsonl")
    db = agentlens.folder / "agentlens.duckdb"
    for selection in (["--older-than", "2026-01-01"], ["--session", "other"]):
        agentlens("erase", *selection, "--yes")
        assert not re.search("Zorana|Quillfeather|7312 Q", agentlens("export").stdout)
    assert not re.search(b"Kwiatkowo", recoverable(db))
    agentlens("erase", "--person", "u-778812", "--yes")
    assert not re.search(b"Zorana|Quillfeather", recoverable(db))


def test_a_preview_by_one_identifier_says_that_the_person_may_have_others(scanned):
    preview = ("erase", "--dry-run", "--person", "customer@example.com")
    assert "Repeat --person" in scanned(*preview).stderr
    assert scanned(*preview, "--person", "u-778812").stderr == ""


def test_one_of_many_chats_that_open_alike_goes_alone(agentlens):
    opening = [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello!"}]

    def chat(n, question):
        talk = [*opening, {"role": "user", "content": question}, {"role": "assistant", "content": "Shipped."}]
        for end in (1, 3):
            response = {"id": f"r{n}-{end}", "choices": [{"message": talk[end]}]}
            yield json.dumps({"request": {"messages": talk[:end]}, "response": response}) + "\n"

    questions = ["Where is A-1?", f"Where is {SECRET}?", "Where is A-3?"]
    agentlens("scan", "-", stdin="".join(line for n, asked in enumerate(questions) for line in chat(n, asked)))
    agentlens("erase", "--person", SECRET, "--yes")
    assert SECRET.encode() not in recoverable(agentlens.folder / "agentlens.duckdb")
    agentlens("scan", "-", stdin="".join(chat(3, "Where is A-4?")))
    assert agentlens.query("SELECT steps FROM sessions") == [{"steps": 4}] * 3
