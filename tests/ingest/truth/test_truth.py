"""`scan --truth`, through the real command."""

import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

HEADER = "session_id,timestamp,order_id,status\n"
PENDING = HEADER + "s1,2026-03-01T10:00:02Z,B-20,pending\n"


@pytest.fixture
def scan(agentlens, log):
    """A session says at step 4, 10:00:03, that order B-20 has shipped, as its tool told it."""
    agentlens.write("logs/day.jsonl", log().healthy())

    def run(truth, *paths, status=0):
        (agentlens.folder / "truth.csv").write_text(truth, encoding="utf-8")
        return agentlens("scan", *paths, "--truth", "truth.csv", status=status)

    return run


def mismatches(agentlens):
    return [row["incident_id"] for row in agentlens.rows("incidents", "--kind", "belief_mismatch")]


def test_truth_after_the_logs_reanalyses_only_its_sessions_and_a_rescan_changes_nothing(agentlens, log, scan):
    agentlens.write("logs/other.jsonl", log("s2").healthy())
    agentlens("scan", "logs")
    assert not mismatches(agentlens)
    assert "Analysed 1 session " in scan(PENDING).stdout
    assert len(found := mismatches(agentlens)) == 1
    assert "Nothing new" in scan(PENDING, "logs").stdout
    assert mismatches(agentlens) == found


def test_truth_before_the_logs_makes_no_session_and_outlives_its_file(agentlens, scan):
    assert "1 truth row matched no session" in scan(PENDING).stdout
    assert agentlens.rows("sessions") == []
    (agentlens.folder / "truth.csv").unlink()
    agentlens("scan", "logs")
    assert len(mismatches(agentlens)) == 1
    [step] = agentlens.query("SELECT step, true_state FROM steps WHERE true_state IS NOT NULL")
    assert (step["step"], json.loads(step["true_state"])) == (3, {"order_id": "B-20", "status": "pending"})


def test_a_claim_is_never_judged_by_a_later_state(agentlens, log, scan):
    agentlens.write("logs/day.jsonl", log().healthy().user("Thanks."))
    told = scan(HEADER + "s1,2026-03-01T10:00:03.5Z,B-20,pending\ns1,2026-03-02T00:00Z,B-20,pending\n", "logs").stdout
    assert "1 truth row came after" in " ".join(told.split())
    assert not mismatches(agentlens)
    assert agentlens.query("SELECT step FROM steps WHERE true_state IS NOT NULL") == [{"step": 5}]


@pytest.mark.parametrize(
    ("column", "time"), [("Order ID", "2026-03-01 10:00:02"), ("parcel", "2026-03-01 10:00:02"), ("order", "")]
)
def test_rows_about_different_records_do_not_overwrite_each_other(agentlens, scan, column, time):
    others = [f"s1,{time},C-{number},shipped\n" for number in range(100, 300)]
    scan(
        "".join([f"Session,Time,{column},Status\n", *others[:150], f"s1,{time},B-20,pending\n", *others[150:]]), "logs"
    )
    assert len(mismatches(agentlens)) == 1


def test_a_session_without_times_has_its_final_claim_judged_by_the_latest_row(agentlens, log, scan):
    untimed = log().healthy()
    for message in untimed.messages:
        del message["timestamp"]
    agentlens.write("logs/day.jsonl", untimed)
    scan(PENDING + "s1,2026-03-01T09:00:00Z,B-20,shipped\n", "logs")
    assert len(mismatches(agentlens)) == 1


def test_a_mended_file_replaces_its_rows_and_rejects_but_keeps_other_sessions(agentlens, scan):
    done = scan(PENDING + "s1,soon,B-20,pending\n,,B-20,pending\ns9,,B-21,pending\n", "logs", status=3)
    assert "truth.csv:3: 'soon' is not a time" in done.stderr
    assert agentlens.query("SELECT source_line FROM rejects ORDER BY 1") == [{"source_line": 3}, {"source_line": 4}]
    assert mismatches(agentlens)
    scan(PENDING.replace("pending", "shipped"))
    assert not mismatches(agentlens)
    assert not agentlens.query("FROM rejects")
    applies = agentlens.query("SELECT session_id, applies FROM truth ORDER BY 1")
    assert [tuple(row.values()) for row in applies] == [("s1", "from_its_time"), ("s9", "no_session")]


def test_several_files_may_lie_among_the_logs(agentlens, log):
    folder = agentlens.write("logs/day.jsonl", log("s1").healthy(), log("s2").healthy()).parent
    (folder / "a.jsonl").write_text('{"sessionId": "s1", "true_state": {"status": "pending"}}\n')
    pq.write_table(pa.table({"conversation_id": ["s2"], "status": ["pending"]}), folder / "b.parquet")
    agentlens("scan", "logs", "--truth", "logs/a.jsonl", "--truth", "logs/b.parquet")
    assert len(mismatches(agentlens)) == 2
    assert "Nothing new" in agentlens("scan", "logs").stdout


def test_a_missing_truth_file_stops_the_scan(agentlens):
    assert "no such file" in agentlens("scan", "--truth", "gone.csv", status=2).stderr
