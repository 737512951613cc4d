import itertools

from reading import assistant, call, outline, read, result, user

NUMBERS = itertools.count()
HIDDEN = "redacted-by-litellm"
RUN = [user("Go."), assistant(None, call("find", "c")), result("busy", "c"), assistant("No luck.")]


def logged(history, reply, **more):
    number = next(NUMBERS)
    return {
        "id": f"r{number}",
        "trace_id": f"t{number}",
        "session_id": "",
        "call_type": "acompletion",
        "startTime": 1_700_000_000.5 + number,
        "model": "m",
        "prompt_tokens": 7,
        "messages": history,
        "response": {"choices": [{"message": reply}]} if reply else {},
        **more,
    }


def test_random_trace_ids_are_chained_by_history_across_a_failure():
    first = logged(RUN[:1], RUN[1])
    session = read(first, logged(RUN[:3], None, status="failure", error_str="429"), logged(RUN[:3], RUN[3])).session
    assert outline(session)[2:] == [("tool_result", "busy"), ("context", "429"), ("say", "No luck.")]
    assert (session.session_id, session.model, session.step(2).input_tokens) == (first["trace_id"], "m", 7)


def test_callers_are_never_chained_to_each_other():
    assert len(read(logged(RUN[:1], RUN[1], end_user="a"), logged(RUN[:3], RUN[3], end_user="b")).sessions) == 2


def test_sessions_that_open_alike_keep_their_own_turns():
    records = [logged(RUN[:1], RUN[1], trace_id=name) for name in "ab"]
    records += [logged(RUN[:3], assistant(name), trace_id=name) for name in "ab"]
    assert [(s.session_id, len(s.steps), s.steps[-1].text) for s in read(*records).sessions] == [
        ("a", 4, "a"),
        ("b", 4, "b"),
    ]


def test_redacted_calls_are_kept_with_unknown_arguments():
    records = [logged([user(HIDDEN)], assistant(HIDDEN, call("find", name, HIDDEN)), trace_id="s") for name in "abc"]
    steps = read(*records).session.steps
    assert [(s.kind, s.text, s.arguments) for s in steps] == [("user", None, None)] + [("tool_call", None, None)] * 3


def test_placeholder_prompts_are_not_merged():
    reading = read(*(logged([user("default-message-value")], assistant("Done.")) for _ in range(3)))
    assert [outline(session) for session in reading.sessions] == [[("user", None), ("say", "Done.")]] * 3
    assert reading.units == 3


def test_embeddings_make_no_session():
    reading = read(logged("some text", None, call_type="aembedding"))
    assert (reading.sessions, reading.rejects) == ([], [])
