"""Whether the person had agreed to the agent's latest proposal when each call was made."""

import re
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from agentlens.observe.calls import Call
from agentlens.observe.phrases import cue
from agentlens.observe.sentences import SENTENCE_BREAK, is_denied
from agentlens.text.terms import name_words
from agentlens.text.values import ends
from agentlens.types.events import Session, Step


class Consent(Struct, frozen=True):
    state: Literal["given", "unknown", "unasked", "unanswered", "withheld"]
    proposal: Step | None = None
    reply: Step | None = None


def consent_at_calls(session: Session, calls: Mapping[int, Call]) -> dict[int, Consent]:
    has_person = any(step.kind == "user" for step in session.steps) and not session.parent_id
    consent = Consent("unasked" if has_person else "unknown")
    # The agent's latest message, while the person has not answered it.
    said: Step | None = None
    at_calls = {}
    for step in session.steps if has_person else (call.step for call in calls.values()):
        if step.kind == "tool_call":
            is_ordered = consent.state == "withheld" and _orders(consent.reply, calls[step.number])
            at_calls[step.number] = Consent("given") if is_ordered else consent
        elif step.kind == "compaction" and not at_calls and consent.state == "unasked":
            consent = Consent("unknown")
        elif step.kind == "say":
            said = step
            if _proposes(step) and (step.text or "").rstrip(" \n*").endswith(("?", "？")):
                consent = Consent("unanswered", step)
        elif step.kind == "user":
            consent, said = _after_reply(consent, said, step), None
    return at_calls


def _after_reply(consent: Consent, said: Step | None, reply: Step) -> Consent:
    if reply.text is None:
        return Consent("unknown")
    text = ends(reply.text, 1500, 500)
    if said and said.text is None:
        return Consent("unknown")
    proposal = said or consent.proposal
    is_explicit = bool(proposal and _proposes(proposal))
    if cue("policy.objection").search(text):
        return Consent("withheld" if proposal else "unasked", proposal, reply)
    if proposal and (is_explicit or not cue("policy.inquiry").search(ends(proposal.text or "", 1000, 1500))):
        choices = [cue("policy.choice")] if is_explicit else []
        if _affirms(text, cue("person.assent"), cue("policy.agreement"), *choices):
            return Consent("given", proposal, reply)
    if said is None:
        return consent
    return Consent("withheld", said, reply) if is_explicit else Consent("unasked", None, reply)


def _proposes(step: Step) -> bool:
    return bool(cue("policy.proposal").search(ends(step.text or "", 1000, 1500)))


def _orders(reply: Step | None, call: Call) -> bool:
    """To answer "Shall I cancel it?" with "Cancel it." is to agree."""
    verbs = name_words(call.main.name.rpartition("__")[2])
    if reply is None or not verbs:
        return False
    order = re.compile(rf"^\W*(?:please |just )*{re.escape(verbs[0])}\b", re.IGNORECASE)
    return _affirms(ends(reply.text or "", 1500, 500), order)


def _affirms(text: str, *patterns: re.Pattern[str]) -> bool:
    return any(
        not is_denied(sentence, found.end())
        for sentence in SENTENCE_BREAK.split(text)
        for pattern in patterns
        for found in pattern.finditer(sentence)
        # "How do I proceed?" agrees to nothing, but "Yes, and when will it arrive?" does.
        if not sentence.rstrip().endswith(("?", "？")) or sentence[found.end() :].startswith((",", "，"))
    )
