"""What a session's page and its incidents' pages show. It is worked out once, and only if a page is rendered."""

import shlex
from collections.abc import Container
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from agentlens.report import excerpt, links, narrative
from agentlens.report.digest import digest
from agentlens.report.html.picture import Picture
from agentlens.report.narrative import Narrative, SubAgent
from agentlens.report.reviewed import Reviews
from agentlens.report.standing import standing_steps
from agentlens.report.timeline import Timeline
from agentlens.report.wording import Wording, label
from agentlens.types.findings import Analysis, Incident
from agentlens.types.times import moment


class SessionPages:
    def __init__(
        self,
        analysis: Analysis,
        stored_id: str,
        children: list[SubAgent],
        with_pages: Container[str],
        reviews: Reviews,
        wording: Wording,
    ) -> None:
        self._analysis, self._children, self._wording = analysis, children, wording
        self._is_id_redacted = analysis.session.session_id != stored_id
        relatives = [analysis.session.parent_id, *(child.session_id for child in children)]
        self._relatives = {id_: f"../{links.session_page(id_)}.html" for id_ in relatives if id_ and id_ in with_pages}
        self._reviews = {incident.incident_id: reviews.of(incident) for incident in analysis.incidents}
        self._dismissed = [one.incident_id for one in analysis.incidents if one.incident_id in reviews.dismissed]
        # All that the pages depend on. It is already redacted, so a name learnt since the last report changes it.
        self.sources = (analysis, children, self._is_id_redacted, self._relatives, self._reviews)

    def session_values(self) -> dict[str, Any]:
        analysis, wording = self._analysis, self._wording
        numbers = range(1, len(analysis.session.steps) + 1)
        found = narrative.worst_first(analysis.incidents)
        incidents = [incident for incident in found if incident.incident_id not in self._dismissed]
        dismissed = [incident for incident in found if incident.incident_id in self._dismissed]
        # A dismissed incident is listed, but leaves no mark on the steps or the turns.
        analysis = replace(analysis, incidents=incidents)
        suspects = [] if found else [suspect.step for suspect in analysis.suspects[: narrative.SUSPECTS_SHOWN]]
        causes = list(dict.fromkeys(step for incident in incidents if (step := incident.cause.marked_step)))
        return self._shared | {
            "narrative": None if found else narrative.of_session(analysis, wording),
            "children": [child for child in self._children if child.session_id in self._relatives],
            "incidents": incidents,
            "dismissed": dismissed,
            "summaries": [wording.spans(incident.summary) for incident in [*incidents, *dismissed]],
            "digest": digest(analysis, wording),
            "suspects": suspects,
            "causes": causes if incidents else suspects,
            "troubled": {step for one in incidents for step in range(one.first_step, one.last_step + 1)},
            "entries": self._timeline.entries(numbers, incidents),
            "standing": standing_steps(analysis),
            "links": links.StepLinks(numbers, ""),
            "relatives": self._relatives,
        }

    def incident_values(self, incident: Incident, account: Narrative, others: int) -> dict[str, Any]:
        analysis, shared = self._analysis, self._shared
        shown = excerpt.shown_steps(analysis, incident, account.summary, [*account.parts, *shared["appendix"]])
        # A redacted id would open nothing.
        target = incident.incident_id if self._is_id_redacted else analysis.session.session_id
        return shared | {
            "incident": incident,
            "narrative": account,
            "others": others,
            "dismissed": incident.incident_id in self._dismissed,
            "links": links.StepLinks(set(shown), shared["session_href"]),
            "entries": self._timeline.entries(shown, analysis.incidents),
            "replay": self._wording.spans(label("report.replay", command=shlex.join(["agentlens", "replay", target]))),
        }

    @cached_property
    def _timeline(self) -> Timeline:
        return Timeline(self._analysis, self._wording)

    @cached_property
    def _shared(self) -> dict[str, Any]:
        analysis, session = self._analysis, self._analysis.session
        return {
            "session": session,
            "session_href": f"../{links.session_page(session.session_id)}.html",
            "started": moment(session.started_at),
            "picture": Picture(analysis),
            "risk": analysis.risk,
            "risk_items": [(item.points, self._wording.spans(item.reason)) for item in analysis.risk_items],
            "appendix": narrative.appendix(analysis, self._children, self._wording),
            "review_of": lambda incident: self._reviews[incident.incident_id],
            "shown_text": excerpt.shown_text,
        }
