from pathlib import Path

import click

from agentlens.cli import console, options


@click.command()
@click.argument("target", metavar="INCIDENT|SESSION")
@options.db
def explain(target: str, db: Path) -> None:
    """Tell what went wrong, why, and what to fix.

    For a session, tell each of its incidents, worst first. An id may be shortened to its first few characters.

    \b
    Example:
      agentlens explain inc-7f3a
    """
    from agentlens.report import lookup, narrative, terminal
    from agentlens.report.wording import Wording
    from agentlens.store import Store

    store, wording, screen = Store(db), Wording(), console.screen()
    session_id, incident_id = lookup.session_and_incident(store, target)
    analysis = store.analysis(session_id)
    accounts = [
        narrative.of_incident(analysis, incident, store.others_with(incident.signature, session_id), wording)
        for incident in narrative.worst_first(analysis.incidents)
        if incident_id in (None, incident.incident_id)
    ]
    for account in accounts or [narrative.of_session(analysis, wording)]:
        console.show([*terminal.narrative_lines(account, wording, screen), ""])
    appendix = narrative.appendix(analysis, lookup.sub_agents(store, [session_id])[session_id], wording)
    console.show(terminal.part_lines(appendix, wording, screen))
