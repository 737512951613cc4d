"""The release gate."""

import json

import pytest
from markdown_it import MarkdownIt

ODD = "v3|<b>x</b>"


@pytest.fixture(scope="module")
def releases(tmp_path_factory, command_in, log):
    """Thirty sessions each. v2 is stuck far more often than v1, on another tool, and ODD a little more often."""
    command, logs = command_in(tmp_path_factory.mktemp("releases")), []
    for version, stuck, tool in (("v1", 2, "track"), ("v2", 15, "locate"), (ODD, 4, "track")):
        for n in range(30):
            session = log(f"{version[:2]}-{n}", agent=f"agent-{version[:2]}")
            session.add("system", "You track parcels.", prompt_version=version)
            if n < stuck:
                session.user("Track order A-17.").call(tool, {"order": "A-17"}, f"Error: {tool} is down", times=8)
            logs.append(session if n < stuck else session.healthy())
    command.write("logs/runs.jsonl", *logs)
    command("scan", "logs")
    return command


def test_only_a_release_that_is_worse_beyond_chance_fails(releases):
    told = json.loads(releases("compare", "v1", "v2", "--format", "json", status=1).stdout)
    measures = {one["measure"]: one for one in told["measures"]}
    assert measures["loop"]["new"] == {"hits": 15, "sessions": 30, "rate": 0.5, "low": 0.3315, "high": 0.6685}
    verdicts = [measures[name]["verdict"] for name in ("any", "loop", "stale_api", "failed")]
    assert verdicts == ["worse", "worse", "no_difference", "unchecked"]
    assert [[one["hits"] for one in told[name]] for name in ("came", "went")] == [[15], [2]]
    assert "better" in releases("compare", "v2", "v1").stdout
    assert "within chance" in releases("compare", "v1", ODD).stdout
    assert "更差" in releases("compare", "agent-v1", "agent-v2", "--by", "agent", "--lang", "zh", status=1).stdout


@pytest.mark.parametrize(
    ("settings", "verdict"),
    [
        ("", "unchecked"),
        ("thresholds: {loop_repeats: 4}", "unchecked"),
        ("policies: [{id: no-refunds, citation: Never refund., tools: refund, forbidden: true}]", "no_difference"),
    ],
)
def test_a_kind_without_rules_is_unchecked(agentlens, log, settings, verdict):
    (agentlens.folder / "agentlens.yaml").write_text(settings)
    agentlens("scan", agentlens.write("a.jsonl", *(log(name, agent=name).healthy() for name in "ab")))
    told = json.loads(agentlens("compare", "a", "b", "--by", "agent", "--format", "json").stdout)
    verdicts = {one["measure"]: one["verdict"] for one in told["measures"]}
    assert (verdicts["policy_violation"], verdicts["missed_expectation"]) == (verdict, "unchecked")


def test_markdown_is_a_table_in_which_a_name_stays_text(releases):
    page = MarkdownIt().enable("table").render(releases("compare", "v1", ODD, "--format", "markdown").stdout)
    assert "<th>v3|&lt;b&gt;x&lt;/b&gt;</th>" in page and "<td>4/30 13.3% (5.3%-29.7%)</td>" in page


def test_another_process_gives_the_same_answer(releases):
    command = ("compare", "v1", "v2", "--format", "json")
    assert releases.process(*command, status=1).stdout == releases(*command, status=1).stdout


@pytest.mark.parametrize(
    ("args", "said"),
    [(("v1", "v9"), "'v9'. The commonest are 'v1'"), (("v1", "v1"), "both"), (("a", "b", "--by", "model"), "none")],
)
def test_a_wrong_name_is_no_pass(releases, args, said):
    assert said in releases("compare", *args, status=2).stderr


def test_dismissed_incidents_do_not_fail_a_release(agentlens, log):
    logs = [log(f"a{n}", agent="a").healthy() for n in range(6)] + [log(f"b{n}", agent="b").stuck() for n in range(6)]
    agentlens.write("logs/runs.jsonl", *logs)
    agentlens("scan", "logs")
    agentlens("compare", "a", "b", "--by", "agent", status=1)
    agentlens("review", *(row["incident_id"] for row in agentlens.rows("incidents")), "--dismiss")
    agentlens("compare", "a", "b", "--by", "agent")
