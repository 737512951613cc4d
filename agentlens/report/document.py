"""Explanations as JSON for programs. docs/commands.md promises this shape: fields may be added, never changed."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from agentlens.report.digest import claims_by_step
from agentlens.report.explanation import Explanation, Told
from agentlens.report.narrative import Narrative
from agentlens.report.spans import spell_out
from agentlens.report.wording import Wording
from agentlens.types.events import Session
from agentlens.types.findings import Analysis, Cause, Finding, Sentence

VERSION = 1

Json = dict[str, Any]


def as_json(
    explanations: Iterable[Explanation], wording: Wording, *, redacted: bool = False, withdrawn: Iterable[Json] = ()
) -> str:
    sessions = [_Writer(told.analysis.session, wording).session(told) for told in explanations]
    head = {"schema_version": VERSION, "language": wording.language, "redacted": redacted}
    text = json.dumps(head | {"sessions": sessions, "withdrawn": list(withdrawn)}, ensure_ascii=False, indent=2)
    # JSON allows some characters that would steer a terminal.
    return "\n".join(spell_out(line, lambda unsafe: f"\\u{ord(unsafe):04x}") for line in text.split("\n"))


class _Writer:
    def __init__(self, session: Session, wording: Wording) -> None:
        self._session = session
        self._wording = wording

    def session(self, explanation: Explanation) -> Json:
        analysis, session, account = explanation.analysis, self._session, explanation.account
        return {
            "session_id": session.session_id,
            "parent_id": session.parent_id,
            "agent": session.agent,
            "model": session.model,
            "outcome": session.outcome,
            "steps": len(session.steps),
            "summary": self._sentence(analysis.summary),
            "sections": self._sections(account) if account else {},
            "incidents": [self._incident(told) for told in explanation.incidents],
            "turns": list(self._turns(analysis)),
            "suspects": [
                {**self._place(suspect.step), "reason": self._sentence(suspect.reason)} for suspect in analysis.suspects
            ],
            "risk": analysis.risk,
            "risk_items": [
                {"points": item.points, "reason": self._sentence(item.reason)} for item in analysis.risk_items
            ],
            "sub_agents": [child._asdict() for child in explanation.children],
            "skipped_checks": [
                {"kind": check.kind, "reason": self._sentence(check.reason)} for check in analysis.skipped
            ],
        }

    def _turns(self, analysis: Analysis) -> Iterator[Json]:
        claims = claims_by_step(analysis)
        for number, turn in enumerate(analysis.turns, start=1):
            claim = claims.get(turn.reply_step)
            judged = claim and {
                "statement": self._sentence(claim.statement),
                "status": claim.status,
                "evidence_step": claim.evidence_step,
            }
            yield {"turn": number, **msgspec.to_builtins(turn), "claim": judged}

    def _incident(self, told: Told) -> Json:
        incident, cost = told.incident, told.incident.cost
        return {
            "incident_id": incident.incident_id,
            "kind": incident.kind,
            "severity": incident.severity,
            "first_step": incident.first_step,
            "last_step": incident.last_step,
            "signature": incident.signature,
            "basis": incident.basis,
            "opinion": incident.opinion,
            "other_sessions": told.others,
            "summary": self._sentence(incident.summary),
            "sections": self._sections(told.narrative),
            "cause": self._cause(incident.cause),
            "cost": {"calls": cost.calls, "tokens": cost.tokens, "seconds": cost.seconds},
            "correction": self._sentence(incident.correction) if incident.correction else None,
            "findings": [self._finding(finding) for finding in incident.findings],
        }

    def _cause(self, cause: Cause) -> Json:
        return {
            **self._place(cause.step),
            "agent": cause.agent,
            "component": cause.component,
            "category": cause.category,
            "confidence": cause.confidence,
            "reason": self._sentence(cause.reason),
        }

    def _finding(self, finding: Finding) -> Json:
        names = ("kind", "pattern", "severity", "confidence", "first_step", "last_step", "subject", "replacement")
        return {
            **{name: getattr(finding, name) for name in names},
            "wasted_steps": finding.wasted_steps,
            "summary": self._sentence(finding.summary),
        }

    def _sections(self, account: Narrative) -> Json:
        return {part.name: [self._sentence(told) for told in part.sentences] for part in account.parts}

    def _sentence(self, told: Sentence) -> Json:
        params = msgspec.to_builtins(told.params)
        return {
            "text": self._wording.text(told),
            "key": told.key,
            "params": params,
            "citations": [self._place(number) for number in sorted(set(_cited(params)))],
        }

    def _place(self, number: int) -> Json:
        step = self._session.step(number)
        return {"step": number, "file": step.source_path, "line": step.source_line, "pointer": step.source_pointer}


def _cited(value: Any, name: str = "") -> Iterator[int]:
    """Every step that the parameters cite, even those that the text abbreviates away."""
    if isinstance(value, dict):
        for inner, item in value.items():
            yield from _cited(item, inner)
    elif isinstance(value, (list, tuple)):
        for item in value:
            yield from _cited(item, name)
    elif type(value) is int and name.rpartition("_")[2] in ("step", "steps"):
        yield value
