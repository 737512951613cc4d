import csv
import io
import json
import re
import shlex
from pathlib import Path

import click
import pytest

from agentlens.cli.app import COMMANDS, GROUPS
from agentlens.cli.app import agentlens as group

ROOT = Path(__file__).parents[2]


def next_commands(done):
    return [shlex.split(line)[1:] for line in done.stdout.partition("Next:\n")[2].splitlines()]


def test_scan_tells_what_it_read_and_found_and_suggests_commands_that_work(agentlens, log):
    done = agentlens("scan", "-", "--db", "my store.duckdb", stdin=log().stuck().jsonl() + log("s2").healthy().jsonl())
    assert "21 records" in done.stdout
    assert "2 sessions" in done.stdout
    assert "track_parcel" in done.stdout
    assert [words[0] for words in next_commands(done)] == ["explain", "replay", "incidents"]
    for words in next_commands(done):
        assert "track_parcel" in agentlens(*words).stdout


def test_a_rescan_does_not_call_a_troubled_store_clean(agentlens, log):
    agentlens.write("log.jsonl", log().stuck())
    agentlens("scan", "log.jsonl")
    again = agentlens("scan", "log.jsonl").stdout
    assert "Nothing new" in again
    assert "1 incident from earlier scans" in again


def test_the_store_comes_from_the_flag_then_the_environment(agentlens, log, tmp_path):
    agentlens.write("log.jsonl", log().healthy())
    agentlens("scan", "log.jsonl", env={"AGENTLENS_DB": "env.duckdb"})
    agentlens("scan", "log.jsonl", "--db", "flag.duckdb", env={"AGENTLENS_DB": "unused.duckdb"})
    assert {path.name for path in tmp_path.glob("*.duckdb")} == {"env.duckdb", "flag.duckdb"}


def test_the_demo_keeps_to_its_own_folder_and_can_be_run_again(agentlens, tmp_path):
    (tmp_path / "agentlens.duckdb").write_text("mine")
    first = agentlens("demo", env={"AGENTLENS_DB": "agentlens.duckdb"})
    assert agentlens("demo").stdout == first.stdout
    assert (tmp_path / "agentlens.duckdb").read_text() == "mine"
    assert (tmp_path / "agentlens-demo/report/index.html").is_file()
    assert "Cause" in agentlens(*next_commands(first)[0]).stdout


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        (["incidents"], {"stuck-march", "stuck-april"}),
        (["incidents", "--kind", "stale_api"], set()),
        (["incidents", "--kind", "stale_api", "--kind", "loop", "--severity", "low"], {"stuck-march", "stuck-april"}),
        (["incidents", "--agent", "clerk"], {"stuck-april"}),
        (["incidents", "--since", "2026-03-02"], {"stuck-april"}),
        (["incidents", "--until", "2026-04-01T12:00+08:00"], {"stuck-march"}),
        (["sessions", "--agent", "clerk", "--limit", "1"], {"stuck-april"}),
        (["sessions", "--since", "2026-04-15"], {"healthy-may"}),
    ],
)
def test_filters(scanned, args, expected):
    assert {row["session_id"] for row in scanned.rows(*args)} == expected


@pytest.mark.parametrize("args", [["sessions"], ["incidents"], ["query", "worst_sessions"]])
def test_every_format_holds_the_same_rows(scanned, args):
    ids = [row["session_id"] for row in scanned.rows(*args)]
    printed = {name: scanned(*args, "--format", name).stdout for name in ("jsonl", "csv", "table")}
    assert "stuck-march" in ids
    assert [json.loads(line)["session_id"] for line in printed["jsonl"].splitlines()] == ids
    assert [row["session_id"] for row in csv.DictReader(io.StringIO(printed["csv"]))] == ids
    assert re.findall("|".join(ids), printed["table"]) == ids


def test_like_lists_the_same_problem_in_other_sessions(agentlens, log):
    agentlens("scan", "-", stdin="".join(log(name).stuck(tool).jsonl() for name, tool in ("ax", "bx", "cy")))
    [example] = agentlens.query("SELECT incident_id FROM incidents WHERE session_id = 'a'")
    rows = agentlens.rows("incidents", "--like", example["incident_id"][:9])
    assert [row["session_id"] for row in rows] == ["a", "b"]


def test_rows_too_wide_for_the_terminal_are_printed_a_field_a_line(scanned):
    lines = scanned("query", "recurring_problems", env={"COLUMNS": "80"}).stdout.splitlines()
    assert lines[0].split() == ["kind", "loop"] and max(map(len, lines)) <= 80


def test_query_alone_lists_the_named_analyses(agentlens):
    assert "worst_sessions" in [row["name"] for row in agentlens.rows("query")]


def test_explain_tells_an_incident_in_order(scanned):
    [incident] = scanned.rows("incidents", "--agent", "courier")
    told = scanned("explain", incident["incident_id"][:9]).stdout
    assert told.startswith(f"HIGH  loop  {incident['incident_id']}  session stuck-march  steps 2-17\n")
    titles = re.findall(r"^([A-Z][a-z]+) {2}", told, re.MULTILINE)
    assert [title for title in titles if title in ("Asked", "Cause", "Fix", "Evidence", "Risk")] == [
        "Asked",
        "Cause",
        "Fix",
        "Evidence",
        "Risk",
    ]
    assert "1 other session hit the same problem." in " ".join(told.split())
    assert "Evidence  logs/day.jsonl:2-17\n" in told
    story, risk = told.split("\nRisk")
    whole = scanned("explain", "stuck-m").stdout
    assert whole.startswith(f"{story}\nTurn by turn") and whole.endswith(risk)


def test_explain_tells_a_session_without_an_incident(scanned):
    assert scanned("explain", "healthy").stdout.startswith("NO INCIDENT  session healthy-may")


def test_explain_does_not_hide_a_failed_outcome(agentlens, log):
    agentlens("scan", "-", stdin=log().user("Cancel my order.").say("I cannot.", outcome="failed").jsonl())
    assert agentlens("explain", "s1").stdout.startswith("FAILED, no incident")


def test_replay_shows_steps_minds_and_marks(scanned):
    told = scanned("replay", "stuck-m").stdout
    assert re.findall(r"^ ?(\d+)  10:00", told, re.MULTILINE) == [str(number) for number in range(1, 18)]
    assert "| goal" in told
    assert re.search(r">> HIGH loop inc-\w+ starts", told)
    assert ">> Cause of inc-" in told


def test_replay_clips_unless_asked_for_everything(agentlens, log):
    agentlens("scan", "-", stdin=log().user("Read it.").call("read", {}, "长文 " * 400 + "THE END").jsonl())
    compact = agentlens("replay", "s1", "--steps", "3").stdout
    assert "Read it" not in compact
    assert "THE END" not in compact
    assert agentlens("replay", "s1", "--steps", "3-", "--full").stdout.count("长") >= 400


def test_replay_reads_a_log_with_the_settings_named(agentlens, log, tmp_path):
    (rules := tmp_path / "rules.yaml").write_text(
        "policies: [{id: no-wipe, citation: Rule 1, tools: [wipe], forbidden: true}]"
    )
    session = log().user("Tidy up.").call("wipe", {}, "done").jsonl()
    assert "policy_violation" in agentlens("replay", "-", "--settings", str(rules), stdin=session).stdout


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_an_example(name):
    command = group.get_command(click.Context(group), name)
    assert f"  agentlens {name}" in command.help


def test_help_lists_each_command_once_under_who_needs_it(agentlens, monkeypatch):
    monkeypatch.delitem(GROUPS, "Setup")
    blocks = re.findall(r"^(\w[\w ]+):\n((?:  \w.*\n)+)", agentlens("--help").stdout, re.MULTILINE)
    sections = {heading: [line.split()[0] for line in lines.splitlines()] for heading, lines in blocks}
    assert sorted(name for names in sections.values() for name in names) == sorted(COMMANDS)
    assert "audit" in sections["For compliance teams"] and "formats" in sections["Other commands"]


def test_ci_runs_the_test_command_of_the_readme():
    [command] = re.findall(r"^python3 .*pytest$", (ROOT / "README.md").read_text(encoding="utf-8"), re.MULTILINE)
    assert command in (ROOT / ".ci/run").read_text()
