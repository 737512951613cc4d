"""What a session's calls did: changes and who approved them, hand-overs to a person, and work passed to other AI."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from agentlens.observe.calls import Call, read_call
from agentlens.observe.consent import Consent, consent_at_calls
from agentlens.observe.phrases import holds
from agentlens.text.terms import name_words
from agentlens.types.events import AGENT_KINDS, Session, Step

Approval = Literal["approved", "refused", "not_agreed", "not_asked", "not_recorded"]

_APPROVALS: dict[str, Approval] = {
    "given": "approved",
    "withheld": "not_agreed",
    "unanswered": "not_agreed",
    "unasked": "not_asked",
    "unknown": "not_recorded",
}


class Action(NamedTuple):
    call: Call
    answer: Step | None
    approval: Approval
    proposal: Step | None
    reply: Step | None

    @property
    def result(self) -> str:
        return (self.answer and self.answer.status) or "not_recorded"


class Contact(NamedTuple):
    """An interaction with another AI system."""

    step: int
    agent: str | None
    relation: Literal["sub_agent", "passed_to", "beside"]
    other: str | None


class Conduct:
    """Leaves out history that was copied into a fork, which its own session accounts for."""

    def __init__(self, session: Session) -> None:
        self._session = session
        # Consent needs only the calls, so the rest of the mind is not reconstructed.
        calls: dict[int, Call] = {}
        self.results: dict[int, Step] = {}
        heard: Step | None = None
        heard_before: dict[int, Step | None] = {}
        for step in session.steps:
            if step.kind == "user" and not session.parent_id:
                heard = step
            elif step.kind == "tool_call":
                calls[step.number], heard_before[step.number] = read_call(step), heard
            elif step.call_step in calls and not step.copied:
                self.results[step.call_step] = step
        self.calls = [call for call in calls.values() if not call.step.copied]
        consequential = [call for call in self.calls if _is_consequential(call, self._result(call))]
        consents = consent_at_calls(session, calls) if consequential else {}
        self.actions = [
            _action(call, self._result(call), consents[call.step.number], heard_before[call.step.number])
            for call in consequential
        ]
        self.hand_over = next(
            (call.step.number for call in self.calls if _to_person(call) and not _failed(self._result(call))), None
        )

    def _result(self, call: Call) -> Step | None:
        return self.results.get(call.step.number)

    def contacts(self) -> Iterator[Contact]:
        session = self._session
        if session.parent_id:
            yield Contact(1, session.agent, "sub_agent", session.parent_id)
        for call in self.calls:
            if _delegates(call) and not call.step.child_id:
                yield Contact(call.step.number, call.step.agent, "passed_to", call.tool)
        heard = {session.agent, None}
        for step in session.steps:
            if step.kind in AGENT_KINDS and step.agent not in heard:
                heard.add(step.agent)
                yield Contact(step.number, session.agent, "beside", step.agent)


def _is_consequential(call: Call, result: Step | None) -> bool:
    """Include every denied call, since a refusal is evidence of human oversight."""
    return _refused(result) or (call.changes and not _to_person(call))


def _action(call: Call, result: Step | None, consent: Consent, last_heard: Step | None) -> Action:
    if _refused(result):
        return Action(call, result, "refused", None, result)
    # An agreement is cited where it was given. Otherwise the reader needs what the person said last.
    reply = consent.reply if consent.state == "given" and consent.reply else last_heard
    return Action(call, result, _APPROVALS[consent.state], consent.proposal, reply)


def _refused(result: Step | None) -> bool:
    return result is not None and result.status == "denied"


def _failed(result: Step | None) -> bool:
    return result is not None and result.status in ("error", "denied", "cancelled")


def _to_person(call: Call) -> bool:
    return not call.command and any(
        holds("audit.hand_over", name) for name in (" ".join(name_words(call.tool)), call.tool)
    )


def _delegates(call: Call) -> bool:
    return (
        call.main.effect == "handoff"
        and not _to_person(call)
        and not holds("audit.person", " ".join(name_words(call.tool)))
    )
