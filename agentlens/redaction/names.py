"""Take a person's name apart, and put it together from the fields that hold its parts."""

import re
from collections.abc import Iterator

from agentlens.redaction.vocabulary import FULL_NAME, HAN, Found, is_everyday, listed

_PART = re.compile(r"[^\W\d_]+")
_CHINESE = re.compile(f"[{HAN}]+")
_PART_FIELD = re.compile(r"(first|given|fore|middle|last|family|sur|maiden)name$")
_LATIN_WORD = r"[^\W\d_]{1,30}+(?:['’-][^\W\d_]{1,30}+){0,2}"
# For RE2. What follows it is read by `introduced`.
INTRODUCTION = (
    r"(?:\b|\\[nrt])(?:my|his|her) (?:(?:full|first|last|legal|family) |sur)?name(?: is|['’]s)"
    r"|我叫|我的?(?:名字|姓名)[是叫]"
)
_LATIN_NAME = rf"(?![{HAN}]){_LATIN_WORD}(?:(?:(?<= \w)\.)? {_LATIN_WORD}){{0,4}}"
_INTRODUCED = re.compile(
    rf"(?i:{INTRODUCTION})[:：]? ?(?:(?P<chinese>[{HAN}]{{2,4}}+)(?![{HAN}])"
    rf"|[*\"'“\ue001]{{0,2}}(?:(?:Mrs?|Ms|Dr)\.? )?(?P<latin>{_LATIN_NAME}))"
)


def parts_of(name: Found) -> Iterator[Found]:
    """Each part, then the whole. An organisation's name stays in one piece, which is how `Names` knows it."""
    words = _PART.findall(name.value.lower())
    if len(words) > 1 and not listed("organisations").isdisjoint(words):
        if not all(map(is_everyday, words)):
            yield name
        return
    parts = [part for part in _PART.finditer(name.value) if part[0].lower() not in listed("not_values")]
    yield from (Found(name.start + part.start(), name.start + part.end(), "NAME", part[0]) for part in parts)
    if len(parts) > 1:
        yield Found(0, 0, FULL_NAME, " ".join(part[0] for part in parts))


class NameFields:
    """Follows the name fields of one text. A person's parts come together, until one of their fields comes again."""

    def __init__(self) -> None:
        self._parts: dict[str, list[str]] = {}

    def read(self, field: str, name: Found) -> Iterator[Found]:
        found = list(parts_of(name))
        yield from found
        own = [part.value for part in found if part.kind == "NAME" and " " not in part.value]
        if not (role := _PART_FIELD.search(field)):
            yield from (Found(0, 0, FULL_NAME, part) for part in own if _CHINESE.fullmatch(part))
            return
        if role[1] in self._parts:
            self._parts.clear()
        for other in (part for parts in self._parts.values() for part in parts):
            for one in own:
                wholes = (one + other, other + one) if _CHINESE.fullmatch(one + other) else (f"{other} {one}",)
                yield from (Found(0, 0, FULL_NAME, whole) for whole in wholes)
        self._parts[role[1]] = own


def introduced(text: str) -> Iterator[Found]:
    """The name after "my name is" and the like."""
    for match in _INTRODUCED.finditer(text):
        if name := match["chinese"]:
            # 我叫 also means "I order" and "I ask".
            if not match[0].startswith("我叫") or name[0] in listed("chinese_surnames"):
                yield from (Found(*match.span("chinese"), "NAME", name), Found(0, 0, FULL_NAME, name))
        elif name := _leading_name(match["latin"]):
            start = match.start("latin")
            yield from parts_of(Found(start, start + len(name), "NAME", name))


def _leading_name(phrase: str) -> str:
    """The words with a capital. Typed without capitals, a name is at most two words that are no ordinary ones."""
    words, taken = phrase.split(" "), 0
    for count, word in enumerate(words, 1):
        if word.lower() in listed("states") or re.fullmatch(r"I(?:['’]\w+)?", word):
            break
        if phrase[0].isupper():
            if word[0].isupper():
                taken = count
            elif word not in listed("name_particles"):
                break
        elif count <= 2 and (word in listed("everyday_names") or not is_everyday(word)):
            taken = count
        else:
            break
    return " ".join(words[:taken])
