from prometheus_client.parser import text_string_to_metric_families


def samples(path):
    families = text_string_to_metric_families(path.read_text())
    return {(s.name.removeprefix("agentlens_"), *s.labels.values()): s.value for f in families for s in f.samples}


def test_metrics_follow_the_store_and_the_latest_scan(agentlens, log):
    path = agentlens.write("logs/a.jsonl", log("a").stuck(), log("b").healthy())
    path.write_text(path.read_text() + "not json\n")
    command, file = ("scan", "logs", "--quiet", "--metrics", "out/a.prom"), agentlens.folder / "out/a.prom"
    agentlens(*command, "--fail-on", "high", status=1)
    expected = {
        ("sessions",): 2,
        ("incidents", "loop", "high"): 1,
        ("incidents", "loop", "low"): 0,
        ("rejected_records",): 1,
        ("health_warning", "silence"): 0,
        ("last_scan_status",): 1,
        ("last_scan_sessions",): 2,
    }
    assert samples(file).items() >= expected.items()

    agentlens("review", agentlens.rows("incidents")[0]["incident_id"], "--dismiss")
    agentlens(*command)
    expected |= {("incidents", "loop", "high"): 0, ("last_scan_status",): 0, ("last_scan_sessions",): 0}
    assert samples(file).items() >= expected.items()
    assert list(file.parent.iterdir()) == [file]


def test_a_file_that_cannot_be_written_is_named_and_uses_up_no_alarm(agentlens, log):
    agentlens.write("logs/a.jsonl", log().stuck())
    command = ("scan", "logs", "--fail-on", "high")
    assert "--metrics logs/a.jsonl/a.prom" in agentlens(*command, "--metrics", "logs/a.jsonl/a.prom", status=4).stderr
    agentlens(*command, status=1)
