"""Find the values that a field's name gives away, in JSON, YAML, code, query strings and forms."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import re2
from msgspec import Struct, field

from agentlens.redaction.cues import Cues
from agentlens.redaction.escapes import MASK, QUOTES, Unescaped
from agentlens.redaction.field_values import suits, value_after
from agentlens.redaction.layouts import labelled_values, layouts_patterns
from agentlens.redaction.names import INTRODUCTION, NameFields, introduced
from agentlens.redaction.vocabulary import SECRET_KINDS, Found, listed, plain_name, rules

_KEY_OR_BRACE = re.compile(
    rf"[{{}}]|(?<![\w-])(?P<key>[\w-]{{2,60}}+)[{QUOTES}]?\]?\*{{0,2}}(?P<sign> *+[:：=](?![=:>])\*{{0,2}} *+)"
)
_WORD_BEFORE = re.compile(r"[A-Za-z]+ $")
# What a list of countries has for a phone.
_DIALLING_CODE = re.compile(rf"[{QUOTES}]?\+?\d{{1,4}}[,}}{QUOTES}]")
_RAW_SIGN = r"""[\\"'\]*]* *[:=：]"""
_MOST_KEYS = 50_000


class _Object(Struct):
    """What has been seen between a pair of braces."""

    is_person: bool = False
    plain_names: list[Found] = field(default_factory=list)
    # Its `name` labels a value, as in {"name": "PostalCode", "value": …}.
    has_value: bool = False


class Fields:
    def __init__(self, extra: Iterable[str] = ()) -> None:
        self._endings = _by_name("fields")
        self._whole = _by_name("whole_fields") | dict.fromkeys(map(plain_name, extra), "CUSTOM")
        self._kinds: dict[str, tuple[str, str | None]] = {}

    def find(self, text: str) -> Iterator[Found]:
        """An empty span is a value to look for elsewhere, such as a full name that was given in two fields."""
        if not (cues := self._cues.found_in(text)):
            return
        keyed, named, personal, introduction, *apart = (cue in cues for cue in range(6))
        if any(apart):
            yield from self._named_apart(text)
        if keyed or (named and personal):
            yield from self._keyed(text)
        if introduction:
            yield from introduced(text)

    def _keyed(self, text: str) -> Iterator[Found]:
        objects, names, parent, taken = [_Object()], NameFields(), "", 0
        for match in _KEY_OR_BRACE.finditer(text):
            if match[0] == "{":
                objects.append(_Object(parent in listed("people")))
            elif match[0] == "}":
                if len(objects) > 1:
                    closed = objects.pop()
                    yield from _concluded(closed)
                    # The next member of a list has the same parent.
                    parent = "person" if closed.is_person else ""
            elif match.start() >= taken:
                parent, kind = self._kind(match["key"])
                field_name, current = parent, objects[-1]
                if kind is None and parent in ("name", "key", "number"):
                    before = _WORD_BEFORE.search(text[max(match.start() - 20, 0) : match.start()])
                    field_name, kind = self._kind(before[0] + parent) if before else (parent, None)
                is_personal = parent in listed("personal") and not _DIALLING_CODE.match(text, match.end())
                current.is_person |= is_personal and len(objects) > 1
                current.has_value |= parent == "value"
                if kind and (found := value_after(text, match, kind)):
                    taken = found.end
                    yield from names.read(field_name, found) if kind == "NAME" else [found]
                elif parent == "name" and (found := value_after(text, match, "NAME")):
                    current.plain_names.append(found)
        for unclosed in objects:
            yield from _concluded(unclosed)

    @cached_property
    def _cues(self) -> Cues:
        sign = r"[_-]*<<q>>?\]?\** *[:：=]"
        personal = _any_of([*listed("people"), *listed("personal")])
        apart = self._layouts_patterns()
        return Cues([self._names_pattern() + sign, f"name{sign}", personal + sign, INTRODUCTION, *apart])

    def revealed(self, texts: Iterable[str]) -> Iterator[tuple[str, str]]:
        """The kind and value of each telling field."""
        return ((found.kind, found.value) for text in texts for found in self.find(Unescaped(text).text))

    def excerpts(self, raw: str) -> str:
        """All of a stored text that may reveal something: most often nothing, or a few fields that many texts share."""
        if not (cues := self._raw_cues.found_in(raw)):
            return ""
        if cues != [0]:
            return raw
        # They stay together, since they may be the parts of one name.
        return b"\n".join(self._excerpt.findall(raw.encode(errors="replace"))).decode(errors="replace")

    def excerpts_pattern(self) -> str:
        """For RE2: each run of telling fields, and each introduction."""
        value = r"""(?:\\*"[^"\n]*"|'[^'\n]*'|[^\n,"]*)"""
        run = rf"\\*(?:[\w?&-]*{_any_of([*self._endings, *self._whole])}{_RAW_SIGN}[* ]*{value}[,\\\x22' ]*)+"
        return rf"(?i){run}|(?:{INTRODUCTION})[^\n]{{0,80}}"

    @cached_property
    def _excerpt(self) -> Any:
        return re2.compile(self.excerpts_pattern().encode())

    @cached_property
    def _raw_cues(self) -> Cues:
        """First that of the excerpts. The others mark a text to read whole: a table, or one with a person's `name`."""
        name, sign = r"""["']name\\*["'] *: *\\*["']""", r"""\\*["'] *:"""
        inside = rf"{_any_of(listed('people'))}{sign}[\s\[]*\{{[^{{}}]*{name}"
        beside = _any_of(listed("personal")) + sign
        apart = self._layouts_patterns()
        excerpt = f"{self._names_pattern()}{_RAW_SIGN}|{INTRODUCTION}"
        return Cues([excerpt, rf"(?s){inside}|{name}.*{beside}|{beside}.*{name}", *apart])

    def _layouts_patterns(self) -> list[str]:
        personal = listed("personal")
        return layouts_patterns(self._names_pattern(*personal), _any_of([*self._endings, *self._whole, *personal]))

    def _names_pattern(self, *more: str) -> str:
        """For RE2. A name that counts only as a whole key must start a word, or every Patel would be a `tel`."""
        whole = {name for name in (*self._whole, *more) if name.isascii()} - self._endings.keys()
        endings = {*self._endings, *self._whole, *more} - whole
        return rf"(?:{_any_of(endings)}|(?:\b|\\[nrt])_*{_any_of(whole)})"

    def _named_apart(self, text: str) -> Iterator[Found]:
        names = NameFields()
        for key, start, end, beside in labelled_values(text, self._is_telling):
            (field_name, kind), value = self._kind(key), text[start:end]
            if kind is None and any(self._kind(other)[0] in listed("personal") for other in beside):
                kind = "NAME"
            if kind and MASK not in value[:1] and suits(kind, value):
                found = Found(start, end, kind, value)
                yield from names.read(field_name, found) if kind == "NAME" else [found]

    def _is_telling(self, key: str) -> bool:
        name, kind = self._kind(key)
        return kind is not None or name == "name"

    def _kind(self, key: str) -> tuple[str, str | None]:
        if key not in self._kinds:
            if len(self._kinds) > _MOST_KEYS:
                self._kinds.clear()
            name = plain_name(key)
            # A smartphone is no phone number, but PGPASSWORD is a password.
            words = {len(plain_name(key[:at])) for at in range(len(key)) if _starts_word(key, at)}
            endings = ((at, self._endings.get(name[at:])) for at in range(len(name)))
            kind = next((kind for at, kind in endings if kind and (at in words or kind in SECRET_KINDS)), None)
            harmless = name.endswith(tuple(listed("harmless_fields")))
            self._kinds[key] = name, self._whole.get(name) or (None if harmless else kind)
        return self._kinds[key]


def _starts_word(key: str, at: int) -> bool:
    return not (at and key[at - 1].isalpha() and key[at].isascii()) or (key[at].isupper() and key[at - 1].islower())


def _by_name(group: str) -> dict[str, str]:
    return {name: kind for kind, names in rules()[group].items() for name in names.split()}


def _any_of(names: Iterable[str]) -> str:
    names = sorted(names)
    escaped = [json.dumps(name)[1:-1].replace("\\", r"\\+") for name in names if not name.isascii()]
    return f"(?:{'|'.join([*map('[ _-]?'.join, names), *escaped])})"


def _concluded(seen: _Object) -> Iterator[Found]:
    if seen.is_person and not seen.has_value:
        for name in seen.plain_names:
            if name.value.lower() not in listed("accounts"):
                yield from NameFields().read("name", name)
