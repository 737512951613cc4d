import re

import duckdb
from auditing import MARCH, Audit, scanned, without


def register(audit):
    return audit.text.partition("3. Incident register")[2]


def incident_ids(agentlens):
    return {row["session_id"]: row["incident_id"] for row in agentlens.query("FROM incidents")}


def test_scope_names_sources_rejects_silent_days_and_undated_sessions(agentlens, log):
    dated = [log(f"day-{day}", start=f"2026-03-0{day}T10:00:00").healthy() for day in (2, 5)]
    path = agentlens.write("logs/day.jsonl", *dated, without("timestamp", log("undated").healthy()))
    path.write_text(path.read_text() + "not json\n")
    agentlens("scan", "logs", status=3)
    week = Audit(agentlens, "--since", "2026-03-01", "--until", "2026-03-08")
    assert week.rows("days-without-logs", "first_day", "days") == [
        ("2026-03-01", "1"),
        ("2026-03-03", "2"),
        ("2026-03-06", "2"),
    ]
    assert "no dated logs for 5 of 7 days" in week.text and "1 log record could not be read" in week.text
    assert week.rows("rejects", "source_line") == [("13",)]
    assert week.rows("sources", "sessions", "sha256") == [("2", agentlens.query("FROM sources")[0]["sha256"])]
    today = Audit(agentlens, "--since", "1h", name="today")
    assert today.rows("sessions", "session_id", "placed_by") == [("undated", "ingest time (undated)")]


def test_what_changed_since_an_earlier_audit_is_listed_until_its_period_is_audited_again(agentlens, log):
    Audit(scanned(agentlens, log("kept").healthy(), log("grew").healthy()), *MARCH, name="march")
    more = log("grew", start="2026-03-01T11:00:00").user("Thanks.")
    scanned(agentlens, log("late").healthy(), more, log("april", start="2026-04-02").healthy(), name="logs/more.jsonl")
    april = Audit(agentlens, "--since", "2026-04-01", name="april")
    assert april.rows("since-earlier-audits", "session_id", "change") == [("late", "late"), ("grew", "reanalysed")]
    assert "1 session arrived late" in april.text
    Audit(agentlens, *MARCH, name="march-again")
    assert Audit(agentlens, name="all").rows("since-earlier-audits") == []


def test_the_register_shows_reviews_and_dismissed_incidents_count_in_no_rate(agentlens, log):
    scanned(agentlens, *(log(name).stuck() for name in ("dismissed", "open", "serious", "erased")))
    ids = incident_ids(agentlens)
    agentlens("review", ids["dismissed"], "--dismiss", "--reviewer", "qa", "--note", "A drill.")
    aware = ("--serious", "property", "--aware-at", "2026-03-02")
    agentlens("review", ids["serious"], "--confirm", "--component", "prompt", *aware)
    agentlens("hold", "--session", "serious", "--note", "claim 114")
    agentlens("erase", "--session", "erased", "--yes", "--note", "request 9")
    audit = Audit(agentlens)
    statuses = [("dismissed", "dismissed"), ("open", "open"), ("serious", "confirmed")]
    assert audit.rows("incidents", "session_id", "status") == statuses
    assert audit.rate("incident") == "2/3"
    places = [register(audit).index(ids[name]) for name in ("serious", "open", "dismissed")]
    assert places == sorted(places)
    for told in ("Report by 2026-03-17", "as a reviewer assigned it: the agent's instructions", "A drill."):
        assert told in audit.text
    assert all(told in audit.text for told in ("claim 114", "request 9", "1 erased session"))


def test_a_long_register_is_cut_in_the_report_but_whole_in_its_annex(agentlens, log):
    audit = Audit(scanned(agentlens, *(log(f"s{n}", agent=f"a{n}").stuck(f"track_{n}") for n in range(210))))
    assert len(audit.rows("incidents")) == 210 and len(set(re.findall(r"inc-\w+", register(audit)))) == 25
    assert "25 of 210 shown. All are in incidents.csv." in audit.text
    assert audit.rate("incident", "(all others)") == "10/10"


def test_log_text_is_redacted_and_stays_text(agentlens, log):
    session = log("buyer@example.com", agent="=cmd<script>").user("<img src=x> I am buyer@example.com")
    scanned(agentlens, session.call("send_email", {"to": "buyer@example.com"}, "sent").stuck())
    audit, plain = Audit(agentlens), Audit(agentlens, "--no-redact", name="plain")
    assert [path.name for path in audit.folder.iterdir() if b"buyer@" in path.read_bytes()] == []
    assert "buyer@example.com" in plain.text and "It is not redacted" in plain.text
    assert audit.rows("rates") == plain.rows("rates")
    assert "<script" not in audit.html and "<img" not in audit.html and "<img src=x>" in audit.text
    assert audit.rows("sessions", "agent") == [("'=cmd<script>",)]


def test_an_altered_store_is_named_on_the_first_page(agentlens, log):
    scanned(agentlens, log("edited").healthy())
    with duckdb.connect(agentlens.folder / "agentlens.duckdb") as connection:
        connection.execute("UPDATE stored_events SET text = 'Nothing.' WHERE kind = 'say'")
    first_page = Audit(agentlens, status=1).text.partition("What the logs show")[0]
    assert "differ from their ledger" in first_page and "edited" in first_page


def test_an_empty_period_says_so_and_a_backward_one_is_refused(agentlens, log):
    audit = Audit(scanned(agentlens, log().healthy()), "--since", "2020-01-01", "--until", "2020-02-01")
    assert "does not show that no agent ran" in audit.text and "0.0%" not in audit.text
    assert "holds no session" in audit.done.stderr
    agentlens("verify", "audit", "--public-key", "audit/public-key.pem")
    refused = agentlens("audit", "other", "--since", "2026-03-01", "--until", "2026-03-01", status=2)
    assert "--since" in refused.stderr and not (agentlens.folder / "other").exists()


def test_a_serious_incident_is_in_every_audit_during_which_it_was_known_and_unclosed(agentlens, log):
    aware = {"recognised": "2026-03-05", "carried": "2026-01-20", "later": "2026-04-05", "retracted": "2026-03-05"}
    ids = incident_ids(scanned(agentlens, *(log(name, start="2026-01-10").stuck() for name in aware)))
    for name, day in aware.items():
        agentlens("review", ids[name], "--confirm", "--serious", "death", "--aware-at", day)
    agentlens("review", ids["retracted"], "--serious", "none")
    march = Audit(agentlens, *MARCH)
    assert march.rows("serious-incidents", "session_id") == [("carried",), ("recognised",)]
    assert "2 incidents recorded as serious, with a reporting deadline (2 from sessions outside" in march.text
    assert "Report by 2026-03-15" in march.text and "as soon as a causal link is suspected" in march.text
    assert march.rows("incidents") == []
    assert march.text.count("That time has passed") == 2
    agentlens("review", ids["carried"], ids["later"], "--close")
    assert Audit(agentlens, *MARCH, name="again").text.count("That time has passed") == 1
    future = Audit(agentlens, "--since", "2100-01-01", name="future")
    assert future.rows("serious-incidents", "session_id") == [("recognised",)]


def test_days_that_an_erasure_emptied_are_not_days_without_logs(agentlens, log):
    days = {"a": 1, "b": 2, "c": 4, "stays": 4}
    scanned(agentlens, *(log(name, start=f"2026-03-0{day}").healthy() for name, day in days.items()))
    agentlens("erase", "--session", "a", "--session", "b", "--session", "c", "--yes")
    audit = Audit(agentlens, "--since", "2026-03-01", "--until", "2026-03-05")
    assert audit.rows("days-erased", "first_day", "last_day") == [("2026-03-01", "2026-03-02")]
    assert audit.rows("days-without-logs", "first_day", "days") == [("2026-03-03", "1")]
    assert "The logs of 2 of 4 days were stored and have been erased" in audit.text
    assert "did not record its dates" not in audit.text
    emptied = Audit(agentlens, "--since", "2026-03-01", "--until", "2026-03-03", name="emptied")
    assert "logs of this period were erased" in emptied.text and "may not have been collected" not in emptied.text


def test_verdicts_are_counted_once_and_confirmed_incidents_come_before_look_alikes(agentlens, log):
    ids = incident_ids(scanned(agentlens, *(log(f"s{number:02}").stuck() for number in range(40))))
    confirmed = [ids[f"s{number}"] for number in range(13, 40)]
    agentlens("review", *confirmed, "--confirm")
    agentlens("review", ids["s00"], ids["s01"], "--dismiss")
    agentlens("review", ids["s01"], ids["s02"], ids["s39"], "--close")
    audit = Audit(agentlens)
    assert "confirmed 27 and dismissed 2. Closed without a verdict: 1. Awaiting review: 10." in audit.text
    assert "Confirmed: 27 · Awaiting review: 10 · Dismissed: 2 · Closed without a verdict: 1" in audit.text
    assert re.findall(r"inc-\w+", register(audit)) == [*confirmed, ids["s03"], ids["s02"], ids["s00"]]
    assert "The same problem, with the same review status: 9 more." in audit.text
