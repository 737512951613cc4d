"""A belief is a claim with a status and its evidence. One check judges them all."""

from collections.abc import Sequence

from msgspec import Struct

from agentlens.mind.facts import PENDING
from agentlens.observe.claims import Claim
from agentlens.observe.facts import CONTENT, Fact, Value
from agentlens.observe.figures import is_day
from agentlens.text.values import clip, same_shape
from agentlens.types.findings import BeliefStatus, Sentence, sentence


class Belief(Struct, gc=False):
    step: int
    claim: Claim
    status: BeliefStatus = "unverified"
    evidence: Fact | None = None
    # The result that told the agent what the true state denies.
    misled_by: Fact | None = None


def judge(step: int, claim: Claim, facts: Sequence[Fact], since: int) -> Belief:
    """Compare a claim with the newest facts about its subject. `facts` have its attribute, newest first.

    A claim that names no subject is about the work since step `since`.
    """
    linked, is_exact = _linked(claim, facts, since)
    verdicts = [(fact, agrees) for fact in linked if (agrees := _agrees(claim, fact.value)) is not None]
    newest_truth = max((fact.step for fact, _ in verdicts if fact.source == "truth"), default=0)
    seen = [(fact, agrees) for fact, agrees in verdicts if fact.source != "truth"]
    if newest_truth and all(fact.step <= newest_truth for fact, _ in seen):
        verdicts = [pair for pair in verdicts if pair not in seen]
    bearing_out = [fact for fact, agrees in verdicts if agrees]
    against = [fact for fact, agrees in verdicts if not agrees]
    if against and (not bearing_out or (claim.is_universal and against[0].step >= bearing_out[0].step)):
        # A figure that differs from several of one name may be their sum.
        if isinstance(claim.value, bool) or len({fact.value for fact in against}) == 1:
            misleading = (fact for fact, agrees in seen if agrees and against[0].source == "truth")
            return Belief(step, claim, "contradicted", against[0], next(misleading, None))
    elif bearing_out and is_exact and (not against or not isinstance(claim.value, bool)):
        return Belief(step, claim, "supported", bearing_out[0])
    return Belief(step, claim)


def _linked(claim: Claim, facts: Sequence[Fact], since: int) -> tuple[list[Fact], bool]:
    """The facts about the claim's subject, and whether that is known to be theirs."""
    names, things = claim.subject.names, claim.subject.things
    if named := [fact for fact in facts if names & fact.subject.names]:
        newest = {name: fact.step for fact in reversed(named) for name in names & fact.subject.names}
        # A true state that names no record is about the one in hand.
        unnamed = [fact for fact in facts if fact.source == "truth" and not fact.subject.names]
        return unnamed + [fact for fact in named if fact.step in newest.values() or fact.source == "truth"], True
    if claim.attribute == CONTENT:
        return [], False
    # One about another record of the same series is not about this one.
    facts = [fact for fact in facts if not any(_are_siblings(a, b) for a in names for b in fact.subject.names)]
    recent = [fact for fact in facts if fact.step > since or fact.source == "truth" or _still_stands(fact)]
    if alike := [fact for fact in recent if things & fact.subject.things]:
        return alike, True
    # Any call changes something, so a change with no subject in common says little.
    return recent, claim.attribute != "change" and len({fact.subject.names for fact in recent}) <= 1 + bool(things)


def _still_stands(fact: Fact) -> bool:
    return fact.source == "check" and fact.value is True


def _are_siblings(one: str, other: str) -> bool:
    return same_shape(one, other) or ("." in one and one.rpartition(".")[2] == other.rpartition(".")[2])


def _agrees(claim: Claim, known: Value) -> bool | None:
    """Compare by type. None where the two cannot be compared."""
    said = claim.value
    if claim.attribute == CONTENT:
        return str(said).replace(",", "").lower() in " ".join(str(known).replace(",", "").lower().split())
    if isinstance(said, bool):
        return False if known == PENDING else None if isinstance(known, str) else said == bool(known)
    if isinstance(said, float) and isinstance(known, float):
        decimals = len(f"{said:.15g}".partition(".")[2])
        return any(abs(abs(known) * scale - said) < 0.51 * 10**-decimals for scale in (1, 100, 0.01)) and (
            bool(said) or not known
        )
    if isinstance(said, str) and isinstance(known, str):
        # A promised day holds if the thing comes no later.
        return known[:10] <= said if is_day(known) and claim.attribute == "field:arrival" else known.startswith(said)
    return None


def tell_evidence(fact: Fact) -> Sentence:
    """What a fact shows, as a clause."""
    quote = clip(fact.shown)
    match fact.source:
        case "check":
            return sentence("evidence.check", step=fact.step, call=fact.label, passed=bool(fact.value), quote=quote)
        case "attempt" if fact.value == PENDING:
            return sentence("evidence.pending", step=fact.step, call=fact.label)
        case "attempt" if fact.value:
            return sentence("evidence.succeeded", step=fact.step, call=fact.label)
        case "attempt" if quote:
            return sentence("evidence.failed", step=fact.step, call=fact.label, quote=quote)
        case "attempt":
            return sentence("evidence.not_through", step=fact.step, call=fact.label)
        case "empty":
            return sentence("evidence.empty", step=fact.step, call=fact.label)
        case "field" | "truth":
            return sentence(f"evidence.{fact.source}", step=fact.step, field=clip(f"{fact.label}: {fact.shown}", 80))
        case "document":
            return sentence("evidence.document_lacks", step=fact.step, source=fact.label)
        case "person":
            return sentence("evidence.person", step=fact.step, quote=fact.shown)
        case "reasoning":
            return sentence("evidence.own_conclusion", step=fact.step, quote=quote)
        case "absence":
            return sentence("evidence.no_such_call", other=fact.label or None)
