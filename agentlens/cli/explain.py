from pathlib import Path
from typing import TYPE_CHECKING

import click

from agentlens.cli import console, options

if TYPE_CHECKING:
    from agentlens.report.wording import Wording
    from agentlens.store.store import Store


@click.command()
@click.argument("target", metavar="[INCIDENT|SESSION|FILE]", required=False)
@options.last
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "markdown", "json"], case_sensitive=False),
    default="text",
    show_default=True,
    help="The output format. Markdown and JSON are redacted.",
)
@options.redact
@options.settings
@options.wording
@options.db
def explain(
    target: str | None,
    last: bool,
    output_format: str,
    redact: bool,
    settings_file: Path | None,
    wording: "Wording",
    db: Path,
) -> None:
    """Explain what went wrong, why, and what to fix.

    For a session, show each of its incidents, worst first, and then what happened in each turn.
    An id may be shortened to its first few characters.
    A log needs no scan first: each of its sessions that failed or has an incident is shown, worst first.

    \b
    Examples:
      agentlens explain --last
      agentlens explain inc-7f3a
      agentlens explain run.jsonl --format markdown --lang zh
    """
    from agentlens.cli.targets import require_one
    from agentlens.store.store import WithdrawnError

    require_one(target, last)
    redact = redact and output_format != "text"
    try:
        _explain(target, output_format, redact, settings_file, wording, db)
    except WithdrawnError as refusal:
        from agentlens.cli.withdrawn import explain_withdrawn

        explain_withdrawn(refusal, output_format, settings_file, wording, db, redact=redact)


def _explain(
    target: str | None, output_format: str, redact: bool, settings_file: Path | None, wording: "Wording", db: Path
) -> None:
    from agentlens.cli.targets import opened_all
    from agentlens.report import document, explanation
    from agentlens.settings import load_settings
    from agentlens.store.redacted import store_for_sharing

    with opened_all(target, db, wording, settings_file) as (store, ids):
        if redact:
            store = store_for_sharing(store.db, load_settings(settings_file).redaction, redact=True)
        told = explanation.explanations(store, _worth_telling(store, ids, wording), wording)
        if output_format == "json":
            console.show([document.as_json(told, wording, redacted=redact)])
            return
        screen = console.screen()
        for index, one in enumerate(told):
            if output_format == "markdown":
                rule, lines = "---", explanation.markdown(one, wording).splitlines()
            else:
                rule, lines = screen.paint("─" * screen.width, "faint"), [*explanation.text_lines(one, wording, screen)]
            console.show(["", rule, "", *lines] if index else lines)
        if redact:
            console.show(["", wording.label("report.redacted")])


def _worth_telling(store: "Store", ids: list[str], wording: "Wording") -> list[str]:
    from agentlens.store.listing import troubled_sessions

    if len(ids) == 1:
        return ids
    troubled = troubled_sessions(store)
    chosen = [session_id for session_id in ids if session_id in troubled]
    console.warn(wording.label("narrative.chosen", sessions=len(ids), troubled=len(chosen)))
    return chosen or ids[:1]
