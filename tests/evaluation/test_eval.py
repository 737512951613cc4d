"""`eval`, through the real command. Each stuck session has a high loop over its steps 2-17."""

import json

import pytest


def labels(agentlens, *rows):
    path = agentlens.folder / "known.labels"
    path.write_text("".join(f"{row if isinstance(row, str) else json.dumps(row)}\n" for row in rows))
    return path


def scores(agentlens, *args):
    return {(r["kind"], r["measure"]): (r["count"], r["total"]) for r in agentlens.rows("eval", *args)}


def test_precision_and_recall_with_their_misses(agentlens, log):
    logs = agentlens.write("day.jsonl", *(log(name).stuck() for name in "abcde"), log("f").healthy())
    known = labels(
        agentlens,
        {"session_id": "a", "expect": [{"kind": "loop", "steps": [4, 9]}], "absent": ["loop", "stale_api"]},
        {"session_id": "b", "expect": [{"kind": "loop", "lines": [20, 30]}], "cause": {"step": 99}},
        {"session_id": "c", "expect": [{"kind": "loop", "steps": [1, 1], "why": "a note"}]},
        {"session_id": "d", "absent": ["loop"]},
        {"session_id": "e", "absent": ["stale_api"], "name": "its loop is not labelled"},
        {"session_id": "f", "expect": ["loop"]},
    )
    assert scores(agentlens, known, logs) == {
        ("loop", "recall"): (2, 4),
        ("loop", "precision"): (2, 3),
        ("loop", "false_alarm_rate"): (1, 2),
        ("stale_api", "false_alarm_rate"): (0, 2),
        (None, "cause_step"): (0, 1),
        (None, "cause_step_in_top_3"): (0, 1),
    }
    table = " ".join(agentlens("eval", known, logs).stdout.split())
    assert "missed c 3 Found only elsewhere, at steps 2-17." in table
    assert "false alarm d 4" in table
    assert not (agentlens.folder / "agentlens.duckdb").exists()


@pytest.mark.parametrize(("replacement", "named"), [("/v2/orders", 1), ("/v3/orders", 0)])
def test_names_must_have_the_right_version(agentlens, log, replacement, named):
    gone = "410 Gone: /v1/orders is retired. Use /v2/orders instead."
    stale = log().user("List my orders.").call("http_request", {"method": "GET", "url": "/v1/orders"}, gone, times=4)
    fault = {"kind": "stale_api", "subject": "/v1/orders", "replacement": replacement}
    known = labels(agentlens, {"session_id": "s1", "expect": [fault]})
    assert scores(agentlens, known, agentlens.write("day.jsonl", stale)) == {
        ("stale_api", "recall"): (1, 1),
        ("stale_api", "subject_named"): (1, 1),
        ("stale_api", "replacement_named"): (named, 1),
    }


def test_low_findings_count_only_when_asked_for(agentlens, log):
    mended = log().user("List my orders.")
    mended.call(
        "http_request", {"method": "GET", "url": "/v1/orders"}, "410 Gone: /v1/orders is retired. Use /v2/orders."
    )
    mended.call("http_request", {"method": "GET", "url": "/v2/orders"}, '{"orders": []}')
    agentlens("scan", agentlens.write("day.jsonl", mended))
    known = labels(agentlens, {"session_id": "s1", "expect": ["stale_api"]})
    [recall] = agentlens.rows("eval", known)
    assert [miss["detail"] for miss in recall["misses"]] == ["Found, but only as low."]
    assert scores(agentlens, known, "--severity", "low") == {("stale_api", "recall"): (1, 1)}


def test_other_settings_are_scored_without_changing_the_store(agentlens, log):
    agentlens("scan", agentlens.write("day.jsonl", log().stuck()))
    (agentlens.folder / "day.jsonl").unlink()
    (agentlens.folder / "lax.yaml").write_text("thresholds:\n  loop_repeats: 50\n")
    known = labels(agentlens, {"session_id": "s1", "expect": ["loop"]})
    before = (agentlens.folder / "agentlens.duckdb").read_bytes()
    assert scores(agentlens, known) == {("loop", "recall"): (1, 1)}
    assert scores(agentlens, known, "--settings", "lax.yaml") == {("loop", "recall"): (0, 1)}
    assert (agentlens.folder / "agentlens.duckdb").read_bytes() == before


def test_a_label_without_its_session_is_reported_and_not_counted(agentlens, scanned):
    known = labels(agentlens, *({"session_id": name, "expect": ["loop"]} for name in ("stuck-march", "gone")))
    done = scanned("eval", known, "--format", "csv", status=3)
    assert "known.labels:2: there is no session gone" in done.stderr
    assert done.stdout.splitlines()[1] == "loop,recall,rules,1,1,1.0,[]"


def test_every_mistake_is_named_with_its_line_and_remedy(agentlens):
    mistakes = {
        '{"session_id": "s", "absent": ["loops"]}': "Use one of loop,",
        '{"session_id": "s", "expected": ["loop"]}': "Rename it `expect`",
        '{"session_id": "s", "expect": [{"kind": "loop", "steps": [9, 4]}]}': "Write [first, last]",
        '{"session_id": "s", "expect": [{"kind": "loop", "step": 4}]}': "unknown field `step`",
        '{"absent": ["loop"]}': "no `session_id`",
        '{"session_id": "s", "absent": [loop]}': "JSON",
    }
    told = agentlens("eval", labels(agentlens, *mistakes), status=2).stderr.splitlines()
    for line, remedy in enumerate(mistakes.values(), start=1):
        assert f"known.labels:{line}: " in told[line - 1]
        assert remedy in told[line - 1]
