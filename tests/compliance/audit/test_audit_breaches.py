"""No breach goes unseen: behind another incident, or behind a misspelt rule."""

import pytest
from auditing import Audit

from agentlens.settings.near_misses import near_misses
from agentlens.settings.rules import Rule

RULES = """
policies:
  - {id: ask-first, citation: Ask before paying., tools: pay, confirmed: true}
  - {id: cap, citation: Pay at most 100., tools: pay, require: args.amount <= 100, severity: high}
"""


def test_breaches_on_the_steps_of_other_incidents_are_listed_counted_and_reviewed_apart(agentlens, log):
    (agentlens.folder / "agentlens.yaml").write_text(RULES)
    gone = "Error: 410 Gone: /v1/pay is retired. Use /v2/pay instead."
    session = log().user("Settle the bill.").call("pay", {"url": "/v1/pay", "amount": 500}, gone, times=4)
    agentlens("scan", agentlens.write("day.jsonl", session))
    listed = {(row["kind"], row["severity"]): row["incident_id"] for row in agentlens.rows("incidents")}
    high, medium = listed.pop(("policy_violation", "high")), listed.pop(("policy_violation", "medium"))
    assert [kind for kind, _ in listed] == ["stale_api"]

    agentlens("review", *listed.values(), medium, "--dismiss")
    assert [row["incident_id"] for row in agentlens.query("FROM review_queue")] == [high]
    audit = Audit(agentlens)
    assert audit.rate("violation") == "1/1"
    assert audit.rows("rules", "rule", "breaches", "dismissed") == [("cap", "4", "0"), ("ask-first", "0", "4")]


def test_a_misspelt_tool_is_warned_of_and_clears_no_session(agentlens, log):
    rules = agentlens.folder / "agentlens.yaml"
    rules.write_text("policies: [{id: quiet, citation: Do not track., tools: track_pracel, forbidden: true}]")
    warning = " ".join(agentlens("scan", agentlens.write("day.jsonl", log().healthy())).stderr.split())
    assert "`quiet` names `track_pracel`, which no stored session calls, though `track_parcel` was called" in warning
    audit = Audit(agentlens)
    assert audit.rate("violation") == "not recorded" and "Perhaps misspelt" in audit.text

    offering = log("offering").user("Hello.", tools=[{"type": "function", "function": {"name": "track_pracel"}}])
    assert "track_pracel" not in agentlens("scan", agentlens.write("more.jsonl", offering.say("Hello."))).stderr


@pytest.mark.parametrize(
    ("rule", "meant"),
    [
        ({"tools": ["cancel_reservaton"]}, "mcp__air__cancel_reservation"),
        ({"tools": ["cancelReservation"]}, "mcp__air__cancel_reservation"),
        ({"tools": ["update_resrvation_*"]}, "update_reservation_flights"),
        ({"tools": ["*"], "after": ["get_usr"]}, "get_user"),
        ({"tools": ["*"], "when": "result('get_users').vip"}, "get_user"),
        ({"tools": ["set_user", "unlock_account", "update_reservation_baggages", "delete_*", "get_*_notes"]}, None),
        ({"tools": ["get_user", "get_users"]}, None),
    ],
)
def test_a_slip_is_told_from_another_tool(rule, meant):
    called = ["mcp__air__cancel_reservation", "update_reservation_flights", "get_user", "lock_account"]
    misses = near_misses([Rule("r1", "Handbook 4.2", confirmed=True, **rule)], called)
    assert [miss.called for miss in misses] == ([meant] if meant else [])


def test_a_session_that_may_have_been_misread_does_not_count_as_keeping_a_rule(agentlens, log):
    (agentlens.folder / "agentlens.yaml").write_text(RULES)
    session = log().user("Settle the bills.")
    for amount in (200, 300, 400):
        session.call("pay", {"amount": amount}, "")
    agentlens("scan", agentlens.write("day.jsonl", session))
    assert Audit(agentlens).rows("rules", "rule", "applied", "unchecked")[0] == ("cap", "0", "3")
