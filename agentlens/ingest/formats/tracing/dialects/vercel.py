"""The `ai.*` attributes of the Vercel AI SDK, up to version 6."""

from typing import Any

from agentlens.ingest.formats.format import Fields
from agentlens.ingest.formats.tracing.dialects.attributes import (
    count_at,
    messages_in,
    name_at,
    system_message,
    tool_names,
)
from agentlens.ingest.formats.tracing.span import Reading, Span
from agentlens.ingest.formats.values import as_list, as_object, first

# The SDK has no key for it, so these are the ones that users choose.
_SESSION = [
    f"ai.telemetry.metadata.{noun}{ending}"
    for noun in ("session", "conversation", "thread", "chat")
    for ending in ("Id", "_id")
]


def read(span: Span) -> Reading | None:
    attributes = span.attributes
    operation = name_at(attributes, "ai.operationId") or span.name
    if not operation.startswith("ai."):
        return None
    reading = Reading(
        role="other",
        session_id=name_at(attributes, *_SESSION),
        agent=name_at(attributes, "ai.telemetry.functionId"),
    )
    if operation.startswith("ai.toolCall"):
        reading.role = "tool"
        reading.tool, reading.call_id = name_at(attributes, "ai.toolCall.name"), name_at(attributes, "ai.toolCall.id")
        reading.arguments = first(attributes, ("ai.toolCall.args", "ai.toolCall.input"))
        reading.result = first(attributes, ("ai.toolCall.result", "ai.toolCall.output"))
    elif operation.startswith(("ai.generate", "ai.stream")):
        reading.role = "model" if ".doGenerate" in operation or ".doStream" in operation else "other"
        reading.model = name_at(attributes, "ai.response.model", "ai.model.id")
        reading.input_tokens = count_at(attributes, "ai.usage.inputTokens", "ai.usage.promptTokens")
        reading.output_tokens = count_at(attributes, "ai.usage.outputTokens", "ai.usage.completionTokens")
        reading.offered_tools = tool_names(attributes.get("ai.prompt.tools"))
        prompt = as_object(attributes.get("ai.prompt"))
        messages = messages_in(attributes.get("ai.prompt.messages") or prompt)
        reading.inputs, reading.outputs = system_message(prompt.get("system")) + messages, _reply(attributes)
    return reading


def _reply(attributes: Fields) -> list[Any]:
    text = first(attributes, ("ai.response.text", "ai.response.object", "ai.result.text", "ai.result.object"))
    calls = [
        {"id": call.get("toolCallId"), "name": call.get("toolName"), "arguments": first(call, ("input", "args"))}
        for call in map(as_object, as_list(first(attributes, ("ai.response.toolCalls", "ai.result.toolCalls"))))
    ]
    reasoning = attributes.get("ai.response.reasoning")
    if not (text or calls or reasoning):
        return []
    return [{"role": "assistant", "content": text, "tool_calls": calls, "reasoning": reasoning}]
