"""What `explain` tells of one session, and that as terminal lines or Markdown."""

from collections.abc import Iterator
from typing import NamedTuple

from agentlens.report import lookup, narrative, terminal
from agentlens.report.digest import Digest, digest
from agentlens.report.narrative import Narrative, NarrativePart, SubAgent
from agentlens.report.prompt_change import prompt_change
from agentlens.report.screen import Screen
from agentlens.report.wording import Wording
from agentlens.store.store import Store
from agentlens.types.findings import Analysis, Incident


class Told(NamedTuple):
    incident: Incident
    narrative: Narrative
    # How many other sessions have the same problem.
    others: int


class Explanation(NamedTuple):
    analysis: Analysis
    # Worst first.
    incidents: list[Told]
    # The session's own account, if it has no incident.
    account: Narrative | None
    children: list[SubAgent]
    appendix: list[NarrativePart]
    # Only when the whole session was asked for.
    digest: Digest | None

    @property
    def narratives(self) -> list[Narrative]:
        return [self.account] if self.account else [told.narrative for told in self.incidents]


def explanations(store: Store, ids: list[str], wording: Wording) -> Iterator[Explanation]:
    """One for each id. An incident's id leaves out its session's other incidents."""
    sharing = lookup.sessions_by_signature(store)
    for full_id in ids:
        session_id, _ = lookup.session_and_incident(store, full_id)
        analysis = store.analysis(session_id)
        incidents = []
        for incident in narrative.worst_first(analysis.incidents):
            if full_id in (session_id, incident.incident_id):
                others = sharing.get(incident.signature, 1) - 1
                told = narrative.of_incident(analysis, incident, others, wording)
                if others and (change := prompt_change(store, session_id, analysis.session, incident.signature)):
                    told.parts.append(narrative.part("prompt", [[line] for line in change], wording))
                incidents.append(Told(incident, told, others))
        account = None if incidents else narrative.of_session(analysis, wording)
        children = lookup.sub_agents(store, [session_id])[session_id]
        appendix = narrative.appendix(analysis, children, wording)
        if gone := lookup.confirmed_withdrawals(store, session_id):
            appendix.append(narrative.part("withdrawn", [[mention] for mention in gone], wording))
        turns = digest(analysis, wording) if full_id == session_id else None
        yield Explanation(analysis, incidents, account, children, appendix, turns)


def text_lines(explanation: Explanation, wording: Wording, screen: Screen) -> Iterator[str]:
    for account in explanation.narratives:
        yield from terminal.narrative_lines(account, wording, screen)
        yield ""
    if explanation.digest:
        yield from terminal.digest_lines(explanation.digest, wording, screen)
        yield ""
    yield from terminal.part_lines(explanation.appendix, wording, screen)


def markdown(explanation: Explanation, wording: Wording) -> str:
    from agentlens.report.markup import environment

    page = environment("md", wording).get_template("explain.md.j2")
    return page.render(narratives=explanation.narratives, digest=explanation.digest, appendix=explanation.appendix)
