"""An upgrade, new settings or a new webhook must not raise a storm about old sessions."""

import json
from contextlib import contextmanager
from unittest import mock

import pytest
from msgspec.structs import replace

from agentlens.incidents import analysis

POLICY = "policies: {id: no-tracking, citation: Ask before tracking., tools: 'track_*', confirmed: true}\n"


@contextmanager
def earlier_analysis(**changes):
    """It finds nothing or, given `changes`, findings that differ so."""
    group = analysis.group_findings

    def otherwise(findings):
        return group([replace(finding, **changes) for finding in findings]) if changes else []

    with (
        mock.patch("agentlens.batch.scan.ANALYSIS_VERSION", 0),
        mock.patch.object(analysis, "group_findings", otherwise),
    ):
        yield


@pytest.fixture
def cron(agentlens, hook):
    def run(status=0):
        flags = ("--quiet", "--fail-on", "medium", "--webhook", hook.url, "--jobs", 1)
        return agentlens("scan", "logs", *flags, status=status).stdout

    return run


@pytest.mark.parametrize(
    ("earlier", "status"),
    [({}, 0), ({"severity": "low"}, 0), ({"severity": "medium"}, 1), ({"first_step": 4}, 1)],
    ids=["unseen", "low", "milder", "renamed"],
)
def test_an_upgrade_announces_only_what_is_in_new_steps(agentlens, log, hook, cron, earlier, status):
    agentlens.write("logs/a.jsonl", log("old").stuck())
    with earlier_analysis(**earlier):
        cron(status)
    hook.texts.clear()
    agentlens.write("logs/b.jsonl", log("new").stuck())
    printed = cron(status=1)
    for told in (printed, *hook.texts):
        assert ("session old" in told, "session new" in told) == (False, True)
    assert (cron(), len(hook.texts)) == ("", 1)
    assert [row["severity"] for row in agentlens.rows("incidents")] == ["high", "high"]


def test_an_incident_of_old_steps_is_counted_and_is_announced_only_once_it_goes_on(agentlens, log, cron):
    stuck, other = log("stuck").stuck(), log("other").stuck()
    agentlens.write("logs/a.jsonl", stuck)
    agentlens.write("logs/b.jsonl", other)
    with earlier_analysis():
        cron()
    assert "The upgrade found or raised 2 incidents" in agentlens("scan", "logs").stdout
    agentlens.write("logs/b.jsonl", other.user("Never mind. What time is it?"))
    assert cron() == ""
    agentlens.write(
        "logs/a.jsonl", stuck.call("track_parcel", {"order": "A-17"}, "Error: carrier rejected the request")
    )
    assert cron(status=1).count("inc-") == 1


def test_what_was_waiting_before_an_upgrade_is_still_delivered(agentlens, log, hook, cron):
    agentlens.write("logs/a.jsonl", log("old").stuck())
    hook.answers = [404]
    with earlier_analysis(first_step=4, severity="medium"):
        cron(status=4)
    assert "session old" in cron(status=1)
    assert ["HIGH  loop" in text for text in hook.texts] == [True]


def test_new_policies_cost_a_webhook_one_message_and_still_fail_the_run(agentlens, log, hook, cron):
    agentlens.write("logs/a.jsonl", *(log(f"s{n}").healthy() for n in range(25)))
    cron()
    (agentlens.folder / "agentlens.yaml").write_text(POLICY)
    agentlens.write("logs/b.jsonl", log("today").healthy())
    assert cron(status=1).count("policy_violation") == 26
    cron()
    today, earlier = hook.texts
    assert (today.count("inc-"), "session today" in today) == (1, True)
    assert ("25 incidents" in earlier, earlier.count("inc-"), "15 more" in earlier) == (True, 10, True)


def test_a_new_webhook_hears_of_the_past_in_one_message_even_if_it_fails_at_first(agentlens, log, hook, cron):
    agentlens.write("logs/a.jsonl", *(log(f"s{n}").stuck() for n in range(11)))
    agentlens("scan", "logs")
    agentlens.write("logs/b.jsonl", *(log(f"today{n}").stuck() for n in range(11)))
    hook.answers = [404]
    cron(status=4)
    cron(status=1)
    assert [(text.count("session today"), text.count("session s")) for text in hook.texts] == [(10, 0), (1, 0), (0, 10)]


def test_a_confirmed_incident_stays_in_sight_once_withdrawn(agentlens, log):
    agentlens.write("logs/a.jsonl", log("a").stuck("mail_to_ann@example.com"), log("b").stuck())
    agentlens("scan", "logs")
    confirmed, unreviewed = agentlens.query("SELECT incident_id AS id, summary FROM incidents ORDER BY session_id")
    agentlens("review", confirmed["id"], "--confirm", "--reviewer", "support", "--note", "Told bob@example.com.")
    with earlier_analysis():
        assert "withdrew 1 incident that reviewers had confirmed" in agentlens("scan", "logs", "--jobs", 1).stdout

    assert "incidents --withdrawn" in agentlens("incidents").stderr
    listed = agentlens.rows("incidents", "--withdrawn")
    assert [(row["incident_id"], row["status"]) for row in listed] == [
        (confirmed["id"], "confirmed"),
        (unreviewed["id"], "open"),
    ]
    told = " ".join(agentlens("explain", confirmed["id"]).stdout.split())
    assert told.startswith("WITHDRAWN (was high) loop")
    assert confirmed["summary"] in told and 'support: confirmed, "Told bob@example.com"' in told
    assert "was withdrawn" in agentlens("explain", unreviewed["id"], status=2).stderr

    agentlens("report", "report")
    agentlens("audit", "audit")
    shared = [
        *(agentlens("explain", confirmed["id"], "--format", form).stdout for form in ("markdown", "json")),
        agentlens("explain", "a", "--format", "markdown").stdout,
        *(
            (agentlens.folder / name).read_text()
            for name in ("report/index.html", "report/index.md", "audit/report.html")
        ),
    ]
    for text in shared:
        assert (confirmed["id"] in text, unreviewed["id"] in text, "example.com" in text) == (True, False, False)

    agentlens("review", confirmed["id"], "--close")
    assert "withdrew" not in agentlens("incidents").stderr


def test_another_problem_that_starts_at_the_same_step_does_not_take_over_a_review(agentlens, log):
    session = log().stuck()
    agentlens.write("logs/a.jsonl", session)
    with earlier_analysis(kind="belief_mismatch", wasted_steps=[]):
        agentlens("scan", "logs", "--jobs", 1)
    (old,) = agentlens.rows("incidents")
    agentlens("review", old["incident_id"], "--confirm")
    told = json.loads(agentlens("scan", "logs", "--format", "json").stdout)
    (new,) = agentlens.rows("incidents")
    assert (new["kind"], new["status"], told["withdrawn_confirmed"]) == ("loop", "open", [old["incident_id"]])
    agentlens.write("logs/a.jsonl", session.user("Never mind."))
    agentlens("scan", "logs")
    assert [row["incident_id"] for row in agentlens.rows("incidents")] == [new["incident_id"]]
    agentlens("verify")
