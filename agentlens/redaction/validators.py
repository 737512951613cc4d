"""Tell a value from what only has its shape."""

import re
from collections.abc import Callable

from agentlens.redaction.vocabulary import listed
from agentlens.text.cues import words

# A variable, a template's slot, or a value that is starred out already.
_STAND_IN = re.compile(r"\$[{(]|\$[A-Z_]+$|\$[a-z_]+$|[{<].*[}>]$|%[s(]|[*x.•…]+$|(?i:your[ _-])")
_CODE = re.compile(r"[A-Za-z_][\w.]*[(\[]|[A-Za-z_]\w*(?:\.[A-Za-z_]+)+$|[(\[{/]")
_ISSUER = re.compile(r"4|5[1-5]|2[2-7]|3[04-8]|6[0245]")


def digits_of(value: str) -> str:
    return re.sub(r"[^0-9]", "", value)


def literal(value: str) -> bool:
    return any(map(str.isalnum, value)) and value.lower() not in listed("not_values") and not _STAND_IN.match(value)


def is_code(value: str) -> bool:
    return bool(_CODE.match(value))


def not_a_word(value: str) -> bool:
    return literal(value) and not re.fullmatch(r"[A-Za-z]?[a-z_.-]*|[A-Z_]+", value)


def _password_in_prose(value: str) -> bool:
    return literal(value) and not is_code(value) and bool(re.search(r"\d|[!@#$%^&*]\w|[a-z][A-Z].*[!?]", value))


def _not_a_state(value: str) -> bool:
    return literal(value) and value.lower() not in listed("states")


def _random(value: str) -> bool:
    """`sk-learn-style-estimators` and `npm_config_registry_url` have no long run that a machine made."""
    runs = re.findall(r"[A-Za-z0-9]{8,}", value)
    return any(len(run) >= 20 or not (run.isalpha() and (run.islower() or run.istitle())) for run in runs)


def _email(value: str) -> bool:
    """Not `git@host`, nor `logo@2x.png`."""
    ending = value.rpartition(".")[2].lower()
    is_file = ending in ("png", "jpg", "svg", "gif") or (len(ending) > 2 and ending in words("file_extensions"))
    return not value.startswith("git@") and (not is_file or ending in ("com", "org", "net"))


def _card(value: str) -> bool:
    digits = digits_of(value)
    total = sum(sum(divmod(int(digit) * (1 + at % 2), 10)) for at, digit in enumerate(reversed(digits)))
    # Fourteen digits that start with 2 are a date and a time.
    return total % 10 == 0 and bool(_ISSUER.match(digits)) and (len(digits) >= 16 or digits[0] == "3")


def _chinese_id(value: str) -> bool:
    total = sum(int(digit) * pow(2, 17 - at, 11) for at, digit in enumerate(value[:17]))
    return "10X98765432"[total % 11] == value[17].upper()


def _iban(value: str) -> bool:
    plain = value.replace(" ", "")
    return len(plain) >= 15 and int("".join(str(int(sign, 36)) for sign in plain[4:] + plain[:4])) % 97 == 1


def phone(value: str) -> bool:
    return 7 <= len(digits_of(value)) <= 15 and not re.match(r"\d{4}-\d\d-\d\d", value)


def _international_phone(value: str) -> bool:
    return 10 <= len(digits_of(value)) <= 15 and value.count(".") != 1


CHECKS: dict[str, Callable[[str], bool]] = {
    "literal": literal,
    "not_a_word": not_a_word,
    "not_a_state": _not_a_state,
    "password_in_prose": _password_in_prose,
    "random": _random,
    "email": _email,
    "card": _card,
    "chinese_id": _chinese_id,
    "iban": _iban,
    "phone": phone,
    "international_phone": _international_phone,
}
