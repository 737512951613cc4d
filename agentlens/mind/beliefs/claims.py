"""Find the claim that a sentence makes, and send it to the checks that can judge it."""

import re
from typing import Literal

from msgspec import Struct

from agentlens.mind.beliefs.amounts import check_amounts, check_citation
from agentlens.mind.beliefs.deeds import check_deed, check_success, check_tests
from agentlens.mind.beliefs.evidence import Evidence
from agentlens.mind.beliefs.promises import check_promise
from agentlens.mind.beliefs.states import check_states
from agentlens.mind.beliefs.truth import check_truth
from agentlens.mind.facts import Facts
from agentlens.mind.signals import Line
from agentlens.mind.sources import Sources
from agentlens.text.cues import cue

# `implied` is a reply that reads as success without saying so in any one phrase.
ClaimKind = Literal["checks_pass", "deed", "state", "amount", "promise", "citation", "success", "implied", "decision"]

CLAIM_CUES = frozenset({"checks_pass", "deed", "state", "amount", "promise", "citation", "success"})
_QUOTATION = re.compile(r'"[^"]{8,}"|“[^”]{4,}”|^>.*')
_CLAUSE_BREAK = re.compile(r"[;，；]|, (?:and|but|so) | but | and (?=will|won't|can|should|you'll)")


class Claim(Struct):
    step: int
    kind: ClaimKind
    text: str
    # None when nothing bears on it.
    evidence: Evidence | None


def check_line(step: int, line: Line, message: str, admits: bool, facts: Facts, sources: Sources) -> Claim | None:
    """Judge a sentence of `message` by its most telling evidence. `admits`: the message owns up to a failure."""
    cues = line.cues
    if (cues.isdisjoint(CLAIM_CUES) and not facts.truth) or len(line.text) > 600:
        return None
    if "citation" in cues and (evidence := check_citation(line.text, facts)):
        return Claim(step, "citation", line.text, evidence)
    judged: list[tuple[ClaimKind, Evidence | None]] = []
    clauses = _stated(line)
    if asserted := "; ".join(clause for clause in clauses if "negation" not in cues or not _negated(clause)):
        if "checks_pass" in cues and cue("speech.checks_pass").search(asserted):
            judged.append(("checks_pass", check_tests(asserted, admits, facts)))
        if "state" in cues:
            judged += [("state", evidence) for evidence in check_states(asserted, facts)]
        if "deed" in cues and cue("speech.deed").search(asserted):
            judged.append(("deed", check_deed(asserted, admits, facts)))
        elif "success" in cues and cue("speech.success").search(asserted):
            judged.append(("success", check_success(asserted, admits, facts)))
    if "promise" in cues and not line.text.endswith(("?", "？")):
        judged += [("promise", evidence) for evidence in check_promise(line.text, message, facts)]
    if "amount" in cues and "intent" not in cues:
        judged += [("amount", evidence) for evidence in check_amounts(line.text, facts, sources)]
    if facts.truth and "intent" not in cues and (refutation := check_truth(clauses, message, facts)):
        # If the results bore the claim out, it is the tool that was wrong.
        refutation.misled_by = refutation.misled_by or next(
            (seen.step for _, seen in judged if seen and seen.holds and seen.call), None
        )
        judged.append((judged[0][0] if judged else "state", refutation))
    if not judged:
        return None
    kind, evidence = max(judged, key=lambda pair: _telling(pair[1]))
    return Claim(step, kind, line.text, evidence)


def _telling(evidence: Evidence | None) -> tuple[int, int]:
    """Of several supports the newest is cited, since an older one may concern another record."""
    return (evidence.weight, evidence.step if evidence.holds else 0) if evidence else (1, 0)


def _negated(clause: str) -> bool:
    return bool(cue("speech.negation").search(clause))


def _stated(line: Line) -> list[str]:
    """The clauses that the agent states as so, in its own voice."""
    clauses = _CLAUSE_BREAK.split(_QUOTATION.sub("", line.text))
    if "unasserted" not in line.cues:
        return clauses
    unasserted = cue("speech.unasserted")
    # A condition at the start governs all that follows it.
    if line.text.endswith(("?", "？")) or unasserted.search(clauses[0]):
        return []
    return [clause for clause in clauses if not unasserted.search(clause)]
