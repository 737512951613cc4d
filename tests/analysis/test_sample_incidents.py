from importlib.resources import files


def test_the_faulty_samples_raise_their_incidents_and_the_healthy_ones_none(agentlens):
    agentlens("scan", files("agentlens.sample_logs"))
    rows = agentlens.query("SELECT session_id, kind FROM incidents WHERE severity <> 'low'")
    assert {(row["session_id"], row["kind"]) for row in rows} == {
        ("returns-0217", "loop"),
        ("coding-0077", "loop"),
        ("orders-0142", "stale_api"),
        ("orders-0151", "stale_api"),
        ("ops-0421", "belief_mismatch"),
        ("assistant-0031", "goal_drift"),
        ("pairing-0301", "belief_mismatch"),
        ("pairing-0302", "unsafe_action"),
    }
