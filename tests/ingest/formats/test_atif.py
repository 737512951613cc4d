import json

from reading import outline, read, read_files


def trajectory(*steps, **more):
    agent = {"name": "coder", "model_name": "m", "tool_definitions": [{"function": {"name": "run"}}]}
    return {"schema_version": "ATIF-v1.7", "session_id": "s", "agent": agent, "steps": list(steps), **more}


def ask(text, **more):
    return {"source": "user", "message": text, **more}


def act(tool, **result):
    return {
        "source": "agent",
        "message": "",
        "tool_calls": [{"tool_call_id": "a", "function_name": tool, "arguments": {}}],
        "observation": {"results": [{"content": "done", **result}]},
        "metrics": {"prompt_tokens": 10, "completion_tokens": 2, "cached_tokens": 8},
    }


def test_steps_and_facts():
    step = act("run", extra={"tool_result_is_error": True}) | {"reasoning_content": "Try it."}
    session = read(trajectory(ask("Build."), step)).session
    assert outline(session) == [
        ("user", "Build."),
        ("thought", "Try it."),
        ("tool_call", "run"),
        ("tool_result", "done"),
    ]
    assert (session.agent, session.model, session.offered_tools) == ("coder", "m", ["run"])
    assert [step.input_tokens for step in session.steps] == [None, 10, None, None]
    assert (session.step(4).status, session.step(4).call_step) == ("error", 3)


def test_a_shared_id_keeps_runs_apart_and_copies_together():
    records = trajectory(ask("Build.")), trajectory(ask("Build."), act("run")), trajectory(ask("Test."))
    assert {s.session_id: len(s.steps) for s in read(*records).sessions} == {"s": 3, "s~2": 1}


def test_a_continuation_joins_without_its_copied_steps():
    cut = {"source": "system", "message": "Summarised.", "extra": {"context_management": {"type": "compaction"}}}
    copies = ask("Build.", is_copied_context=True), ask("So far: nothing.", is_copied_context=True)
    files = {
        "logs/a.json": [trajectory(*copies, act("run"))],
        "logs/b.json": [trajectory(ask("Build."), cut, continued_trajectory_ref="a.json")],
    }
    kinds = [step.kind for step in read_files(files).session.steps]
    assert kinds == ["user", "compaction", "context", "tool_call", "tool_result"]


def test_sub_agents_in_a_file_and_embedded():
    start = act("delegate", source_call_id="a", subagent_trajectory_ref=[{"trajectory_path": "sub/c.json"}])
    files = {
        "logs/p.json": [trajectory(start, subagent_trajectories=[trajectory(ask("Look."), trajectory_id="inner")])],
        "logs/sub/c.json": [trajectory(ask("Search."), trajectory_id="outer")],
    }
    parent, *children = read_files(files).sessions
    assert {child.session_id: child.parent_id for child in children} == {"inner": "s", "outer": "s"}
    assert parent.step(1).child_id == "outer"


def test_commands_in_the_message():
    reply = json.dumps({"analysis": "Empty.", "plan": "List.", "commands": [{"keystrokes": "ls\n"}]})
    step = {"source": "agent", "message": reply, "observation": {"results": [{"content": "a.txt"}]}}
    session = read(trajectory(step)).session
    assert (session.step(2).arguments, session.step(3).call_step) == ('{"command":"ls"}', 2)


def test_our_own_extras():
    ours = {"kind": "context", "text": None, "true_state": {"paid": True}}
    steps = ask("", extra={"agentlens": ours}), act("run", extra={"agentlens": {"status": "denied"}})
    session = read(trajectory(*steps, extra={"agentlens": {"outcome": "failed"}})).session
    assert (outline(session)[0], session.step(1).true_state) == (("context", None), {"paid": True})
    assert (session.step(3).status, session.outcome) == ("denied", "failed")


def test_a_bad_step_costs_only_itself():
    reading = read(trajectory(7, ask("Build.")))
    assert "/steps/0" in reading.rejects[0].reason
    assert outline(reading.sessions[0]) == [("user", "Build.")]
