"""What each tier makes of one session."""

from typing import Any

from agentlens.llm.asking import Asker
from agentlens.llm.reading import Reader
from agentlens.llm.ruling import case_of_allegation, case_of_incident, rule
from agentlens.report.narrative import worst_first
from agentlens.settings.llm import Models
from agentlens.types.findings import Analysis
from agentlens.types.opinions import Opinion


def form_opinion(
    opinion: Opinion, analysis: Analysis, cases: set[str], guidance: list[Any], asker: Asker, settings: Models
) -> Opinion:
    """Fill in a blank `opinion`. `cases` are the ids of the incidents to rule on. Raises Unanswered."""
    is_expert = opinion.tier == "expert"
    incidents = [incident for incident in worst_first(analysis.incidents) if incident.incident_id in cases]
    put = [case_of_incident(incident, analysis, with_opinions=is_expert) for incident in incidents]
    if not is_expert:
        Reader(analysis.session, opinion, asker, settings).read()
        numbers = {step.key: step.number for step in analysis.session.steps}
        put += [case_of_allegation(allegation, numbers) for allegation in opinion.allegations]
    if put or analysis.session.outcome == "failed":
        rule(put, analysis, opinion, guidance, asker, settings)
    if not is_expert:
        # Seen beside the whole session and the reviewers' guidance, a model may take back its own finding.
        retracted = {ruling.mark for ruling in opinion.rulings if ruling.stance == "disputes"}
        opinion.allegations = [one for one in opinion.allegations if one.mark not in retracted]
    return opinion
