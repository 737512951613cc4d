import json

import pytest
from codex_lines import header, line, ran, said
from reading import live, outline, read

PATCH = "*** Begin Patch\n*** Delete File: a\n*** End Patch"
TWO_COMMANDS = 'text(await tools.exec_command({cmd: "make"}));\ntext(await tools.exec_command({cmd: "ls"}));'
PATCH_AND_TEST = f'await tools.apply_patch(`{PATCH}`);\ntext((await tools.exec_command({{cmd: "make"}})).output);'
MAKE, LS = '{"cmd":"make"}', '{"cmd":"ls"}'


def item(kind, call_id, **fields):
    return line("response_item", {"type": kind, "call_id": call_id, **fields})


def called(call_id, tool, arguments, output):
    call = item("function_call", call_id, name=tool, arguments=json.dumps(arguments))
    return [call, item("function_call_output", call_id, output=output)]


def chunk(state, output=""):
    return f"Chunk ID: a1\nWall time: 1.0 seconds\nProcess {state}\nOriginal token count: 3\nOutput:\n{output}"


def printed(output, **state):
    return json.dumps({"wall_time_seconds": 0.1, "output": output, **state})


def recorded(command, code, output):
    run = {"type": "CommandExecution", "id": command, "command": ["bash", "-lc", command], "exit_code": code}
    return line("event_msg", {"type": "item_completed", "item": run | {"aggregated_output": output}})


def script(source, *output, state="completed", between=()):
    parts = [
        {"type": "input_text", "text": text} for text in (f"Script {state}\nWall time 1 seconds\nOutput:\n", *output)
    ]
    return [
        item("custom_tool_call", "s", name="exec", input=source),
        *between,
        item("custom_tool_call_output", "s", output=parts),
    ]


def pairs(*lines):
    session = read(header("P"), *lines).session
    assert len({step.key for step in session.steps}) == len(session.steps)
    results = [(session.step(step.call_step), step) for step in session.steps if step.kind == "tool_result"]
    return [(call.tool, call.arguments, result.status, result.text) for call, result in results]


@pytest.mark.parametrize(
    ("output", "text", "status"),
    [
        (chunk("exited with code 0", "a\nOutput:\nb"), "a\nOutput:\nb", "ok"),
        (chunk("exited with code 1"), "Exit code 1", "error"),
        ("Command: sh -c 'a\nb'\n" + chunk("exited with code 2", "no"), "Exit code 2\nno", "error"),
        (chunk("exited with code 0\nA new line: 4", "Total output lines: 9\n\nyes"), "yes", "ok"),
        ("Exit code: 1\nWall time: 0 seconds\nOutput:\nno", "Exit code 1\nno", "error"),
        (json.dumps({"output": "no", "metadata": {"exit_code": 2}}), "Exit code 2\nno", "error"),
        ('Wall time: 1 seconds\nOutput:\n[{"type":"text","text":"Found"}]', "Found", None),
        ("aborted by user after 2.1s", None, "cancelled"),
        ('exec_command failed: CreateProcess { message: "Rejected(\\"rejected by user\\")" }', None, "denied"),
        ("apply_patch verification failed: no such lines", None, "error"),
        ("Command blocked by PreToolUse hook: no pushing", None, "error"),
    ],
)
def test_results(output, text, status):
    result = read(header("P"), *ran(output)).session.step(2)
    assert (result.text, result.status) == (text or output, status)


def test_an_mcp_call_has_failed_if_its_mirror_says_so():
    call, output = ran("Wall time: 1 seconds\nOutput:\nNo access", name="search")
    mirror = {"type": "mcp_tool_call_end", "call_id": "c1", "result": {"Ok": {"isError": True}}}
    assert pairs(call, line("event_msg", mirror), output) == [("search", "{}", "error", "No access")]


def test_polls_lead_to_the_call_that_started_the_command():
    session = read(
        header("P"),
        *called("a", "exec_command", {"cmd": "make"}, chunk("running with session ID 7")),
        *called("b", "exec_command", {"cmd": "serve"}, chunk("running with session ID 8")),
        *called("c", "write_stdin", {"session_id": 7}, chunk("running with session ID 7")),
        *called("d", "write_stdin", {"session_id": 7}, chunk("exited with code 1")),
    ).session
    assert [step.continues for step in session.steps[::2]] == [None, None, 1, 1]
    assert [step.status for step in session.steps[1::2]] == ["pending", "pending", "pending", "error"]


@pytest.mark.parametrize(
    "lines",
    [
        script(TWO_COMMANDS, printed("no", exit_code=2), printed("a", exit_code=0)),
        script(TWO_COMMANDS, "no", "a", between=[recorded("ls", 0, "a"), recorded("make", 2, "no")]),
        script(
            "for (const cmd of load('todo')) await tools.exec_command({cmd});",
            between=[recorded("make", 2, "no"), recorded("ls", 0, "a")],
        ),
    ],
)
def test_each_command_of_a_script_has_its_own_result(lines):
    assert pairs(*lines) == [("exec_command", MAKE, "error", "Exit code 2\nno"), ("exec_command", LS, "ok", "a")]


def test_commands_with_one_output_and_no_exit_codes_are_one_call_of_unknown_status():
    assert pairs(*script(TWO_COMMANDS, "no", "a")) == [("exec_command", '{"cmd":"make\\nls"}', None, "no\na")]


def test_a_patch_that_the_script_got_past_was_applied():
    assert pairs(*script(PATCH_AND_TEST, "built")) == [
        ("apply_patch", PATCH, "ok", ""),
        ("exec_command", MAKE, None, "built"),
    ]


def test_nothing_runs_after_a_patch_that_failed():
    error = "apply_patch verification failed: no such file"
    assert pairs(*script(PATCH_AND_TEST, f"Script error:\n{error}", state="failed")) == [
        ("apply_patch", PATCH, "error", error)
    ]


def test_a_script_that_is_waited_for_ends_as_its_command_did():
    waited = called("w", "wait", {"cell_id": "3"}, "Script completed\nWall time 9 seconds\nOutput:\nno")
    lines = [*script(PATCH_AND_TEST, state="running with cell ID 3"), recorded("make", 2, "no"), *waited]
    assert [status for _, _, status, _ in pairs(*lines)] == ["ok", "pending", "error"]
    assert read(header("P"), *lines).session.step(5).continues == 3


@pytest.mark.parametrize(
    ("argument", "command"),
    [
        (r"""{"cmd": 'echo \'a\' \u4e2d\ud83d\ude00\n'}""", "echo 'a' 中😀\n"),
        ("{cmd: `cat ${file}` /* why */, yield_time_ms: 10_000}", "cat a.py"),
        ('{cmd: "cat " + file}', "cat a.py"),
        (r"{cmd: String.raw`grep \d`}", r"grep \d"),
        (r'{cmd: ["a", "b"].join("\n")}', "a\nb"),
    ],
)
def test_arguments_are_read_from_the_source(argument, command):
    [(_, arguments, _, _)] = pairs(*script(f'const file = "a.py";\nawait tools.exec_command({argument});'))
    assert json.loads(arguments)["cmd"] == command


@pytest.mark.parametrize(
    "source",
    [
        'if (load("stale")) await tools.exec_command({cmd: "rm -r build"});',
        'let cmd = "ls"; cmd = load("next"); await tools.exec_command({cmd});',
        """text('tools.exec_command({cmd: "ls"})');""",
        'await tools.exec_command({cmd: "ls"',
    ],
)
def test_a_script_whose_calls_are_in_doubt_stays_as_written(source):
    assert pairs(*script(source, "out")) == [("exec", source, None, "out")]


def test_who_wrote_what():
    def message(role, *texts, **more):
        return line(
            "response_item", said(role, "") | {"content": [{"type": "input_text", "text": t} for t in texts]} | more
        )

    agents = "# AGENTS.md instructions for /w\n\n<INSTRUCTIONS>\n<my_rules>Never push.</my_rules>\n</INSTRUCTIONS>"
    mode = "<work_mode>A later `<work_mode>...</work_mode>` replaces this.\n</work_mode>"
    place = "<environment_context><cwd>/w</cwd></environment_context>"
    editor = "# Context from my IDE setup:\n\n## Active file: a.py\n\n## My request for Codex:"
    aborted = "<turn_aborted>Stopped.</turn_aborted>"
    session = read(
        header("P"),
        message("developer", mode, "Answer in French."),
        message("user", agents, place),
        message("user", f"{editor}\nFix it."),
        message(
            "user", "Keep going.", internal_chat_message_metadata_passthrough={"content_item_kinds": ["goal.nudge"]}
        ),
        message("user", aborted),
    ).session
    assert [step.text for step in session.steps] == [
        mode,
        "Answer in French.",
        agents,
        place,
        editor,
        "Fix it.",
        "Keep going.",
        aborted,
    ]
    assert [text for kind, text in outline(session) if kind != "context"] == ["Fix it."]
    assert [step.number for step in session.steps if step.standing] == [2, 3]
    assert [step.number for step in session.steps if step.interrupts] == [8]
    assert session.directory == "/w"


def test_the_directory_is_the_headers():
    assert read(header("P", cwd="/w/app"), *ran("yes")).session.directory == "/w/app"


def test_a_live_session_takes_back_the_script_that_its_result_explains():
    lines = [header("P"), *script(TWO_COMMANDS, printed("no", exit_code=2), printed("a", exit_code=0))]
    assert [step.arguments or step.text for step in live(*lines).steps] == [MAKE, "Exit code 2\nno", LS, "a"]
