"""OpenLLMetry, the dialect of Traceloop, which numbers its messages. Its other keys are GenAI's."""

from agentlens.ingest.formats.format import Fields
from agentlens.ingest.formats.tracing.dialects.attributes import count_at, entries, name_at, speaks
from agentlens.ingest.formats.tracing.span import Reading, Role, Span
from agentlens.ingest.formats.values import first

_ROLES: dict[str, Role] = {"chat": "model", "completion": "model", "tool": "tool", "agent": "agent"}
_SESSION = [f"traceloop.association.properties.{key}" for key in ("thread_id", "session_id", "conversation_id")]


def read(span: Span) -> Reading | None:
    attributes = span.attributes
    if not speaks(attributes, "traceloop.", "llm.request.", "gen_ai.prompt.", "gen_ai.completion."):
        return None
    kind = name_at(attributes, "llm.request.type", "traceloop.span.kind")
    entity = name_at(attributes, "traceloop.entity.name")
    functions = entries(attributes, "llm.request.functions")
    reading = Reading(
        role=_ROLES.get(kind, "other") if kind else None,
        session_id=name_at(attributes, *_SESSION),
        agent=entity if kind in ("agent", "workflow") else None,
        input_tokens=count_at(attributes, "llm.usage.prompt_tokens"),
        output_tokens=count_at(attributes, "llm.usage.completion_tokens"),
        inputs=[_message(entry, "user") for entry in entries(attributes, "gen_ai.prompt")],
        outputs=[_message(entry, "assistant") for entry in entries(attributes, "gen_ai.completion")],
        offered_tools=[name for function in functions if (name := name_at(function, "name"))],
    )
    if kind == "tool":
        reading.tool = entity or span.name.removesuffix(".tool")
        reading.arguments = attributes.get("traceloop.entity.input")
        reading.result = attributes.get("traceloop.entity.output")
    return reading


def _message(entry: Fields, role: str) -> Fields:
    calls = [
        {
            "id": call.get("id"),
            "name": first(call, ("name", "function.name")),
            "arguments": first(call, ("arguments", "function.arguments")),
        }
        for call in entries(entry, "tool_calls")
    ]
    if name := entry.get("function_call.name"):
        calls.append({"name": name, "arguments": entry.get("function_call.arguments")})
    named = [call for call in calls if call["name"]]  # The attribute limit can cut a call in two.
    if entry.get("role") == "thinking":
        return {"role": "assistant", "reasoning": entry.get("content")}
    return {
        "role": role if entry.get("role") in (None, "", "unknown") else entry["role"],
        "content": None if named and entry.get("content") in ("null", "None", '""') else entry.get("content"),
        "tool_calls": named,
        "tool_call_id": entry.get("tool_call_id"),
    }
