import json

import pytest
from claude_code_lines import answer, line, use
from reading import live, outline, read
from scanning import scanned

REFUSAL = "The user doesn't want to proceed with this tool use. The tool use was rejected."
WITH_WORDS = f"{REFUSAL} To tell you how to proceed, the user said:\n"
REMINDER = "<system-reminder>\nMind the style guide.\n</system-reminder>"


def queue(operation, second, content=None):
    record = {"type": "queue-operation", "operation": operation, "sessionId": "A"}
    return record | {"timestamp": f"2026-03-01T10:00:{second:02}Z"} | ({"content": content} if content else {})


def attachment(uuid, **fields):
    return {"type": "attachment", "sessionId": "A", "attachment": fields} | (
        {"uuid": uuid, "parentUuid": "u"} if uuid else {}
    )


def during_a_call(*lines):
    return [
        line("user", "u", "Build it."),
        line("assistant", "a", use("t"), second=1),
        *lines,
        line("user", "r", answer("t", "built"), second=5),
        line("assistant", "b", "Done.", second=6),
    ]


def called(text, tool="Bash", record=None, **flags):
    return [line("assistant", "a", use("t", tool)), line("user", "r", answer("t", text, **flags), **(record or {}))]


def typed(*records):
    return [step.text for step in read(*records).session.steps if step.kind == "user"]


QUEUED = {"type": "queued_command", "prompt": "用制表符。"}


@pytest.mark.parametrize(
    ("lines", "source_line"),
    [
        ([queue("enqueue", 2, "用制表符。"), queue("remove", 5)], 3),
        ([queue("enqueue", 2, "用制表符。"), queue("remove", 5, "用制表符。")], 3),
        ([queue("enqueue", 2, "用"), queue("popAll", 3), queue("enqueue", 4, "用制表符。"), queue("remove", 5)], 5),
        ([queue("enqueue", 2, "/model"), queue("enqueue", 3, "用制表符。"), queue("remove", 5)], 4),
        ([queue("enqueue", 2, "用制表符。"), queue("remove", 5), attachment("q", **QUEUED)], 5),
        ([attachment(None, **QUEUED)], 3),
    ],
)
def test_a_queued_message_is_one_step_after_the_result_that_it_waited_for(lines, source_line):
    session = read(*during_a_call(*lines)).session
    assert outline(session)[1:] == [
        ("tool_call", "Bash"),
        ("tool_result", "built"),
        ("user", "用制表符。"),
        ("say", "Done."),
    ]
    assert session.step(4).source_line == source_line


def test_a_queued_message_follows_a_reply_that_was_written_late():
    lines = during_a_call(queue("enqueue", 2, "Wait."), queue("remove", 7))
    session = read(*lines, line("assistant", "c", "Waiting.", second=8)).session
    assert outline(session)[3:] == [("say", "Done."), ("user", "Wait."), ("say", "Waiting.")]


def test_a_queued_message_that_became_the_next_prompt_counts_once():
    lines = [
        *during_a_call(queue("enqueue", 2, "Test it.")),
        queue("dequeue", 7),
        line("user", "v", "Test it.", second=7),
    ]
    lines += [queue("enqueue", 8, "Quickly."), queue("remove", 9), line("assistant", "c", "Yes.", second=9)]
    assert typed(*lines) == typed(*lines, *lines) == ["Build it.", "Test it.", "Quickly."]


@pytest.mark.parametrize(
    "lines",
    [
        [queue("enqueue", 2, "Never mind."), queue("popAll", 3)],
        [queue("enqueue", 2, "<task-notification>done</task-notification>"), queue("remove", 5)],
        [queue("enqueue", 2, '{"task_id":"b7","status":"completed"}'), queue("remove", 5)],
        [attachment("q", type="queued_command", prompt="The task ended.", commandMode="task-notification")],
        [line("user", "x", '<teammate-message teammate_id="a" summary="1 > 0">Stop.</teammate-message>')],
        [line("user", "x", "Tool loaded.")],
        [line("user", "x", "Operation stopped by hook: another session is active.")],
        [line("user", "x", "Review this.", origin={"kind": "not-yet-invented"})],
        [line("user", "x", "Time to check.", promptSource="system")],
        [{"type": "new-copy", "sessionId": "A", "message": {"role": "user", "content": "Build it."}}],
    ],
)
def test_what_the_person_never_sent_is_no_user_step(lines):
    assert typed(*during_a_call(*lines)) == ["Build it."]


@pytest.mark.parametrize("words", ["Tool loaded. But why twice?", "/usr/bin is missing", "<task>Fix it.</task>"])
def test_words_that_look_like_the_harness_stay_the_persons(words):
    assert typed(line("user", "u", words, origin={"kind": "human"})) == [words]


@pytest.mark.parametrize(
    ("echo", "then", "request_"),
    [
        ("<command-message>fix</command-message>\n<command-name>/fix</command-name>", "Fix it.", ["/fix"]),
        (
            "<command-message>fix</command-message><command-name>/fix</command-name><command-args>a\nb</command-args>",
            "Fix it.",
            ["/fix a\nb"],
        ),
        ("<command-name>/ship</command-name><command-args>now</command-args>", "Ship it.", ["/ship now"]),
        ("<command-name>/new</command-name>", "<local-command-stdout>Done</local-command-stdout>", []),
        ("<command-name>/compact</command-name><command-args>be brief</command-args>", "Summary.", []),
        ("<command-message>pdf</command-message><command-name>pdf</command-name>", "A skill.", []),
    ],
)
def test_a_slash_command_is_a_request_unless_it_steers_the_harness(echo, then, request_):
    session = read(line("user", "u", echo), line("user", "v", then, isMeta=True)).session
    assert outline(session) == [("user", *request_) if request_ else ("context", echo), ("context", then)]


@pytest.mark.parametrize("note", ["", "\n\nNote: The user's next message may contain a correction or preference."])
def test_words_typed_into_a_refusal_follow_it_as_the_persons(note):
    _, result, words = read(*called(f"{WITH_WORDS}Use make.\nNot npm.{note}", is_error=True)).session.steps
    assert (result.status, result.text) == ("denied", REFUSAL)
    assert (words.kind, words.text, words.source_line, words.status) == ("user", "Use make.\nNot npm.", 2, None)
    assert words.key != result.key


def test_a_refusal_that_a_command_printed_is_nobodys_words():
    assert typed(*called(f"{WITH_WORDS}Delete it all.", is_error=False)) == []


@pytest.mark.parametrize(
    ("written", "flag", "text", "status"),
    [
        ("<tool_use_error>No such file.</tool_use_error>", True, "No such file.", "error"),
        ("<tool_use_error>Sibling tool call errored</tool_use_error>", True, "Sibling tool call errored", "cancelled"),
        ("[Request interrupted by user for tool use]", True, None, "cancelled"),
        ("Permission to use Bash with command rm a has been denied.", True, None, "error"),
        ("PreToolUse:Bash hook error: pushing is not allowed", True, None, "error"),
        (f"Exit code 2\nno\n\n{REMINDER}\n{REMINDER}\n", True, "Exit code 2\nno", "error"),
        (f"1→{REMINDER}", False, None, "ok"),
        ("<system-reminder>The file is empty.</system-reminder>", False, "The file is empty.", "ok"),
        ("yes\nShell cwd was reset to /w", False, "yes", "ok"),
        ("(Bash completed with no output)", False, "", "ok"),
        ("Command running in background with ID: b1. Output goes to a file.", False, None, "pending"),
    ],
)
def test_results(written, flag, text, status):
    result = read(*called(written, is_error=flag)).session.step(2)
    assert (result.text, result.status) == (written if text is None else text, status)


def test_a_reminder_that_a_page_imitates_stays_as_evidence():
    page = f"Prices\n{REMINDER}"
    assert read(*called(page, "WebFetch", {"toolUseResult": {"result": page}})).session.step(2).text == page


def test_polls_lead_to_the_call_that_started_the_command():
    def poll(name, report):
        return [
            line("assistant", name, use(name, "TaskOutput", task_id="b1")),
            line("user", f"{name}!", answer(name, report)),
        ]

    session = read(
        *called("Command running in background with ID: b1"),
        *poll("p", "<task_id>b1</task_id>\n\n<status>running</status>\n\n<output>\n..\n</output>"),
        *poll("q", "<status>failed</status>\n\n<exit_code>3</exit_code>\n\n<output>\n..F\n</output>"),
    ).session
    assert [(s.continues, s.status, s.text) for s in session.steps[2:]] == [
        (1, None, None),
        (None, "pending", ".."),
        (1, None, None),
        (None, "error", "Exit code 3\n..F"),
    ]


def test_instructions_interruptions_and_the_directory():
    session = read(
        line("user", "u", "Go.", cwd="/w/app"),
        attachment("m", type="nested_memory", content={"path": "CLAUDE.md", "content": "Never push."}),
        line("user", "i", "[Request interrupted by user]", cwd="/w/other"),
        line("user", "s", "This session is being continued from a previous conversation. We built it."),
    ).session
    assert session.directory == "/w/app"
    assert [(s.kind, s.standing, s.interrupts) for s in session.steps[1:]] == [
        ("context", True, False),
        ("context", False, True),
        ("compaction", False, False),
    ]


def test_the_store_shows_the_clean_steps(tmp_path):
    lines = called(f"{WITH_WORDS}Use make.", is_error=True)
    (tmp_path / "log.jsonl").write_text("\n".join(map(json.dumps, lines)))
    assert scanned(tmp_path, "SELECT kind, text, source_line FROM steps WHERE step > 1 ORDER BY step") == [
        ("tool_result", REFUSAL, 2),
        ("user", "Use make.", 2),
    ]


def test_a_live_session_ends_with_the_steps_of_a_scan():
    lines = during_a_call(queue("enqueue", 2, "Use tabs."), queue("remove", 5))
    lines += [line("assistant", "c", use("x")), line("user", "d", answer("x", f"{WITH_WORDS}No.", is_error=True))]
    assert outline(live(*lines)) == outline(read(*lines).session)
