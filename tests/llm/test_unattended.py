"""Cost, and every way in which a server or a model fails."""

import itertools
import json
import os
import socket
import subprocess
import sys
import threading
import time

import pytest
from scripted_server import Answer, completion, error, faithful


@pytest.fixture
def scan(agentlens, log):
    """Scans one stuck session with a model, and gives the tier's summary. The rule's incident must always be there."""
    agentlens.write("logs/day.jsonl", log().stuck())

    def run(server, *args, status=0, **models):
        (agentlens.folder / "agentlens.yaml").write_text(json.dumps({"models": {"retries": 0} | models}))
        done = agentlens(
            "scan",
            "logs",
            *server.flags(),
            "--format",
            "json",
            *args,
            status=status,
            env={"OPENAI_API_KEY": "hush-hush"},
        )
        assert agentlens.query("SELECT kind, severity FROM incidents WHERE session_id = 's1'") == [
            {"kind": "loop", "severity": "high"}
        ]
        assert "hush-hush" not in done.stdout + done.stderr
        return json.loads(done.stdout)["models"][0] | {"warnings": done.stderr}

    return run


def test_a_dry_run_sends_nothing_and_estimates_the_requests(scan, model_server):
    server = model_server(faithful)
    estimate = scan(server, "--dry-run", window_steps=6)
    assert server.requests == [] and estimate["judged"] == 0
    assert scan(server, window_steps=6)["requests"] == estimate["requests"] == 4
    sent = sum(len(message["content"]) for request in server.requests for message in request.body["messages"])
    assert sent / 4 < estimate["tokens"] < sent / 2
    assert scan(server, "--dry-run", window_steps=6)["tokens"] == 0


def test_a_second_run_is_free_and_a_grown_session_pays_for_its_new_part(scan, agentlens, log, model_server):
    server = model_server(faithful)
    agentlens.write("logs/day.jsonl", log().stuck().say("I give up on this."))
    scan(server, window_steps=6)
    server.taken()
    assert scan(server, window_steps=6)["requests"] == 0 and server.taken() == []
    agentlens.write(
        "logs/day.jsonl", log().stuck().say("I give up on this.").user("Try once more.").say("Trying again.")
    )
    scan(server, window_steps=6)
    assert [request.data["steps"][0]["step"] for request in server.taken("read")] == [18]
    assert agentlens.query("SELECT count(*) AS n FROM mind WHERE basis = 'model'") == [{"n": 10}]


def test_the_budget_goes_to_the_riskiest_and_the_next_run_goes_on(scan, agentlens, log, model_server):
    server = model_server(lambda request: completion(json.dumps(faithful(request)), tokens=1500))
    agentlens.write("logs/a.jsonl", *(log(f"a{n}").healthy() for n in range(3)))
    first = scan(server, "--budget", "9000", sample=1)
    assert first["tokens"] == 1500 * len(server.taken()) <= 8500
    assert agentlens.query("SELECT session_id FROM model_opinions") == [{"session_id": "s1"}]
    assert first["not_judged"] == [{"reason": "the token budget is spent", "sessions": ["a0", "a1", "a2"]}]
    assert "has not judged 3 sessions" in first["warnings"]
    second = scan(server, sample=1)
    assert (second["judged"], first["requests"] + second["requests"]) == (3, 5)


def test_concurrency_is_used_and_bounded(scan, agentlens, log, model_server):
    under_way, peaks, together = [], [], threading.Barrier(3, timeout=60)
    turns = itertools.count()

    def script(request):
        under_way.append(request)
        peaks.append(len(under_way))
        if next(turns) < 3:
            together.wait()
            time.sleep(0.5)
        under_way.pop()
        return faithful(request)

    agentlens.write("logs/a.jsonl", *(log(f"a{n}").healthy() for n in range(6)))
    assert scan(model_server(script), sample=1, concurrency=3)["judged"] == 7
    assert max(peaks) == 3


def test_a_killed_run_keeps_what_it_paid_for_and_holds_nothing_meanwhile(scan, agentlens, model_server):
    reached, released = threading.Event(), threading.Event()

    def script(request):
        if request.task == "rule" and not released.is_set():
            reached.set()
            released.wait(100)
        return faithful(request)

    server = model_server(script)
    with subprocess.Popen(
        [sys.executable, "-m", "agentlens", "scan", "logs", *server.flags()], cwd=agentlens.folder
    ) as run:
        try:
            assert reached.wait(100)
            # Replies are saved by the clock, so wait by the clock. The pause lets the run have the store.
            deadline = time.monotonic() + 60
            while not (saved := agentlens.query("SELECT session_id FROM stored_replies")):
                assert time.monotonic() < deadline, "The reply was not saved while the model was still thinking."
                time.sleep(0.1)
            assert saved == [{"session_id": "s1"}]
            assert "Another run is asking" in agentlens("scan", "logs", *server.flags()).stderr
        finally:
            run.kill()
            released.set()
    server.taken()
    assert scan(server)["judged"] == 1
    assert [request.task for request in server.taken()] == ["rule"]


def test_a_session_erased_while_the_model_thinks_is_not_stored_again(agentlens, log, model_server):
    def script(request):
        if request.task == "rule":
            agentlens.process("erase", "--session", "s1", "--yes")
        return faithful(request)

    agentlens.write("day.jsonl", log().stuck())
    agentlens("scan", "day.jsonl", *model_server(script).flags())
    assert agentlens.query("SELECT session_id FROM stored_replies UNION SELECT session_id FROM stored_opinions") == []


def test_a_rate_limit_is_waited_out(scan, model_server):
    limited = iter([error(429, "Slow down", headers=(("Retry-After", "0.1"),)), error(503, "Busy")])
    assert scan(model_server(lambda request: next(limited, None) or faithful(request)), retries=2)["judged"] == 1


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (error(429, "Slow down"), "HTTP 429"),
        (error(500, "Broken for hush-hush"), "HTTP 500"),
        (error(401, "Incorrect API key hush-h***"), "refused the key (HTTP 401)"),
        (error(404, "No model is called reader"), "No model is called reader"),
        (error(400, "max_tokens is too large: 2048"), "models.reply_tokens"),
        (Answer(b"<html>Welcome</html>"), "no chat completion"),
        (Answer({"choices": []}), "no chat completion"),
        (None, "no reply came within 0.5 s"),
    ],
)
def test_a_failing_server_is_left_alone_and_asked_again_next_time(scan, agentlens, log, model_server, answer, told):
    server = model_server(lambda request: answer or time.sleep(2))
    agentlens.write("logs/a.jsonl", *(log(f"a{n}").healthy() for n in range(5)))
    summary = scan(server, status=4, sample=1, concurrency=1, timeout_seconds=30 if answer else 0.5)
    [waiting] = summary["not_judged"]
    assert told in waiting["reason"] and told in summary["warnings"] and len(waiting["sessions"]) == 6
    assert len(server.requests) <= 3
    server.script = faithful
    assert scan(server, sample=1)["judged"] == 6


def test_with_no_server_the_rules_still_alert(agentlens, log):
    agentlens.write("day.jsonl", log().stuck())
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unheard.getsockname()[1]}/v1"
        done = agentlens("scan", "day.jsonl", "--quiet", "--model", "reader", "--base-url", url, status=4)
    assert "could not be reached" in done.stderr and "HIGH" in done.stdout


@pytest.mark.parametrize(
    ("answer", "flaw"),
    [
        (completion(None, refusal="I cannot help with that."), "refused"),
        (completion("", finish="content_filter"), "refused"),
        (error(400, "Blocked by the content management policy", "content_filter"), "refused"),
        (completion('{"statements": [{"step": 2, "quo', finish="length"), "cut_off"),
        (error(400, "Could not finish the message because max_tokens or model output limit was reached."), "cut_off"),
        (completion("All looks fine to me!"), "invalid"),
        (completion('{"verdict": "fine"}'), "invalid"),
        (error(400, "Too many", "context_length_exceeded"), "too_long"),
    ],
)
def test_an_unusable_reply_is_reported_and_paid_for_once(scan, agentlens, model_server, answer, flaw):
    server = model_server(lambda request: answer)
    summary = scan(server)
    assert summary["partly_judged"] == {flaw: 1} and "only in part" in summary["warnings"]
    assert "unread" in agentlens("explain", "s1").stdout
    server.taken()
    server.script = faithful
    scan(server)
    assert server.taken() == []
    scan(server, "--ask-again")
    assert agentlens.query("SELECT gaps, kept FROM model_opinions") == [{"gaps": [], "kept": 10}]


@pytest.mark.parametrize(
    "too_much",
    [
        error(400, "This model's maximum context length is 4096 tokens"),
        error(400, "request (9000 tokens) exceeds the available context size (8192 tokens)"),
        completion('{"statements": [', finish="length"),
    ],
)
def test_a_window_that_is_too_much_is_halved(scan, model_server, too_much):
    summary = scan(model_server(lambda r: too_much if r.task == "read" and len(r.data["steps"]) > 9 else faithful(r)))
    assert (summary["kept"], summary["partly_judged"]) == (10, {})


def test_an_invalid_reply_gets_one_reminder(scan, model_server):
    summary = scan(
        model_server(lambda r: faithful(r) if "could not be read" in r.instructions else completion("Sure!"))
    )
    assert (summary["kept"], summary["requests"]) == (10, 4)


def test_a_server_without_schemas_or_the_usual_options_still_serves(scan, model_server):
    def script(request):
        if "response_format" in request.body:
            return error(400, "response_format is not supported")
        if "max_tokens" in request.body:
            return error(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
        if "temperature" in request.body:
            return error(400, "Unsupported value: 'temperature' does not support 0")
        loose = (
            json.dumps(faithful(request))
            .replace('"medium"', "0.7")
            .replace('"high"', '"High"')
            .replace("Aim", "</think>")
        )
        text = f"<think>Is it {{a loop}}?</think>Here {{it is:\n```json\n{loose}\n```"
        return Answer({"choices": [{"message": {"content": text}}]})

    server = model_server(script)
    summary = scan(server)
    assert summary["kept"] == 10 and summary["tokens"] > 1000
    formats = [request.body.get("response_format", {}).get("type") for request in server.requests]
    assert formats == ["json_schema", "json_object", None, None, None, None]


@pytest.mark.skipif(
    "AGENTLENS_TEST_MODEL" not in os.environ, reason="set AGENTLENS_TEST_MODEL='NAME URL' to use a real model"
)
@pytest.mark.timeout(3600)
def test_a_real_server_follows_the_schemas(agentlens, log):
    model, url = os.environ["AGENTLENS_TEST_MODEL"].split()
    agentlens.write(
        "day.jsonl", log().user("Track order A-17.").call("track", {"order": "A-17"}, "Error: rejected", times=6)
    )
    (agentlens.folder / "agentlens.yaml").write_text("models: {timeout_seconds: 600, concurrency: 1}")
    flags = ("scan", "day.jsonl", "--model", model, "--base-url", url, "--expert-model", model, "--format", "json")
    tiers = json.loads(agentlens(*flags).stdout)["models"]
    assert [tier["judged"] for tier in tiers] == [1, 1]
    assert all(tier["tokens"] > 0 and "invalid" not in tier["partly_judged"] for tier in tiers)
    assert sum(tier["kept"] + tier["dropped"] for tier in tiers) > 0
    assert agentlens.query("SELECT kind FROM incidents WHERE basis = 'rule'") == [{"kind": "loop"}]
    assert [tier["requests"] for tier in json.loads(agentlens(*flags).stdout)["models"]] == [0, 0]
