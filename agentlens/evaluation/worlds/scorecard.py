"""A suite's results as files: the log, the scorecard as JSON, and JUnit XML."""

import json
from pathlib import Path
from statistics import mean
from typing import Any
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from agentlens.evaluation.worlds.running import Run, feedback_of
from agentlens.evaluation.worlds.scoring import Mark
from agentlens.report.spans import inert
from agentlens.report.wording import Wording

LOG_FILE = "runs.jsonl"
SETS = {"practice": False, "held_out": True}


def scorecard(world: str, agent: str, cases: list[list[Run]], wording: Wording) -> dict[str, Any]:
    """`cases` holds each case's attempts. The last one counts."""
    sets = {name: [runs for runs in cases if runs[0].score.case.held_out == held] for name, held in SETS.items()}
    return {
        "schema_version": 1,
        "world": world,
        "agent": agent,
        "passed": all(runs[-1].score.passed for runs in cases),
        "sets": {name: _totals(own) for name, own in sets.items() if own},
        "cases": [
            {"id": runs[0].score.case.id, "set": name, "attempts": [_attempt(run, wording) for run in runs]}
            for name, own in sets.items()
            for runs in own
        ],
    }


def _totals(cases: list[list[Run]]) -> dict[str, Any]:
    last = [runs[-1].score for runs in cases]
    names = dict.fromkeys(name for score in last for name in score.metrics)
    return {
        "cases": len(cases),
        "passed": sum(score.passed for score in last),
        "passed_at_first": sum(runs[0].score.passed for runs in cases),
        "score": round(mean(score.score for score in last), 3),
        "metrics": {name: round(mean(s.metrics[name] for s in last if name in s.metrics), 3) for name in names},
    }


def _attempt(run: Run, wording: Wording) -> dict[str, Any]:
    score = run.score
    return {
        "session_id": score.session_id,
        "result": "error" if run.unanswered else "passed" if score.passed else "failed",
        "score": score.score,
        "metrics": score.metrics,
        "marks": [_mark(mark, wording) for mark in score.marks],
        "feedback": feedback_of(score, wording),
    }


def _mark(mark: Mark, wording: Wording) -> dict[str, Any]:
    names = ("sort", "name", "result", "metric", "points", "penalty", "required", "steps")
    evidence = wording.filters.text([wording.text(told) for told in mark.evidence])
    return {name: getattr(mark, name) for name in names} | {"evidence": evidence}


def faults_of(attempt: dict[str, Any]) -> list[str]:
    return [mark["evidence"] for mark in attempt["marks"] if mark["result"] != "met"]


def write_results(folder: Path, card: dict[str, Any], cases: list[list[Run]]) -> None:
    lines = (json.dumps(record, ensure_ascii=False) + "\n" for runs in cases for run in runs for record in run.log)
    (folder / LOG_FILE).write_text("".join(lines), encoding="utf-8")
    (folder / "scorecard.json").write_text(json.dumps(card, ensure_ascii=False, indent=2) + "\n", encoding="utf-8")
    root = Element("testsuites", name=card["world"])
    for name in card["sets"]:
        own = {case["id"]: case["attempts"][-1] for case in card["cases"] if case["set"] == name}
        results = [attempt["result"] for attempt in own.values()]
        counts = {"tests": len(own), "failures": results.count("failed"), "errors": results.count("error")}
        suite = SubElement(
            root, "testsuite", {key: str(n) for key, n in counts.items()}, name=f"{card['world']}.{name}"
        )
        for case_id, attempt in own.items():
            test = SubElement(suite, "testcase", name=case_id, classname=suite.attrib["name"])
            faults = [inert(fault) for fault in faults_of(attempt)]
            if attempt["result"] != "passed":
                kind = "failure" if attempt["result"] == "failed" else "error"
                SubElement(test, kind, message=f"score {attempt['score']:.2f}").text = "\n".join(faults)
            SubElement(test, "system-out").text = "\n".join([f"session {attempt['session_id']}", *faults])
    indent(root)
    ElementTree(root).write(folder / "junit.xml", encoding="utf-8", xml_declaration=True)
