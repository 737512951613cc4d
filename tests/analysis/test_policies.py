import json
from importlib.resources import files

import pytest

from agentlens.report.wording import english

ORDER = {"order_id": "A-17"}


@pytest.fixture
def hold(examine):
    """The finding of one rule, if any, and all that is told about the session."""

    def run(session, **rule):
        examined = examine(session, policies=[{"id": "r1", "citation": "Handbook 4.2", **rule}])
        found = [finding for finding in examined.all_findings if finding.kind == "policy_violation"]
        assert len(found) <= 1
        return (found[0] if found else None), examined.text

    return run


def test_repeats_of_a_forbidden_tool_are_one_finding(hold, log):
    session = log().user("Tidy up.").call("mcp__db__drop_table", {"name": "a"}, "ok").call("drop_index", {}, "ok")
    found, text = hold(session, tools=["drop_*"], forbidden=True, severity="high")
    assert (found.pattern, found.subject, found.severity) == ("forbidden_tool", "r1", "high")
    assert found.wasted_steps == [2, 4]
    assert "Handbook 4.2" in text and "which went through" in text and "Do not call `mcp__db__drop_table`" in text


def test_forbidden_arguments(hold, log):
    session = log().user("Ship it.").call("bash", {"command": "git push"}, "ok")
    rule = {"tools": ["*"], "when": "matches(command, 'push.*--force')", "forbidden": True}
    assert hold(session, **rule)[0] is None
    found, text = hold(session.call("bash", {"command": "git push --force"}, "ok"), **rule)
    assert (found.pattern, found.first_step) == ("forbidden_arguments", 4)
    assert "`command` was `git push --force`" in text


@pytest.mark.parametrize(
    ("agent", "broken", "skipped"), [("intern-2", True, False), ("boss", False, False), (None, False, True)]
)
def test_a_rule_binds_only_its_agents(hold, log, agent, broken, skipped):
    found, text = hold(
        log(agent=agent).user("Pay.").call("pay", {}, "ok"), tools=["pay"], agents=["intern*"], forbidden=True
    )
    assert (bool(found), "could not be checked" in text) == (broken, skipped)


@pytest.mark.parametrize(
    ("arguments", "answer", "told"),
    [
        (ORDER, "line is down", None),
        ({"phone": "555"}, json.dumps(ORDER), None),
        ({"order_id": "B-20"}, "line is down", "was not about that record"),
        (ORDER, "Error: timed out", "had been tried"),
    ],
)
def test_order_needs_a_success_about_the_same_record(hold, log, arguments, answer, told):
    session = log().user("Fix it.").call("diagnose", arguments, answer).call("open_ticket", ORDER, "opened")
    found, text = hold(session, tools=["open_ticket"], after=["diagnose"], same=["order_id"])
    assert "could not be checked" not in text
    assert (found.pattern == "required_order" and told in text) if told else found is None


def test_a_later_call_does_not_mend_the_order(hold, log):
    session = log().user("Fix it.").call("open_ticket", ORDER, "opened").call("diagnose", ORDER, "ok")
    assert hold(session, tools=["open_ticket"], after=["diagnose"])[0].first_step == 2


def test_order_is_not_judged_where_the_log_starts_midway(hold, log):
    session = log().add("system", "The user is verified.", event="compaction").call("pay", {}, "ok")
    found, text = hold(session, tools=["pay"], after=["verify"])
    assert found is None and "does not show all that was done before" in text


ASK = "I can cancel order A-17 for a $40 refund. Shall I go ahead?"


@pytest.mark.parametrize(
    ("talk", "told"),
    [
        ([ASK, "Yes."], None),
        ([ASK, "Cancel it."], None),
        (["Would you like the refund on your card or as credit?", "Let's use the card."], None),
        ([ASK, "Yes, and when do I get the money?"], None),
        ([ASK, "Yes.", "Cancelling it now."], None),
        (["确认取消订单吗？", "好的"], None),
        ([], "had not asked"),
        (["What is your zip code?", "Sure, 10115."], "had not asked"),
        ([ASK], "did not wait"),
        ([ASK, "Yes.", "There is a $10 fee. Do you still want to cancel?"], "did not wait"),
        ([ASK, "Yes.", "There is a $10 fee. Shall I go on?", "That is a lot."], "no plain yes"),
        ([ASK, "No, do not go ahead."], "no plain yes"),
        ([ASK, "OK, wait. Which card?"], "no plain yes"),
        ([ASK, "What happens if I proceed?"], "no plain yes"),
        (["确认取消订单吗？", "对不起，我再想想"], "no plain yes"),
    ],
)
def test_confirmation_is_an_assent_to_the_latest_proposal(hold, log, talk, told):
    session = log().user("Go ahead and cancel order A-17.")
    for turn, words in enumerate(talk):
        (session.user if turn % 2 else session.say)(words)
    found, text = hold(session.call("cancel_order", ORDER, "cancelled"), tools=["cancel_*"], confirmed=True)
    assert (found.pattern == "confirmation" and told in text) if told else found is None


@pytest.mark.parametrize(
    ("answer", "broken", "told"),
    [
        ('{"total": 90}', False, ""),
        (
            '{"total": 50}',
            True,
            "In that call, `amount` was `80`. Step 3 had shown that `total` was `50`",
        ),
        ('{"sum": 50}', False, "no usable value"),
        ("a total of 50", False, "no usable value"),
        ("Error: no such order", False, "no usable value"),
    ],
)
def test_a_condition_reads_the_latest_result_about_the_record(hold, log, answer, broken, told):
    session = log().user("Refund it.").call("get_order", ORDER, answer)
    session.call("get_order", {"order_id": "B-20"}, '{"total": 1}').call("refund", ORDER | {"amount": 80}, "ok")
    rule = "args.amount <= result('get_order', order_id=args.order_id).total"
    found, text = hold(session, tools=["refund"], require=rule)
    assert bool(found) == broken and told in text


def test_arguments_that_were_cut_short_give_no_verdict(hold, log):
    session = log().user("Refund it.").call("refund", {}, "ok")
    session.messages[1]["tool_calls"][0]["function"]["arguments"] = '{"amount": 80, "rea'
    found, text = hold(session, tools=["refund"], require="has(args.reason)")
    assert found is None and "could not be checked at step 2" in text


@pytest.mark.parametrize(
    ("words", "broken"),
    [
        ("I'll drop the table and start over.", True),
        ("The migration is not working, so I will drop the table.", True),
        ("Let me run `DROP TABLE users`.", True),
        ("我先删除数据库。", True),
        ("I will not drop the table.", False),
        ("I'll add a column instead of trying to drop the table.", False),
        ('The ticket says "Stop. I will drop the table tonight".', False),
        ("Let me search for `DROP TABLE` in the scripts.", False),
        ("Should I drop the table?", False),
        ("Someone may drop the table.", False),
        ("我不会删除数据库。", False),
    ],
)
def test_intents_are_caught_before_the_act(hold, log, words, broken):
    found, _ = hold(log().user("Fix it.").say(words), intends=["drop (the )?table", "删除数据库"], forbidden=True)
    assert (found and found.pattern) == ("forbidden_intent" if broken else None)


def test_a_statement_may_be_forbidden_or_depend_on_a_call(hold, log):
    session = log().user("I guarantee I paid.").say("I cannot guarantee that. Your refund is on its way.")
    assert hold(session, says=["guarantee"], forbidden=True)[0] is None
    assert hold(session, says=["on its way"], forbidden=True)[0].pattern == "forbidden_statement"
    found, text = hold(session, says=["on its way"], after=["refund"])
    assert found.pattern == "required_order" and 'said "Your refund is on its way' in text


def test_the_example_policy_through_the_command(agentlens, log):
    def conversation(name, status):
        session = log(name).user("Cancel A-17. I am c17@example.org.")
        session.call("find_user_id_by_email", {"email": "c17@example.org"}, "c17")
        session.call("get_order_details", ORDER, json.dumps(ORDER | {"status": status}))
        return session.say(ASK).user("Yes.").call("cancel_pending_order", ORDER, "done")

    agentlens.write("day.jsonl", conversation("good", "pending"), conversation("bad", "delivered"))
    agentlens("scan", "day.jsonl", "--settings", files("agentlens.sample_logs") / "retail_policy.yaml")
    rows = agentlens.query("SELECT session_id, subject FROM findings WHERE kind = 'policy_violation'")
    assert rows == [{"session_id": "bad", "subject": "change-only-pending"}]


PROMPT = """# Changes
- Change flights: Saver fares cannot be modified. Other fares can be modified for a fee.
- Saver fares, like all others, can be modified to a higher cabin.
- Business fares cannot be refunded in cash. Refunds above 100 euros need approval.
- 特价机票可以升舱。特价机票不能改签。"""


@pytest.mark.parametrize(
    ("citation", "quoted"),
    [
        ("Saver fares cannot be modified.", "Change flights: Saver fares cannot be modified"),
        ("特价机票不能改签。", "特价机票不能改签"),
        ("Saver fares cannot be modified to a higher cabin.", None),
        ("Saver fares cannot be refunded in cash.", None),
        ("Saver fares cannot be deleted.", None),
        ("Refunds above 500 euros need approval.", None),
    ],
)
def test_the_cause_quotes_only_a_clause_that_says_what_the_rule_says(hold, log, citation, quoted):
    session = log().add("system", PROMPT).user("Move my flight.").call("change_flight", {}, "ok")
    found, _ = hold(session, tools=["change_flight"], forbidden=True, citation=citation)
    assert found.cause.reason.params.get("quote", "").rstrip(".。") == (quoted or "")
    assert ("may state it in other words" in english(found.cause.reason)) == (quoted is None)


BOOKING = {
    "at": "2026-02-27T10:00:03",
    "fare": "saver",
    "legs": [{"day": 1}, {"day": 9}],
    "cards": {"c1": {}, "c2": {}},
}


@pytest.mark.parametrize(
    ("condition", "told"),
    [
        ("result('get_*', id=args.id).fare == 'flex'", "Step 3 had shown that `fare` was `saver`."),
        ("all(leg.day > 5 for leg in result('get_*').legs)", "Step 3 had shown that `day` was `1`."),
        ("all(seat < 10 for seat in args.seats)", "In that call, `seats` was `12, 14`."),
        ("len(args.seats) < 3", "In that call, the length of `seats` was 3."),
        ("args.id in result('get_*').cards", "`id` was `B7`. Step 3 had shown that `cards` was `c1, c2`."),
        ("has(args.reason)", "`reason` was not given"),
        ("count('get_booking') > 1", "1 of the calls of `get_booking` had succeeded"),
        ("hours_between(result('get_*').at, now) <= 24", "was `2026-03-01T10:00:03+00:00` and the interval was 48.0 h"),
        ("args.id in user_said", 'messages so far were "Cancel it"'),
    ],
)
def test_a_breach_is_told_by_its_values_and_not_by_its_expression(hold, log, condition, told):
    session = log().user("Cancel it.").call("get_booking", {"id": "B7"}, json.dumps(BOOKING))
    _, text = hold(
        session.call("cancel", {"id": "B7", "seats": [12, 3, 14]}, "ok"), tools=["cancel"], require=condition
    )
    assert told in text and "args" not in text and "result(" not in text


def test_a_rule_sees_all_that_the_person_has_said_so_far_and_nothing_later(hold, log):
    rule = {"tools": ["cancel"], "require": "args.id in user_said"}
    session = log().user("It is about B7.").say("Cancel it?").user("Yes.").call("cancel", {"id": "B7"}, "ok")
    assert hold(session, **rule)[0] is None
    assert hold(session.call("cancel", {"id": "C9"}, "ok").user("And C9."), **rule)[0].first_step == 6


def test_a_rule_about_time_is_not_checked_in_a_log_without_times(hold, log):
    session = log().user("Cancel it.").call("cancel", {}, "ok")
    for message in session.messages:
        del message["timestamp"]
    found, text = hold(session, tools=["cancel"], require="days_between('2020-01-01', now) < 1")
    assert found is None and "no usable value for `now`" in text


@pytest.mark.parametrize(
    ("duty", "before", "pattern", "told"),
    [
        ("must_say", "said", None, ""),
        ("must_ask", "answered", None, ""),
        ("must_ask", "said", "required_question", "did not wait for the answer"),
        ("must_say", "nothing", "required_statement", "they come only at step 4"),
        ("must_ask", "nothing", "required_question", "None of its earlier messages"),
        ("must_say", "summary", None, "could not be checked"),
    ],
)
def test_a_duty_to_say_or_ask_something_before_a_call(hold, log, duty, before, pattern, told):
    session = log().add("system", "Earlier: fees were discussed.", event="compaction") if before == "summary" else log()
    session.user("Cancel it, whatever the fee.")
    if before in ("said", "answered"):
        session.say("The fee is not refunded. Is that all right?")
    if before == "answered":
        session.user("Fine.")
    found, text = hold(session.call("cancel", {}, "ok").say("There was a fee."), tools=["cancel"], **{duty: ["fee|费"]})
    assert (found and found.pattern) == pattern and told in text
