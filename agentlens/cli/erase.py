import sys
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from agentlens.cli import console, options
from agentlens.cli.listing import show_rows
from agentlens.cli.status import Status

if TYPE_CHECKING:
    from agentlens.compliance.erasure.identifiers import Identifier
    from agentlens.report.wording import Wording
    from agentlens.store.erasure.keeping import SeriousIncident
    from agentlens.store.erasure.plan import ErasurePlan


@click.command()
@options.sessions
@options.people
@click.option("--older-than", type=options.Moment(), help="Sessions that ended before this date or age, such as 180d.")
@click.option("--dry-run", is_flag=True, help="List what would be erased, and erase nothing.")
@click.option("--yes", is_flag=True, help="Do not ask for confirmation.")
@click.option("--quiet", "-q", is_flag=True, help="With --yes, print nothing unless a request is left unfinished.")
@click.option(
    "--include-serious",
    is_flag=True,
    help="Let --session and --person erase open serious incidents. The ledger records that.",
)
@click.option("--force", is_flag=True, help="Erase even if the store fails `verify`. The ledger records that.")
@click.option("--note", metavar="TEXT", help="The reason. The ledger keeps it permanently, so omit names.")
@options.reviewer
@options.key
@options.wording
@options.db
def erase(
    sessions: tuple[str, ...],
    people: tuple[str, ...],
    older_than: datetime | None,
    dry_run: bool,
    yes: bool,
    quiet: bool,
    include_serious: bool,
    force: bool,
    note: str | None,
    reviewer: str | None,
    key_file: Path | None,
    wording: "Wording",
    db: Path,
) -> Status:
    """Permanently remove sessions from the store.

    Sub-agents, incidents and reviews go with them, and later scans do not bring them back. Sessions under a legal
    hold or with an open serious incident stay; if you asked for one by id or by person, the exit status is 3.

    \b
    Examples:
      agentlens erase --person customer@example.com --dry-run
      agentlens erase --older-than 180d --yes --quiet
    """
    _check_selection(by_name=bool(sessions or people), by_age=bool(older_than), include_serious=include_serious)
    from agentlens.cli.decisions import decider, selection_of, storable
    from agentlens.compliance.erasure import erase as erasure
    from agentlens.compliance.erasure.identifiers import other_identifiers
    from agentlens.store.erasure.plan import plan_erasure

    selection = selection_of(db, sessions, people, older_than, include_serious=include_serious)
    # Before the erasure, which takes the records that tie them to the person.
    others = other_identifiers(db, selection)
    if len(people) == 1 and not (yes or others):
        console.warn(wording.label("erase.one_identifier"))
    if not (yes or dry_run) and sys.stdin.isatty() and others:
        accepted = [other.value for other in others if _accepts(other, wording)]
        selection = selection_of(db, sessions, [*people, *accepted], older_than, include_serious=include_serious)
        others = []
    plan = plan_erasure(db, selection)
    asks = bool(plan) and not (yes or dry_run)
    if asks:
        _confirm(plan, wording)
    if plan and not dry_run:
        shown = plan.reach
        by, reason = decider(reviewer), storable(note)
        plan = erasure.erase(db, selection, key_file, by, reason, lambda now: yes or now.reach == shown, force=force)
    if asks:
        console.show([wording.label("erase.erased", sessions=len(plan.sessions))])
    elif dry_run or not quiet or plan.reach.refused or others:
        _show(plan, "would_erase" if dry_run else "erased", wording)
        console.show(_offers(others, wording))
    return Status.REJECTED if plan.reach.refused and not dry_run else Status.DONE


def _check_selection(*, by_name: bool, by_age: bool, include_serious: bool) -> None:
    if not (by_name or by_age):
        raise click.UsageError("Nothing is selected. Use --session, --person or --older-than.")
    if include_serious and not by_name:
        raise click.UsageError(
            "--include-serious needs --session or --person: age alone never erases an open serious incident."
        )


def _confirm(plan: "ErasurePlan", wording: "Wording") -> None:
    if not sys.stdin.isatty():
        raise click.UsageError("An erasure cannot be undone. Preview it with --dry-run, then add --yes.")
    _show(plan, "would_erase", wording)
    if not click.confirm(wording.label("erase.ask"), err=True):
        raise click.Abort


def _accepts(other: "Identifier", wording: "Wording") -> bool:
    console.warn(wording.label("erase.other", **other._asdict()))
    return click.confirm(wording.label("erase.ask_other"), err=True)


def _offers(others: list["Identifier"], wording: "Wording") -> Iterator[str]:
    if others:
        yield from ("", wording.label("erase.other_identifiers"))
        yield from (wording.label("erase.other", **other._asdict()) for other in others)


def _show(plan: "ErasurePlan", headline: str, wording: "Wording") -> None:
    console.show([wording.label(f"erase.{headline if plan else 'nothing'}", sessions=len(plan.sessions))])
    if plan.sessions:
        show_rows(["session_id", "started_at", "steps", "incidents"], plan.sessions, "table")
    console.show(_remarks(plan, wording))


def _remarks(plan: "ErasurePlan", wording: "Wording") -> Iterator[str]:
    if plan.reach.held:
        yield from ("", wording.label("erase.held", sessions=len(plan.reach.held)))
        yield from (wording.label("erase.item", item=name) for name in sorted(plan.reach.held))
    yield from _serious(plan.reach.serious_kept, "erase.serious_kept", wording)
    yield from _serious(plan.reach.serious_erased, "erase.serious_erased", wording)
    if plan:
        copies = [
            *plan.files,
            *(wording.label("erase.audit", day=day) for day in dict.fromkeys(plan.audit_days)),
            *([wording.label("erase.alerts", incidents=plan.announced)] if plan.announced else []),
            wording.label("erase.others"),
        ]
        yield from ("", wording.label("erase.unreached"))
        yield from (wording.label("erase.item", item=copy) for copy in copies)


def _serious(incidents: list["SeriousIncident"], heading: str, wording: "Wording") -> Iterator[str]:
    if incidents:
        yield from ("", wording.label(heading))
    for incident_id, session_id, deadline in incidents:
        yield wording.label("erase.serious", incident=incident_id, session=session_id, day=f"{deadline:%Y-%m-%d}")
