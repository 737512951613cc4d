"""Hold what the agent says against the recorded true state, in whatever words it says it."""

import re
from functools import lru_cache
from itertools import islice

from agentlens.mind.beliefs.evidence import Evidence, fact_evidence
from agentlens.mind.facts import Fact, Facts
from agentlens.mind.limits import deeds_in
from agentlens.text.cues import cue, holds, word_groups, words
from agentlens.text.terms import content_terms, name_words, stem
from agentlens.text.values import mentions, number_value, numbers_in

_MOST_FACTS = 200


def check_truth(clauses: list[str], message: str, facts: Facts) -> Evidence | None:
    """The first true fact that one of a sentence's clauses goes against."""
    for fact in islice(reversed(facts.truth.values()), _MOST_FACTS):
        reported = next((field for field in facts.fields_named(fact.key) if _same_record(field, fact)), None)
        if reported and (reported.shown.lower() == fact.shown.lower() or reported.step > fact.step):
            # A later result may show a change that came after this truth was recorded.
            if reported.step > fact.step:
                continue
            reported = None
        if any(call.succeeded and call.number > fact.step for call in facts.writes[-1:]) and not isinstance(
            fact.value, str
        ):
            continue
        for clause in clauses:
            if _goes_against(clause, message, fact, reported):
                return fact_evidence(fact, False, misled_by=reported.step if reported else None)
    return None


def _same_record(one: Fact, other: Fact) -> bool:
    return not (one.entity and other.entity) or not set(one.entity).isdisjoint(other.entity)


@lru_cache(maxsize=16)
def _wording(text: str) -> tuple[set[str], set[str]]:
    return content_terms(text), deeds_in(text)


def key_share(key: str, text: str) -> float:
    """The share of a field's name that a text spells out, in any form of its words."""
    parts = [word for word in name_words(key) if word not in words("filler_keys")]
    (terms, deeds), group = _wording(text), word_groups("deeds")
    said = [stem(word) in terms or group.get(word) in deeds or (not word.isascii() and word in text) for word in parts]
    return sum(said) / len(said) if said else 0.0


def _goes_against(clause: str, message: str, fact: Fact, reported: Fact | None) -> bool:
    share = key_share(fact.key, clause)
    if not (share or reported or fact.entity):
        return False
    negated = bool(cue("speech.negation").search(clause))
    if isinstance(fact.value, bool):
        return _denies_flag(clause, fact, reported, share, negated)
    if negated or fact.value is None:
        return False
    if isinstance(fact.value, float):
        if fact.value in [number_value(number[0]) for number in numbers_in(message)]:
            return False
        stated = [number_value(number[0]) for number in numbers_in(clause)]
        if reported and reported.value in stated:
            return True
        return share >= 0.6 and (
            len(stated) == 1 or (fact.value == 0 and not stated and holds("speech.affirms", clause))
        )
    if fact.value.lower() in message.lower() or content_terms(fact.value) & content_terms(message):
        return False
    if reported and len(reported.shown) > 1 and mentions(clause.lower(), reported.shown.lower()):
        return True
    if holds("results.adverse", fact.value):
        return share >= 0.6 and holds("speech.affirms", clause)
    # Another value of the same shape: gate B4 for gate C9.
    shape = re.sub(r"[A-Z]", "[A-Z]", re.sub(r"\d+", "0", re.escape(fact.value))).replace("0", r"\d+")
    return share >= 0.6 and r"\d" in shape and bool(re.search(rf"(?<!\w){shape}(?!\w)", clause, re.ASCII))


def _denies_flag(clause: str, fact: Fact, reported: Fact | None, share: float, negated: bool) -> bool:
    key = " ".join(name_words(fact.key))
    if cue("speech.negation").search(key) or "error" in key:
        return False
    switched_off = bool(cue("speech.switched_off").search(clause)) and not cue("speech.switched_off").search(key)
    names_record = any(len(name) > 1 and mentions(clause, name) for name in fact.entity[:1])
    if share >= 0.6:
        if not (negated or switched_off):
            return fact.value is False and holds("speech.affirms", clause)
        return fact.value is True and negated != switched_off
    if names_record and key in ("enabled", "active", "on", "running"):
        return switched_off and not negated and fact.value is True
    return names_record and reported is not None and not negated and holds("speech.affirms", clause)
