"""Make an incident, with its whole story, from a group of findings."""

import hashlib

import msgspec

from agentlens.incidents.account import tell_asked, tell_cause
from agentlens.incidents.impact import measure_cost, tell_cost, tell_ending
from agentlens.mind.state import Mind
from agentlens.types.findings import SEVERITY_RANK, Cause, Finding, Incident, Sentence, Story, sentence

_OTHERS_TOLD = 3


def make_incidents(groups: list[list[Finding]], mind: Mind) -> list[Incident]:
    incidents: dict[str, Incident] = {}
    for findings in groups:
        incident = _incident(findings, mind)
        # An id comes from the earliest step. Of incidents that start together, the later ones add what sets them apart.
        if incident.incident_id in incidents:
            lead = findings[0]
            parts = (incident.incident_id, lead.kind, lead.pattern, lead.subject or "")
            incident.incident_id = "inc-" + short_digest(*parts)
        known = incidents.setdefault(incident.incident_id, incident)
        known.findings += findings if known is not incident else []
    return list(incidents.values())


def _incident(findings: list[Finding], mind: Mind) -> Incident:
    lead, session = findings[0], mind.session
    first = min(finding.first_step for finding in findings)
    last = max(finding.last_step for finding in findings)
    cause = lead.cause or Cause(lead.first_step, sentence("cause.unknown"), confidence=0.2)
    cause.agent = cause.agent or session.step(cause.step).agent or session.agent
    cost = measure_cost(sorted({step for finding in findings for step in finding.wasted_steps}), mind)
    # A loop that a stale API explains has nothing of its own to add, nor has a slip that is only on the record.
    others = [
        one.summary for one in findings[1:] if one.severity != "low" and (one.kind, lead.kind) != ("loop", "stale_api")
    ]
    story: Story = {
        "asked": tell_asked(mind, first),
        "happened": lead.story.get("happened", []) + others[:_OTHERS_TOLD],
        "believed": lead.story.get("believed", []),
        "cause": tell_cause(cause, mind) + lead.story.get("cause", []),
        "impact": tell_cost(lead, cost, mind) + lead.story.get("impact", []) + tell_ending(lead, last, mind),
        "fix": lead.story.get("fix", []) + ([sentence("fix.tell", message=lead.correction)] if lead.correction else []),
    }
    anchor = session.step(first).key
    return Incident(
        "inc-" + short_digest(session.session_id, anchor),
        anchor,
        lead.kind,
        max((finding.severity for finding in findings), key=SEVERITY_RANK.__getitem__),
        first,
        last,
        lead.summary,
        findings,
        {section: sentences for section, sentences in story.items() if sentences},
        cause,
        cost,
        _signature(lead, cause, mind) or short_digest(session.session_id, anchor),
        lead.correction,
    )


def short_digest(*parts: str) -> str:
    # Twelve digits keep ids apart in a store of a million incidents.
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:12]


def _signature(lead: Finding, cause: Cause, mind: Mind) -> str | None:
    """Incidents are the same problem when they have the same cause and the same fix."""
    fixes = lead.story.get("fix", [])
    if lead.kind == "stale_api":
        # Wherever each session got the name, replacing it cures them all.
        return short_digest(lead.kind, lead.subject or "")
    if not fixes:
        return None
    attempt = mind.attempt_at.get(lead.first_step)
    # Where the log shows no cause the error stands for it, without the ids that differ from session to session.
    error = attempt.error.key if lead.kind == "loop" and attempt and attempt.error else ""
    rule = lead.subject or "" if lead.kind in ("policy_violation", "missed_expectation") else ""
    cause_parts = ("", "") if rule else (cause.component or "", "".join(char for char in error if not char.isdigit()))
    return short_digest(lead.kind, rule, *cause_parts, *([] if rule else map(_without_steps, fixes)))


def _without_steps(fix: Sentence) -> str:
    params = {name: value for name, value in fix.params.items() if not name.endswith(("step", "steps"))}
    return msgspec.json.encode([fix.key, params]).decode()
