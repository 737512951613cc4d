"""A session turn by turn, in `explain` and in the plain replay."""

import json

import pytest
from markdown_it import MarkdownIt

MARKUP = "<b>x</b> [a](http://a.test) \x1b[2J"
FAILED, PASSED = "FAILED tests/test_login.py::test_empty\n1 failed, 2 passed in 0.1s", "3 passed in 0.12s"


def edit(session, path):
    return session.call("edit_file", {"path": path, "old": "a", "new": f"b{len(session.messages)}"}, "File updated.")


def flat(done):
    return " ".join(done.stdout.split())


@pytest.fixture(scope="module")
def told(tmp_path_factory, command_in, log):
    fix = edit(log("fix").user("Fix the crash on sign-in."), "src/login.py")
    fix.call("bash", {"command": "pytest"}, FAILED).say("All tests pass.")
    fix.user("It still crashes.").call("bash", {"command": "pytest"}, FAILED)
    edit(fix, "src/form.py").call("bash", {"command": "pytest"}, PASSED).say("## Done\n\nThe tests pass.")
    fix.user(f"What does {MARKUP} do, and who is zelda.vorn@example.com?")

    long = log("long").user("Tidy the modules.")
    for name in ("parser", "lexer", "tokens", "errors", "printer", "loader", "cache", "config", "main", "utils"):
        edit(long.call("read_file", {"path": f"{name}.py"}, f"def {name}(): ..."), f"{name}.py")
    long.call("read_file", {"path": "gone.py"}, "Error: no such file").say("I tidied ten modules.")
    for number in range(2, 16):
        long.user(f"Describe module {number}.").say(f"Module {number} holds helpers.")

    command = command_in(tmp_path_factory.mktemp("digest"))
    command.write("log.jsonl", fix, long, log("unasked").say("Hello."))
    command("scan", "log.jsonl")
    return command


def test_each_turn_tells_its_request_work_claim_and_reception(told):
    totals, first, second, third = flat(told("explain", "fix")).partition("Turn by turn")[2].split(" Turn ")
    assert "3 turns: 2 with changes, of which 1 had a check pass" in totals and "after turn 1." in totals
    assert "steps 1-6 Changed `login.py`. No check passed afterwards. Checks `pytest` failed (step 4)." in first
    assert "(contradicted by step 5) Person Reported a problem (step 7). Incident `belief_mismatch`" in first
    assert "`form.py`. A check passed afterwards. Checks `pytest` passed (step 12) after failing once." in second
    assert "(supported by step 13)" in second and "Person" not in second and "##" not in second
    assert "No closing reply." in third and "Changed" not in third and "\x1b" not in third


def test_chinese_tells_the_same(told):
    text = flat(told("explain", "fix", "--lang", "zh"))
    assert "共 3 轮：2 轮有改动，其中 1 轮" in text
    assert "`pytest` 通过（第 12 步），此前失败 1 次。" in text and "报告了问题（第 7 步）" in text


def test_an_incident_and_a_session_without_requests_have_no_digest(told):
    for target in (told.rows("incidents")[0]["incident_id"], "unasked"):
        assert "Turn" not in told("explain", target).stdout + told("replay", target).stdout


def test_markdown_and_json_are_redacted_and_keep_log_text_as_text(told):
    page = MarkdownIt().render(told("explain", "fix", "--format", "markdown").stdout)
    assert page.count("<ol>") == 1 and "<li><strong>Checks:</strong> <code>pytest</code> failed" in page
    assert "&lt;b&gt;x" in page and "<a " not in page and "zelda" not in page
    first, second, third = json.loads(told("explain", "fix", "--format", "json").stdout)["sessions"][0]["turns"]
    assert (first["verified"], first["reaction"], first["claim"]["status"]) == (False, "refutes", "contradicted")
    assert [(check["step"], check["passed"]) for check in second["checks"]] == [(8, False), (12, True)]
    assert third["claim"] is None and "zelda" not in third["request"]


def test_in_a_long_session_a_quiet_turn_gets_one_line(told):
    text = told("explain", "long").stdout.partition("Turn by turn")[2]
    assert text.count("\nTurn ") == 15 and text.count("  Said") == 1
    assert "10 changed, no check passed  steps 1-44\nTurn 2 " in text


def test_the_plain_replay_outlines_turns_and_folds_what_is_routine(told):
    text = flat(told("replay", "long"))
    assert "2-41 … 40 routine steps: read_file ×10, edit_file ×10; changed `parser.py`" in text
    assert "FAILED Error: no such file" in text and "Turn 15 Describe module 15." in text
    assert "def cache" not in text
    for whole in (["--steps", "1-"], ["--full"]):
        assert "def cache" in told("replay", "long", *whole).stdout
    assert "routine" not in told("replay", "fix").stdout
