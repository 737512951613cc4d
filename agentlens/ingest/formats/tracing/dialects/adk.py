"""Google's Agent Development Kit, which keeps Gemini requests and responses whole."""

from agentlens.ingest.formats.format import Fields
from agentlens.ingest.formats.tracing.dialects.attributes import name_at, speaks, system_message, tool_names
from agentlens.ingest.formats.tracing.span import Reading, Span
from agentlens.ingest.formats.values import as_list, as_object

_PREFIX = "gcp.vertex.agent."


def read(span: Span) -> Reading | None:
    attributes = span.attributes
    if not speaks(attributes, _PREFIX):
        return None
    reading = Reading(session_id=name_at(attributes, _PREFIX + "session_id"))
    if "(merged" in span.name:  # It sums up parallel calls that have spans of their own.
        reading.role = "other"
    elif _PREFIX + "tool_call_args" in attributes or _PREFIX + "tool_response" in attributes:
        reading.role = "tool"
        arguments, result = attributes.get(_PREFIX + "tool_call_args"), attributes.get(_PREFIX + "tool_response")
        # With content capture off, both are an empty object.
        if as_object(arguments) or result != "{}":
            reading.arguments, reading.result = arguments, result
    elif _PREFIX + "llm_request" in attributes:
        reading.role = "model"
        _read_exchange(reading, attributes)
    return reading


def _read_exchange(reading: Reading, attributes: Fields) -> None:
    request = as_object(attributes[_PREFIX + "llm_request"])
    config = as_object(request.get("config"))
    reading.inputs = system_message(config.get("system_instruction")) + as_list(request.get("contents"))
    for group in map(as_object, as_list(config.get("tools"))):
        reading.offered_tools += tool_names(group.get("function_declarations"))
    if content := as_object(as_object(attributes.get(_PREFIX + "llm_response")).get("content")):
        reading.outputs = [{"role": "model"} | content]
