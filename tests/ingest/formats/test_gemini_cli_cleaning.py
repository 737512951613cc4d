import pytest
from gemini_cli_lines import HEADER, message, ran
from reading import outline, read

OLD = "Command: make\nDirectory: (root)\nOutput: {}\nError: (none)\nExit Code: {}\nSignal: {}\nBackground PIDs: (none)"


def after_calling(output, **more):
    return read(HEADER, message("g", "gemini", "", toolCalls=[ran("c", output, **more)])).session.steps[1:]


@pytest.mark.parametrize(
    ("output", "text", "status"),
    [
        ("Output: a\nError: b\nProcess Group PGID: 7", "a\nError: b", "ok"),
        ("<untrusted_context>\nOutput: (empty)\nExit Code: 1\n</untrusted_context>", "Exit code 1", "error"),
        (OLD.format("a\nb", 0, 0), "a\nb", "ok"),
        (OLD.format("no", 2, "(none)"), "Exit code 2\nno", "error"),
        (OLD.format("a", "(none)", 9), "a\nSignal: 9", "error"),
        ("Too long. It ends:\nno\nExit Code: 2\nProcess Group PGID: 7", "Exit code 2\nToo long. It ends:\nno", "error"),
        ("Command moved to background (PID: 7).", None, "pending"),
        ("Command was cancelled by user before it could complete.", None, "cancelled"),
    ],
)
def test_results_of_the_shell(output, text, status):
    [result] = after_calling(output)
    assert (result.text, result.status) == (text or output, status)


def test_a_file_keeps_words_that_look_like_a_wrapper():
    [result] = after_calling("Output: a\nExit Code: 1", name="read_file")
    assert (result.text, result.status) == ("Output: a\nExit Code: 1", "ok")


def test_words_typed_into_a_plan_rejection_follow_it_as_the_persons():
    steps = after_calling(
        "Plan rejected. User feedback: Too broad.\n\nThe plan is stored at: a.md", name="exit_plan_mode"
    )
    assert [(s.kind, s.status, s.text) for s in steps] == [
        ("tool_result", "denied", "Plan rejected."),
        ("user", None, "Too broad."),
    ]


def test_who_wrote_what():
    setting = "<session_context>\n- **Workspace Directories:**\n  - /w/app\n"
    rules = "<loaded_context>Never push.</loaded_context>"
    session = read(
        HEADER,
        message("1", "user", f"{setting}{rules}</session_context>"),
        message("2", "user", "/model"),
        message("3", "user", "Review the diff with care.", displayContent=[{"text": "/review 12"}]),
        message("4", "info", "Request cancelled."),
    ).session
    assert outline(session)[3:6] == [
        ("context", "/model"),
        ("user", "/review 12"),
        ("context", "Review the diff with care."),
    ]
    assert [step.text for step in session.steps if step.standing] == [rules]
    assert [step.text for step in session.steps if step.interrupts] == ["Request cancelled."]
    assert session.directory == "/w/app"
