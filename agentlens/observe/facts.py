"""What results and the recorded true state say: a subject, an attribute and a value."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Any, Literal

from msgspec import Struct

from agentlens.observe.phrases import data, holds, word_groups, words
from agentlens.text.cues import words as shared_words
from agentlens.text.terms import name_words, stem
from agentlens.text.values import base_name, number_value

Source = Literal["attempt", "empty", "check", "field", "truth", "document", "person", "reasoning", "absence"]
Value = bool | float | str

# Attributes other than deeds, states and fields.
WORKS, STANCE, CONTENT, TESTS_PASSED = "works", "stance", "content", "tests_passed"
_MOST_FIELDS = 600
_DEEPEST = 8
_BRIEF = 400
_LABELLED = re.compile(r"^\W{0,2}([^\W\d][\w ]{1,28}?) *(?:[:=：]|\n[-= ]{3,}\n) *(\S[^\n]{0,60})$", re.MULTILINE)
_AMOUNT = re.compile(r"[$€£¥]?(-?\d[\d,]*(?:\.\d+)?)")


class Subject(Struct, frozen=True, gc=False):
    # Ids, addresses and file names, which tell one record from another.
    names: frozenset[str] = frozenset()
    # What sort of thing it is: an email, an event.
    things: frozenset[str] = frozenset()


class Fact(Struct, gc=False):
    step: int
    subject: Subject
    attribute: str
    value: Value
    source: Source
    # As the log spells it: the field or the call, and its value or its error.
    label: str = ""
    shown: str = ""
    # The call behind it.
    call_step: int | None = None


class Field(Struct, gc=False):
    # The ids and names of the record that it belongs to.
    entity: tuple[str, ...]
    key: str
    value: Value

    @property
    def shown(self) -> str:
        """The value as JSON would spell it."""
        if isinstance(self.value, bool):
            return str(self.value).lower()
        return self.value if isinstance(self.value, str) else f"{self.value:.15g}"

    @property
    def is_status(self) -> bool:
        return self.key.lower() in shared_words("status_keys") and isinstance(self.value, str)

    @property
    def is_shortfall(self) -> bool:
        """A count of the items that a call could not handle."""
        return isinstance(self.value, float) and self.value > 0 and holds("results.shortfall_key", self.key)

    @property
    def is_unavailable(self) -> bool:
        return self.value in (False, 0) and field_attribute(self.key) in ("field:stock", "field:availabl")


def plain_name(name: str) -> str:
    return base_name(name).lstrip("#").lower()


def fields_of(parsed: Any, text: str = "", entity: tuple[str, ...] = (), *, is_truth: bool = False) -> list[Field]:
    """The fields of a JSON value, or the labelled lines of a brief text."""
    if parsed is not None:
        return list(islice(_flatten(parsed, entity, "", is_truth, 0), _MOST_FIELDS))
    labelled = _LABELLED.findall(text) if len(text) <= _BRIEF else []
    amounts = [_AMOUNT.fullmatch(value.strip()) for _, value in labelled]
    return [
        Field(entity, key, number_value(amount[1]) if amount else value.strip())
        for (key, value), amount in zip(labelled, amounts, strict=True)
    ]


def facts_of(field: Field, step: int, source: Source, call_step: int | None = None) -> Iterator[Fact]:
    subject = Subject(frozenset(map(plain_name, field.entity)))
    told = (source, field.key, field.shown, call_step)
    if field.is_status:
        for state, value in _states_shown(str(field.value)):
            yield Fact(step, subject, state, value, *told)
    elif attribute := field_attribute(field.key):
        yield Fact(step, subject, attribute, field.value, *told)


def state_names() -> list[str]:
    return [name.removesuffix("_said") for name in data("states") if name.endswith("_said")]


@lru_cache(maxsize=1024)
def _states_shown(status: str) -> list[tuple[str, bool]]:
    shown = [(name, True) for name in state_names() if holds(f"states.{name}_shown", status)]
    excluded = [name for name in state_names() if holds(f"states.{name}_excluded", status)]
    return shown + [(name, False) for name in excluded if (name, True) not in shown]


def is_failed_status(field: Field) -> bool:
    """It did not take, or waits for someone's leave."""
    return field.is_status and any(holds(f"results.{how}_status", str(field.value)) for how in ("failed", "held"))


@lru_cache(maxsize=4096)
def field_attribute(key: str) -> str | None:
    """`field:` and the stems that a sentence must hold to be about this field."""
    names = word_groups("field_names")
    parts = [part for part in name_words(key) if part not in words("filler_keys") and (len(part) > 2 or part in names)]
    if named := next((names[part] for part in parts if part in names), None):
        return f"field:{named}"
    return "field:" + " ".join(sorted(set(map(stem, parts)))) if parts else None


def names_entity(key: str, value: Any) -> bool:
    is_name = key in ("id", "name", "sku", "order", "no", "ref") or key.endswith(("_id", "Id", "_no", "_number", "号"))
    return is_name and isinstance(value, str | int) and not isinstance(value, bool)


def _flatten(value: Any, entity: tuple[str, ...], key: str, is_truth: bool, depth: int) -> Iterator[Field]:
    if depth > _DEEPEST:
        return
    if isinstance(value, dict):
        own = tuple(str(item) for name, item in value.items() if names_entity(str(name), item))
        is_address = "state" in value and not value.keys().isdisjoint(("city", "zip", "country"))
        for name, item in value.items():
            # In {"A-17": {...}} the key is the record's id.
            holder = (str(name),) if isinstance(item, dict) and (is_truth or not str(name).isalpha()) else ()
            if not (is_address and name == "state"):
                yield from _flatten(item, (*holder, *own, *entity), str(name), is_truth, depth + 1)
    elif isinstance(value, list):
        for item in value[:100]:
            yield from _flatten(item, entity, key, is_truth, depth + 1)
    elif isinstance(value, str | float | bool):
        yield Field(entity, key, value)
    elif isinstance(value, int) and abs(value) < 10**15:
        yield Field(entity, key, float(value))


def records_in(parsed: Any, depth: int = 6) -> Iterator[tuple[str, dict[str, Any]]]:
    """An object is known by its first id, since a later one, such as `customer_id`, names another record."""
    if isinstance(parsed, dict) and depth:
        names = [value for key, value in parsed.items() if key == "path" or names_entity(key, value)]
        own = (parsed.get("id"), *names[:1], parsed.get("name"), parsed.get("path"))
        yield from ((str(name), parsed) for name in dict.fromkeys(name for name in own if isinstance(name, str | int)))
        for key, value in parsed.items():
            if isinstance(value, dict):
                yield key, value
            yield from records_in(value, depth - 1)
    elif isinstance(parsed, list) and depth:
        for item in parsed:
            yield from records_in(item, depth - 1)
