import itertools

from reading import outline, read, user

CALL = {"type": "function_call", "id": "fc_1", "call_id": "c", "name": "find", "arguments": "{}"}
OUTPUT = {"type": "function_call_output", "call_id": "c", "output": "busy"}


def says(text):
    return {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": text}]}


def response(response_id, *output):
    usage = {"input_tokens": 9, "output_tokens": 2}
    return {"object": "response", "id": response_id, "model": "m", "output": list(output), "usage": usage}


def pair(response_id, sent, *output, **request):
    return {"request": {"input": sent, **request}, "response": response(response_id, *output)}


def texts(*records):
    return [text for _, text in outline(read(*records).session)]


def test_resent_items_are_dropped_and_a_retry_kept():
    history = [user("Go."), CALL, OUTPUT]
    more = {"instructions": "Be brief.", "tools": [{"type": "function", "name": "find"}, {"type": "web_search"}]}
    records = pair("1", "Go.", CALL, **more), pair("2", history, CALL, **more)
    session = read(*records, records[1]).session
    assert [text for _, text in outline(session)] == ["Be brief.", "Go.", "find", "busy", "find"]
    assert (session.format, session.model, session.offered_tools) == ("openai-responses", "m", ["find", "web_search"])
    assert [step.input_tokens for step in session.steps] == [None, None, 9, None, 9]


def test_previous_response_id_chains_in_any_order():
    records = [
        pair("1", "Go.", CALL),
        pair("2", [OUTPUT], CALL, previous_response_id="1"),
        pair("3", [OUTPUT], says("No luck."), previous_response_id="2"),
    ]
    for order in itertools.permutations(records):
        assert texts(*order) == ["Go.", "find", "busy", "find", "busy", "No luck."]


def test_responses_that_name_each_other_lose_nothing():
    reading = read(pair("1", "A", says("a"), previous_response_id="2"), pair("2", "B", previous_response_id="1"))
    assert sorted(step.text for session in reading.sessions for step in session.steps) == ["A", "B", "a"]


def test_the_same_words_twice_in_a_conversation_are_two_turns():
    records = [pair(str(n), "More.", says(str(n)), conversation={"id": "conv"}) for n in (1, 2)]
    assert (read(*records).session.session_id, texts(*records)) == ("conv", ["More.", "1", "More.", "2"])


def test_a_refused_request_and_its_retry_share_their_input():
    refused = {"request": {"input": "Go.", "conversation": "conv"}, "response": {"error": {"code": "rate_limit"}}}
    session = read(refused, pair("1", "Go.", says("Gone."), conversation="conv")).session
    assert [step.kind for step in session.steps] == ["user", "context", "say"]


def test_a_search_by_the_server_counts_once():
    search = {"type": "web_search_call", "id": "w", "status": "completed", "action": {"query": "tea"}}
    records = pair("1", "Tea?", search, says("Yes.")), pair("2", [user("Tea?"), search, says("Yes."), user("Ta.")])
    assert texts(*records) == ["Tea?", "web_search", None, "Yes.", "Ta."]


def test_rollouts_of_one_task_are_separate_sessions():
    task = {"input": [user("Go.")]}
    rollouts = [
        {"responses_create_params": task, "response": response(str(n), CALL, OUTPUT), "reward": n} for n in (0, 1)
    ]
    assert sorted(session.outcome for session in read(*rollouts).sessions) == ["failed", "succeeded"]


def test_a_response_alone_or_from_a_batch():
    body = response("1", says("Hi."))
    assert texts(body) == texts({"custom_id": "a", "response": {"status_code": 200, "body": body}}) == ["Hi."]


def test_a_client_may_add_an_empty_reply_before_the_calls_it_resends():
    history = [user("Go."), {"role": "assistant", "content": ""}, CALL, OUTPUT]
    assert texts(pair("1", "Go.", CALL), pair("2", history, says("No."))) == ["Go.", "find", "busy", "No."]
