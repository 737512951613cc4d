import json
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from agentlens.cli import console, options
from agentlens.cli.listing import show_rows
from agentlens.cli.model_options import addresses_of
from agentlens.cli.status import Status

if TYPE_CHECKING:
    from agentlens.report.wording import Wording


@click.group()
def world() -> None:
    """Test an agent on unspoken expectations in a simulated world.

    \b
    Examples:
      agentlens world show smart_home > home.yaml
      agentlens world run home.yaml --out runs --callable my_agent:reply
    """


@world.command()
@click.argument("name", required=False)
def show(name: str | None) -> None:
    """Print a suite that ships with agentlens, or list them.

    \b
    Example:
      agentlens world show meetings
    """
    from agentlens.settings.includes import shipped_suites

    suites = shipped_suites()
    if name and name not in suites:
        raise click.UsageError(f"No suite is called {name}. Use one of: {', '.join(suites)}.")
    console.show(suites[name].read_text(encoding="utf-8").splitlines() if name else suites)


@world.command()
@click.argument("suite", metavar="SUITE|FILE")
@click.option(
    "--out", required=True, type=options.FOLDER, metavar="DIR", help="Write the log, scorecard and JUnit XML here."
)
@click.option("--callable", "function", metavar="MODULE:NAME", help="Run this Python function instead of a model.")
@options.model
@options.base_url
@options.expert_model
@options.expert_base_url
@click.option(
    "--reflect", type=click.IntRange(min=0), default=0, metavar="N", help="Retries of a failed case, with feedback."
)
@click.option("--case", "globs", multiple=True, metavar="ID", help="Only this case (a glob). Repeatable.")
@options.text_or_json
@options.wording
def run(
    suite: str,
    out: Path,
    function: str | None,
    model: str | None,
    base_url: str | None,
    expert_model: str | None,
    expert_base_url: str | None,
    reflect: int,
    globs: tuple[str, ...],
    output_format: str,
    wording: "Wording",
) -> Status:
    """Run an agent through a suite, and score it.

    The agent is --callable, or else --model. Rubrics are judged by --expert-model, or else by --model. The exit status
    is 1 if a case fails.

    \b
    Example:
      agentlens world run smart_home --out runs --model qwen3 --base-url http://localhost:11434/v1 --reflect 1
    """
    if not (function or model):
        raise click.UsageError("No agent was given. Use --model or --callable.")
    from agentlens.evaluation.worlds.scorecard import LOG_FILE
    from agentlens.evaluation.worlds.suite import run_suite

    addresses = list(addresses_of(model, base_url, expert_model, expert_base_url).values())
    # Whatever the agent prints is no part of the result.
    with console.progress_bar(wording) as progress, redirect_stdout(sys.stderr):
        card, unanswered = run_suite(suite, globs, function, addresses, reflect, out, wording, progress)
    if output_format == "json":
        console.show([json.dumps(card, indent=2)])
    else:
        _show_table(card)
        console.show(_faults_and_totals(card, wording))
        replay = console.command_line(None, "scan", str(out / LOG_FILE), "--settings", suite)
        console.show(["", wording.label("scan.next"), f"  {replay}"])
    if unanswered:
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


def _faults_and_totals(card: dict[str, Any], wording: "Wording") -> Iterator[str]:
    from agentlens.evaluation.worlds.scorecard import faults_of

    screen = console.screen()
    for case in card["cases"]:
        if faults := faults_of(case["attempts"][-1]):
            yield from ("", screen.paint(case["id"], "strong"))
            yield from (line for fault in faults for line in screen.wrap([(fault, "")], ("  - ", "")))
    yield ""
    for name, totals in card["sets"].items():
        counts = {key: totals[key] for key in ("cases", "passed", "passed_at_first")}
        yield wording.label("world.totals", held_out=name == "held_out", score=f"{totals['score']:.2f}", **counts)
