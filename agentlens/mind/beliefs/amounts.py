"""Check the numbers and citations in what the agent says."""

import re
from itertools import combinations

from agentlens.mind.beliefs.evidence import Evidence, fact_evidence
from agentlens.mind.beliefs.truth import key_share
from agentlens.mind.facts import Fact, Facts
from agentlens.mind.limits import deeds_in, deeds_of
from agentlens.mind.sources import Sources
from agentlens.text.cues import cue
from agentlens.text.values import base_name, clip, mentions, number_value, numbers_in
from agentlens.types.findings import sentence

_MONEY_BEFORE = re.compile(r"(?:[$€£¥￥]|USD|EUR|GBP) ?$")
_UNIT_AFTER = re.compile(r" ?(?:%|元|块|美元|dollars|euros|USD|EUR|GBP)")
_PLACE_BEFORE = re.compile(
    r"(?:lines?|port|version|python|step|http|status|code|error|and|to|v|第)\W{0,2}$", re.IGNORECASE
)
_ROUGHLY = re.compile(
    r"about|around|approx|roughly|nearly|almost|over|under|than|up to|at least|~|约|大概|左右", re.IGNORECASE
)
_QUOTED = re.compile(r'["“]([^"”]{15,200})["”]')
_MOST_NAMED = 30
_MOST_TERMS = 40


def check_amounts(text: str, facts: Facts, sources: Sources) -> list[Evidence | None]:
    """One entry per amount stated: its evidence, or None if it comes from nowhere that the log shows."""
    found = []
    numbers = numbers_in(text)
    stated = [number_value(number[0]) for number in numbers]
    for number in numbers[:4]:
        before, written = text[max(number.start() - 12, 0) : number.start()], number[0]
        has_unit = _MONEY_BEFORE.search(before) or _UNIT_AFTER.match(text, number.end())
        is_year = len(written) == 4 and written[:2] in ("19", "20")
        if has_unit or not (len(written) < 3 or is_year or _PLACE_BEFORE.search(before) or "`" in before[-2:]):
            found.append(_check_amount(number, text, stated, facts, sources))
    return found


def _check_amount(
    number: re.Match[str], text: str, stated: list[float], facts: Facts, sources: Sources
) -> Evidence | None:
    value, plain = number_value(number[0]), number[0].replace(",", "")
    # What comes just before or after an amount says what it is the amount of.
    nearby = text[max(number.start() - 45, 0) : number.end() + 14]
    seen = sources.find(plain, number[0], f"{value:.15g}", f"{value:,.2f}")
    if len(stated) == 1 and (moved := _amount_moved(text, facts)) and moved.value != value:
        return fact_evidence(moved, False)
    if seen:
        return Evidence(True, seen, sentence("evidence.holds_value", step=seen, value=number[0]))
    fields = [fact for fact in facts.fields() if isinstance(fact.value, float)]
    if _ROUGHLY.search(nearby) or not fields or seen is not None:
        return None
    if derived := _derived(value, len(plain.partition(".")[2]), fields, stated):
        return Evidence(True, derived.step, sentence("evidence.derives", step=derived.step, value=number[0]))
    unreported = [fact for fact in fields if fact.value not in stated]
    slips = [fact for fact in unreported if _is_slip(value, fact.shown)]
    keys = {key for key in {fact.key for fact in fields[:_MOST_NAMED]} if key_share(key, nearby) == 1}
    named = [fact for fact in fields if fact.key in keys]
    # One field alone answers to the name, so the amount can be no sum of several.
    if len({fact.value for fact in named}) == 1 and named[0] in unreported and len(stated) == 1:
        return fact_evidence(named[0], False)
    if slips:
        return fact_evidence(slips[0], False)
    return _wrong_total(value, fields) if len(stated) == 1 and cue("speech.total").search(text) else None


def _amount_moved(text: str, facts: Facts) -> Fact | None:
    """The sum that the one payment or refund, which a sentence reports as done, says it moved."""
    if not facts.writes or not (deeds := deeds_in(text) & {"pay", "refund"}) or not cue("speech.deed").search(text):
        return None
    calls = [call for call in facts.writes[-_MOST_TERMS:] if call.succeeded and deeds_of(call) & deeds]
    fields = [fact for fact in facts.fields_of(calls[0]) if isinstance(fact.value, float)] if len(calls) == 1 else []
    sums = [fact for fact in fields if fact.key == "amount" or deeds_in(fact.key) & deeds]
    is_cents = len(sums) == 1 and any(number_value(number[0]) * 100 == sums[0].value for number in numbers_in(text))
    return sums[0] if len(sums) == 1 and len(fields) <= 2 and not is_cents else None


def _wrong_total(value: float, fields: list[Fact]) -> Evidence | None:
    """The results hold one series of amounts, and no choice of them adds up to the total, though all come near it."""
    keys = {fact.key for fact in fields if cue("requests.money_key").search(fact.key)}
    series = [fact.value for fact in fields if fact.key in keys and isinstance(fact.value, float)]
    if len(keys) != 1 or not 2 <= len(series) <= 10 or abs(sum(series) - value) > 0.25 * value:
        return None
    sums = {0.0}
    for amount in series:
        sums |= {total + amount for total in sums}
    if any(abs(total - value) < 0.51 for total in sums):
        return None
    steps = sorted({fact.step for fact in fields if fact.key in keys})
    return Evidence(False, steps[-1], sentence("evidence.sum", steps=steps, value=f"{sum(series):.10g}"))


def _is_slip(value: float, recorded: str) -> bool:
    """Two neighbouring digits changed places."""
    said = f"{value:.15g}"
    if len(said) != len(recorded) or len(said) < 4 or said == recorded:
        return False
    differing = [at for at, (one, other) in enumerate(zip(said, recorded, strict=True)) if one != other]
    return len(differing) == 2 and differing[1] == differing[0] + 1 and sorted(said) == sorted(recorded)


def _derived(value: float, decimals: int, fields: list[Fact], stated: list[float]) -> Fact | None:
    """A field from which the amount follows by rounding or one step of arithmetic."""
    tolerance = 0.51 * 10**-decimals
    amounts = [(fact.value, fact) for fact in fields if isinstance(fact.value, float)]
    totals: dict[str, tuple[float, Fact]] = {}
    for amount, fact in amounts:
        if any(abs(amount * scale - value) < tolerance for scale in (1, -1, 100, 0.01)):
            return fact
        totals[fact.key] = (totals.get(fact.key, (0.0, fact))[0] + amount, fact)
    operands = [*totals.values(), *dict(amounts).items()][:_MOST_TERMS]
    operands += [(other, fields[0]) for other in [0.0, *stated] if other != value]
    for (one, fact), (other, _) in combinations(operands, 2):
        if min(abs(one + other - value), abs(abs(one - other) - value), abs(one * other - value)) < tolerance:
            return fact
    return None


def check_citation(text: str, facts: Facts) -> Evidence | None:
    """Whether the source that a sentence names holds the numbers and words that it is cited for."""
    lowered = text.lower()
    for call in reversed(facts.answered):
        names = [base_name(name) for name in (*call.files, *call.sources)]
        address = str(call.arguments.get("url", "")).partition("://")[2].partition("/")[0].removeprefix("www.")
        name = next((name for name in (*names, address) if len(name) > 1 and mentions(lowered, name.lower())), None)
        if not (name and call.effect == "read" and call.succeeded and call.result and call.result.text):
            continue
        # A source may have been read in several parts.
        held = " ".join(
            other.result.text or "" for other in facts.answered if other.result and name in (other.step.arguments or "")
        )
        held = " ".join(held.lower().replace(",", "").split())
        cited = [
            found[0]
            for found in numbers_in(
                re.sub(r"\[\d+\]|(?:section|line|page) [\d.]+|\b(?:19|20)\d\d\b", "", lowered.replace(name.lower(), ""))
            )
        ]
        cited += [quote.rstrip(".,") for quote in _QUOTED.findall(lowered)]
        missing = [part for part in cited if " ".join(part.replace(",", "").split()) not in held]
        if not cited:
            return None
        if len(missing) == len(cited):
            lacks = sentence("evidence.source_lacks", step=call.last_step, source=name, value=clip(missing[0], 60))
            return Evidence(False, call.last_step, lacks, call=call)
        return Evidence(True, call.last_step, sentence("evidence.holds_value", step=call.last_step, value=name))
    return None
