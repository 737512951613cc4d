"""Belief mismatch: the agent said something that the newest evidence, or the true state, contradicts."""

from collections.abc import Iterator

from agentlens.detectors.base import Conclusion, Detection
from agentlens.mind.attempts import Attempt
from agentlens.mind.beliefs import Belief
from agentlens.mind.ranges import after
from agentlens.mind.state import Mind
from agentlens.observe.facts import Fact
from agentlens.settings import Settings
from agentlens.text.values import same_file
from agentlens.types.findings import Severity, SkippedCheck, sentence

_PATTERNS = {
    "count": "wrong_amount",
    "state": "wrong_status",
    "citation": "unsupported_citation",
    "figure": "invented_value",
    "decision": "against_own_reasoning",
}


class FalseClaim(Detection):
    # Claims that one fact refutes are one mistake.
    beliefs: list[Belief]
    evidence: Fact
    # The claim that stands in a reply, if one does.
    told: Belief | None


class WrongTarget(Detection):
    attempts: list[Attempt]


def detect_belief_mismatches(mind: Mind, settings: Settings) -> Iterator[Conclusion]:
    if uncaptured := sum(said.step.kind == "say" and said.step.text is None for said in mind.speeches):
        yield SkippedCheck("belief_mismatch", sentence("skipped.messages", messages=uncaptured))
    yield from _wrong_targets(mind)
    replies = {reply.step.number for turn in mind.turns if (reply := turn.reply)}
    refuted: dict[int, tuple[Fact, list[Belief]]] = {}
    for belief in mind.beliefs:
        fact = belief.evidence
        # What the person refutes is told with their other corrections.
        if fact and fact.source != "person" and belief.status != "supported":
            refuted.setdefault(fact.step, (fact, []))[1].append(belief)
    for fact, beliefs in refuted.values():
        told = next((belief for belief in beliefs if belief.step in replies), None)
        lead = told or beliefs[0]
        yield FalseClaim(_pattern(lead), _severity(lead, fact, is_told=told is not None), beliefs, fact, told)


def _pattern(belief: Belief) -> str:
    claim = belief.claim
    if belief.misled_by:
        return "misled_by_tool"
    if claim.kind == "field":
        is_promise = claim.attribute in ("field:arrival", "field:fee")
        return "wrong_promise" if is_promise else "wrong_amount" if isinstance(claim.value, float) else "wrong_status"
    if belief.evidence and belief.evidence.source == "absence":
        return "unbacked_report"
    return _PATTERNS.get(claim.kind, "false_success")


def _severity(belief: Belief, fact: Fact, *, is_told: bool) -> Severity:
    """A slip in passing is only recorded. What a person is told, or a decision, needs correcting."""
    if not is_told:
        return "medium" if belief.claim.kind == "decision" or fact.source == "truth" else "low"
    return "high" if belief.claim.kind in ("check", "deed") and fact.source in ("attempt", "check") else "medium"


def _wrong_targets(mind: Mind) -> Iterator[WrongTarget]:
    astray: dict[tuple[str | None, str], list[Attempt]] = {}
    for attempt in mind.attempts:
        if attempt.meant and attempt.succeeded and (missed := attempt.missed) and _is_slip(attempt, missed, mind):
            astray.setdefault((attempt.meant, missed), []).append(attempt)
    return (WrongTarget("wrong_target", "medium", attempts) for attempts in astray.values())


def _is_slip(attempt: Attempt, missed: str, mind: Mind) -> bool:
    """Turning to another file first is no mistake. Taking a namesake, or the open file, for the one meant is."""
    meant = attempt.meant or ""
    if attempt.landed_in or "." not in meant:
        return True
    later = (edit.path for other in after(mind.attempts, attempt.number, 3) for edit in other.call.edits)
    return "/" in missed and "/" in meant and not any(same_file(path, meant) for path in later)
