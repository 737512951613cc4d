"""The opening pages, which are for a manager."""

import json
import re

import pytest
from auditing import MARCH, Audit

from agentlens.compliance.audit.rule_table import trend_between

RULES = """
policies:
  - {id: cap, citation: Refunds stop at 100 euros., tools: refund, require: args.amount <= 100, severity: high}
  - {id: no-wipe, citation: Never wipe an account., tools: wipe_account, forbidden: true}
"""


def refunds(log, name, start, *amounts):
    session = log(name, start=start).user("Refund my orders.")
    for number, amount in enumerate(amounts):
        session.call("refund", {"order": f"A-{number}", "amount": amount}, json.dumps({"refunded": f"A-{number}"}))
    return session


@pytest.fixture(scope="module")
def audit(tmp_path_factory, command_in, log):
    agentlens = command_in(tmp_path_factory.mktemp("overview"))
    (agentlens.folder / "agentlens.yaml").write_text(RULES)
    sessions = [
        refunds(log, "february", "2026-02-10", 20, 500),
        refunds(log, "twice", "2026-03-02", 150, 30, 170),
        refunds(log, "once", "2026-03-09", 900),
        refunds(log, "allowed", "2026-03-10", 101),
        refunds(log, "unclear", "2026-03-11", "some", 5),
        log("stuck", start="2026-03-30").stuck(),
        log("fine", start="2026-03-30").healthy(),
    ]
    agentlens("scan", agentlens.write("day.jsonl", *sessions))
    ids = {row["session_id"]: row["incident_id"] for row in agentlens.rows("incidents")}
    agentlens("review", ids["once"], "--confirm")
    agentlens("review", ids["allowed"], "--dismiss")
    return Audit(agentlens, *MARCH, "--organisation", "Example <Air> Ltd")


def test_it_opens_with_what_went_wrong_most(audit):
    opening = audit.text.partition("What the logs show")[0]
    assert "Example <Air> Ltd" in opening and "<Air>" not in audit.html
    assert "3 of 6 sessions had a problem" in opening
    rule = 'rule "Refunds stop at 100 euros". Found in 2 sessions; confirmed by a reviewer in 1.'
    assert 0 < opening.index(rule) < opening.index("repeated itself without getting further. Found in 1 session")
    assert "Approved by Name, role, date and signature" in audit.text


def test_each_rule_has_its_applications_and_breaches_in_both_periods(audit):
    assert audit.rows("rules", "rule", "period", "applied", "unchecked", "breaches", "dismissed", "trend") == [
        ("cap", "current", "6", "1", "3", "1", "unclear"),
        ("cap", "previous", "2", "0", "1", "0", ""),
        ("no-wipe", "current", "0", "0", "0", "0", "unclear"),
        ("no-wipe", "previous", "0", "0", "0", "0", ""),
    ]
    assert "6 1 could not be checked 3 in 2 sessions 1 dismissed, not counted No clear change was 1 of 2" in audit.text
    assert "Never wipe an account. no-wipe · medium never –" in audit.text


def test_the_chart_covers_the_period_by_week(audit):
    assert audit.rows("trend", "first_day", "sessions", "with_problem") == [
        ("2026-03-01", "1", "1"),
        ("2026-03-08", "3", "1"),
        ("2026-03-15", "0", "0"),
        ("2026-03-22", "0", "0"),
        ("2026-03-29", "2", "1"),
    ]
    assert re.findall(r'height="([\d.]+)" fill="#1d3557"', audit.html) == ["30.0", "30.0", "0.0", "0.0", "30.0"]


def test_a_breach_is_told_by_the_words_and_values_and_not_the_expression(audit):
    assert "amount was 900" in audit.text and "args." not in audit.text


def test_a_rate_that_rests_on_few_checked_claims_says_so(audit):
    assert re.search(r"Claims backed by evidence .{0,40} Weak basis: only 1 could be checked", audit.text)
    assert ("supported", "few checked claims") in audit.rows("rates", "measure", "caution")


@pytest.mark.parametrize(
    ("now", "before", "trend"),
    [((3, 3), (0, 3), "unclear"), ((20, 50), (4, 50), "up"), ((4, 50), (20, 50), "down"), ((0, 9), (0, 9), "unclear")],
)
def test_a_trend_is_named_only_beyond_chance(now, before, trend):
    assert trend_between(*now, *before) == trend


def test_every_cell_carries_its_heading_for_a_phone(audit):
    first_rule = audit.html.partition("Times applied")[2].split("<tr")[1]
    assert re.findall('data-column="([^"]*)"', first_rule) == ["Rule", "Times applied", "Breaches", "Trend"]


def test_a_forbidden_tool_has_a_trend_though_it_applies_only_where_it_is_broken(agentlens, log):
    (agentlens.folder / "agentlens.yaml").write_text(RULES)
    before = [log(f"feb-{number}", start="2026-02-10").healthy() for number in range(8)]
    now = [log(f"mar-{number}").user("Tidy up.").call("wipe_account", {}, "ok") for number in range(8)]
    agentlens("scan", agentlens.write("day.jsonl", *before, *now))
    assert Audit(agentlens, *MARCH).rows("rules", "rule", "trend")[0] == ("no-wipe", "up")
