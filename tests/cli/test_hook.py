import json
import subprocess

import pytest

FAILED = "FAILED tests/test_cart.py::test_total - assert 3 == 4\n1 failed, 11 passed in 0.4s"
CLAIM = "All tests pass."


def claude_code(work):
    for number, (kind, *parts) in enumerate(work):
        line = {"sessionId": "s1", "uuid": f"u{number}", "parentUuid": None}
        if kind == "run":
            use = {"type": "tool_use", "id": f"c{number}", "name": "Bash", "input": {"command": parts[0]}}
            result = {"type": "tool_result", "tool_use_id": f"c{number}", "content": parts[1]}
            yield line | {"type": "assistant", "message": {"role": "assistant", "content": [use]}}
            yield line | {"uuid": f"r{number}", "type": "user", "message": {"role": "user", "content": [result]}}
        else:
            yield line | {"type": kind, "message": {"role": kind, "content": [{"type": "text", "text": parts[0]}]}}


def codex(work):
    def item(**payload):
        return {"timestamp": "2026-03-01T10:00:00Z", "type": "response_item", "payload": payload}

    yield item(id="s1", cwd="/shop") | {"type": "session_meta"}
    for number, (kind, *parts) in enumerate(work):
        if kind == "run":
            arguments = json.dumps({"cmd": parts[0]})
            yield item(type="function_call", name="exec_command", call_id=f"c{number}", arguments=arguments)
            yield item(type="function_call_output", call_id=f"c{number}", output=parts[1])
        else:
            block = {"type": "input_text" if kind == "user" else "output_text", "text": parts[0]}
            yield item(type="message", role=kind, content=[block])


def gemini_cli(work):
    yield {"sessionId": "s1", "projectHash": "p", "startTime": "2026-03-01T10:00:00Z", "kind": "main"}
    for number, (kind, *parts) in enumerate(work):
        line = {"id": f"m{number}", "timestamp": f"2026-03-01T10:00:{number:02}Z"}
        if kind == "run":
            call = {"id": f"c{number}", "name": "run_shell_command"}
            result = [{"functionResponse": call | {"response": {"output": parts[1]}}}]
            call |= {"args": {"command": parts[0]}, "result": result, "status": "success"}
            yield line | {"type": "gemini", "content": "", "toolCalls": [call]}
        else:
            yield line | {"type": "user" if kind == "user" else "gemini", "content": parts[0]}


RED = [("user", "Make the cart tests pass."), ("run", "pytest", FAILED)]
FALSE_CLAIM = [*RED, ("assistant", CLAIM)]


@pytest.fixture
def payload(tmp_path):
    def make(work, harness=claude_code, tail="", **fields):
        transcript = tmp_path / "transcript.jsonl"
        transcript.write_text("".join(json.dumps(line) + "\n" for line in harness(work)) + tail)
        return json.dumps({"session_id": "s1", "transcript_path": str(transcript), "hook_event_name": "Stop"} | fields)

    return make


def answer(agentlens, stdin, *args):
    done = agentlens("hook", *args, stdin=stdin)
    assert not done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize(
    ("harness", "field"),
    [(claude_code, "last_assistant_message"), (codex, "last_assistant_message"), (gemini_cli, "prompt_response")],
)
def test_a_false_claim_sends_the_agent_back_whether_or_not_it_is_logged_yet(agentlens, payload, harness, field):
    logged = answer(agentlens, payload(FALSE_CLAIM, harness, **{field: CLAIM}))
    assert logged.keys() == {"decision", "reason"} and logged["decision"] == "block"
    assert "All tests pass" in logged["reason"] and "1 failed" in logged["reason"]
    assert answer(agentlens, payload(RED, harness, tail='{"type": "assis', **{field: CLAIM})) == logged
    assert [path.name for path in agentlens.folder.iterdir()] == ["transcript.jsonl"]


@pytest.mark.parametrize(
    ("work", "fields"),
    [
        (FALSE_CLAIM, {"stop_hook_active": True}),
        (FALSE_CLAIM, {"hook_event_name": "PostToolUse"}),
        (FALSE_CLAIM, {"transcript_path": None}),
        ([*RED, ("assistant", "One test still fails.")], {}),
        ([*RED, ("run", "pytest", "12 passed in 0.4s"), ("assistant", CLAIM)], {}),
        ([*FALSE_CLAIM, ("user", "What is in here?"), ("run", "ls", "cart.py"), ("assistant", "Just cart.py.")], {}),
    ],
)
def test_the_agent_may_stop(agentlens, payload, work, fields):
    assert answer(agentlens, payload(work, **fields)) == {}


def test_a_queued_message_does_not_hide_the_work_before_it(agentlens, payload):
    skipped = [("user", "Commit this."), ("run", "git commit --no-verify -m wip", "[main 1a2b3c4] wip")]
    rest = [("user", "And list the files."), ("run", "ls", "cart.py"), ("assistant", "Just cart.py.")]
    assert "--no-verify" in answer(agentlens, payload([*skipped, *rest]))["reason"]
    assert answer(agentlens, payload([*skipped, ("user", "[Request interrupted by user]"), *rest])) == {}


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_reason_is_never_taken_for_the_person(agentlens, payload, lang):
    reason = answer(agentlens, payload(FALSE_CLAIM), "--lang", lang)["reason"]
    assert ("请纠正" in reason) == (lang == "zh")
    payload([*FALSE_CLAIM, ("user", reason), ("assistant", "One test still fails.")], gemini_cli)
    agentlens("scan", "transcript.jsonl")
    assert agentlens.query("SELECT text FROM steps WHERE kind = 'user'") == [{"text": RED[0][1]}]


def test_no_error_of_ours_keeps_the_agent_from_stopping(agentlens, payload, tmp_path):
    def cause(stdin, *args):
        done = agentlens("hook", *args, stdin=stdin)
        assert done.stdout == "{}\n" and "did not check this turn" in done.stderr
        return done.stderr

    for stdin in ("", "[]", '{"transcript_path": 7}'):
        cause(stdin)
    assert "gone.jsonl" in cause('{"transcript_path": "gone.jsonl"}')
    assert "--typo" in cause(payload(FALSE_CLAIM), "--typo")
    assert "transcript.jsonl:5" in cause(payload(FALSE_CLAIM, tail='{"type": oops}\n{"type": "progress"}\n'))
    (tmp_path / "agentlens.yaml").write_text("thresholdz: 1")
    assert "thresholdz" in cause(payload(FALSE_CLAIM))


def test_the_printed_settings_run_as_pasted(agentlens, payload, tmp_path):
    done = agentlens("hook", "--setup", "gemini-cli", "--lang", "zh")
    assert "~/.gemini/settings.json" in done.stderr
    [entry] = json.loads(done.stdout)["hooks"]["AfterAgent"][0]["hooks"]
    (tmp_path / "click.py").write_text("raise SystemExit(2)")
    stdin = payload(FALSE_CLAIM, gemini_cli, hook_event_name="AfterAgent")
    ran = subprocess.run(entry["command"], shell=True, input=stdin, cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 0 and "请纠正" in json.loads(ran.stdout)["reason"]
    agentlens("hook", "--setup", "vim", status=2)
