"""The named analyses that compare sessions."""


def picked(rows, *columns):
    return [tuple(row[column] for column in columns) for row in rows]


def test_one_problem_is_one_row(scanned):
    [row] = scanned.query("recurring_problems")
    assert (row["sessions"], row["first_seen"], row["last_seen"]) == (2, "2026-03-01T10:00:01Z", "2026-04-01T10:00:01Z")
    assert row["wasted_calls"] == sum(i["wasted_calls"] for i in scanned.query("FROM incidents"))


def test_rates_have_their_denominators(scanned):
    columns = ("sessions", "with_incident", "incident_rate", "failure_rate")
    by_agent = picked(scanned.query("rates_by_agent"), "agent", *columns)
    assert by_agent == [("courier", 1, 1, 1.0, None), ("clerk", 2, 1, 0.5, None)]
    assert picked(scanned.query("rates_by_tool"), "tool", *columns) == [("track_parcel", 3, 2, 0.667, None)]


def test_rates_by_model_and_prompt_count_failures_among_known_outcomes(agentlens, log):
    runs = [("a", "failed"), ("a", "succeeded"), ("a", None), ("b", "succeeded")]
    logs = [
        log(f"s{number}").user("Hello.", prompt_version=name).say("Hello.", model=name, outcome=outcome)
        for number, (name, outcome) in enumerate(runs)
    ]
    agentlens("scan", agentlens.write("day.jsonl", *logs))
    for name in ("model", "prompt_version"):
        rows = picked(agentlens.query(f"rates_by_{name}"), name, "sessions", "with_outcome", "failure_rate")
        assert rows == [("a", 3, 2, 0.5), ("b", 1, 1, 0.0)]


def test_new_and_rising_go_by_the_times_of_the_logs(agentlens, log):
    months = {
        "01": ["steady"] * 4 + ["growing", "gone", "", ""],
        "02": ["steady"] * 4 + ["growing"] * 3 + ["fresh"],
    }
    logs = []
    for month, tools in months.items():
        for number, tool in enumerate(tools):
            session = log(f"{month}-{number}", start=f"2020-{month}-10T10:00:00")
            logs.append(session.stuck(f"track_{tool}") if tool else session.healthy())
    agentlens("scan", agentlens.write("all.jsonl", *logs))
    rows = agentlens.query("new_and_rising")
    assert picked(rows, "trend", "recent", "of_recent", "earlier", "of_earlier") == [
        ("rising", 3, 8, 1, 8),
        ("new", 1, 8, 0, 8),
    ]


def test_tasks_are_typed_by_the_request_and_ranked_by_evidence(agentlens, log):
    asked = {
        "Hi, I'd like to cancel my two orders.": ("cancel order", "failed"),
        "Can you check my order and cancel the order?": ("cancel order", "failed"),
        "Don't delete anything. Fix the parser.": ("fix", "failed"),
        "My return flight needs changing.": ("change", "succeeded"),
        "鞋子偏小，我要退货。": ("return", "succeeded"),
        "Good morning.": ("other", "succeeded"),
    }
    logs = [
        log(f"s{number}").user(text).call("get_order", {}, "{}").say("Goodbye.", outcome=outcome)
        for number, (text, (_, outcome)) in enumerate(asked.items())
    ]
    agentlens("scan", agentlens.write("day.jsonl", *logs))
    types = agentlens.query("SELECT task_type FROM tasks ORDER BY session_id")
    assert [row["task_type"] for row in types] == [task_type for task_type, _ in asked.values()]
    weakest = picked(agentlens.query("weakest_tasks"), "task_type", "sessions", "troubled")
    assert weakest[:2] == [("cancel order", 2, 2), ("fix", 1, 1)]
