"""A span, whatever holds it, and what it means, whatever its attributes are called.

A container turns a record into spans, and `container.span_format(name, matches, spans)` makes a `Format` of it:
`matches(fields) -> bool` recognises a record and `spans(fields) -> Iterable[Span]` reads it.
"""

from typing import Any, Literal

from msgspec import Struct, field

from agentlens.ingest.formats.format import Fields

# One call of a model, one run of a tool, an agent at work, or anything else (a chain, an HTTP request).
Role = Literal["model", "tool", "agent", "other"]

# The Responses API continues a conversation from the id of its last response, which starts like this.
RESPONSE_PREFIX = "resp_"


class Reading(Struct, kw_only=True):
    """What a span is and holds. None, or an empty list, means that the span does not say."""

    # None where another part of the same span tells the role: then give both `outputs` and `result`.
    role: Role | None = None
    # The conversation. One span of a trace is enough to give it.
    session_id: str | None = None
    # The id of a model's response, which a later span may give as its conversation.
    response_id: str | None = None
    # It holds for the spans below this one too.
    agent: str | None = None
    model: str | None = None
    # Those of a model span count, unless a model span below it has its own.
    input_tokens: int | None = None
    output_tokens: int | None = None
    # Messages in any shape that `read_message` takes. Text alone is the user's in `inputs`, the model's in `outputs`.
    # Those of agent and other spans are used only where the trace's model spans hold no request or no reply.
    inputs: list[Any] = field(default_factory=list)
    outputs: list[Any] = field(default_factory=list)
    offered_tools: list[str] = field(default_factory=list)
    # Of a tool span. The name defaults to the span's; arguments and result are text or any JSON value.
    tool: str | None = None
    call_id: str | None = None
    arguments: Any = None
    result: Any = None
    # Why the span failed; "" if it failed and does not say why.
    error: str | None = None


class SpanEvent(Struct):
    name: str
    attributes: Fields


class Span(Struct, kw_only=True):
    """Spans with the same two ids are one span: copies count once, and parts (a post and a patch) fill each other in.

    What a container knows about a whole trace, such as its session, is a span too, with the trace's id as its own.
    """

    trace_id: str
    span_id: str
    parent_id: str | None = None
    name: str = ""
    # Microseconds since the epoch, as `parse_time` gives them.
    started_at: int | None = None
    ended_at: int | None = None
    # Dotted keys with plain values. Objects and lists under a key may stay nested, or be JSON text.
    attributes: Fields = field(default_factory=dict)
    events: list[SpanEvent] = field(default_factory=list)
    # The message of an error status; "" if there is none. None if the status is not an error.
    error: str | None = None
    # What the container knows by itself. It comes first, and the dialects fill its gaps from the attributes.
    reading: Reading | None = None
    # When it was written, if this part is made of log records. The messages of such parts follow one another.
    logged_at: int | None = None
    # Where the span lies in its record, as a JSON Pointer.
    pointer: str = ""
