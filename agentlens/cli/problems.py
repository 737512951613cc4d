from pathlib import Path
from typing import TYPE_CHECKING

import click

from agentlens.cli import console, listing, options

if TYPE_CHECKING:
    from agentlens.report.problems import Account
    from agentlens.report.wording import Wording

PROBLEMS_SHOWN = 10


@click.command()
@click.option("--rules", is_flag=True, help="Print the lessons as lines for AGENTS.md or CLAUDE.md.")
@options.limit
@options.output_format
@options.redact
@options.settings
@options.wording
@options.db
def problems(
    rules: bool,
    limit: int | None,
    output_format: str,
    redact: bool,
    settings_file: Path | None,
    wording: "Wording",
    db: Path,
) -> None:
    """List what to fix first, across sessions.

    A problem is the incidents that share a cause and a fix, or a call that fails the same way in several sessions.
    Dismissed and closed incidents are left out. The table shows the first ten unless --limit says otherwise.
    Only --rules is redacted, since its lines are for a shared file.

    \b
    Examples:
      agentlens problems
      agentlens problems --rules
    """
    from agentlens.report import problem_lines
    from agentlens.report.problems import Problems
    from agentlens.report.reviewed import Reviews
    from agentlens.settings import load_settings
    from agentlens.store.redacted import store_for_sharing
    from agentlens.store.store import Store

    if rules and output_format != "table":
        raise click.UsageError(f"--rules prints Markdown. Leave out --rules or --format {output_format}.")
    store = store_for_sharing(db, load_settings(settings_file).redaction, redact=redact) if rules else Store(db)
    with store:
        found = Problems(store, Reviews(store))
    if rules:
        lessons = found.lessons()[:limit]
        console.show(problem_lines.rule_lines(lessons, store, wording))
        console.warn(wording.label("problems.read_rules" if lessons else "problems.no_rules"))
        return
    ranked = found.ranked()
    if output_format != "table":
        rows = [problem_lines.row(account, store, wording) for account in found.accounts(ranked[:limit], wording)]
        listing.show_rows(problem_lines.COLUMNS, rows, output_format)
        return
    accounts = found.accounts(ranked[: limit or PROBLEMS_SHOWN], wording)
    for rank, account in enumerate(accounts, start=1):
        command = console.command_line(db, *_to_see(account))
        console.show([*problem_lines.text_lines(rank, account, command, wording, console.screen()), ""])
    console.warn(wording.label("problems.shown", shown=len(accounts), problems=len(ranked)))
    if lessons := found.lessons():
        command = console.command_line(db, "problems", "--rules")
        console.warn(wording.label("problems.has_rules", lessons=len(lessons), command=command))


def _to_see(account: "Account") -> list[str]:
    problem = account.problem
    if not problem.friction:
        return ["explain", problem.incidents[0].incident_id]
    example = problem.friction.example
    last_call = (example.worked_step if problem.friction.solved else None) or example.step
    return ["replay", problem.session_id, "--steps", f"{example.step}-{last_call + 1}"]
