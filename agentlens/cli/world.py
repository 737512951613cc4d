from pathlib import Path
from typing import TYPE_CHECKING

import click

from agentlens.cli import console, options
from agentlens.cli.model_options import addresses_of
from agentlens.cli.status import Status

if TYPE_CHECKING:
    from agentlens.report.wording import Wording


@click.group()
def world() -> None:
    """Test an agent in a simulated world, on what nobody told it.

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
@click.option("--out", required=True, type=options.FOLDER, metavar="DIR", help="For the log, scorecard and JUnit XML.")
@click.option("--callable", "function", metavar="MODULE:NAME", help="Play this Python function instead of a model.")
@options.model
@options.base_url
@options.expert_model
@options.expert_base_url
@click.option("--reflect", type=click.IntRange(min=0), default=0, metavar="N", help="Further tries, with feedback.")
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
    """Play an agent through a suite, and score it.

    The agent is --callable, or else --model. Rubrics are judged by --expert-model, or else by --model. The exit status
    is 1 if a case fails.

    \b
    Example:
      agentlens world run smart_home --out runs --model qwen3 --base-url http://localhost:11434/v1 --reflect 1
    """
    if not (function or model):
        raise click.UsageError("Name the agent to play, with --model or --callable.")
    from agentlens.cli.playing import run_suite

    addresses = addresses_of(model, base_url, expert_model, expert_base_url)
    return run_suite(suite, globs, function, addresses, reflect, out, output_format, wording)
