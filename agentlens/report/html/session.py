"""What a session's page and its incidents' pages share."""

from collections.abc import Container
from typing import Any

from msgspec.structs import replace

from agentlens.report import excerpt, narrative, timeline
from agentlens.report.digest import digest
from agentlens.report.html import links
from agentlens.report.html.picture import Picture
from agentlens.report.narrative import NarrativePart, SubAgent
from agentlens.report.reviewed import Reviews
from agentlens.report.standing import standing_steps
from agentlens.report.wording import Wording
from agentlens.types.findings import Analysis
from agentlens.types.times import moment


def shared_values(
    analysis: Analysis, appendix: list[NarrativePart], reviews: Reviews, wording: Wording
) -> dict[str, Any]:
    session = analysis.session
    return {
        "session": session,
        "session_href": f"../{links.session_page(session.session_id)}.html",
        "started": moment(session.started_at),
        "picture": Picture(analysis),
        "risk": analysis.risk,
        "risk_items": [(item.points, wording.spans(item.reason)) for item in analysis.risk_items],
        "appendix": appendix,
        "review_of": reviews.of,
        "shown_text": excerpt.shown_text,
    }


def session_values(
    analysis: Analysis, children: list[SubAgent], with_pages: Container[str], reviews: Reviews, wording: Wording
) -> dict[str, Any]:
    session = analysis.session
    numbers = range(1, len(session.steps) + 1)
    relatives = {session.parent_id, *(child.session_id for child in children)}
    found = narrative.worst_first(analysis.incidents)
    incidents = [incident for incident in found if not reviews.is_dismissed(incident)]
    dismissed = [incident for incident in found if reviews.is_dismissed(incident)]
    # A dismissed incident is listed, but leaves no mark on the steps or the turns.
    analysis = replace(analysis, incidents=incidents)
    suspects = [] if found else [suspect.step for suspect in analysis.suspects[: narrative.SUSPECTS_SHOWN]]
    return {
        "narrative": None if found else narrative.of_session(analysis, wording),
        "children": [child for child in children if child.session_id in with_pages],
        "incidents": incidents,
        "dismissed": dismissed,
        "summaries": [wording.spans(incident.summary) for incident in [*incidents, *dismissed]],
        "digest": digest(analysis, wording),
        "suspects": suspects,
        "causes": list(dict.fromkeys(incident.cause.step for incident in incidents)) or suspects,
        "troubled": {step for incident in incidents for step in range(incident.first_step, incident.last_step + 1)},
        "entries": timeline.entries(analysis, numbers, wording),
        "standing": standing_steps(analysis),
        "links": links.StepLinks(numbers, ""),
        "relatives": {id_: f"../{links.session_page(id_)}.html" for id_ in relatives if id_ and id_ in with_pages},
    }
