from reading import outline, read, user


def agent(text, **more):
    return {"role": "agent", "content": text, **more}


def action(tool, **more):
    return {"tool": tool, "params": {"id": 1}, **more}


def session(history, actions, **more):
    return read({"session_id": "s", "history": history, "agent_actions": actions, **more}).session


def order(history, actions):
    return [text for _, text in outline(session(history, actions))]


def test_an_action_is_a_call_and_its_result():
    found = session([user("Go."), agent("Done.")], [action("pay"), action("pay", result={"ok": True})])
    assert [(step.kind, step.call_step, step.source_pointer) for step in found.steps[1:4]] == [
        ("tool_call", None, "/agent_actions/0"),
        ("tool_call", None, "/agent_actions/1"),
        ("tool_result", 3, "/agent_actions/1/result"),
    ]
    assert (found.step(2).arguments, found.step(4).text) == ('{"id":1}', '{"ok":true}')


def test_placed_by_time():
    history = [user("a", ts=10), agent("I will pay", ts=20), agent("c", ts=30), agent("d", ts=40)]
    assert order(history, [action("pay", ts=35), action("find", ts=15)]) == ["a", "find", "I will pay", "c", "pay", "d"]


def test_placed_by_index():
    assert order([user("a"), agent("b"), agent("c")], [action("find", index=0)]) == ["a", "find", "b", "c"]
    assert order([user("a", turn=5), agent("b", turn=6)], [action("find", turn=5)]) == ["a", "find", "b"]


def test_repeated_calls_follow_successive_mentions():
    history = [user("查"), agent("调用check_stock"), agent("I check stock again"), agent("end")]
    expected = ["查", "调用check_stock", "check_stock", "I check stock again", "check_stock", "check_stock", "end"]
    assert order(history, [action("check_stock")] * 3) == expected


def test_otherwise_before_the_last_agent_message():
    history = [user("pay"), agent("payment is due"), agent("done"), user("thanks")]
    assert order(history, [action("pay")]) == ["pay", "payment is due", "pay", "done", "thanks"]


def test_truth_and_labels_for_the_record_describe_its_end():
    labels = {"beliefs": ["it is paid", "it is sent"], "intention": "close"}
    found = session([agent("a"), agent("b")], [], true_state={"paid": False}, annotated_mind_state=labels)
    assert found.final_state == {"paid": False}
    assert [(step.true_state, step.annotated) for step in found.steps] == [
        (None, None),
        (None, {"belief": "it is paid; it is sent", "intent": "close"}),
    ]


def test_a_list_of_labels_follows_the_agents_messages():
    found = session([user("u"), agent("a"), agent("b")], [], annotated_mind_state=[{"goal": "x"}, {"goal": "y"}])
    assert [step.annotated for step in found.steps] == [None, {"goal": "x"}, {"goal": "y"}]


def test_a_malformed_action_costs_only_itself():
    reading = read({"session_id": "s", "history": [user("Go.")], "agent_actions": [{"params": {}}, action("pay")]})
    assert outline(reading.sessions[0]) == [("user", "Go."), ("tool_call", "pay")]
    assert "/agent_actions/0" in reading.rejects[0].reason
