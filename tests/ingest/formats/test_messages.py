import pytest
from reading import assistant, logged, outline, read, result, user

PIXELS = "iVBORw0KGgo" * 20


def text(words, **more):
    return {"type": "text", "text": words, **more}


def test_anthropic_blocks():
    reply = [
        {"type": "thinking", "thinking": "Two cities.", "signature": "x"},
        {"type": "redacted_thinking", "data": "x"},
        {"type": "tool_use", "id": "a", "name": "weather", "input": {"city": "北京"}},
        {"type": "server_tool_use", "id": "b", "name": "search", "input": {}},
        {"type": "web_search_tool_result", "tool_use_id": "b", "content": {"type": "search_result_error"}},
    ]
    answer = [{"type": "tool_result", "tool_use_id": "a", "content": [text("rain")]}, text("And tomorrow?")]
    session = read(*logged(assistant(reply), user(answer))).session
    assert [(s.kind, s.call_step, s.status, s.source_pointer) for s in session.steps] == [
        ("thought", None, None, "/content/0"),
        ("tool_call", None, None, "/content/2"),
        ("tool_call", None, None, "/content/3"),
        ("tool_result", 3, "error", "/content/4"),
        ("tool_result", 2, None, "/content/0"),
        ("user", None, None, "/content/1"),
    ]
    assert (session.step(2).arguments, session.step(5).text) == ('{"city":"北京"}', "rain")


def test_citations_do_not_cut_a_sentence():
    blocks = [text("It is "), text("12 degrees", citations=[{"url": "u"}]), text(".")]
    assert outline(read(*logged(assistant(blocks))).session) == [("say", "It is 12 degrees.")]


def test_legacy_function_calls_keep_arguments_that_do_not_parse():
    asked = assistant(None, function_call={"name": "find", "arguments": '{"id": '})
    session = read(*logged(asked, {"role": "function", "name": "find", "content": ""})).session
    assert (session.step(1).arguments, session.step(2).call_step, session.step(2).text) == ('{"id": ', 1, "")


def test_images_become_markers():
    session = read(
        *logged(
            user([text("This one"), {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{PIXELS}"}}]),
            result([{"type": "image", "source": {"type": "base64", "data": PIXELS}}]),
            result(f"Saved data:image/png;base64,{PIXELS} to disk"),
        )
    ).session
    assert [step.text for step in session.steps] == ["This one\n[image]", "[image]", "Saved [image] to disk"]


def test_a_result_that_is_a_list_of_data_stays_json():
    session = read(*logged(result([{"type": "file", "name": "a.txt"}]))).session
    assert session.step(1).text == '[{"type":"file","name":"a.txt"}]'


DEMONSTRATION = "Here is a demonstration of how to correctly accomplish this task.\nls\n--- END OF DEMONSTRATION ---"
REMINDER = "<system-reminder>Keep a list.</system-reminder>"


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (REMINDER, [("context", REMINDER)]),
        (f"{REMINDER}\nFix it.", [("context", REMINDER), ("user", "Fix it.")]),
        (f"Fix it.\n{REMINDER}\n", [("user", "Fix it."), ("context", REMINDER)]),
        ([text(REMINDER), text("Fix it."), text("Now.")], [("context", REMINDER), ("user", "Fix it.\nNow.")]),
        (f"{DEMONSTRATION}\nFix it.", [("context", DEMONSTRATION), ("user", "Fix it.")]),
        ("【系统提示】会话即将超时", [("context", "【系统提示】会话即将超时")]),
    ],
)
def test_injected_text_is_context(written, expected):
    assert outline(read(*logged(user(written))).session) == expected


@pytest.mark.parametrize(
    "words",
    ["Here is a demonstration of the bug: it hangs.", "<div>Why is this red?</div>", f"What does {REMINDER} mean?"],
)
def test_a_persons_words_are_not_taken_for_injected_text(words):
    assert outline(read(*logged(user(words))).session) == [("user", words)]
