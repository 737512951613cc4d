"""One session's mind, advanced step by step, and what has been said of it so far."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from agentlens.incidents.analysis import Analyser
from agentlens.observe.scanning import Scanned
from agentlens.settings import Settings
from agentlens.types.events import Session, Step
from agentlens.types.findings import SEVERITY_RANK, Finding, Incident

WINDOW = 400
# A backlog is judged this often, so that no step leaves the window unseen.
_STRIDE = WINDOW // 4
_INERT_KINDS = ("system", "context", "compaction")
# A scan makes one incident of each rule or name, however far apart its steps are.
_LASTING_KINDS = ("policy_violation", "stale_api")


class News(Struct):
    session_id: str
    incident: Incident
    escalated: bool
    steps: list[Step]


class _Told(Struct, eq=False):
    incident_id: str
    first_step: int
    rank: int = 0


class LiveSession:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._by_id: dict[str, _Told] = {}
        self.restart()

    def restart(self) -> None:
        """Begin again at step 1. What was announced stays announced."""
        self._analyser = Analyser(Session("", []), self._settings)
        self._latest: dict[str, list[tuple[Finding, _Told]]] = {}
        self._confirmed: dict[str | None, int] = {}

    @property
    def steps(self) -> list[Step]:
        return self._analyser.mind.session.steps

    def advance(self, addition: Session, scanned: list[Scanned]) -> Iterator[News]:
        """`addition` holds only the new steps."""
        # The true state at a session's end is for the scan to apply.
        known = replace(addition, final_state=None)
        due = False
        for step, found in zip(addition.steps, scanned, strict=True):
            self._analyser.take(known, [(step, found)])
            due = due or step.kind not in _INERT_KINDS
            if due and (step is addition.steps[-1] or step.number % _STRIDE == 0):
                due = False
                yield from self._judge(self._incidents())

    def _incidents(self) -> list[Incident]:
        start = len(self.steps) - WINDOW
        incidents = self._analyser.incidents(start)
        if start <= 0:
            return incidents
        # What ends near the window's edge was judged earlier, when more of it could be seen.
        incidents = [incident for incident in incidents if incident.last_step > start + WINDOW // 2]
        breaches = {
            finding.subject: finding.last_step for incident in incidents for finding in _policy_findings(incident)
        }
        # A rule may have been satisfied before the window, so only the whole session can convict.
        if any(step > self._confirmed.get(rule, 0) for rule, step in breaches.items()):
            self._confirmed |= breaches
            return [incident for incident in self._analyser.incidents(0) if incident.last_step > start + WINDOW // 2]
        return [incident for incident in incidents if not _policy_findings(incident)]

    def _judge(self, incidents: list[Incident]) -> Iterator[News]:
        # Incidents that stand side by side are distinct, so only one of them can continue an announced one.
        taken = {told for incident in incidents if (told := self._by_id.get(incident.incident_id))}
        for incident in incidents:
            told = self._by_id.get(incident.incident_id) or self._continued(incident, taken)
            if told is None:
                told = self._by_id[incident.incident_id] = _Told(incident.incident_id, incident.first_step)
            taken.add(told)
            if news := self._news(incident, told):
                yield news

    def _news(self, incident: Incident, told: _Told) -> News | None:
        start = len(self.steps) - WINDOW
        for finding in incident.findings:
            kept = [
                (earlier, owner)
                for earlier, owner in self._latest.get(finding.kind, ())
                if (earlier.last_step > start or earlier.kind in _LASTING_KINDS)
                and not (owner is told and _same_trouble(earlier, finding))
            ]
            self._latest[finding.kind] = [*kept, (finding, told)]
        before, rank = told.rank, SEVERITY_RANK[incident.severity]
        if rank <= before:
            return None
        told.rank = rank
        # A scan will share a start that has moved, unless it only followed the window's edge.
        if incident.first_step < told.first_step or told.first_step > start:
            told.incident_id, told.first_step = incident.incident_id, incident.first_step
            self._by_id[incident.incident_id] = told
        known = replace(incident, incident_id=told.incident_id, first_step=told.first_step)
        return News(self._analyser.mind.session.session_id, known, escalated=before > 0, steps=self.steps)

    def _continued(self, incident: Incident, taken: set[_Told]) -> _Told | None:
        """The announced incident that this one is, though its first step has moved."""
        owners = [
            owner
            for finding in incident.findings
            for earlier, owner in self._latest.get(finding.kind, ())
            if owner not in taken and _same_trouble(earlier, finding)
        ]
        return max(owners, key=lambda owner: owner.rank, default=None)


def _policy_findings(incident: Incident) -> list[Finding]:
    return [finding for finding in incident.findings if finding.kind == "policy_violation"]


def _same_trouble(one: Finding, other: Finding) -> bool:
    if one.kind in _LASTING_KINDS:
        return one.subject == other.subject
    if one.first_step > other.last_step or other.first_step > one.last_step:
        return False
    return one.subject == other.subject or not set(one.wasted_steps).isdisjoint(other.wasted_steps)
