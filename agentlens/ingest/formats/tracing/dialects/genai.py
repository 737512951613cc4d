"""OpenTelemetry's GenAI conventions, current and older, with the additions of Pydantic AI and any-agent."""

from typing import Any

from agentlens.ingest.formats.format import Fields
from agentlens.ingest.formats.tracing.dialects.attributes import (
    count_at,
    messages_in,
    name_at,
    system_message,
    tool_names,
)
from agentlens.ingest.formats.tracing.span import Reading, Role, Span, SpanEvent
from agentlens.ingest.formats.values import as_list, as_object, decoded, first

_ROLES: dict[str, Role] = {
    **dict.fromkeys(("chat", "text_completion", "generate_content", "call_llm", "completion", "responses"), "model"),
    "execute_tool": "tool",
    "invoke_agent": "agent",
}
_SESSION = ("gen_ai.conversation.id", "session.id", "gen_ai.session.id", "gen_ai.thread.id")
_MODEL = ("gen_ai.response.model", "gen_ai.request.model")
_ARGUMENTS = ("gen_ai.tool.call.arguments", "gen_ai.tool.args", "gen_ai.tool.input", "tool_arguments")
_RESULT = ("gen_ai.tool.call.result", "gen_ai.tool.output", "tool_response", "gen_ai.output")
_INPUT_EVENTS = {f"gen_ai.{role}.message": role for role in ("system", "user", "assistant", "tool")}


def read(span: Span) -> Reading:
    events = _events(span)
    attributes = span.attributes
    for event in events:
        if event.name == "gen_ai.client.inference.operation.details" or event.name.startswith("gen_ai.content."):
            attributes = event.attributes | attributes
    reading = Reading(
        role=_role(attributes),
        session_id=name_at(attributes, *_SESSION),
        response_id=name_at(attributes, "gen_ai.response.id"),
        agent=name_at(attributes, "gen_ai.agent.name", "agent_name"),
        model=name_at(attributes, *_MODEL),
        input_tokens=count_at(attributes, "gen_ai.usage.input_tokens", "gen_ai.usage.prompt_tokens"),
        output_tokens=count_at(attributes, "gen_ai.usage.output_tokens", "gen_ai.usage.completion_tokens"),
        offered_tools=tool_names(first(attributes, ("gen_ai.tool.definitions", "gen_ai.agent.tools")))
        or tool_names(as_object(attributes.get("model_request_parameters")).get("function_tools")),
    )
    if reading.role == "tool":
        _read_tool(reading, span, attributes, events)
    else:
        reading.inputs, reading.outputs = _inputs(attributes, events), _outputs(attributes, events)
    return reading


def _role(attributes: Fields) -> Role | None:
    if operation := name_at(attributes, "gen_ai.operation.name"):
        return _ROLES.get(operation, "other")
    if "gen_ai.tool.name" in attributes:
        return "tool"
    return "agent" if "agent_name" in attributes and "model_name" in attributes else None


def _events(span: Span) -> list[SpanEvent]:
    """Pydantic AI once kept the events in an attribute."""
    listed = map(as_object, as_list(span.attributes.get("events")))
    return span.events + [SpanEvent(name_at(event, "event.name") or "", event) for event in listed]


def _read_tool(reading: Reading, span: Span, attributes: Fields, events: list[SpanEvent]) -> None:
    reading.tool = name_at(attributes, "gen_ai.tool.name") or span.name.removeprefix("execute_tool ") or None
    reading.call_id = name_at(attributes, "gen_ai.tool.call.id")
    reading.arguments, reading.result = first(attributes, _ARGUMENTS), first(attributes, _RESULT)
    if attributes.get("gen_ai.tool.status") == "error":
        reading.error = span.error or ""
    # Strands writes a tool's arguments as the message that it received, and its result as a choice.
    for event in events:
        if event.name == "gen_ai.tool.message" and reading.arguments is None:
            reading.arguments = event.attributes.get("content")
        elif event.name == "gen_ai.choice" and reading.result is None:
            reading.result = _content(event.attributes.get("message"))
    for message in as_list(attributes.get("gen_ai.input.messages")) + as_list(attributes.get("gen_ai.output.messages")):
        for part in map(as_object, as_list(as_object(message).get("parts"))):
            if part.get("type") == "tool_call" and reading.arguments is None:
                reading.arguments = part.get("arguments")
            elif part.get("type") == "tool_call_response" and reading.result is None:
                reading.result = first(part, ("response", "result"))


def _inputs(attributes: Fields, events: list[SpanEvent]) -> list[Any]:
    messages = messages_in(first(attributes, ("gen_ai.input.messages", "gen_ai.prompt"))) or [
        _message(event.attributes, _INPUT_EVENTS[event.name]) for event in events if event.name in _INPUT_EVENTS
    ]
    if messages and as_object(messages[0]).get("role") == "system":
        return messages
    return system_message(attributes.get("gen_ai.system_instructions")) + messages if messages else []


def _outputs(attributes: Fields, events: list[SpanEvent]) -> list[Any]:
    if messages := messages_in(first(attributes, ("gen_ai.output.messages", "gen_ai.completion"))):
        return messages
    if (output := attributes.get("gen_ai.output")) is not None:
        listed = [call for call in map(as_object, as_list(output)) if "tool.name" in call]
        calls = [{"name": call["tool.name"], "arguments": call.get("tool.args")} for call in listed]
        return [{"role": "assistant", "tool_calls": calls} if calls else {"role": "assistant", "content": output}]
    # Further choices are alternatives that the agent did not take.
    choice = next((event.attributes for event in events if event.name == "gen_ai.choice"), None)
    if choice is None:
        return []
    message = first(choice, ("message", "content"))
    whole = as_object(message)
    is_message = not whole.keys().isdisjoint(("role", "content", "tool_calls"))
    return [_message(whole if is_message else {"content": message}, "assistant")]


def _message(body: Fields, role: str) -> Fields:
    message = {"role": role, "content": _content(body.get("content")), "tool_calls": body.get("tool_calls")}
    return message | {"tool_call_id": body.get("id"), "name": body.get("name")} if role == "tool" else message


def _content(value: object) -> object:
    """Attributes cannot nest, so a list of blocks comes as JSON text."""
    blocks = decoded(value)
    if isinstance(blocks, list) and blocks and all(isinstance(block, dict) for block in blocks):
        if all(block.keys() == {"text"} for block in blocks):
            return "\n".join(str(block["text"]) for block in blocks)
        return blocks
    return value
