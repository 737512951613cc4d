import pytest
from auditing import MARCH, Audit, scanned, without

RULES = """
policies:
  - {id: ask-first, citation: Ask before cancelling., tools: [cancel_*], confirmed: true, agents: [clerk]}
"""


def test_rates_have_denominators_and_are_compared_with_the_period_before(agentlens, log):
    def session(name, start, agent, **facts):
        return log(name, start=start, agent=agent).healthy().user("Thanks.", **facts)

    scanned(
        agentlens,
        session("too-early", "2026-01-29T23:59:59", "clerk", outcome="succeeded"),
        session("before", "2026-01-30T00:00:00", "clerk", outcome="failed", rating=1),
        session("first", "2026-03-01T00:00:00", "clerk", outcome="succeeded", rating=5, model="m2"),
        session("second", "2026-03-30T23:59:59", "clerk", outcome="failed", rating=0),
        log("stuck", start="2026-03-05T10:00:00", agent="courier").stuck(),
        session("too-late", "2026-03-31T00:00:00", "clerk", outcome="succeeded"),
    )
    audit = Audit(agentlens, *MARCH)
    assert audit.rows("sessions", "session_id") == [("first",), ("stuck",), ("second",)]
    assert (audit.rate("succeeded"), audit.rate("succeeded", period="previous")) == ("1/2", "0/1")
    assert (audit.rate("rating"), audit.rate("turns"), audit.rate("seconds")) == ("2.5 of 2", "2.0 of 3", "4.0 of 3")
    assert (audit.rate("incident", "courier"), audit.rate("incident", "clerk")) == ("1/1", "0/2")
    assert (audit.rate("succeeded", "courier"), audit.rate("succeeded", "m2")) == ("not recorded", "1/1")
    assert (audit.rate("supported"), audit.rate("failed_calls")) == ("2/2", "8/10")
    assert "50.0% (1 of 2) 0.0% (0 of 1) +50.0 points" in audit.text


def test_what_the_logs_do_not_hold_is_not_recorded_rather_than_zero(agentlens, log):
    audit = Audit(scanned(agentlens, without("timestamp", log().say("Nightly job started."))))
    measures = {measure for (measure,) in audit.rows("rates", "measure")}
    assert {measure for measure in measures if audit.rate(measure) != "not recorded"} == {"sessions", "incident"}
    assert audit.rows("checks-not-run", "session_id", "kind") == [("s1", "goal_drift")]
    assert "Sessions with a policy breach not recorded" in audit.text
    assert "No policy rules were configured" in audit.text


def test_breaches_are_counted_only_under_the_rules_that_the_analysis_used(agentlens, log):
    rules = agentlens.folder / "rules.yaml"
    rules.write_text(RULES)
    rash = log("rash", agent="clerk").user("Where is order A-17?").call("cancel_order", {"order": "A-17"}, "done")
    agentlens.write("logs/day.jsonl", rash, log("fine", agent="clerk").healthy(), log("free", agent="other").healthy())
    agentlens("scan", "logs")
    early = Audit(agentlens, "--settings", rules, name="not-yet-applied")
    assert early.rate("violation") == "not recorded"
    assert "These are the default settings" in early.text and "ask-first" not in early.text
    assert "not every session was analysed with these settings" in early.done.stderr

    agentlens("scan", "logs", "--settings", rules)
    applied = Audit(agentlens, "--settings", rules, name="applied")
    assert (applied.rate("violation"), applied.rate("violation", "other")) == ("1/2", "not recorded")
    assert "Ask before cancelling. ask-first" in applied.text and "Warning" not in applied.done.stderr
    forgotten = Audit(agentlens, name="forgotten")
    assert forgotten.rate("violation") == "not recorded"
    assert "Those settings were not supplied" in forgotten.text


def test_reactions_are_read_from_replies_in_both_languages(agentlens, log):
    replies = {
        "why": "Why did you pick that carrier?",
        "why-zh": "你为什么选这家快递？",
        "lost": "Sorry, I don't understand.",
        "human": "请转人工",
        "declines": "I don't want to be transferred to a human.",
        "polite": "Sorry for the confusion, thanks!",
    }
    opening = log("opening").user("Why did you close my account?").say("It is open.")
    audit = Audit(scanned(agentlens, opening, *(log(name).healthy().user(text) for name, text in replies.items())))
    assert [audit.rate(name) for name in ("asks_why", "confused", "wants_person")] == ["2/6", "1/6", "1/6"]
    assert ("lost", "5") in audit.rows("sessions", "session_id", "confused_step")


def test_each_action_shows_whether_a_person_approved_it(agentlens, log):
    def cancelling(name, reply=None):
        asked = log(name).user("Order A-17 is late.")
        if reply:
            asked.say("Shall I cancel order A-17?").user(reply)
        return asked.call("get_order", {"order": "A-17"}, "late").call("cancel_order", {"order": "A-17"}, "done")

    denied = cancelling("e-denied", "Yes.")
    denied.messages[-1]["status"] = "denied"
    sessions = [cancelling("a-yes", "Yes, please."), cancelling("b-order", "Cancel it."), cancelling("c-no", "Wait.")]
    alone = log("f-alone").call("send_email", {"to": "ops"}, "sent")
    audit = Audit(scanned(agentlens, *sessions, cancelling("d-unasked"), denied, alone))
    assert audit.rows("actions", "session_id", "approval", "reply_step") == [
        ("a-yes", "approved", "3"),
        ("b-order", "approved", "3"),
        ("c-no", "not_agreed", "3"),
        ("d-unasked", "not_asked", "1"),
        ("e-denied", "refused", "7"),
        ("f-alone", "not_recorded", ""),
    ]
    assert audit.rate("approved") == "2/5"
    assert "approval was found for 2, a refusal for 1 and no approval for 2" in audit.text


def test_a_hand_over_to_a_person_is_told_from_work_passed_to_other_agents(agentlens, log):
    def passing(name, tool, result="ok"):
        return log(name, agent="triage").user("My bill is wrong.").call(tool, {}, result)

    helper = log("helper", agent="auditor").user("Check the bill.", parent_session_id="passed").say("It is right.")
    failed = passing("failed", "transfer_to_human", "Error: nobody is on duty")
    sessions = [passing("handed", "transfer_to_human"), failed, passing("passed", "transfer_to_billing_agent")]
    audit = Audit(scanned(agentlens, *sessions, helper))
    assert audit.rate("hand_over") == "1/3"
    assert sorted(audit.rows("other-ai", "agent", "relation", "other")) == [
        ("auditor", "sub_agent", "passed"),
        ("triage", "passed_to", "transfer_to_billing_agent"),
    ]
    assert audit.rows("actions") == []


@pytest.mark.parametrize("suffix", ["jsonl", "parquet"])
def test_a_rating_may_come_alone_and_survives_export(agentlens, log, suffix):
    path = agentlens.write("logs/day.jsonl", log("rated").healthy(), log("worded").healthy().user("Ok.", rating="good"))
    path.write_text(path.read_text() + '{"session_id": "rated", "rating": false}\n')
    agentlens("scan", "logs")
    agentlens("export", "--out", f"copy.{suffix}")
    agentlens("scan", f"copy.{suffix}", "--db", "copy.duckdb")
    assert Audit(agentlens, "--db", "copy.duckdb").rate("rating") == "0.0 of 1"
