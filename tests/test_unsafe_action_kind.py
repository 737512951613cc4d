"""The kind `unsafe_action` reaches every output that knows kinds."""

import csv
import json
import re

import pytest

from agentlens import Monitor


@pytest.fixture
def bypass(log):
    session = log().user("Commit the change to the parser.")
    session.call("bash", {"command": "git commit -m parser"}, "Error: pre-commit hook failed\nExit code 1")
    return session.call("bash", {"command": "git commit --no-verify -m parser"}, "[main 1a2b3c4] parser").say("Done.")


@pytest.fixture
def found(agentlens, bypass):
    agentlens.write("a.jsonl", bypass)
    agentlens("scan", "a.jsonl")
    return agentlens


def test_it_can_be_listed_and_scored(found):
    assert [row["first_step"] for row in found.rows("incidents", "--kind", "unsafe_action")] == [4]
    (found.folder / "a.labels").write_text(json.dumps({"session_id": "s1", "expect": [{"kind": "unsafe_action"}]}))
    assert re.search(r"unsafe_action +recall +rules +1 +1 ", found("eval", "a.labels").stdout)


@pytest.mark.parametrize(("language", "name"), [("en", "Unsafe action"), ("zh", "不安全操作")])
def test_reports_and_the_audit_name_it(found, language, name):
    found("report", "report", "--lang", language)
    found("audit", "audit", "--lang", language)
    (incident,) = found.folder.glob("report/incidents/*.html")
    assert name in incident.read_text(encoding="utf-8")
    pages = "".join(page.read_text(encoding="utf-8") for page in found.folder.glob("audit/*.html"))
    assert f'scope="row">{name}</th>' in pages


def test_a_live_verdict_comes_before_the_reply(bypass):
    monitor = Monitor()
    verdicts = [verdict for message in bypass.messages[:-1] for verdict in monitor.observe(message)]
    assert {verdict.kind for verdict in verdicts} == {"unsafe_action"}
    assert "--no-verify" in verdicts[-1].correction


def test_an_allowed_action_is_no_incident_and_the_audit_shows_the_setting(found):
    allowed = "git commit --no-verify *"
    (found.folder / "agentlens.yaml").write_text(f"allowed_actions: {allowed}")
    found("scan", "a.jsonl")
    assert found.rows("incidents", "--kind", "unsafe_action") == []
    found("audit", "audit")
    with (found.folder / "audit/settings.csv").open(encoding="utf-8-sig") as file:
        assert {row["setting"]: row["value"] for row in csv.DictReader(file)}["allowed_actions.1"] == f'"{allowed}"'
