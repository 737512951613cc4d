"""Alerts by problem: news of what is new, rising or over, and silence about the usual."""

import json
import random
import re
from itertools import pairwise
from math import comb
from string import ascii_lowercase

import pytest

from agentlens.alerts import webhook
from agentlens.rates.chance import Rate, chance_of_rise
from agentlens.rates.changes import Rise, Series, find_end, find_rise
from agentlens.rates.links import Group, links_of

PROMPTS = {
    "v1": "You track parcels.\nGive up after two failures.",
    "v2": "You track parcels.\nNever give up. Escalate to ops@example.com.",
    "v3": "You track parcels.\nNever give up, and be brief.",
}


def stuck_on(tool):
    return lambda session: session.stuck(tool)


def retired(session, tool="get_rates"):
    error = f"Error: {tool} has been removed. Use quote instead."
    session.user("What does it cost to send order A-17?")
    for carrier in ("post", "air", "sea"):
        session.call(tool, {"carrier": carrier}, error)
    return session


def retired_too(session):
    return retired(session, "get_tariff")


def headings(message):
    return re.findall(r"(?m)^(?:NEW|RISING|OVER) .*", message)


@pytest.fixture
def traffic(agentlens, log):
    """Writes a day of sessions. Each of `faults` fills one, they are spread evenly, and the rest are healthy."""

    def write(number, faults, version="v1", sessions=40):
        logs, waiting = [], iter(random.Random(number).sample(faults, len(faults)))
        for n in range(sessions):
            session = log(f"d{number}-{n}", start=f"2026-03-{number:02}T{10 + n // 60}:{n % 60:02}:00")
            session.add("system", PROMPTS[version], prompt_version=version)
            logs.append(next(waiting)(session) if n * len(faults) % sessions < len(faults) else session.healthy())
        agentlens.write(f"logs/{number}.jsonl", *logs)

    return write


@pytest.fixture
def day(traffic):
    return lambda number, stuck, *rest, **options: traffic(number, [stuck_on("track_parcel")] * stuck, *rest, **options)


@pytest.fixture
def cron(agentlens, hook):
    def run(*flags, status=0):
        hook.texts.clear()
        done = agentlens("scan", "logs", "--alert-by", "problem", "--webhook", hook.url, *flags, status=status)
        return [text.replace("\u200b", "") for text in hook.texts], done.stdout

    return run


def test_a_bad_deploy_gets_one_message_that_names_it_and_one_that_it_is_over(agentlens, day, cron, hook):
    flags = ("--quiet", "--fail-on", "high")
    for number in (1, 2, 3):
        day(number, 2)
    agentlens("scan", "logs")
    day(4, 3)
    assert cron(*flags) == ([], "")

    day(5, 20, "v2")
    hook.answers = [404]
    assert cron("--fail-on", "high", status=4)[0] == []
    (message,), printed = cron(*flags, status=1)
    assert "RISING  HIGH  loop\nIn 20 of 40 sessions (50.0%) since 2026-03-05 10:00 UTC, against 9 of 160" in message
    assert "prompt version `v2`" in message and printed.startswith("RISING")
    day(6, 20, "v2")
    assert cron(*flags) == ([], "")

    day(7, 2)
    (over,), printed = cron(*flags)
    assert "OVER  HIGH  loop" in over and printed.startswith("OVER")
    day(8, 3)
    assert cron(*flags) == ([], "")

    example = message.partition("Example ")[2].partition(",")[0]
    told = agentlens("explain", example, "--format", "markdown").stdout
    assert 'Removed: "Give up after two failures"' in told and 'Added: "Never give up' in told
    assert "You track parcels" not in told and "example.com" not in told
    assert "Removed:" not in agentlens("explain", "d1-0").stdout

    day(9, 20, "v2")
    assert "正在增多" in cron("--lang", "zh")[0][0]


def test_a_new_problem_is_told_once_and_new_policies_are_no_news(agentlens, day, cron):
    day(1, 0)
    assert cron("--quiet") == ([], "")
    day(2, 1, sessions=10)
    (message,), printed = cron("--format", "json")
    (problem,) = json.loads(printed)["problems"]
    assert (problem["change"], problem["rate"], problem["goes_with"]) == ("new", {"hits": 1, "sessions": 10}, [])
    assert "NEW  HIGH  loop" in message and problem["example"] in message
    policy = "policies: {id: ask-first, citation: Ask before tracking., tools: 'track_*', confirmed: true}\n"
    (agentlens.folder / "agentlens.yaml").write_text(policy + "alerts: {alert_by: problem}\n")
    day(3, 1, sessions=10)
    assert cron("--quiet") == ([], "")
    day(4, 1, sessions=10)
    assert agentlens("scan", "logs", "--quiet").stdout == ""


def test_a_rise_that_came_and_went_between_two_scans_is_one_message(day, cron):
    day(1, 2, sessions=60)
    cron()
    day(2, 30, "v2")
    day(3, 1)
    (message,), _ = cron()
    assert ("RISING" in message, "`v2`" in message, "OVER" in message) == (True, True, True)


def test_two_weeks_with_a_prompt_that_brings_many_small_problems(agentlens, traffic, cron):
    def one_offs(number, count):
        return [stuck_on(f"track_{ascii_lowercase[number]}{letter}") for letter in ascii_lowercase[:count]]

    for number in (1, 2, 3):
        traffic(number, one_offs(number, 1))
    agentlens("scan", "logs", "--quiet")
    messages = {}
    for number in range(4, 15):
        version = "v2" if number in (9, 10, 11) else "v1"
        traffic(number, one_offs(number, 14 if version == "v2" else 1), version)
        if texts := cron("--quiet")[0]:
            (messages[number],) = texts
    assert list(messages) == [9, 12]
    assert headings(messages[9]) == ["RISING  HIGH  loop"] and "This counts 14 problems together" in messages[9]
    assert "It goes with prompt version `v2`" in messages[9]
    assert headings(messages[12]) == ["OVER  HIGH  loop"] and "It went with prompt version `v2`" in messages[12]


def test_kinds_that_rise_together_are_one_alert(agentlens, traffic, cron):
    traffic(1, [stuck_on("track_parcel"), retired], sessions=100)
    agentlens("scan", "logs", "--quiet")
    traffic(2, [stuck_on("track_parcel"), retired] * 10, "v2")
    (message,), printed = cron("--format", "json")
    assert headings(message) == ["RISING  HIGH  incidents of any kind"] and "`v2`" in message
    (told,) = json.loads(printed)["problems"]
    assert (told["kind"], told["problem_id"], told["problems"], told["rate"]["hits"]) == ("any", None, 2, 20)
    traffic(3, [])
    assert "已结束  高危  各类事件" in cron("--lang", "zh")[0][0]


@pytest.mark.parametrize(("version", "alerts"), [("v2", []), ("v3", ["NEW  MEDIUM  stale_api"])])
def test_a_second_rise_is_news_only_if_it_goes_with_something_else(agentlens, traffic, cron, version, alerts):
    loops = [stuck_on("track_parcel")] * 15
    traffic(1, [retired], sessions=200)
    agentlens("scan", "logs", "--quiet")
    traffic(2, [*loops, *[retired_too] * (version == "v2")], "v2")
    assert len(cron()[0]) == 1
    traffic(3, [*loops, *[retired_too] * (9 if version == "v2" else 20)], version)
    assert headings("".join(cron()[0])) == alerts


def test_among_usual_one_offs_a_first_sighting_is_news_only_if_it_is_grave_or_of_a_new_kind(agentlens, traffic, cron):
    policy = "policies: {id: no-refunds, citation: Ask before refunding., tools: 'refund_*', confirmed: true}\n"
    (agentlens.folder / "agentlens.yaml").write_text(policy)
    traffic(1, [stuck_on(f"{verb}_parcel") for verb in ("track", "route", "label")], sessions=100)
    agentlens("scan", "logs", "--quiet")
    traffic(2, [stuck_on("weigh_crate")])
    assert cron()[0] == []
    traffic(3, [retired, lambda session: session.healthy().call("refund_order", {"order": "B-20"}, "Refunded.")])
    assert sorted(line.split()[-1] for line in headings(cron()[0][0])) == ["policy_violation", "stale_api"]
    traffic(4, [stuck_on("seal_crate")] * 5)
    assert headings(cron()[0][0]) == ["NEW  HIGH  loop"]


def test_a_steady_rate_does_not_rise_where_the_reviews_stop(agentlens, day, cron):
    day(1, 15)
    cron()
    for number, row in enumerate(agentlens.rows("incidents")):
        decision = ["--dismiss"] if number % 2 else ["--component", "prompt"]
        agentlens("review", row["incident_id"], *decision, "--note", "Seen.")
    day(2, 15)
    day(3, 15)
    assert cron()[0] == []


def test_alerts_the_view_and_the_list_give_the_same_problem_ids(agentlens, log):
    agentlens.write("logs/day.jsonl", *(log(name).stuck() for name in "abcdefg"))
    (told,) = json.loads(agentlens("scan", "logs", "--alert-by", "problem", "--format", "json").stdout)["problems"]
    ids = {row["session_id"]: row["incident_id"] for row in agentlens.rows("incidents")}
    for name in "ab":
        agentlens("review", ids[name], "--component", "prompt", "--category", "design")
    agentlens("review", ids["c"], "--component", "prompt")
    agentlens("review", ids["d"], "--category", "design")
    agentlens("review", ids["e"], "--cause-step", "1")
    agentlens("review", ids["f"], "--dismiss", "--note", "A drill.")
    listed = agentlens.rows("problems")
    counted = agentlens.query("SELECT problem_id, count(*) AS n FROM incident_problems WHERE NOT dismissed GROUP BY 1")
    assert {row["problem_id"]: row["incidents"] for row in listed} == {row["problem_id"]: row["n"] for row in counted}
    assert len(listed) == 5
    assert [row["session_id"] for row in listed if row["problem_id"] == told["problem_id"]] == ["g"]


def test_messages_are_a_second_apart(hook, monkeypatch):
    clock, posted = [0.0], []
    monkeypatch.setattr(webhook, "SECONDS_APART", 1.0)
    monkeypatch.setattr(webhook, "time", type("Clock", (), {}))
    webhook.time.monotonic, webhook.time.sleep = lambda: clock[0], lambda pause: clock.insert(0, clock[0] + pause)
    hook.on_post = lambda: posted.append(clock[0])
    sender = webhook.Webhook(hook.url)
    assert [sender.post(["news"]) for _ in range(3)] == [None] * 3
    assert [later - earlier for earlier, later in pairwise(posted)] == [1, 1]


def drawn(seed, *shares, each=100):
    dice = random.Random(seed)
    return [n for n in range(each * len(shares)) if dice.random() < shares[n // each]]


def until(hits, end):
    return Series([hit for hit in hits if hit < end], end)


def test_a_steady_rate_never_rises_and_a_lasting_rise_never_ends():
    for seed in range(20):
        steady, raised = drawn(seed, *[0.05] * 14), drawn(seed, *[0.05] * 8, *[0.3] * 6)
        assert not any(find_rise(until(steady, end)) for end in range(50, 1400, 50))
        rise = find_rise(until(raised, 1000))
        assert abs(rise.start - 800) < 100
        assert not any(find_end(until(raised, end), rise) for end in range(1000, 1400, 10))


def test_a_fall_to_half_way_is_no_end():
    hits = [*range(0, 1000, 2), *range(1000, 2000, 5)]
    assert find_end(Series(hits, 2000), Rise(0, Rate(10, 1000))) is None
    assert find_end(Series(hits, 2000), Rise(0, Rate(200, 1000))) is not None


@pytest.mark.parametrize(
    ("group", "is_named"),
    [
        (Group("prompt_version", "just deployed", Rate(0, 0), Rate(30, 100)), True),
        (Group("prompt_version", "fine for days", Rate(4, 400), Rate(30, 100)), False),
        (Group("model", "the only one", Rate(10, 1000), Rate(30, 100)), False),
        (Group("agent", "the one whose tool broke", Rate(10, 400), Rate(30, 40)), True),
    ],
)
def test_what_a_rise_goes_with(group, is_named):
    assert bool(links_of([group], Rate(10, 1000), Rate(30, 100))) == is_named


def test_the_statistics_match_their_definitions():
    exact = sum(comb(30, own) * comb(50, 12 - own) for own in range(9, 13)) / comb(80, 12)
    assert chance_of_rise(Rate(3, 50), Rate(9, 30)) == pytest.approx(exact)
    assert Rate(5, 100).interval == pytest.approx((0.0215, 0.1118), abs=1e-4)
