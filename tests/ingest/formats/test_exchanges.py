import itertools
import random
from unittest import mock

import pytest
from reading import assistant, call, outline, read, result, user

from agentlens.ingest.formats import chains


def exchange(history, reply, response_id=None, **more):
    usage = {"prompt_tokens": 10 * len(history), "completion_tokens": 3}
    response = {"id": response_id, "model": "m", "choices": [{"message": reply}], "usage": usage}
    return {"request": {"messages": history}, "response": response, **more}


def exchanges(*messages):
    return [exchange(list(messages[:n]), reply) for n, reply in enumerate(messages) if reply["role"] == "assistant"]


def texts(reading):
    return sorted([text for _, text in outline(session)] for session in reading.sessions)


TRY = [assistant(None, call("find", "c")), result("busy", "c")]
RUN = [user("Find it."), *TRY, *TRY, assistant("I could not.")]


def test_resent_history_is_dropped_and_a_retry_kept_in_any_order():
    for records in itertools.permutations(exchanges(*RUN)):
        session = read(*records).session
        assert outline(session) == outline(read(RUN).session)
        assert [step.input_tokens for step in session.steps] == [None, 10, None, 30, None, 50]


def test_the_id_stays_as_the_session_grows():
    assert read(*exchanges(*RUN)).session.session_id == read(exchanges(*RUN)[0]).session.session_id


def test_history_fills_in_for_a_request_that_was_not_logged():
    first, _, last = exchanges(*RUN)
    assert outline(read(first, last).session) == outline(read(RUN).session)


def test_chats_that_give_the_same_answer_do_not_merge():
    one = exchanges(user("Hi"), assistant("Hello!"), user("Tea?"), assistant("Yes."))
    other = exchanges(user("Hey"), assistant("Hello!"), user("Coffee?"), assistant("No."))
    reading = read(one[0], other[0], one[1], other[1])
    assert texts(reading) == [["Hey", "Hello!", "Coffee?", "No."], ["Hi", "Hello!", "Tea?", "Yes."]]
    assert reading.units == 2


def test_chats_that_open_alike_do_not_merge():
    one = exchanges(user("Hi"), assistant("Hello!"), user("Tea?"), assistant("Yes."))
    other = exchanges(user("Hi"), assistant("Hello!"), user("Coffee?"), assistant("No."))
    reading = read(one[0], other[0], one[1], other[1])
    assert texts(reading) == [["Hi", "Hello!", "Coffee?", "No."], ["Hi", "Hello!", "Tea?", "Yes."]]


def test_a_client_may_respell_what_it_resends():
    cited = [{"type": "text", "text": "Let me "}, {"type": "text", "text": "look.", "citations": [{}]}]
    uncited = [{"type": "text", "text": block["text"]} for block in cited]
    first = exchange([user("Go.")], assistant(cited, call("find", "c", '{"b": 1, "a": 2}'), reasoning="Hm."))
    resent = [user("Go."), assistant(uncited, call("find", "c", '{"a":2,"b":1}')), result("ok", "c")]
    assert texts(read(first, exchange(resent, assistant("Done.")))) == [
        ["Go.", "Hm.", "Let me look.", "find", "ok", "Done."]
    ]


def test_a_request_sent_again_adds_only_its_response():
    history = [user("Hi"), assistant("Hello!"), user("Tea?")]
    refused = {"request": {"messages": history}, "response": {"error": "overloaded"}}
    session = read(exchange(history[:1], history[1]), refused, exchange(history, assistant("Yes."))).session
    assert [step.kind for step in session.steps] == ["user", "say", "user", "context", "say"]


def test_an_exchange_logged_twice_counts_once():
    record = exchange([user("Hi")], assistant("Hello!"), "r1")
    assert texts(read(record, record)) == [["Hi", "Hello!"]]


def test_a_session_id_holds_a_sliding_window_together():
    turns = [user("1"), assistant("one"), user("2"), assistant("two"), user("3")]
    windows = [(turns[:1], turns[1]), (turns[:3], turns[3]), (turns[2:], assistant("three"))]
    reading = read(*(exchange(history, reply, session_id="s") for history, reply in windows))
    assert (reading.session.session_id, texts(reading)) == ("s", [["1", "one", "2", "two", "3", "three"]])


def test_a_reply_that_is_also_in_the_list_counts_once():
    assert texts(read({"messages": [user("Hi"), assistant("Hello!")], "response": "Hello!"})) == [["Hi", "Hello!"]]


def test_anthropic_pairs_count_cached_tokens():
    usage = {"input_tokens": 5, "cache_read_input_tokens": 100, "output_tokens": 7}
    response = {"id": "r", "model": "m", "content": [{"type": "text", "text": "Hello!"}], "usage": usage}
    request = {"system": "Be brief.", "messages": [user("Hi")], "tools": [{"name": "find"}]}
    session = read({"request": request, "response": response}).session
    assert (session.step(1).source_pointer, session.step(3).input_tokens) == ("/request/system", 105)
    assert (session.model, session.offered_tools) == ("m", ["find"])


def test_gemini_pairs():
    request = {
        "systemInstruction": {"parts": [{"text": "Be brief."}]},
        "contents": [{"role": "user", "parts": [{"text": "Hi"}]}],
        "tools": [{"functionDeclarations": [{"name": "find"}]}],
    }
    response = {"candidates": [{"content": {"parts": [{"text": "Hello!"}]}}], "usageMetadata": {"promptTokenCount": 4}}
    session = read({"request": request, "response": response}).session
    assert outline(session) == [("system", "Be brief."), ("user", "Hi"), ("say", "Hello!")]
    assert (session.offered_tools, session.step(3).input_tokens) == (["find"], 4)


def test_calls_written_as_tags_are_read_inside_a_request():
    history = [
        {"role": "user", "content": "List the files."},
        {"role": "assistant", "content": '<tool_call>{"name": "ls", "arguments": {}}</tool_call>'},
        {"role": "user", "content": "<tool_response>a.txt</tool_response>"},
    ]
    response = {"choices": [{"message": {"role": "assistant", "content": "One file."}}]}
    steps = read({"request": {"messages": history}, "response": response}).session.steps
    assert [step.kind for step in steps] == ["user", "tool_call", "tool_result", "say"]


@pytest.mark.parametrize("seed", range(6))
def test_among_many_chats_that_open_alike_each_gets_the_parent_that_fits_best(monkeypatch, seed):
    chance = random.Random(seed)
    records = []
    for n in range(60):
        prompt = {"role": "system", "content": f"Serve shop {chance.randrange(4)}."}
        talk = [prompt, user("Hi"), assistant("Hello!"), user(f"Order {n}?"), assistant("Shipped.")]
        own = {"session_id": f"s{n % 25}"} if chance.random() < 0.3 else {}
        records += [one | own | {"timestamp": 1772359200 + n} for one in exchanges(*talk) if chance.random() < 0.8]
    chance.shuffle(records)

    def lines():
        return {own.session_id: [step.event_id for step in own.steps] for own in read(*records).sessions}

    filed = lines()
    monkeypatch.setattr(chains, "_FEW", len(records))
    assert filed == lines()


def test_a_chat_is_not_compared_with_all_that_open_alike():
    talks = [exchanges(user("Hi"), assistant("Hello!"), user(f"Order {n}?"), assistant("Shipped.")) for n in range(100)]
    with mock.patch.object(chains._Exchange, "fit", autospec=True, side_effect=chains._Exchange.fit) as fit:
        reading = read(*itertools.chain(*talks))
    assert texts(reading) == sorted(["Hi", "Hello!", f"Order {n}?", "Shipped."] for n in range(100))
    assert fit.call_count < 500
