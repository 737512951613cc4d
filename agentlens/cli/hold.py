from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from agentlens.cli import console, options
from agentlens.cli.listing import show_rows

if TYPE_CHECKING:
    from agentlens.report.wording import Wording


@click.command()
@options.sessions
@options.people
@click.option("--release", is_flag=True, help="Lift the hold.")
@click.option("--note", metavar="TEXT", help="The matter that the hold is for. With --release, which hold to lift.")
@options.reviewer
@options.output_format
@options.wording
@options.db
def hold(
    sessions: tuple[str, ...],
    people: tuple[str, ...],
    release: bool,
    note: str | None,
    reviewer: str | None,
    output_format: str,
    wording: "Wording",
    db: Path,
) -> None:
    """Place or lift a legal hold, which keeps sessions from erasure.

    A hold on a person also covers the sessions that are scanned later. With no session or person, list the holds
    in force.

    \b
    Examples:
      agentlens hold --session returns-0142 --note "claim 2026-114"
      agentlens hold --session returns-0142 --release
    """
    from agentlens.cli.decisions import decider, selection_of, storable
    from agentlens.compliance.erasure import holds
    from agentlens.store.erasure.keeping import Hold

    if sessions or people:
        action: Literal["place", "release"] = "release" if release else "place"
        changed = holds.decide(db, selection_of(db, sessions, people), action, decider(reviewer), storable(note))
        console.warn(wording.label(f"hold.{action}", sessions=len(changed.sessions)))
        if changed.people:
            console.warn(wording.label(f"hold.{action}_person"))
    elif release or note:
        raise click.UsageError("No sessions are selected. Use --session or --person.")
    held = holds.in_force(db)
    show_rows(
        Hold._fields, [*held], output_format, in_table=Hold._fields if held else (), empty=wording.label("hold.none")
    )
