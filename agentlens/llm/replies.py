"""JSON Schemas for a model's replies, and their parsing."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from agentlens.types.findings import Kind, Severity, Stance
from agentlens.types.opinions import Aspect

Item = TypeVar("Item", bound=Struct)

# Models are better calibrated in words than in decimals.
Confidence = Literal["low", "medium", "high"]
CONFIDENCE: dict[str, float] = {"low": 0.4, "medium": 0.65, "high": 0.9}
# The limit steers a server that follows the schema. A longer text is cut, not refused.
Brief = Annotated[str, Meta(extra_json_schema={"maxLength": 240})]
_CHOICES = ("aspect", "kind", "severity", "stance", "component", "category", "confidence")


# Raw items are as the model wrote them, before their quotes are checked.
# In each shape the evidence comes first, so that a model writes its conclusion after it.
class RawInference(Struct):
    step: int
    quote: Brief
    aspect: Aspect
    statement: Brief
    confidence: Confidence


class RawRemark(Struct):
    step: int
    quote: Brief
    statement: Brief


class RawCause(Struct):
    step: int
    quote: Brief
    explanation: Brief
    component: Literal["prompt", "planner", "tool", "memory", "model", "user", "unknown"] = "unknown"
    category: Literal["data", "model", "process", "design", "unknown"] = "unknown"
    confidence: Confidence = "medium"


class RawFinding(Struct, kw_only=True):
    step: int
    quote: Brief
    against_step: int | None = None
    against_quote: Brief | None = None
    explanation: Brief
    kind: Kind
    severity: Severity = "medium"
    confidence: Confidence = "medium"
    first_step: int | None = None
    last_step: int | None = None
    policy: str | None = None
    old_name: str | None = None
    new_name: str | None = None
    believed: RawRemark | None = None
    cause: RawCause | None = None
    impact: RawRemark | None = None
    fix: Brief | None = None


class RawAssessment(Struct):
    finding: int
    step: int
    quote: Brief
    reason: Brief
    stance: Stance
    confidence: Confidence


class Shape(Struct, frozen=True):
    """A reply is an object of lists: the name of each, the type of its items, and how many there may be."""

    name: str
    lists: tuple[tuple[str, type[Struct], int], ...]


FINDINGS_PER_CHECK = 8
READING = Shape("read", (("findings", RawFinding, 8), ("statements", RawInference, 8)))
ASSESSING = Shape("rule", (("rulings", RawAssessment, FINDINGS_PER_CHECK), ("root_cause", RawCause, 1)))


class Reply(Struct):
    lists: dict[str, list[Any]]
    # Items that did not fit their shape.
    malformed: int = 0

    def of(self, kind: type[Item]) -> list[Item]:
        return [item for items in self.lists.values() for item in items if isinstance(item, kind)]


@cache
def schema_of(shape: Shape) -> dict[str, Any]:
    """Strict servers want every key required, no other allowed, and no defaults."""
    lists = {}
    for name, kind, most in shape.lists:
        schema = msgspec.json.schema(kind)
        lists[name] = {"type": "array", "items": _strict(schema, schema["$defs"]), "maxItems": most}
    return {"title": shape.name, **_closed(lists)}


def _closed(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _strict(node: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    if "$ref" in node:
        fields = definitions[node["$ref"].rpartition("/")[2]]["properties"]
        return _closed({name: _strict(field, definitions) for name, field in fields.items()})
    if "anyOf" in node:
        return {"anyOf": [_strict(choice, definitions) for choice in node["anyOf"]]}
    return ({"type": "string"} if "enum" in node else {}) | {k: v for k, v in node.items() if k != "default"}


def _objects_in(text: str) -> Iterator[dict[str, Any]]:
    at = 0
    while (at := text.find("{", at)) >= 0:
        try:
            found, at = json.JSONDecoder(strict=False).raw_decode(text, at)
            yield found
        except (ValueError, RecursionError):
            at += 1


def _tidied(item: Any) -> Any:
    """Normalise values: without an enforced schema, a model may write "High" or a number."""
    if not isinstance(item, dict):
        return item
    words = {key: _tidied(value) for key, value in item.items() if isinstance(value, dict)}
    words |= {key: value.strip().lower() for key, value in item.items() if key in _CHOICES and isinstance(value, str)}
    if isinstance(number := item.get("confidence"), float | int) and 0 <= number <= 1:
        words["confidence"] = min(CONFIDENCE, key=lambda word: abs(CONFIDENCE[word] - number))
    return item | words


def _decoded(item: Any, kind: type[Item]) -> Item | None:
    """Drop an invalid optional field, and keep the item."""
    fields = msgspec.structs.fields(kind)
    given = [field for field in fields if isinstance(item, dict) and field.name in item]
    values = {}
    for field in given:
        # Encoding refuses half characters, which could not be stored.
        with suppress(msgspec.MsgspecError, UnicodeError, OverflowError):
            written = msgspec.json.encode(item[field.name])
            values[field.name] = msgspec.json.decode(written, type=field.type, strict=False)
    return kind(**values) if all(field.name in values for field in fields if field.required) else None


def parse(text: str, shape: Shape) -> Reply | None:
    """A server that ignores the schema lets the model put drafts, prose or a fence around its object."""
    fitting = [found for found in _objects_in(text) if any(name in found for name, _, _ in shape.lists)]
    if not fitting:
        return None
    found = fitting[-1]
    reply = Reply({})
    for name, kind, _ in shape.lists:
        given = found.get(name) or []
        items = [_decoded(_tidied(item), kind) for item in (given if isinstance(given, list) else [given])]
        reply.lists[name] = list(filter(None, items))
        reply.malformed += items.count(None)
    return reply
