from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click

from agentlens.cli import console, options
from agentlens.errors import UsageError

if TYPE_CHECKING:
    from agentlens.report.wording import Wording
    from agentlens.types.findings import Analysis


@click.command()
@click.argument("targets", metavar="SESSION|FILE SESSION|FILE", nargs=2)
@options.text_or_json
@options.redact
@options.settings
@options.wording
@options.db
def diff(
    targets: tuple[str, str], output_format: str, redact: bool, settings_file: Path | None, wording: "Wording", db: Path
) -> None:
    """Show where a failed session first diverged from a good one.

    Give two sessions with the same task, as ids or log files. Name the failed one first, unless the logs record
    their outcomes.

    \b
    Examples:
      agentlens diff returns-0217 returns-0218
      agentlens diff failed.jsonl good.jsonl --format json
    """
    from agentlens.replay.diff.account import account_of, as_json, failed_first
    from agentlens.replay.diff.divergence import Comparison
    from agentlens.replay.diff.plain import diff_lines
    from agentlens.report.tables import json_text

    if targets == ("-", "-"):
        raise UsageError("Standard input cannot hold both sessions. Give one of them as a file.")
    analyses = _analyses(targets, db, wording, settings_file, redact=redact and output_format == "json")
    failed, good, known = failed_first(*analyses)
    if failed.session == good.session:
        raise UsageError(f"Both arguments are the session {failed.session.session_id}. Give two different sessions.")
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


def _analyses(
    targets: tuple[str, str], db: Path, wording: "Wording", settings_file: Path | None, *, redact: bool
) -> list["Analysis"]:
    from agentlens.cli.targets import opened
    from agentlens.report import lookup
    from agentlens.settings import load_settings
    from agentlens.store.redacted import RedactedStore

    with ExitStack() as stack:
        found = [stack.enter_context(opened(target, db, wording, settings_file)) for target in targets]
        stores = [store for store, _ in found]
        if redact:
            # With two keys, a value that both sessions share would look like a difference.
            stores = [*RedactedStore.alike([store.db for store in stores], load_settings(settings_file).redaction)]
        return [lookup.analysis(store, full_id) for store, (_, full_id) in zip(stores, found, strict=True)]
