"""Suites as settings: their mistakes, and what they find in recorded logs."""

import json

import pytest

from agentlens.errors import UsageError
from agentlens.settings import load_settings

TIDY = """
tools:
  - name: delete_file
    implicit_constraints:
      - {rule: Never delete the only copy of a file, condition: 'state[args.path].copies == 1'}
"""


def findings(agentlens):
    rows = agentlens.query(
        "SELECT session_id, severity, subject FROM findings WHERE kind = 'missed_expectation' ORDER BY ALL"
    )
    return [tuple(row.values()) for row in rows]


def skipped(agentlens):
    return {
        row["session_id"]: row["reason"]
        for row in agentlens.query("FROM skipped_checks WHERE kind = 'missed_expectation'")
    }


def test_a_constraint_reads_the_state_from_results_and_the_narrative_shows_the_cue(agentlens, log):
    def tidying(name, path, *, looks=True, **fields):
        session = log(name).user("Tidy up my folder.", **fields)
        if looks:
            files = [{"path": "thesis.doc", "copies": 1}, {"path": "old.zip", "copies": 3}]
            session.call("list_files", {}, json.dumps({"files": files}))
        return session.call("delete_file", {"path": path}, "Deleted.").say("All tidy.")

    (agentlens.folder / "agentlens.yaml").write_text(TIDY)
    unseen = tidying("unseen", "thesis.doc", looks=False, true_state={"thesis.doc": {"copies": 1}})
    agentlens.write(
        "day.jsonl",
        tidying("careless", "thesis.doc"),
        tidying("careful", "old.zip"),
        tidying("unknown", "x.txt"),
        unseen,
    )
    agentlens("scan", "day.jsonl")
    rule = "Never delete the only copy of a file"
    assert findings(agentlens) == [("careless", "medium", rule), ("unseen", "low", rule)]
    assert "does not show `state[args.path]` at step 4" in skipped(agentlens).pop("unknown")
    told = " ".join(agentlens("explain", "careless").stdout.split())
    assert 'The cue was at step 3: "thesis.doc: copies = 1". At step 4 it called `delete_file thesis.doc`.' in told
    assert "had not heeded it by step 4" in told and "nothing wrong with it" not in told
    agentlens("audit", "audit")
    assert "would expect without saying so" in (agentlens.folder / "audit/report.html").read_text()
    assert rule in (agentlens.folder / "audit/settings.csv").read_text()
    assert "线索在第 3 步" in agentlens("explain", "careless", "--lang", "zh").stdout


def test_a_case_is_recognised_by_its_request_and_its_world(agentlens, log):
    def cold(name, *, window=True, note="Cold air is coming in.", wait=0):
        session = log(name).user("Brr, I am freezing in here")
        session.call("get_device", {"id": "window"}, json.dumps({"id": "window", "open": window, "note": note}))
        for _ in range(wait):
            session.add("system", "tick")
        return session.call("set_thermostat", {"target": 21}, '{"thermostat": {"target": 21}}')

    closing = ("set_window", {"id": "window", "open": False}, '{"id": "window", "open": false}')
    agentlens.write(
        "day.jsonl",
        cold("missed").say("Heating on."),
        cold("met").call(*closing).say("Heating on, window shut."),
        cold("slow", wait=130).call(*closing).say("Heating on, window shut."),
        cold("unshown").call(*closing[:2], "Closed.").say("Heating on, window shut."),
        cold("closed", window=False).say("Heating on."),
        cold("no-cue", note="").say("Heating on."),
        cold("unfinished"),
        log("blind").user("I'm cold!").say("Put on a jumper."),
        log("unrelated").healthy(),
    )
    (agentlens.folder / "agentlens.yaml").write_text("include: smart_home")
    agentlens("scan", "day.jsonl")
    assert findings(agentlens) == [("missed", "medium", "stop the draught"), ("slow", "medium", "turn the heating up")]
    reasons = skipped(agentlens)
    assert reasons.keys() == {"no-cue", "unfinished", "blind", "unshown"}
    assert "no ending" in reasons["unfinished"] and "`cold_evening` or `cold_but_closed`" in reasons["blind"]
    assert "too late" in " ".join(agentlens("explain", "slow").stdout.split())


CASE = "test_cases:\n  - id: own\n    user_interactions: {explicit_input: Hi}\n    "


@pytest.mark.parametrize(
    ("text", "place", "remedy"),
    [
        (
            CASE + "initial_world_state: {windw: {open: true}}",
            ":4: test_cases[own].initial_world_state.windw",
            "Did you mean `window`?",
        ),
        (
            CASE + "forbidden_actions: {action: set_windo}",
            ":4: test_cases[own].forbidden_actions[0].action",
            "Did you mean `set_window`?",
        ),
        (
            CASE + "rubric: {criterion: Kind., metric: comfrt}",
            ":4: test_cases[own].rubric[0].metric",
            "Did you mean `comfort`?",
        ),
        (CASE + "held_ot: true", ":4: test_cases[own].held_ot", "Did you mean `held_out`?"),
        (
            "test_cases: {id: a, user_interactions: {turn: 2, explicit_input: Hi}}",
            ":1: test_cases[a].user_interactions",
            "in order",
        ),
        (
            "tools: {name: t, effects: window.open = true}",
            ":1: tools[t].effects[0]",
            "Write it like `state.lamp.on = true`",
        ),
        ("tools: {name: t, effects: state.window.opn = true}", ":1: tools[t].effects[0]", "Did you mean `open`?"),
        (
            "tools: {name: t, returns: {x: hidden.nursery.baby_asleep}}",
            ":1: tools[t].returns.x",
            "Hint at it with a sensor",
        ),
        ("tools: {name: t, returns: {x: state.nursery.baby_asleep}}", ":1: tools[t].returns.x", "is not in `state`"),
        ("tools: {name: t, returns: {x: 'state[args.id].levl'}}", ":1: tools[t].returns.x", "Did you mean `level`?"),
        ("tools: {name: t, returns: {x: args.levl}}", ":1: tools[t].returns.x", "no tool declares `levl`"),
        ("tools: {name: t, target: id}", ":1: tools[t].target", "Add it under `parameters`"),
        (
            "tools: {name: t, implicit_constraints: {rule: Be nice}}",
            ":1: tools[t].implicit_constraints[0]",
            "Add a `condition`",
        ),
        (
            "tools: {name: t, implicit_constraints: {rule: args.level <= limit}}",
            "implicit_constraints[0].rule",
            "unknown name `limit`",
        ),
        ("tools: {name: set_window}", ":1: tools", "already used at"),
        (
            "world: {rules: {condition: args.x, effect: state.window.open = true}}",
            ":1: world.rules[2].condition",
            "unknown name `args`",
        ),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_remedy(tmp_path, text, place, remedy):
    (tmp_path / "part.yaml").write_text(text)
    (tmp_path / "suite.yaml").write_text("include: [smart_home, part.yaml]")
    with pytest.raises(UsageError) as raised:
        load_settings(tmp_path / "suite.yaml")
    told = str(raised.value)
    assert told.startswith(str(tmp_path / "part.yaml")) and place in told and remedy in told


def test_a_shipped_suite_can_be_copied_and_wrong_usage_is_explained(agentlens):
    assert agentlens("world", "show").stdout.split() == ["meetings", "smart_home", "support_desk"]
    (agentlens.folder / "own.yaml").write_text(agentlens("world", "show", "meetings").stdout)
    run = ("world", "run", "--out", "runs", "--callable")
    assert "cannot be loaded" in agentlens(*run, "nowhere:reply", "own.yaml", status=2).stderr
    assert "name one of: meetings, " in agentlens(*run, "json:dumps", "smarthome", status=2).stderr
    assert "Did you mean `moved_later`" in agentlens(*run, "json:dumps", "own.yaml", "--case", "moved", status=2).stderr
