"""What the live monitor says, and the one place where its text is made."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from agentlens.live.session import News
from agentlens.report.wording import Wording
from agentlens.types.findings import Severity

if TYPE_CHECKING:
    from agentlens.redaction.redactor import Redactor

Action = Literal["log", "correct", "pause"]
_ACTIONS: dict[Severity, Action] = {"low": "log", "medium": "correct", "high": "pause"}


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """An incident that is new, or has become more severe."""

    incident_id: str
    session_id: str
    kind: str
    severity: Severity
    escalated: bool
    first_step: int
    last_step: int
    summary: str
    action: Action
    correction: str | None
    # Later steps may clear the incident. The next scan settles it.
    hindsight: bool = False


def put_in_words(news: News, wording: Wording, redactor: "Redactor | None" = None) -> Verdict:
    """All text of a verdict leaves through here."""
    session_id, incident = news.session_id, news.incident
    if redactor:
        from agentlens.redaction.sessions import SessionRedactor, texts_of, tools_of

        own = SessionRedactor(redactor, texts_of(news.steps), tools=tools_of(news.steps))
        session_id, incident = own.own_identifier(session_id), own.told(incident)
    return Verdict(
        incident_id=incident.incident_id,
        session_id=session_id,
        kind=incident.kind,
        severity=incident.severity,
        escalated=news.escalated,
        first_step=incident.first_step,
        last_step=incident.last_step,
        summary=wording.text(incident.summary),
        action=_ACTIONS[incident.severity],
        correction=wording.text(incident.correction) if incident.correction else None,
    )
