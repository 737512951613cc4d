from reading import assistant, outline, read, read_files, user

PROMPT = [user("Watch this.", is_demo=True, agent="main"), user("Fix it.", agent="main", message_type="observation")]


def step(action, observation=""):
    return {"thought": "", "action": action, "observation": observation, "response": action}


def run(*steps, status="submitted"):
    stats = {"tokens_sent": 100 * len(steps), "tokens_received": 5}
    return {"trajectory": list(steps), "history": PROMPT, "info": {"exit_status": status, "model_stats": stats}}


def test_steps_come_from_the_trajectory_and_retries_stay():
    session = read(run(step("pytest\n", "1 failed"), step("pytest\n", "1 failed"), step("submit"))).session
    assert outline(session)[:2] == [("context", "Watch this."), ("user", "Fix it.")]
    assert [s.tool for s in session.steps if s.kind == "tool_call"] == ["bash", "bash", "submit"]
    assert (session.step(3).arguments, session.outcome) == ('{"command":"pytest"}', None)


def test_history_alone():
    history = [*PROMPT, assistant("Look.", thought="Look.", action="open a.py"), user("1: pass")]
    assert outline(read({"history": history}).session)[2:] == [
        ("thought", "Look."),
        ("tool_call", "open"),
        ("tool_result", "1: pass"),
    ]


def test_a_run_saved_twice_counts_once():
    session = read_files({"task-1.traj": [run(step("ls")), run(step("ls"), step("pwd"), status="exit_cost")]}).session
    assert (len(session.steps), sum(step.input_tokens or 0 for step in session.steps)) == (6, 200)
    assert session.session_id.startswith("task-1-")
    assert session.outcome == "failed"
