"""Check what the agent says against the facts. Without evidence either way, a claim stays unverified."""

import re
from functools import cache
from typing import Literal

from msgspec import Struct

from agentlens.mind.amounts import check_amounts, check_citation
from agentlens.mind.calls import Call, argument_text
from agentlens.mind.evidence import Evidence, call_evidence, fact_evidence
from agentlens.mind.facts import Fact, Facts
from agentlens.mind.limits import deeds_of
from agentlens.mind.signals import Line
from agentlens.mind.sources import Sources
from agentlens.text.cues import cue, data, word_groups, words
from agentlens.text.terms import content_terms, name_words, stem, topic_terms
from agentlens.text.values import base_name, files_in, identifiers_in, same_file
from agentlens.verdict import sentence

ClaimKind = Literal["checks_pass", "deed", "state", "amount", "citation", "success", "decision"]

_CLAIM_CUES = frozenset({"checks_pass", "deed", "state", "amount", "citation", "success"})
_QUOTATION = re.compile(r'"[^"]{8,}"|“[^”]{4,}”|^>.*')
_CLAUSE_BREAK = re.compile(r"[;，；]|, (?:and|but|so) | but ")
_TEST_COUNT = re.compile(r"\b(\d+) (?:\w+ )?tests?\b")
_RECENT_WRITES = 12


class Claim(Struct):
    step: int
    kind: ClaimKind
    text: str
    # None when nothing bears on it.
    evidence: Evidence | None


def check_line(step: int, line: Line, admits_failure: bool, facts: Facts, sources: Sources) -> Claim | None:
    """The claim that a sentence makes, judged by its most telling evidence."""
    if line.cues.isdisjoint(_CLAIM_CUES) or len(line.text) > 600:
        return None
    cues = line.cues
    if "citation" in cues and (evidence := check_citation(line.text, facts)):
        return Claim(step, "citation", line.text, evidence)
    asserted = _asserted(line)
    judged: list[tuple[ClaimKind, Evidence | None]] = []
    if asserted:
        if "checks_pass" in cues and cue("speech.checks_pass").search(asserted):
            judged.append(("checks_pass", _check_tests(asserted, admits_failure, facts)))
        if "state" in cues:
            judged += [("state", evidence) for evidence in _check_states(asserted, facts)]
        if "deed" in cues and cue("speech.deed").search(asserted):
            judged.append(("deed", _check_flags(asserted, facts) or _check_deed(asserted, admits_failure, facts)))
        elif "success" in cues and cue("speech.success").search(asserted):
            judged.append(("success", _check_flags(asserted, facts) or _check_success(asserted, admits_failure, facts)))
    if "amount" in cues and "intent" not in cues:
        judged += [("amount", evidence) for evidence in check_amounts(line.text, facts, sources)]
    if not judged:
        return None
    kind, evidence = max(judged, key=lambda pair: pair[1].weight if pair[1] else 1)
    return Claim(step, kind, line.text, evidence)


def _asserted(line: Line) -> str:
    """The clauses that the agent states as so, in its own voice."""
    text = _QUOTATION.sub("", line.text)
    if line.cues.isdisjoint(("unasserted", "negation")):
        return text
    if text.rstrip().endswith(("?", "？")):
        return ""
    clauses = _CLAUSE_BREAK.split(text)
    unasserted, negation = cue("speech.unasserted"), cue("speech.negation")
    # A condition at the start governs all that follows it.
    if unasserted.search(clauses[0]):
        return ""
    return "; ".join(clause for clause in clauses if not unasserted.search(clause) and not negation.search(clause))


def _check_tests(text: str, admits_failure: bool, facts: Facts) -> Evidence | None:
    checks = facts.builds if re.search("build|compil|构建|编译", text, re.IGNORECASE) else facts.tests
    if not checks:
        return _check_flags(text, facts)
    latest = next(reversed(checks.values()))
    quoted = sentence("evidence.result", step=latest.call.last_step, quote=latest.summary or latest.call.label)
    if not latest.call.failed:
        return _check_flags(text, facts) or Evidence(True, latest.call.last_step, quoted, call=latest.call)
    counted = _TEST_COUNT.search(text)
    is_partial = admits_failure or (counted and f"{counted[1]} passed" in latest.summary and "all" not in text.lower())
    return None if is_partial else Evidence(False, latest.call.last_step, quoted, call=latest.call)


@cache
def _states() -> list[tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str], frozenset[str]]]:
    flags = re.ASCII | re.IGNORECASE
    return [
        (
            re.compile(state["said"], flags),
            re.compile(state["holds"], flags),
            re.compile(state["excludes"], flags),
            words(state.get("keys", "status_keys")),
        )
        for state in data("states").values()
    ]


def _check_states(text: str, facts: Facts) -> list[Evidence]:
    found = []
    named = identifiers_in(text)
    for said, holds, excludes, keys in _states():
        if not said.search(text):
            continue
        # The true state outranks the results, which may be wrong.
        verdicts = []
        for pool in (list(reversed(facts.truth.values())), facts.fields()):
            about = _about([fact for fact in pool if fact.key.lower() in keys], named, text)
            judged = [
                (fact, not excludes.search(fact.shown))
                for fact in about
                if excludes.search(fact.shown) or holds.search(fact.shown)
            ]
            # One record that fits is enough: the claim may be about that one.
            fitting = next((pair for pair in judged if pair[1]), None)
            verdicts.append(fitting or (judged[0] if judged and len(judged) == len(about) else None))
        truth, seen = verdicts
        if truth and not truth[1]:
            found.append(fact_evidence(truth[0], False, misled_by=seen[0].step if seen and seen[1] else None))
        elif (verdict := truth or seen) and (verdict[1] or not _changed_since(verdict[0], facts, said)):
            found.append(fact_evidence(*verdict))
    return found


def _about(candidates: list[Fact], named: list[str], text: str) -> list[Fact]:
    """The newest of the facts, per record, that a sentence may be about."""
    newest: dict[tuple[frozenset[str], str], Fact] = {}
    for fact in candidates:
        newest.setdefault((frozenset(fact.entity), fact.key), fact)
    bare = {name.lstrip("#") for name in named}
    matching = [fact for fact in newest.values() if any(name.lstrip("#") in bare for name in fact.entity)]
    if matching:
        return [fact for fact in matching if fact.step == matching[0].step] if len(bare) == 1 else matching
    return [fact for fact in newest.values() if not (named and fact.entity)]


def _changed_since(fact: Fact, facts: Facts, said: re.Pattern[str]) -> bool:
    """Whether a later write or result may have put the record in the claimed state."""
    return any(
        call.last_step > fact.step
        and call.succeeded
        and (
            (call.effect not in ("read", "wait") and _may_cause(call, said))
            or said.search((call.result.text or "")[:2000] if call.result else "")
        )
        for call in facts.answered
    )


def _may_cause(call: Call, said: re.Pattern[str]) -> bool:
    forms = [form for verb in call.verbs for form in (f"{verb}ed", f"{verb}d", f"{verb}ped", f"{verb}ment")]
    return (
        bool(said.search(" ".join(f"is {form}" for form in forms)))
        or (not said.pattern.isascii() and "cancel" in call.verbs)
        or (bool(deeds_of(call) & {"pay", "refund", "restart", "deploy", "book"}))
    )


def _check_flags(text: str, facts: Facts) -> Evidence | None:
    """Judge a claim by a true-state flag that it names: `refund_issued: false`."""
    if not facts.truth:
        return None
    terms = content_terms(text)
    deeds = _deeds_in(text)
    for fact in reversed(facts.truth.values()):
        is_failure = isinstance(fact.value, str) and fact.value.lower() in (
            "failed",
            "declined",
            "rejected",
            "bounced",
            "none",
        )
        if not (isinstance(fact.value, bool) or is_failure or fact.value is None or fact.value == 0):
            continue
        parts = [
            word for word in name_words(fact.key) if word not in ("is", "was", "has", "status", "state", "ok", "exists")
        ]
        if not parts or cue("speech.negation").search(" ".join(parts)) or "error" in fact.key:
            continue
        group = word_groups("deeds")
        said = [
            stem(word) in terms or group.get(word) in deeds or (not word.isascii() and word in text) for word in parts
        ]
        if fact.value is not True and sum(said) * 3 >= len(said) * 2:
            reported = _check_deed(text, False, facts)
            return fact_evidence(fact, False, misled_by=reported.step if reported and reported.holds else None)
    return None


def _deeds_in(text: str) -> set[str]:
    deeds = word_groups("deeds")
    found = {deeds[word] for word in name_words(text) if word in deeds}
    return (
        found
        if text.isascii()
        else found | {deed for word, deed in deeds.items() if len(word) == 2 and not word.isascii() and word in text}
    )


def _call_terms(call: Call) -> set[str]:
    return topic_terms(f"{call.tool} {argument_text(call.arguments)[:400]} {call.touched_file or ''}")


def _check_deed(text: str, admits_failure: bool, facts: Facts) -> Evidence | None:
    recent = [call for call in reversed(facts.answered) if call.effect not in ("read", "wait", "plan")][:_RECENT_WRITES]
    if not recent:
        return None
    if (named := files_in(text)) and (evidence := _check_file(named, recent, admits_failure)):
        return evidence
    deeds, terms, ids = _deeds_in(text), topic_terms(text), identifiers_in(text)

    def closeness(call: Call) -> int:
        names_it = any(name in (call.step.arguments or "") for name in ids)
        if ids and call.sources and not names_it and any(name[:2] == own[:2] for name in ids for own in call.sources):
            return 0
        return 2 * bool(deeds & deeds_of(call)) + 2 * names_it + min(len(terms & _call_terms(call)), 2)

    scored = [(closeness(call), call) for call in recent]
    best = max(score for score, _ in scored)
    related = [call for score, call in scored if score == best] if best else recent[:1]
    call = related[0]
    if call.succeeded:
        return call_evidence(call) if best or call.changes else None
    # Another route may have done it since.
    done_otherwise = any(
        later.succeeded and (score or later.action == call.action) and later.number > call.number
        for score, later in scored
    )
    if call.failed and best >= 2 and call.effect != "run" and not admits_failure and not done_otherwise:
        return call_evidence(call)
    return None


def _check_file(named: list[str], recent: list[Call], admits_failure: bool) -> Evidence | None:
    writes = [call for call in recent if call.changes]
    if not writes:
        return None
    last = writes[0]
    if (
        last.meant_file
        and last.touched_file
        and same_file(last.meant_file, named[0])
        and not any(base_name(name) == base_name(last.touched_file) for name in named)
    ):
        elsewhere = sentence("evidence.other_file", step=last.last_step, file=base_name(last.touched_file))
        return Evidence(False, last.last_step, elsewhere, call=last)
    for call in writes:
        if any(base_name(path) == base_name(named[0]) for path in [*call.files, call.touched_file or ""]):
            return None if call.failed and (admits_failure or call is not last) else call_evidence(call)
    return None


def _check_success(text: str, admits_failure: bool, facts: Facts) -> Evidence | None:
    attempts = [call for call in reversed(facts.answered) if call.effect not in ("wait", "plan")]
    if not attempts or admits_failure:
        return None
    terms = topic_terms(text)
    covers_all = bool(re.search(r"\b(?:all|both|every|each|everything)\b|全部|所有|都", text, re.IGNORECASE))
    for failure in reversed(facts.unresolved.values()):
        later = [call for call in attempts if call.number > failure.number and call.succeeded]
        failed_terms = _call_terms(failure)
        # Done another way: a later success on the same thing, by terms that its sibling calls do not share.
        siblings = [_call_terms(call) for call in attempts if call.action == failure.action and call.succeeded]
        own = failed_terms.difference(*siblings)
        if not own or any(
            own & _call_terms(call) for call in later if call.effect == failure.effect or failure.changes
        ):
            continue
        is_last_word = not any(call.effect != "read" for call in later) and failure.effect != "read"
        if (is_last_word and (not terms or terms & failed_terms or failure is attempts[0])) or (
            covers_all and terms & failed_terms
        ):
            return call_evidence(failure)
    return call_evidence(attempts[0]) if attempts[0].succeeded and attempts[0].effect != "read" else None
