"""`review`, through the real command. A stuck session has a high loop over its steps 2-17."""

import json
from datetime import datetime, timedelta

import pytest

FAILURE = ("track_parcel", {"order": "A-17"}, "Error: carrier rejected the request")


def ids(agentlens):
    return [row["incident_id"] for row in agentlens.query("FROM incidents ORDER BY session_id, first_step")]


def queue(agentlens):
    return [(row["session_id"], row["reason"]) for row in agentlens.rows("review")]


def scores(agentlens, *args):
    return {(r["kind"], r["measure"]): (r["count"], r["total"]) for r in agentlens.rows("eval", *args)}


def mild(log, name="s1"):
    """A medium loop, which more failures make high."""
    return log(name).user("Track the parcel for order A-17.").call(*FAILURE, times=4).say("The carrier is down.")


def test_decisions_move_incidents_through_the_queue_and_only_add_to_the_history(agentlens, log):
    agentlens("scan", agentlens.write("day.jsonl", mild(log, "a"), log("b").stuck(), log("c").stuck()))
    a, b, c = ids(agentlens)
    assert queue(agentlens) == [("b", "unreviewed"), ("c", "unreviewed"), ("a", "unreviewed")]
    agentlens("review", a, b[4:12], "--dismiss", "--note", "A drill.", env={"AGENTLENS_REVIEWER": "support"})
    agentlens("review", c, "--confirm", "--close", "--reviewer", "compliance")
    assert "No incident awaits review" in agentlens("review").stderr
    agentlens("review", b, "--reopen", env={"LOGNAME": "operator"})
    assert queue(agentlens) == [("b", "reopened")]
    assert [(r["action"], r["reviewer"], r["note"]) for r in agentlens.rows("review", b)] == [
        ("dismiss", "support", "A drill."),
        ("reopen", "operator", None),
    ]
    listed = agentlens.rows("incidents", "--status", "dismissed", "--status", "closed")
    assert {row["session_id"]: row["status"] for row in listed} == {"a": "dismissed", "c": "closed"}
    assert agentlens.query("SELECT count(*) AS n FROM ledger WHERE action = 'review'") == [{"n": 5}]


def test_a_dismissed_incident_is_silent_even_when_closed_until_it_gets_worse(agentlens, log):
    session = log().user("Track the parcel for order A-17.").call(*FAILURE, times=3)
    agentlens("scan", agentlens.write("day.jsonl", session))
    [incident] = agentlens.rows("incidents")
    assert incident["severity"] != "high"
    agentlens("review", incident["incident_id"], "--dismiss", "--close")
    assert agentlens("scan", "day.jsonl", "--fail-on", "low", "--quiet").stdout == ""
    agentlens("scan", agentlens.write("day.jsonl", session.call(*FAILURE, times=6)), "--fail-on", "low", status=1)
    assert queue(agentlens) == [("s1", "severity_rose")]


def test_reviews_and_labels_follow_their_steps_when_earlier_records_arrive(agentlens, log):
    agentlens("scan", agentlens.write("late.jsonl", log().stuck()))
    [incident] = ids(agentlens)
    agentlens("review", incident, "--confirm", "--cause-step", 2, "--component", "memory", "--note", "private")
    agentlens("review", incident, "--category", "design")
    agentlens("review", "--export", "reviewed.labels")
    assert "private" not in (agentlens.folder / "reviewed.labels").read_text()
    earlier = log(start="2026-03-01T09:00:00")
    for number in range(20):
        earlier.user(f"Remark {number}.")
    agentlens("scan", agentlens.write("early.jsonl", earlier))
    assert agentlens.query("SELECT status, cause_step, component, category FROM review_status") == [
        {"status": "confirmed", "cause_step": 22, "component": "memory", "category": "design"}
    ]
    found = scores(agentlens, "reviewed.labels")
    assert found["loop", "recall"] == (1, 1)
    assert found[None, "cause_step_in_top_3"] == (1, 1)
    assert found[None, "cause_component"] == (0, 1)


def test_a_review_follows_its_incident_to_a_new_id(agentlens, log):
    whole = log().user("Track the parcel for order A-17.").call(*FAILURE, times=12)
    lines = whole.jsonl().splitlines(keepends=True)
    # The first try differs in a word, so that it is an event of its own.
    lines[1] = lines[1].replace('\\"order\\": ', '\\"order\\":  ')
    (agentlens.folder / "late.jsonl").write_text("".join(lines[3:]))
    agentlens("scan", "late.jsonl")
    [old] = ids(agentlens)
    agentlens("review", old, "--dismiss")
    (agentlens.folder / "early.jsonl").write_text("".join(lines[:3]))
    agentlens("scan", "early.jsonl", "--fail-on", "low")
    [now] = agentlens.rows("incidents")
    assert now["incident_id"] != old
    assert now["status"] == "dismissed"


def test_a_dismissal_is_a_false_alarm_beside_a_confirmed_incident_of_its_kind(agentlens, log):
    session = log().stuck().say("I cannot track it.").user("Then cancel order C-3.")
    session.call("cancel_order", {"order": "C-3"}, "Error: locked by the warehouse", times=8)
    agentlens("scan", agentlens.write("day.jsonl", session))
    first, second = ids(agentlens)
    agentlens("review", first, "--confirm")
    agentlens("review", second, "--dismiss", "--close")
    agentlens("review", "--export", "reviewed.labels")
    assert scores(agentlens, "reviewed.labels") == {
        ("loop", "recall"): (1, 1),
        ("loop", "precision"): (1, 2),
        ("loop", "false_alarm_rate"): (1, 1),
    }
    # So it stays if the confirmed span reaches over the dismissed one.
    wide = [json.loads(line) for line in agentlens("review", "--export", "-").stdout.splitlines()]
    for fault in (fault for label in wide for fault in label.get("expect", [])):
        fault |= {"steps": [1, 35], "keys": None}
    (agentlens.folder / "wide.labels").write_text(json.dumps(wide))
    assert scores(agentlens, "wide.labels")["loop", "precision"] == (1, 2)


def test_a_withdrawn_incident_is_a_miss_and_keeps_its_deadline_until_closed(agentlens, log):
    agentlens("scan", agentlens.write("day.jsonl", log().stuck()))
    [incident] = ids(agentlens)
    agentlens("review", incident, "--confirm", "--serious", "property")
    (agentlens.folder / "agentlens.yaml").write_text("thresholds:\n  loop_repeats: 50\n")
    agentlens("scan", "day.jsonl")
    assert ids(agentlens) == []
    agentlens("review", "--export", "reviewed.labels")
    assert scores(agentlens, "reviewed.labels") == {("loop", "recall"): (0, 1)}
    assert queue(agentlens) == [("s1", "deadline")]
    agentlens("review", incident, "--close")
    assert queue(agentlens) == []


def test_the_deadline_follows_the_class_and_a_new_class_does_not_restart_it(agentlens, log):
    agentlens("scan", agentlens.write("day.jsonl", mild(log, "a"), log("b").stuck()))
    incident = ids(agentlens)[0]
    agentlens("review", incident, "--serious", "rights", "--aware-at", "2026-03-02T17:00+08:00")
    assert queue(agentlens) == [("a", "deadline"), ("b", "unreviewed")]
    for harm, days in {"health": 15, "death": 10, "widespread": 2, "infrastructure": 2}.items():
        [row] = agentlens.rows("review", incident, "--serious", harm)
        expected = datetime.fromisoformat("2026-03-02T09:00Z") + timedelta(days=days)
        assert datetime.fromisoformat(row["deadline"]) == expected
    assert agentlens.rows("review", incident, "--serious", "none")[0]["deadline"] is None


@pytest.mark.parametrize(
    ("args", "remedy"),
    [
        (["--confirm"], "No incident was given"),
        (["ID", "--confirm", "--dismiss"], "Keep one"),
        (["ID", "inc-zz", "--confirm"], "no session or incident"),
        (["stuck-march", "--confirm"], "Name one of its incidents: inc-"),
        (["ID", "--cause-step", "99"], "has 17 steps"),
        (["ID", "--aware-at", "2026-04-02"], "--serious"),
        (["ID", "--serious", "death", "--aware-at", "2999-01-01"], "in the future"),
        (["ID", "--serious", "death", "--aware-at", "2020-01-01"], "is before incident"),
        (["--export", "none.labels"], "Review some first"),
        (["--export", "agentlens.duckdb"], "would overwrite"),
    ],
)
def test_a_mistake_records_nothing(scanned, args, remedy):
    incident = ids(scanned)[0]
    assert remedy in scanned("review", *(incident if arg == "ID" else arg for arg in args), status=2).stderr
    assert scanned.query("FROM reviews") == []


def test_no_store_is_made(agentlens):
    assert "there is no store" in agentlens("review", "inc-1", "--confirm", status=2).stderr
    assert list(agentlens.folder.iterdir()) == []


def test_a_plain_scan_leaves_out_what_was_dismissed_and_says_so(agentlens, log):
    a, b = log("a").stuck(), log("b").stuck()
    agentlens("scan", agentlens.write("day.jsonl", a, b))
    dismissed, other = ids(agentlens)
    agentlens("review", dismissed, "--dismiss")
    told = agentlens("scan", agentlens.write("later.jsonl", a.say("It is down."), b.say("It is down."))).stdout
    assert other in told and dismissed not in told
    assert "Left out 1 incident that reviewers dismissed or closed." in told


def test_review_speaks_chinese_to_people_and_not_to_programs(scanned):
    assert "失败" in scanned("review", "--lang", "zh").stdout
    assert scanned.rows("review", "--lang", "zh") == scanned.rows("review")
