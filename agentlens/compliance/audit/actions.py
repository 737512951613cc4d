"""What a session's calls did: changes and who approved them, hand-overs to a person, and work passed to other AI."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from agentlens.detectors.policy.consent import Consent, consent_at_calls
from agentlens.mind.arguments import read_call
from agentlens.mind.calls import Call
from agentlens.mind.state import Mind
from agentlens.settings import Settings
from agentlens.text.cues import holds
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
    approval: Approval
    proposal: Step | None
    reply: Step | None

    @property
    def result(self) -> str:
        return (self.call.result and self.call.result.status) or "not_recorded"


class Contact(NamedTuple):
    """A dealing with another AI system."""

    step: int
    agent: str | None
    relation: Literal["sub_agent", "passed_to", "beside"]
    other: str | None


class Conduct:
    """Leaves out history that was copied into a fork, which its own session accounts for."""

    def __init__(self, session: Session) -> None:
        self._session = session
        # Consent needs only the calls, so the rest of the mind is not reconstructed.
        mind = Mind(session, Settings())
        heard: Step | None = None
        heard_before: dict[int, Step | None] = {}
        for step in session.steps:
            if step.kind == "user" and not session.parent_id:
                heard = step
            elif step.kind == "tool_call":
                mind.call_at[step.number], heard_before[step.number] = read_call(step), heard
            elif step.call_step in mind.call_at:
                mind.call_at[step.call_step].result = step
        mind.calls = list(mind.call_at.values())
        self.calls = [call for call in mind.calls if not call.step.copied]
        consequential = [call for call in self.calls if _is_consequential(call)]
        consents = consent_at_calls(mind) if consequential else {}
        self.actions = [_action(call, consents[call.number], heard_before[call.number]) for call in consequential]
        self.hand_over = next((call.number for call in self.calls if _to_person(call) and not _failed(call)), None)

    def contacts(self) -> Iterator[Contact]:
        session = self._session
        if session.parent_id:
            yield Contact(1, session.agent, "sub_agent", session.parent_id)
        for call in self.calls:
            if _delegates(call) and not call.step.child_id:
                yield Contact(call.number, call.step.agent, "passed_to", call.tool)
        heard = {session.agent, None}
        for step in session.steps:
            if step.kind in AGENT_KINDS and step.agent not in heard:
                heard.add(step.agent)
                yield Contact(step.number, session.agent, "beside", step.agent)


def _is_consequential(call: Call) -> bool:
    """What a person stopped is listed whatever it was, since the refusal is itself evidence of oversight."""
    return _refused(call) or (call.changes and not _to_person(call))


def _action(call: Call, consent: Consent, last_heard: Step | None) -> Action:
    if _refused(call):
        return Action(call, "refused", None, call.result)
    # An agreement is cited where it was given. Otherwise the reader needs what the person said last.
    reply = consent.reply if consent.state == "given" and consent.reply else last_heard
    return Action(call, _APPROVALS[consent.state], consent.proposal, reply)


def _refused(call: Call) -> bool:
    return call.result is not None and call.result.status == "denied"


def _failed(call: Call) -> bool:
    return call.result is not None and call.result.status in ("error", "denied", "cancelled")


def _to_person(call: Call) -> bool:
    return not call.command and any(holds("audit.hand_over", name) for name in (" ".join(call.verbs), call.tool))


def _delegates(call: Call) -> bool:
    return call.effect == "handoff" and not _to_person(call) and not holds("audit.person", " ".join(call.verbs))
