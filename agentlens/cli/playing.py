"""A run of a world's suite from start to exit status."""

import json
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from agentlens.cli import console
from agentlens.cli.listing import show_rows
from agentlens.cli.status import Status
from agentlens.evaluation.worlds import agents, running, scorecard
from agentlens.evaluation.worlds.rubric import Grader
from agentlens.llm.asking import Budget
from agentlens.llm.endpoint import Endpoint
from agentlens.report.wording import Wording
from agentlens.settings import load_settings
from agentlens.settings.llm import Address
from agentlens.types.opinions import Tier


def run_suite(
    suite: str,
    globs: tuple[str, ...],
    function: str | None,
    addresses: dict[Tier, Address],
    reflect: int,
    out: Path,
    output_format: str,
    wording: Wording,
) -> Status:
    settings = load_settings(Path(suite))
    cases = running.chosen_cases(suite, settings, globs)
    assert settings.world
    endpoints = [Endpoint(address, settings.models) for address in addresses.values()]
    for endpoint in endpoints:
        endpoint.require_key()
    budget = Budget(settings.models.budget)
    grader = Grader(endpoints[-1], settings.models, budget, wording.overrides) if endpoints else None
    name = function or endpoints[0].model
    out.mkdir(parents=True, exist_ok=True)
    played: list[list[running.Run]] = []
    # Whatever the agent prints is no part of the result.
    with console.progress_bar(wording) as progress, redirect_stdout(sys.stderr):
        player = (
            agents.load_player(function)
            if function
            else agents.model_player(endpoints[0], budget, settings.models.reply_tokens)
        )
        for case in cases:
            if progress:
                progress("play", len(played), len(cases))
            played.append(list(running.run_case(case, settings, player, name, grader, reflect, wording)))
    card = scorecard.scorecard(settings.world.name, name, played, wording)
    scorecard.write_results(out, card, played)
    if output_format == "json":
        console.show([json.dumps(card, indent=2)])
    else:
        _show_table(card)
        console.show(_verdicts(card, wording))
        replay = console.command_line(None, "scan", str(out / scorecard.LOG_FILE), "--settings", suite)
        console.show(["", wording.label("scan.next"), f"  {replay}"])
    if any(runs[-1].unanswered for runs in played) or (grader and grader.unanswered):
        console.warn(wording.label("world.unanswered"))
        return Status.UNFINISHED
    return Status.DONE if card["passed"] else Status.ALERT


def _show_table(card: dict[str, Any]) -> None:
    metrics = list(dict.fromkeys(name for totals in card["sets"].values() for name in totals["metrics"]))
    rows = [
        (
            case["id"],
            case["set"],
            len(case["attempts"]),
            last["result"],
            last["score"],
            *map(last["metrics"].get, metrics),
        )
        for case in card["cases"]
        for last in case["attempts"][-1:]
    ]
    show_rows(["case", "set", "tries", "result", "score", *metrics], rows, "table")


def _verdicts(card: dict[str, Any], wording: Wording) -> Iterator[str]:
    screen = console.screen()
    for case in card["cases"]:
        if faults := scorecard.faults_of(case["attempts"][-1]):
            yield from ("", screen.paint(case["id"], "strong"))
            yield from (line for fault in faults for line in screen.wrap([(fault, "")], ("  - ", "")))
    yield ""
    for name, totals in card["sets"].items():
        counts = {key: totals[key] for key in ("cases", "passed", "passed_at_first")}
        yield wording.label("world.totals", held_out=name == "held_out", score=f"{totals['score']:.2f}", **counts)
