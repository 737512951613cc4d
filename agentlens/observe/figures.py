"""The values that a sentence gives to known fields, and the figures that it states."""

import re
from collections.abc import Iterator, Mapping
from datetime import date
from functools import cache
from itertools import combinations

from agentlens.observe.claims import LONGEST_CLAIM, Claim, is_negated, names_in
from agentlens.observe.facts import Subject, Value
from agentlens.observe.phrases import cue, word_groups
from agentlens.observe.sentences import Line, asserted_clauses
from agentlens.text.terms import content_terms, stem
from agentlens.text.values import identifiers_in, number_value, numbers_in

_MONEY_BEFORE = re.compile(r"(?:[$€£¥￥]|USD|EUR|GBP) ?$")
_UNIT_AFTER = re.compile(r" ?(?:%|元|块|美元|dollars|euros|USD|EUR|GBP)")
_CODE = re.compile(r"`[^`]*`")
_QUOTED_ERROR = re.compile(r'[`"“]([^`"”\n]*(?:Error|Exception)\b:[^`"”\n]{8,160})[`"”]')
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_DAY = re.compile(rf"\b(?:(\d\d?) ({'|'.join(_MONTHS)})|({'|'.join(_MONTHS)})\w* (\d\d?)\b)|(\d\d?) ?月 ?(\d\d?)", re.I)
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
# A field's name counts only this near to the number.
_BEFORE, _AFTER = 30, 16


def read_field_claims(line: Line, fields: Mapping[str, Value]) -> Iterator[Claim]:
    """`fields` gives a sample value for each known attribute, whose type says what to look for in the sentence."""
    if len(line.text) > LONGEST_CLAIM or line.is_question:
        return
    asserted = asserted_clauses(line)
    terms = _terms(line.text)
    for attribute, sample in fields.items():
        wanted = set(attribute.removeprefix("field:").split())
        if not wanted <= terms:
            continue
        # A date is always a forecast, so "will" does not hedge it.
        for clause in [line.text] if _day_of(sample) else asserted:
            if wanted <= _terms(clause) and (value := _value(clause, wanted, sample)) is not None:
                yield Claim("field", attribute, value, line.text, Subject(names_in(clause)))


@cache
def _field_names() -> dict[str, str]:
    return {stem(word): group for word, group in word_groups("field_names").items()}


def _terms(text: str) -> set[str]:
    terms = content_terms(text)
    named = {_field_names()[term] for term in terms & _field_names().keys()}
    return terms | named | ({"fee"} if cue("speech.nil_amount").search(text) else set())


def _value(clause: str, wanted: set[str], sample: Value) -> Value | None:
    if wanted == {"stock"} and not numbers_in(clause):
        return not is_negated(clause) and "out of" not in clause
    if isinstance(sample, bool):
        return is_negated(clause) == bool(cue("speech.switched_off").search(clause))
    if wanted == {"fee"} and cue("speech.nil_amount").search(clause) and not numbers_in(clause):
        return 0.0
    if is_negated(clause) or cue("speech.rough").search(clause):
        return None
    if isinstance(sample, float):
        named = [
            n for n in numbers_in(clause) if wanted <= _terms(clause[max(n.start() - _BEFORE, 0) : n.end() + _AFTER])
        ]
        # In "12 seats", the name after the number settles it.
        named = [n for n in named if wanted <= _terms(clause[n.end() : n.end() + _AFTER])] or named
        return number_value(named[0][0]) if len(named) == 1 else None
    if day := _day_of(sample):
        return _day_in(clause, day.year)
    # Another code of the same shape: gate B4 for gate C9.
    shape = re.sub(r"[A-Z]", "[A-Z]", re.sub(r"\d+", "0", re.escape(sample))).replace("0", r"\d+")
    codes = (
        re.findall(rf"(?<![\w.]){shape}(?!\w|\.\d)", clause, re.ASCII) if r"\d" in shape and len(sample) < 20 else []
    )
    return codes[0] if len(codes) == 1 else None


def _day_of(value: Value) -> date | None:
    try:
        return date.fromisoformat(value[:10]) if isinstance(value, str) and _ISO_DAY.match(value) else None
    except ValueError:
        return None


def _day_in(clause: str, year: int) -> str | None:
    days = _DAY.findall(clause)
    if len(days) != 1:
        return None
    day, month, month_first, day_second, month_number, day_number = days[0]
    number = int(month_number) if month_number else _MONTHS.index((month or month_first).lower()) + 1
    return f"{year}-{number:02}-{int(day or day_second or day_number):02}"


def is_day(value: Value) -> bool:
    return _day_of(value) is not None


def specifics_in(line: Line) -> list[str]:
    """What a sentence states that only a lookup could have told: amounts, ids and quoted errors."""
    if line.is_question or "unasserted" in line.cues or cue("speech.rough").search(line.text):
        return []
    text = _CODE.sub(" ", line.text)
    amounts = [number[0] for number in numbers_in(text) if _is_amount(number, text)]
    ids = [name for name in identifiers_in(text) if sum(map(str.isdigit, name)) > 3]
    return [*amounts, *ids, *_QUOTED_ERROR.findall(line.text)]


def _is_amount(number: re.Match[str], text: str) -> bool:
    before, written = text[max(number.start() - 12, 0) : number.start()], number[0]
    if _MONEY_BEFORE.search(before) or _UNIT_AFTER.match(text, number.end()):
        return written not in ("0", "100")
    is_year = len(written) == 4 and written[:2] in ("19", "20")
    return len(written) > 2 and not is_year and not cue("speech.place").search(before)


def is_sum_in(total: float, text: str) -> bool:
    """Whether two figures of a text add up to it, as a run's doctests and tests do."""
    figures = [number_value(number[0]) for number in numbers_in(text)]
    return any(one + other == total for one, other in combinations(figures, 2))
