from pathlib import Path
from typing import TYPE_CHECKING

import click

from agentlens.cli import console, options
from agentlens.errors import UsageError

if TYPE_CHECKING:
    from agentlens.report.wording import Wording
    from agentlens.verdict import Analysis


@click.command()
@click.argument("targets", metavar="SESSION|FILE SESSION|FILE", nargs=2)
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
    show_default=True,
    help="For people or for programs.",
)
@options.wording
@options.db
def diff(targets: tuple[str, str], output_format: str, wording: "Wording", db: Path) -> None:
    """Show where a failed session first parted from a good one.

    Give two sessions with the same task, as ids or log files. Name the failed one first, unless the logs record
    their outcomes.

    \b
    Examples:
      agentlens diff returns-0217 returns-0218
      agentlens diff failed.jsonl good.jsonl --format json
    """
    from agentlens.comparison.account import account_of, as_json, failed_first
    from agentlens.comparison.parting import Comparison
    from agentlens.comparison.plain import diff_lines
    from agentlens.report.tables import json_text

    if targets == ("-", "-"):
        raise UsageError("Standard input cannot hold both sessions. Give one of them as a file.")
    failed, good, known = failed_first(*(_analysis(target, db, wording) for target in targets))
    if failed.session == good.session:
        raise UsageError(f"Both name the session {failed.session.session_id}. Give two different sessions.")
    comparison = Comparison(failed, good)
    doubts = {"order_assumed": not known, "other_task": comparison.same_task is False}
    doubts["no_task"] = comparison.same_task is None
    warnings = [wording.label(f"diff.{doubt}", id=failed.session.session_id) for doubt in doubts if doubts[doubt]]
    console.warn(*warnings)
    account = account_of(comparison)
    if output_format == "json":
        console.show([json_text(as_json(account, warnings, wording))])
    else:
        console.show(diff_lines(account, wording, console.screen()))


def _analysis(target: str, db: Path, wording: "Wording") -> "Analysis":
    from agentlens.cli.opening import opened
    from agentlens.report import lookup

    with opened(target, db, wording) as (store, full_id):
        return lookup.analysis(store, full_id)
