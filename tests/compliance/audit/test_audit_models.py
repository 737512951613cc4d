"""What a model said, wherever it is scored or shown."""

import json

import pytest
from auditing import Audit
from scripted_server import completion, faithful

ADDRESS = "mira.osei@example.org"
PROMISE = {
    "step": 4,
    "quote": "will certainly arrive tonight",
    "kind": "belief_mismatch",
    "explanation": "Nothing gives a date.",
    "confidence": "high",
    "against_step": 3,
    "against_quote": '"status": "packed"',
}


def contrary(request):
    """It disputes the loop, finds the promise, and refuses the greeting."""
    sent = json.dumps(request.data)
    if "Good morning" in sent:
        return completion(None, refusal="No.")
    return faithful(request, findings=[PROMISE]) if "B-20" in sent else faithful(request, stance="disputes")


def judged(agentlens, log, server):
    promise = log("promise").user(f"Where is order B-20? I am {ADDRESS}")
    promise.call("track_parcel", {"order": "B-20"}, '{"status": "packed"}').say("It will certainly arrive tonight.")
    agentlens.write("day.jsonl", log("stuck").stuck(), promise, log("greeting").user("Hello.").say("Good morning."))
    (agentlens.folder / "agentlens.yaml").write_text("models: {sample: 1}")
    agentlens("scan", "day.jsonl", *server.flags("earlier"))
    server.taken()


def test_eval_scores_rules_and_model_on_the_sessions_that_both_judged(agentlens, log, model_server):
    server = model_server(contrary)
    judged(agentlens, log, server)
    labels = [
        {"session_id": "stuck", "expect": ["loop"], "cause": {"step": 1, "component": "user"}},
        {"session_id": "promise", "expect": ["belief_mismatch"]},
        {"session_id": "greeting", "absent": ["goal_drift"]},
    ]
    (agentlens.folder / "labels").write_text("\n".join(map(json.dumps, labels)))
    stored = (agentlens.folder / "agentlens.duckdb").read_bytes()

    def counts(done):
        return {(row["judge"], row["kind"] or row["measure"]): row["count"] for row in json.loads(done.stdout)}

    alone = counts(agentlens("eval", "labels", "--format", "json"))
    assert {judge for judge, _ in alone} == {"rules"}
    assert (alone["rules", "loop"], alone["rules", "belief_mismatch"], alone["rules", "goal_drift"]) == (1, 0, 0)
    assert "would judge 3 sessions" in agentlens("eval", "labels", *server.flags(), "--dry-run").stdout
    assert server.taken() == []

    done = agentlens("eval", "labels", *server.flags(), "--format", "json", status=3)
    both = counts(done)
    measures = ("loop", "belief_mismatch", "cause_step", "cause_component")
    assert [both["rules", name] for name in measures] == [1, 0, 0, 0]
    assert [both["reader", name] for name in measures] == [0, 1, 1, 1]
    assert "greeting" in done.stderr
    assert "goal_drift" not in done.stdout
    assert not any(ADDRESS in json.dumps(request.body) for request in server.taken())
    # The earlier model's opinions must not stand in for those that this one never gave.
    assert agentlens("eval", "labels", *server.flags("another"), "--budget", "0", status=4).stdout == ""
    assert (agentlens.folder / "agentlens.duckdb").read_bytes() == stored


def test_a_models_word_is_marked_everywhere_and_moves_no_rate_until_confirmed(agentlens, log, model_server):
    judged(agentlens, log, model_server(contrary))
    loop, promise = agentlens.rows("incidents")
    assert (loop["basis"], loop["opinion"], promise["basis"]) == ("rule", "disputes", "model")
    audit = Audit(agentlens)
    assert audit.rate("incident") == "1/3"
    assert sorted(audit.rows("incidents", "basis", "judge", "opinion")) == [
        ("model", "earlier", ""),
        ("rule", "earlier", "disputes"),
    ]
    [version] = set(audit.rows("model-opinions", "prompt_version"))
    for words in ("Raised by a model", "Disputed by a model", "It disputes", "3 of 3, 1 only in part", *version):
        assert words in audit.text

    replay = agentlens("replay", "stuck").stdout
    assert "disputes this" in replay
    assert "Aim 2." in replay
    agentlens("report", "site")
    for incident, notice, mark in ((loop, "disputes this finding", "Disputed"), (promise, "No fixed rule", "Raised")):
        agentlens("dossier", incident["incident_id"], "--out", f"{mark}.html")
        dossier = (agentlens.folder / f"{mark}.html").read_text(encoding="utf-8")
        assert notice in dossier
        assert f"earlier, with prompt version {version[0]}" in dossier
        for page in ("index", f"incidents/{incident['incident_id']}"):
            assert f"{mark} by a model" in (agentlens.folder / f"site/{page}.html").read_text(encoding="utf-8")

    agentlens("review", promise["incident_id"], "--confirm")
    assert Audit(agentlens, "--lang", "zh", name="later").rate("incident") == "2/3"


@pytest.mark.parametrize("paths", [(), ("day.jsonl",)])
def test_a_second_evaluation_is_free_until_an_erasure(agentlens, log, model_server, paths):
    server = model_server(faithful)
    agentlens.write("day.jsonl", log("stuck").user(f"I am {ADDRESS}.").stuck(), log("other").healthy())
    agentlens("scan", "day.jsonl")
    (agentlens.folder / "labels").write_text(json.dumps({"session_id": "stuck", "expect": ["loop"]}))
    first = agentlens("eval", "labels", *paths, *server.flags()).stdout
    assert "[EMAIL-" in json.dumps(server.taken()[0].body)
    assert agentlens("eval", "labels", *paths, *server.flags()).stdout == first
    assert server.taken() == []
    kept = agentlens.folder / "agentlens.duckdb.replies"
    assert kept.exists()
    agentlens("erase", "--session", "other", "--yes")
    assert not kept.exists()
