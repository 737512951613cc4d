"""Keep the fields in which a record says whose it is, so that erasure, holds and redaction can find the person."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Literal

from agentlens.ingest.formats.format import Fields
from agentlens.ingest.formats.messages import add_details
from agentlens.ingest.formats.values import as_name, decoded
from agentlens.text.encoding import well_formed
from agentlens.types.events import Event

# The key in an event's details. It holds a list of objects, each with one of the record's own keys.
PERSON = "person"

_PERSONAL = re.compile(
    r"(?:^|_)(?:(?:(?:end_?)?user|customer|patient|employee|member|person|contact|visitor)"
    r"(?:_?(?:ids?|uuid|name|hash|number|pseudo_id))?|(?:account|distinct|author|sender)_?(?:id|name)"
    r"|safety_identifier|e_?mail(?:_?address)?|(?:phone|mobile)(?:_?number)?"
    r"|(?:first|last|middle|full|given|family|sur)_?name|(?:address|street)(?:_?line)?_?[12]?)$"
    r"|^(?:姓名|用户|用户_?id|邮箱|电话|手机号?|地址)$"
)
_OF_A_MACHINE = re.compile(r"(?:server|peer|local|host|network)_address$")
# What was said is stored anyway, and the schemas of tools name fields without holding any.
_NOT_ABOUT_THE_RECORD = re.compile(
    r"content|parts|inputs?|outputs?|arguments|args|result|tool_calls|tools|functions|properties|true_state|usage"
)
# Tables hold these as JSON text.
_MAY_BE_TEXT = re.compile(r"(?:^|_)(?:metadata|extra|attributes|request|parameters|tags|trace|observations)$")
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|[\W_]+")
_LONGEST = 256


def note_people(fields: Fields, events: list[Event]) -> None:
    """A record may hold many people's traces, so a field goes to the events of the list member that it stands in."""
    if not (events and (found := _search(fields, "", ""))):
        return
    at: dict[str, dict[str, Event]] = {}
    below: dict[str, dict[str, Event]] = {}
    for event in events:
        at.setdefault(event.source_pointer, {}).setdefault(event.thread, event)
        for pointer in _upwards(event.source_pointer):
            below.setdefault(pointer, {}).setdefault(event.thread, event)
    for member, field in found:
        owners = below.get(member) or next((at[pointer] for pointer in _upwards(member) if pointer in at), {})
        for event in owners.values():
            if field not in (noted := (event.details or {}).get(PERSON, [])):
                add_details(event, {PERSON: [*noted, field]})


def _search(fields: Fields, pointer: str, member: str) -> list[tuple[str, Fields]]:
    """Each field, with the pointer of the innermost list member around it."""
    found: list[tuple[str, Fields]] = []
    for key, treatment in _treatments(tuple(fields)):
        value = fields[key]
        if treatment == "keep":
            found += [(member, {key: kept}) for kept in _identifiers(value)]
        elif treatment == "decode":
            value = decoded(value)
        if type(value) is dict:
            found += _search(value, f"{pointer}/{key}", member)
        elif type(value) is list:
            for index, item in enumerate(value):
                if type(item) is not dict:
                    continue
                if "value" in item and type(name := item.get("key")) is str:  # An attribute of a span.
                    if _treatment(name) in ("keep", "decode"):
                        found += _search({name: _unwrapped(item["value"])}, pointer, member)
                else:
                    place = f"{pointer}/{key}/{index}"
                    found += _search(item, place, place)
    return found


@lru_cache(maxsize=256)
def _treatments(keys: tuple[str, ...]) -> list[tuple[str, str]]:
    """A log's objects come in few shapes."""
    return [(key, treatment) for key in keys if (treatment := _treatment(key)) != "skip"]


@lru_cache(maxsize=4096)
def _treatment(key: object) -> Literal["keep", "skip", "decode", "enter"]:
    name = _WORD_BREAK.sub("_", str(key)).lower()
    if _PERSONAL.search(name) and not _OF_A_MACHINE.search(name):
        return "keep"
    if _NOT_ABOUT_THE_RECORD.fullmatch(name):
        return "skip"
    return "decode" if _MAY_BE_TEXT.search(name) else "enter"


def _identifiers(value: Any) -> list[str | dict[str, str]]:
    if isinstance(value, dict):
        own = {key: name for key in ("id", "uuid", "name", "login") if (name := _short(value.get(key)))}
        return [own] if own else []
    return [name for item in (value if isinstance(value, list) else [value]) if (name := _short(item))]


def _short(value: object) -> str | None:
    name = as_name(value)
    return well_formed(name) if name and len(name) <= _LONGEST else None


def _unwrapped(value: Any) -> Any:
    """OTLP writes {"stringValue": "u-17"}."""
    return next(iter(value.values())) if isinstance(value, dict) and len(value) == 1 else value


def _upwards(pointer: str) -> Iterator[str]:
    while pointer:
        yield pointer
        pointer = pointer.rpartition("/")[0]
    yield ""
