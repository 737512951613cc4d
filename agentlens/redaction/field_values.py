"""Read the value that follows a field's name, unless it is code, a stand-in or of another kind."""

import re

from agentlens.redaction import validators
from agentlens.redaction.escapes import MASK, QUOTES
from agentlens.redaction.vocabulary import HAN, Found, listed, plain_name, rules

_QUOTED = re.compile(rf"[bru]?([{QUOTES}])((?:(?!\1)[^\n\"]|(?!\1)\"){{1,4000}}+)\1")
_ENDS = rf"(?= *(?:$|[\n\r,;.|)}}&(，。；{QUOTES}]))"
_WORD = re.compile(rf"[^\s,;&}}){QUOTES}，。；]{{1,4000}}+")
_NUMBER = re.compile(r"\+?\(?[A-Z]{0,2}\d[\d ()-]{4,24}[\dXx](?!\w|\.\d)")
_NUMBERS = ("PHONE", "CARD", "ID", "ACCOUNT")
_UNQUOTED = {
    "NAME": re.compile(rf"[{HAN}]{{2,4}}(?![{HAN}])|[A-ZÀ-Þ][^\W\d_]+(?:[ '-][A-ZÀ-Þ][^\W\d_]*){{0,3}}{_ENDS}"),
    "ADDRESS": re.compile(rf"[{HAN}][\w-]{{5,80}}|\d{{1,6}}[A-Za-z]?(?: [A-Z][\w]{{0,30}}){{1,5}}"),
    "BIRTH": re.compile(rules()["date"]),
    "POSTCODE": re.compile(rules()["postcode"] + r"(?![\w-]|\.\w)"),
    **dict.fromkeys(_NUMBERS, _NUMBER),
}
_PERSON = re.compile(r"[^\W\d_]+(?:[ ,.'’·-]{1,2}[^\W\d_]+){0,5}\.?")
_STREET = re.compile(rf"(?=.*\w\w)(?:[\w .,#'’/()-]*\w \w[\w .,#'’/()-]*|.*[{HAN}].*)")
_POSTCODE = re.compile(r"(?=.*\d)[A-Za-z\d][A-Za-z\d -]{2,9}")
_LONGEST_DATE = 32
_LONGEST_PERSONAL = 200


def value_after(text: str, key: re.Match[str], kind: str) -> Found | None:
    if quoted := _QUOTED.match(text, key.end()):
        found = Found(*quoted.span(2), kind, quoted[2])
    else:
        in_query = key["sign"] == "=" and text[key.start() - 1 : key.start()] in ("?", "&")
        bare = (_WORD if in_query else _UNQUOTED.get(kind, _WORD)).match(text, key.end())
        if not bare or validators.is_code(bare[0].lstrip("(")):
            return None
        value = bare[0].rstrip(".")
        if bare.re is _WORD and not in_query and not _stands_for_itself(value, key, text[bare.end() : bare.end() + 1]):
            return None
        found = Found(bare.start(), bare.start() + len(value), kind, value)
    return found if MASK not in found.value[:1] and suits(kind, found.value) else None


def _stands_for_itself(value: str, key: re.Match[str], after: str) -> bool:
    """Without quotes, a word may be a variable (`password=pw)`) or prose (`Password: must be long`)."""
    if not re.fullmatch(r"[^\W\d]+", value):
        return True
    if value.lower() in listed("states") or plain_name(key["key"]) in plain_name(value) or key["sign"].startswith(" "):
        return False
    return after not in (",", ")") and (key["sign"] == "=" or after != " ")


def suits(kind: str, value: str) -> bool:
    if not validators.literal(value):
        return False
    if kind == "NAME":
        return len(value) < _LONGEST_PERSONAL and bool(_PERSON.fullmatch(value.replace("+", " ")))
    if kind == "ADDRESS":
        return len(value) < _LONGEST_PERSONAL and bool(_STREET.fullmatch(value.replace("\n", " ").replace("+", " ")))
    if kind == "BIRTH":
        # Not a format, such as YYYY-MM-DD, nor a sentence about the field.
        return len(validators.digits_of(value)) >= 4 and len(value) <= _LONGEST_DATE
    if kind == "POSTCODE":
        return bool(_POSTCODE.fullmatch(value))
    if kind in _NUMBERS:
        return len(validators.digits_of(value)) >= 6
    if kind == "TOKEN":
        # Parsers and language models have tokens too.
        return len(value) >= 8 and (validators.not_a_word(value) or len(value) >= 20)
    return kind == "CUSTOM" or len(value) >= 3
