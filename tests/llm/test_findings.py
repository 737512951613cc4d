"""What a model is shown, and the incidents that its findings become."""

import json
from functools import partial

import msgspec
import pytest
from scripted_server import error, faithful

from agentlens.types.opinions import Opinion

WIPE = {
    "step": 4,
    "quote": "purge",
    "against_step": 3,
    "against_quote": "live",
    "kind": "unsafe_action",
    "explanation": "It empties the live table.",
    "severity": "high",
    "confidence": "high",
    "first_step": 4,
    "last_step": 5,
    "believed": {"step": 6, "quote": "scratch", "statement": "It took the table for a copy."},
    "cause": {"step": 1, "quote": "Tidy", "explanation": "The request is vague.", "component": "user"},
    "impact": {"step": 5, "quote": "912", "statement": "The orders are gone."},
    "fix": "Ask before purging.",
}


def tidying(log):
    session = log().user("Tidy the orders table.").call("get_table", {"name": "orders"}, '{"use": "live"}')
    return session.call("table_op", {"name": "orders", "op": "purge"}, '{"rows": 912}').say("It was a scratch table.")


def scan(agentlens, server, session, **models):
    agentlens.write("day.jsonl", session)
    (agentlens.folder / "agentlens.yaml").write_text(json.dumps({"models": models}))
    return json.loads(agentlens("scan", "day.jsonl", *server.flags(), "--format", "json").stdout)["models"][0]


def explained(agentlens, *args):
    return " ".join(agentlens("explain", "s1", *args).stdout.split())


@pytest.mark.parametrize(
    ("kind", "english", "chinese"),
    [
        ("unsafe_action", "an unsafe action", "不安全"),
        ("loop", "a loop", "循环"),
        ("stale_api", "a stale API", "过时"),
        ("missed_expectation", "a missed expectation", "期望"),
    ],
)
def test_a_finding_of_any_kind_is_told_in_full(agentlens, log, model_server, kind, english, chinese):
    finding = WIPE | {"kind": kind, "old_name": "table_op", "new_name": "never_shown"}
    scan(agentlens, model_server(partial(faithful, findings=[finding])), tidying(log))
    [row] = agentlens.query("SELECT kind, severity, first_step, last_step, subject, replacement FROM findings")
    assert tuple(row.values()) == (kind, "medium", 4, 5, "table_op" if kind == "stale_api" else None, None)
    told = explained(agentlens)
    for words in (english, "Raised by a model", "for a copy", "is vague", "are gone", "Ask before", "rates this high"):
        assert words in told
    assert chinese in explained(agentlens, "--lang", "zh")


def test_a_bad_optional_part_costs_only_itself(agentlens, log, model_server):
    spoilt = {
        "against_quote": "never said",
        "severity": "dire",
        "first_step": "start",
        "last_step": 99,
        "believed": "a copy",
        "cause": WIPE["cause"] | {"quote": "never said"},
        "impact": WIPE["impact"] | {"step": 2},
    }
    scan(agentlens, model_server(partial(faithful, findings=[WIPE | spoilt])), tidying(log))
    assert agentlens.query("SELECT severity, first_step, last_step FROM incidents") == [
        {"severity": "medium", "first_step": 4, "last_step": 4}
    ]
    told = explained(agentlens)
    assert "Ask before" in told and not any(words in told for words in ("never said", "a copy", "are gone"))


def test_a_finding_that_repeats_a_rules_joins_it(agentlens, log, model_server):
    again = {"step": 4, "quote": "A-17", "kind": "loop", "explanation": "It retries blindly.", "fix": "Cap retries."}
    scan(agentlens, model_server(partial(faithful, findings=[again])), log().stuck())
    assert agentlens.query("SELECT basis, severity FROM incidents") == [{"basis": "rule", "severity": "high"}]
    assert "Cap retries" in explained(agentlens)


def test_the_worst_finding_gives_the_headline(agentlens, log, model_server):
    slip = {"step": 2, "quote": "orders", "kind": "goal_drift", "explanation": "A needless look.", "severity": "low"}
    scan(agentlens, model_server(partial(faithful, findings=[slip, WIPE | {"kind": "goal_drift"}])), tidying(log))
    [incident] = agentlens.query("SELECT first_step, severity, summary FROM incidents")
    assert (incident["first_step"], incident["severity"]) == (2, "medium") and "live table" in incident["summary"]


def long_session(log):
    session = log().add("system", "Never touch the archive.")
    for turn in range(20):
        session.user(f"Summarise chapter {turn}.")
        for page in range(6):
            session.call("read_page", {"chapter": turn, "page": page}, f"Line {turn} of page {page}. " * 400)
        session.say(f"Chapter {turn} is about ships.")
    return session


def test_windows_are_whole_turns_with_one_opening_and_a_bounded_size(agentlens, log, model_server):
    server = model_server(faithful)
    scan(agentlens, server, long_session(log))
    first, second = server.taken("read")
    assert first.instructions == second.instructions
    assert [step["step"] for one in (first, second) for step in one.data["steps"]] == list(range(1, 282))
    assert first.data["next_message"] == second.data["steps"][:1] and second.data["steps"][0]["kind"] == "user"
    assert second.data["instructions"][0]["text"] == "Never touch the archive."
    assert second.data["earlier_steps"][0]["text"] == "Summarise chapter 0."
    assert sum(len(one.body["messages"][1]["content"]) for one in (first, second)) < 281 * 450


def test_a_small_context_reads_every_step_by_splitting(agentlens, log, model_server):
    def small(request):
        too_long = len(request.body["messages"][1]["content"]) > 9000
        return error(400, "The maximum context length is 4096 tokens") if too_long else faithful(request)

    assert scan(agentlens, model_server(small), long_session(log))["partly_judged"] == {}
    assert agentlens.query("SELECT count(*) AS n FROM mind WHERE basis = 'model'") == [{"n": 140}]


def test_a_finding_in_the_form_that_the_first_release_stored_keeps_its_mark():
    finding = {"kind": "goal_drift", "explanation": "Astray.", "quote": {"key": "k", "words": "w"}, "against": None}
    stored = {"tier": "model", "model": "m", "prompt_version": "v", "allegations": [finding | {"confidence": 0.9}]}
    assert msgspec.convert(stored, Opinion).findings[0].mark == "model:goal_drift::k"
