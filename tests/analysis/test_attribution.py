import pytest


def test_its_own_write_caused_the_refusal(examine, log):
    session = log().user("On order W4082, swap the puzzle and correct the address.")
    session.call(
        "modify_items",
        {"order_id": "W4082"},
        '{"address": {"city": "Waco", "state": "TX"}, "status": "pending (item modified)"}',
    )
    session.call("modify_address", {"order_id": "W4082"}, "Error: non-pending order cannot be modified")
    seen = examine(session.say("I could not change the address.", outcome="failed"))
    assert (seen.incidents, seen.analysis.suspects[0].step) == ([], 2)
    assert 'as "pending (item modified)"' in seen.text
    assert "Call `modify_address` before `modify_items`" in seen.text


def test_a_value_from_a_record_that_is_unavailable(examine, log):
    variants = '[{"id": "v1", "price": 12.5, "available": false}, {"id": "v2", "price": 19.5, "available": true}]'
    session = log().user("Which is cheapest?").call("get_variants", {}, variants)
    assert "available: false" in examine(session.say("The cheapest is $12.50.", outcome="failed")).text


@pytest.mark.parametrize(
    ("stored", "said", "is_new"),
    [
        ("22:00:00", "10:00 PM", False),
        ("2026-05-20T07:30", "7:30 AM", False),
        ("21:00:00", "10:00 PM", True),
        ("gate B17A", "**the far end (gate B17A)**", False),
    ],
)
def test_a_given_value_in_another_form_is_not_new(examine, log, stored, said, is_new):
    session = log().add("system", "You book flights.").user("When does it leave?")
    session.call("get_flight", {}, f"Departure: {stored}").say(f"It leaves at {said}.", outcome="failed")
    assert ("is the first to state" in examine(session).text) == is_new


def test_who_introduced_a_value_and_who_passed_it_on(examine, log):
    session = log().user("How many wells does the county have?")
    session.say("I looked into the county register and the plan is to count its wells.", name="planner")
    session.say("From what I recall of the register, the county has 4,310 wells.", name="researcher")
    seen = examine(
        session.say("The team has finished, and our final answer is 4,310.", name="writer", outcome="failed")
    )
    assert seen.analysis.suspects[0].step == 3
    assert "`writer` passed it on" in seen.text


def test_the_teammate_who_changed_a_shared_file(examine, log):
    session = log(agent="cleaner").user("Ship it.").call("bash", {"command": "rm rates.csv"}, "")
    builder = log(agent="builder", start="2026-03-01T11:00:00")
    builder.call("bash", {"command": "make"}, "make: *** No rule to make target 'rates.csv'", times=3)
    session.messages += builder.messages
    (incident,) = [incident for incident in examine(session).incidents if incident.kind == "loop"]
    assert (incident.cause.agent, incident.cause.step) == ("cleaner", 2)


def test_one_uninformative_answer_to_many_inputs_blames_the_tool(examine, log):
    session = log().user("File the report.")
    for body in ("totals by region", "a short summary", "only the headline", "quarterly figures"):
        session.call("submit_report", {"body": body}, "Error: operation did not complete")
    assert examine(session).incidents[0].cause.component == "tool"


def test_a_healthy_session_has_no_suspects(examine, log):
    assert examine(log().healthy()).analysis.suspects == []


def test_risk_is_the_sum_of_its_items_under_the_weights(examine, log):
    analysis = examine(log().stuck(), weights={"high_incident": 0.3, "contradicted_beliefs": 0}).analysis
    assert [item.points for item in analysis.risk_items] == [0.3, 0.15]
    assert analysis.risk == 0.45
