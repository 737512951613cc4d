"""The shapes of a model's replies, as JSON Schema on the way out and as values on the way back."""

import json
from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from agentlens.types.findings import Stance
from agentlens.types.opinions import Aspect, ModelKind

Item = TypeVar("Item", bound=Struct)

# Models are better calibrated in words than in decimals.
Confidence = Literal["low", "medium", "high"]
CONFIDENCE: dict[str, float] = {"low": 0.4, "medium": 0.65, "high": 0.9}
# The limit steers a server that follows the schema. A longer text is cut, not refused.
Brief = Annotated[str, Meta(extra_json_schema={"maxLength": 240})]
_CHOICES = ("aspect", "kind", "decision", "stance", "component", "category", "confidence")


# Raw items are as the model wrote them, before their quotes are checked.
# In each shape the evidence comes first, so that a model writes its conclusion after it.
class RawInference(Struct):
    step: int
    quote: Brief
    aspect: Aspect
    statement: Brief
    confidence: Confidence


class RawFinding(Struct):
    step: int
    quote: Brief
    kind: ModelKind
    explanation: Brief
    confidence: Confidence
    policy: Brief | None = None
    against_step: int | None = None
    against_quote: Brief | None = None


class Revision(Struct):
    hypothesis: int
    decision: Literal["keep", "revise", "drop"]
    confidence: Confidence
    quote: Brief | None = None
    statement: Brief | None = None


class RawAssessment(Struct):
    finding: int
    step: int
    quote: Brief
    reason: Brief
    stance: Stance
    confidence: Confidence


class RawCause(Struct):
    step: int
    quote: Brief
    explanation: Brief
    component: Literal["prompt", "planner", "tool", "memory", "model", "user", "unknown"]
    category: Literal["data", "model", "process", "design", "unknown"]
    confidence: Confidence


class Shape(Struct, frozen=True):
    """A reply is an object of lists: the name of each, the type of its items, and how many there may be."""

    name: str
    lists: tuple[tuple[str, type[Struct], int], ...]


READING = Shape("read", (("statements", RawInference, 24), ("findings", RawFinding, 4)))
CHECKING = Shape("check", (("revisions", Revision, 28),))
ASSESSING = Shape("rule", (("rulings", RawAssessment, 6), ("root_cause", RawCause, 1)))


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
        fields = msgspec.json.schema(kind)["$defs"][kind.__name__]["properties"]
        lists[name] = {"type": "array", "items": _closed({k: _typed(v) for k, v in fields.items()}), "maxItems": most}
    return {"title": shape.name, **_closed(lists)}


def _closed(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _typed(field: dict[str, Any]) -> dict[str, Any]:
    return ({"type": "string"} if "enum" in field else {}) | {k: v for k, v in field.items() if k != "default"}


def _objects_in(text: str) -> Iterator[dict[str, Any]]:
    at = 0
    while (at := text.find("{", at)) >= 0:
        try:
            found, at = json.JSONDecoder(strict=False).raw_decode(text, at)
            yield found
        except (ValueError, RecursionError):
            at += 1


def _tidied(item: Any) -> Any:
    """Without a schema to hold it, a model writes "High", or a number."""
    if not isinstance(item, dict):
        return item
    words = {key: value.strip().lower() for key, value in item.items() if key in _CHOICES and isinstance(value, str)}
    if isinstance(number := item.get("confidence"), float | int) and 0 <= number <= 1:
        words["confidence"] = min(CONFIDENCE, key=lambda word: abs(CONFIDENCE[word] - number))
    return item | words


def parse(text: str, shape: Shape) -> Reply | None:
    """A server that ignores the schema lets the model put drafts, prose or a fence around its object."""
    fitting = [found for found in _objects_in(text) if any(name in found for name, _, _ in shape.lists)]
    if not fitting:
        return None
    found = fitting[-1]
    reply = Reply({})
    for name, kind, _ in shape.lists:
        given = found.get(name) or []
        reply.lists[name] = []
        for item in map(_tidied, given if isinstance(given, list) else [given]):
            try:
                # Encoding refuses half characters, which could not be stored.
                reply.lists[name].append(msgspec.json.decode(msgspec.json.encode(item), type=kind, strict=False))
            except (msgspec.MsgspecError, UnicodeError, OverflowError):
                reply.malformed += 1
    return reply
