"""The deeds that verbs name, in any of their forms."""

import re
from functools import cache

from agentlens.observe.phrases import data, word_groups

# Any change to a file or record can be told with one of these.
GENERAL_DEEDS = frozenset({"create", "change", "save"})
_WORD = re.compile(r"[a-z]+")


def _inflected(verb: str, ending: str) -> set[str]:
    stems = {verb.removesuffix("e"), verb + verb[-1]}
    if ending == "ed" and verb.endswith("y"):
        stems.add(verb[:-1] + "i")
    return {stem + ending for stem in stems}


@cache
def base_forms() -> dict[str, str]:
    return {verb: deed for verb, deed in word_groups("deeds").items() if verb.isascii()}


@cache
def past_forms() -> dict[str, str]:
    irregular = data("words")["irregular_past"]
    return {
        form: deed
        for verb, deed in base_forms().items()
        for form in irregular.get(verb, "").split() or _inflected(verb, "ed")
    }


@cache
def _all_forms() -> dict[str, str]:
    gerunds = {form: deed for verb, deed in base_forms().items() for form in _inflected(verb, "ing")}
    return gerunds | past_forms() | base_forms()


@cache
def _chinese() -> re.Pattern[str]:
    return re.compile("|".join(verb for verb in word_groups("deeds") if not verb.isascii()))


def deed_of(verb: str) -> str | None:
    return _all_forms().get(verb.lower()) or word_groups("deeds").get(verb)


def chinese_deeds(text: str) -> list[str]:
    return [] if text.isascii() else [word_groups("deeds")[verb] for verb in _chinese().findall(text)]


def deeds_in(text: str, *, past: bool = False) -> frozenset[str]:
    forms = past_forms() if past else _all_forms()
    return frozenset([forms[word] for word in _WORD.findall(text.lower()) if word in forms] + chinese_deeds(text))


def is_outward(deed: str) -> bool:
    """It reaches beyond the agent's workspace, so no edit of a file can have done it."""
    return word_groups("deed_effects").get(deed) == "send" or deed in ("commit", "restart", "download")
