"""LangSmith's OpenTelemetry export, which puts a run's whole input and output under GenAI's older keys."""

from agentlens.ingest.formats.tracing.dialects.attributes import name_at, under
from agentlens.ingest.formats.tracing.dialects.invocation import add_metadata, read_invocation
from agentlens.ingest.formats.tracing.span import Reading, Role, Span
from agentlens.ingest.formats.values import decoded

ROLES: dict[str, Role] = {"llm": "model", "chat_model": "model", "tool": "tool"}


def read(span: Span) -> Reading | None:
    attributes = span.attributes
    if not (kind := name_at(attributes, "langsmith.span.kind")):
        return None
    reading = read_run(ROLES.get(kind.lower()), attributes.get("gen_ai.prompt"), attributes.get("gen_ai.completion"))
    add_metadata(reading, under(attributes, "langsmith.metadata."))
    return reading


def read_run(role: Role | None, given: object, returned: object) -> Reading:
    # Hidden inputs and outputs are written as empty objects, and a value that is no object is put under "output".
    inputs, outputs = decoded(given), decoded(returned) or None
    if isinstance(outputs, dict) and outputs.keys() == {"output"}:
        outputs = outputs["output"]
    return read_invocation(role, None if inputs == {} and outputs is None else inputs, outputs)
