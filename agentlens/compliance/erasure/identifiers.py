"""Find a person's other identifiers in their sessions. They are suggested, never erased automatically."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from agentlens.ingest.formats.values import decoded
from agentlens.redaction.shapes import by_shape
from agentlens.redaction.vocabulary import plain_name
from agentlens.store.database import open_for_reading
from agentlens.store.erasure.selection import Selection, is_telling, named, user_fields
from agentlens.store.store import Store
from agentlens.types.events import Session

# Each costs a search of the store.
MOST_TRIED = 20
_WHO = "(?:end)?user|customer|patient|employee|member|person|contact|visitor|passenger|account|distinct"
_ID = re.compile(rf".*(?:{_WHO})(?:id|uuid|number|name|hash)?|safetyidentifier|用户(?:id)?")
_CONTACT = re.compile(r".*(?:email(?:address)?|(?:phone|mobile)(?:number)?)|邮箱|电话|手机号?")
# Objects that only group some fields of the record around them.
_PART_OF_RECORD = re.compile(rf"{_WHO}|name|profile|data|result")

Record = dict[str, str]


class Identifier(NamedTuple):
    value: str
    field: str
    # How many sessions it would add.
    sessions: int


def other_identifiers(db: Path, selection: Selection) -> list[Identifier]:
    """Return the identifiers that match sessions outside the selection."""
    if not selection.people:
        return []
    with open_for_reading(db) as connection:
        theirs, threads = named(connection, Selection.of_people(connection, selection.people))
        candidates = [pair for fields in user_fields(connection, threads) for pair in _identifiers(_flat(fields))]
    for session in Store(db).sessions(sorted(theirs)):
        candidates += _in_session(session, selection)
    fields = dict(reversed(candidates))
    counts = Counter(value for value, _ in candidates if is_telling(value) and not selection.names(value))
    found = []
    with open_for_reading(db) as connection:
        for value, _ in counts.most_common(MOST_TRIED):
            if more := named(connection, Selection.of_people(connection, [value]))[0] - theirs:
                found.append(Identifier(value, fields[value], len(more)))
    return found


def _in_session(session: Session, selection: Selection) -> Iterator[tuple[str, str]]:
    """Collect identifiers that the person typed or that share a record with theirs, but not their companions'."""
    arguments = {step.number: decoded(step.arguments) for step in session.steps if step.arguments}
    for step in session.steps:
        if step.kind == "user" and step.text:
            yield from ((f.value, f.kind.lower()) for f in by_shape(step.text) if f.kind in ("EMAIL", "PHONE"))
        elif step.kind == "tool_result":
            asked, answer = arguments.get(step.call_step or 0), decoded(step.text)
            # A look-up by one identifier returns the record with the others.
            for record in (_flat(asked) | _flat(answer), *map(_flat, _objects(answer))):
                if any(map(selection.names, record.values())):
                    yield from _identifiers(record)


def _objects(value: Any) -> Iterator[dict[str, Any]]:
    waiting = [value]
    for item in waiting:
        if isinstance(item, dict):
            yield item
            waiting += item.values()
        elif isinstance(item, list):
            waiting += item


def _flat(value: Any, prefix: str = "") -> Record:
    record: Record = {}
    for key, item in value.items() if isinstance(value, dict) else ():
        if type(item) in (str, int):
            record[prefix + key] = str(item).strip()
        elif not prefix and _PART_OF_RECORD.fullmatch(plain_name(key)):
            record |= _flat(item, f"{key}.")
    return record


def _identifiers(record: Record) -> Iterator[tuple[str, str]]:
    """Each value with its field."""
    for field, value in record.items():
        name = plain_name(field)
        if (_CONTACT.fullmatch(name) and re.search(r"@|\d{4}", value)) or (_ID.fullmatch(name) and " " not in value):
            yield value, field
    plain = {plain_name(field.rpartition(".")[2]): value for field, value in record.items()}
    if plain.get("firstname") and plain.get("lastname"):
        yield f"{plain['firstname']} {plain['lastname']}", "name"
    elif name := plain.get("fullname") or plain.get("姓名", ""):
        yield name, "name"
