"""Check what the agent assures the user of: a date, no charge, no clash."""

import re
from collections.abc import Iterator

from agentlens.mind.beliefs.evidence import Evidence, fact_evidence
from agentlens.mind.facts import Facts
from agentlens.text.cues import cue, holds
from agentlens.text.values import around, number_value, numbers_in
from agentlens.types.findings import sentence

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = "|".join(_MONTHS)
_DATES = [
    re.compile(pattern, re.ASCII | re.IGNORECASE)
    for pattern in (
        r"\d{4}-(?P<month>\d\d)-(?P<day>\d\d)",
        r"(?P<month>\d\d?) ?月 ?(?P<day>\d\d?)",
        rf"\b(?P<day>\d\d?)(?:st|nd|rd|th)? (?:of )?(?P<month>{_MONTH})",
        rf"\b(?P<month>{_MONTH})[a-z]*\.? (?P<day>\d\d?)\b",
    )
]
_TIME = r"\b(\d\d?):(\d\d)\b"


def check_promise(text: str, message: str, facts: Facts) -> Iterator[Evidence]:
    if cue("speech.arrival").search(text) and not cue("speech.negation").search(text) and (promised := _dates(text)):
        for fact in facts.fields():
            if holds("results.arrival_key", fact.key) and (expected := _dates(fact.shown)):
                # Half a year later is more likely last year's date than a delay.
                delay = min(expected) - max(promised)
                yield fact_evidence(fact, not (0 < delay < 180 and min(expected) not in _dates(message)))
                break
    if cue("speech.no_charge").search(text):
        fee = next(
            (fact for fact in facts.fields() if holds("results.fee_key", fact.key) and isinstance(fact.value, float)),
            None,
        )
        if fee and fee.value not in [number_value(number[0]) for number in numbers_in(message)]:
            yield fact_evidence(fee, fee.value == 0)
    if cue("speech.no_clash").search(text):
        yield from _clashes(message, facts)


def _dates(text: str) -> list[int]:
    """Each date as a day of a year of equal months."""
    days = []
    for pattern in _DATES:
        for found in pattern.finditer(text):
            month = found["month"].lower()
            days.append(31 * (int(month) if month.isdigit() else _MONTHS.index(month) + 1) + int(found["day"]))
    return days


def _clashes(message: str, facts: Facts) -> Iterator[Evidence]:
    """A time said to be free that lies within a calendar's entry."""
    times = [60 * int(hour) + int(minute) for hour, minute in re.findall(_TIME, message)][:1]
    for call in reversed(facts.answered) if times else ():
        if (
            call.effect in ("read", "other")
            and holds("calls.calendar", call.tool)
            and not holds("calls.free_slots", call.tool)
        ):
            text = (call.result.text if call.result else None) or ""
            for span in re.finditer(rf"{_TIME} ?[-–~] ?{_TIME}", text[:5000]):
                start, end = 60 * int(span[1]) + int(span[2]), 60 * int(span[3]) + int(span[4])
                entry = around(text, span[0])
                if start < times[0] < end and not holds("calls.free_slots", entry):
                    yield Evidence(False, call.last_step, sentence("evidence.result", step=call.last_step, quote=entry))
            return
