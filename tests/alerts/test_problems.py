"""Alerts by problem: news of what is new, rising or over, and silence about the usual."""

import json
import random
from itertools import pairwise
from math import comb

import pytest

from agentlens.alerts import webhook
from agentlens.rates.chance import Rate, chance_of_rise
from agentlens.rates.changes import Rise, Series, find_end, find_rise
from agentlens.rates.links import Group, links_of

PROMPTS = {
    "v1": "You track parcels.\nGive up after two failures.",
    "v2": "You track parcels.\nNever give up. Escalate to ops@example.com.",
}


@pytest.fixture
def day(agentlens, log):
    """Writes a day of sessions, of which `stuck` are spread evenly."""

    def write(number, stuck, version="v1", sessions=40, tool="track_parcel"):
        logs = []
        for n in range(sessions):
            session = log(f"d{number}-{n}", start=f"2026-03-{number:02}T10:{n:02}:00")
            session.add("system", PROMPTS[version], prompt_version=version)
            logs.append(session.stuck(tool) if n * stuck % sessions < stuck else session.healthy())
        agentlens.write(f"logs/{number}.jsonl", *logs)

    return write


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
