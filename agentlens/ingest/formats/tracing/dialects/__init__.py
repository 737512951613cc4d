"""Attribute dialects: each says what it can of a span, and one span may mix them."""

from msgspec import structs

from agentlens.ingest.formats.tracing.dialects import (
    adk,
    genai,
    langfuse,
    langsmith,
    openinference,
    openllmetry,
    vercel,
)
from agentlens.ingest.formats.tracing.dialects.attributes import is_withheld
from agentlens.ingest.formats.tracing.span import Reading, Span
from agentlens.ingest.formats.values import as_name

# GenAI comes late, because the others borrow its keys for spans that they describe better themselves.
_DIALECTS = (adk.read, openinference.read, vercel.read, langsmith.read, genai.read, openllmetry.read, langfuse.read)


def interpret(span: Span) -> Reading:
    """Each fact comes from the container if it knows it, else from the first dialect that does."""
    reading = structs.replace(span.reading) if span.reading else Reading()
    if span.attributes or span.events:
        captured = {key: value for key, value in span.attributes.items() if not is_withheld(value)}
        span = structs.replace(span, attributes=captured)
        for dialect in _DIALECTS:
            if found := dialect(span):
                _fill(reading, found)
    if reading.role is None and span.reading is None and _is_unlabelled_model_call(span, reading):
        reading.role = "model"
    reading.error = reading.error if reading.error is not None else _error(span)
    return reading


def _is_unlabelled_model_call(span: Span, reading: Reading) -> bool:
    """Early instrumentors name the model, but not the operation."""
    spoke = bool(reading.inputs or reading.outputs or reading.output_tokens)
    return spoke and reading.model is not None and "embed" not in f"{reading.model} {span.name}".lower()


def _fill(reading: Reading, found: Reading) -> None:
    for name in Reading.__struct_fields__:
        # An empty list is an answer where a tool returned it, and silence anywhere else.
        if (value := getattr(reading, name)) is None or (value == [] and name not in ("arguments", "result")):
            setattr(reading, name, getattr(found, name))


def _error(span: Span) -> str | None:
    exception = next((event.attributes for event in reversed(span.events) if event.name == "exception"), None)
    kind = as_name(span.attributes.get("error.type"))
    if span.error is None and exception is None and kind is None:
        return None
    exception = exception or {}
    return span.error or as_name(exception.get("exception.message")) or kind or ""
