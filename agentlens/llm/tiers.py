"""Form each tier's opinion of one session."""

from typing import Any

from agentlens.llm.asking import Asker
from agentlens.llm.assess import assess, candidate_of_finding, candidate_of_incident
from agentlens.llm.reading import SessionReader
from agentlens.report.narrative import worst_first
from agentlens.settings.llm import Models
from agentlens.types.findings import Analysis
from agentlens.types.opinions import Opinion


def form_opinion(
    opinion: Opinion, analysis: Analysis, incident_ids: set[str], guidance: list[Any], asker: Asker, settings: Models
) -> Opinion:
    """Fill in a blank `opinion`. `incident_ids` are those to assess. Raises Unanswered."""
    is_expert = opinion.tier == "expert"
    incidents = [incident for incident in worst_first(analysis.incidents) if incident.incident_id in incident_ids]
    put = [candidate_of_incident(incident, analysis, with_opinions=is_expert) for incident in incidents]
    if not is_expert:
        SessionReader(analysis, opinion, asker, settings).read()
        numbers = {step.key: step.number for step in analysis.session.steps}
        put += [candidate_of_finding(finding, numbers) for finding in opinion.findings]
    if put or analysis.session.outcome == "failed":
        assess(put, analysis, opinion, guidance, asker, settings)
    if not is_expert:
        # Seen beside the whole session and the reviewers' guidance, a model may take back its own finding.
        retracted = {assessment.mark for assessment in opinion.assessments if assessment.stance == "disputes"}
        opinion.findings = [one for one in opinion.findings if one.mark not in retracted]
    return opinion
