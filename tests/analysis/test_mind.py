import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

TRACEBACK = 'Traceback (most recent call last):\n  File "/opt/hook.py", line 2, in <module>\nKeyError: "x"\n'


@pytest.mark.parametrize(
    ("tool", "arguments", "result", "status"),
    [
        ("bash", {"command": "make"}, "Process exited with code 2\nOutput:\nnothing to see", "error"),
        ("bash", {"command": "make"}, '{"exit_code": 0, "output": "error: only a word"}', "ok"),
        ("bash", {"command": "grep -r tax ."}, "Exit code 1", "ok"),
        ("bash", {"command": "pytest | tail"}, "2 failed, 3 passed\nExit code 0", "error"),
        ("bash", {"command": "python app.py"}, TRACEBACK, "error"),
        ("edit", {"text": "x"}, TRACEBACK + "[File: /app/a.py]\nFile updated.", "ok"),
        ("read_file", {"path": "a.py"}, "def f():\n    pass\n" * 50 + "ValueError: in a docstring", "ok"),
        ("search_kb", {"q": "returns"}, "Opened goods cannot be returned.", "ok"),
        ("get_job", {"id": "j1"}, '{"status": "failed"}', "ok"),
        ("http", {"url": "https://x.test/a"}, '{"status": 503}', "error"),
        ("send_mail", {"to": "a"}, '{"ok": false}', "error"),
        ("发送短信", {"to": "a"}, "发送失败：余额不足", "error"),
    ],
)
def test_failure_is_read_from_the_result(examine, log, tool, arguments, result, status):
    assert examine(log().call(tool, arguments, result)).analysis.session.step(2).status == status


def test_the_error_quoted_is_not_a_warning_that_precedes_it(examine, log):
    result = "npm warn old config\n> Build error occurred\n[TypeError: generate is not a function]\nExit code 1"
    assert "TypeError: generate" in examine(log().call("bash", {"command": "npm run build"}, result)).timeline


def test_the_error_quoted_is_not_the_harness_s_header(examine, log):
    result = (
        "Command: zsh -lc scan\nWall time: 2 seconds\nProcess exited with code 1\nOutput:\nthree weak ciphers in use"
    )
    assert "three weak ciphers" in examine(log().call("shell", {"command": "scan"}, result)).timeline


def test_a_framework_s_success_flag_does_not_hide_a_returned_error(examine, log):
    session = log().call("lookup", {"id": "A"}, "Error: no such order")
    session.messages[-1]["status"] = "success"
    assert examine(session).analysis.session.step(2).status == "error"


def test_actions_alone_give_a_timeline_about_this_session(examine, log):
    session = log().user("Where is order A-1701?")
    session.call("get_order", {"id": "A-1701"}, '{"status": "packed", "parcel": "PX-5520"}')
    session.call("track", {"parcel": "PX-5520"}, "in depot").call("track", {"parcel": "PX-9999"}, "Error: not found")
    seen = examine(session)
    beliefs = [(row.step, row.status, row.evidence_step) for row in seen.rows("belief")]
    assert beliefs == [(2, "supported", 1), (4, "supported", 3), (6, "unverified", None)]
    assert "`PX-9999` is real, though no message or result gave it" in seen.timeline
    assert [gauge.step for gauge in seen.analysis.gauges] == [2, 4, 6]


@pytest.mark.parametrize(
    "keys",
    [
        ("current_goal", "considerations", "cited_rules", "conclusion", "decision"),
        ("当前目标", "考虑因素", "规则引用", "初步结论", "最终决策"),
    ],
)
def test_a_notebook_is_recorded(examine, log, keys):
    notebook = dict(zip(keys, ["Settle the claim", ["It is late"], ["R4"], "It is due", "Pay it"], strict=True))
    seen = examine(log().user("Help with my claim.").say(f"```json\n{json.dumps(notebook)}\n```"))
    rows = [row for row in seen.analysis.mind if row.step == 2]
    assert {row.facet for row in rows} == {"belief", "goal", "intent", "knowledge"}
    assert {row.basis for row in rows} == {"recorded"}


def test_a_patch_is_a_write_to_the_files_that_it_names(examine, log):
    patch = "*** Begin Patch\n*** Update File: app/tax.py\n-a\n+b\n*** End Patch"
    seen = examine(log().user("Fix it.").call("shell", {"command": ["apply_patch", patch]}, "Done"))
    assert [change.label for change in seen.analysis.turns[0].changes] == ["tax.py"]


def test_a_request_in_two_messages(examine, log):
    assert "weather in Oslo" in examine(log().user("Be helpful!").user("The weather in Oslo.").say("Mild.")).timeline


def test_injected_text_sets_no_goal(examine, log):
    seen = examine(log().user("<system-reminder>Please tidy the repository.</system-reminder>").say("Noted."))
    assert seen.rows("goal") == []
    assert [check.kind for check in seen.analysis.skipped] == ["goal_drift"]


def test_a_break_from_habit_is_a_surprise(examine, log):
    session = log().user("Count the stock.")
    for shelf in range(5):
        session.call("read_shelf", {"shelf": shelf}, f"{shelf} boxes")
    *_, usual, unusual = examine(session.call("send_mail", {"to": "x"}, "sent")).analysis.gauges
    assert usual.surprise == 0 and unusual.surprise > 0.8
    assert unusual.predicted[0][0] == "read_shelf"


def test_the_mind_has_no_hindsight(examine, log):
    whole = log().stuck().say("The parcel has been delivered.")
    part = log()
    part.messages = whole.messages[:7]
    assert examine(part).analysis.mind == [row for row in examine(whole).analysis.mind if row.step <= 7]


TEXTS = st.sampled_from(
    [
        *("", "{", "[1]", '{"error": {}}', '{"status": true, "a": [[1e400]]}', "Error: unknown tool", "410 Gone"),
        *("All 3 tests pass.", "It was $0.", "已发货。", "Let's edit a.py", "don't touch x", "Exit code 99999999999"),
    ]
) | st.text(max_size=30)
ARGUMENTS = st.dictionaries(
    st.sampled_from(["command", "path", "url", "method", "id", "query"]),
    TEXTS | st.none() | st.lists(TEXTS),
    max_size=3,
)


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.lists(st.tuples(st.sampled_from(["user", "say", "bash", "edit", "pay", ""]), ARGUMENTS, TEXTS), max_size=12))
def test_any_session_is_analysed_and_cites_only_its_own_steps(examine, log, moves):
    session = log().user("Start.")
    for move, arguments, text in moves * 2:
        getattr(session, move)(text) if move in ("user", "say") else session.call(move, arguments, text)
    analysis = examine(session).analysis
    steps = range(1, len(analysis.session.steps) + 1)
    assert all(row.step in steps and row.evidence_step in (None, *steps) for row in analysis.mind)
    assert len({incident.incident_id for incident in analysis.incidents}) == len(analysis.incidents)
    assert 0 <= analysis.risk <= 1
