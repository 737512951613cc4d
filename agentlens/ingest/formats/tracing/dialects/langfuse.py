"""A Langfuse observation: a row of an export, or the attributes in which the SDK sends the same fields."""

from typing import Any

from agentlens.ingest.formats.format import Fields
from agentlens.ingest.formats.tracing.dialects.attributes import name_at, speaks, tool_names, under
from agentlens.ingest.formats.tracing.dialects.invocation import add_metadata, read_invocation
from agentlens.ingest.formats.tracing.span import Reading, Role, Span
from agentlens.ingest.formats.values import as_count, as_list, as_name, as_object, as_text, decoded, first

ROLES: dict[str, Role | None] = {
    "GENERATION": "model",
    "TOOL": "tool",
    "AGENT": "agent",
    # Older integrations wrote tools as plain spans, so the attributes decide.
    "SPAN": None,
    **dict.fromkeys(("CHAIN", "EVENT", "RETRIEVER", "EMBEDDING", "EVALUATOR", "GUARDRAIL"), "other"),
}
_OTHER_DIALECTS = ("gen_ai.", "openinference.", "traceloop.", "llm.", "ai.", "gcp.vertex.")
_CHAT_ROLES = ("system", "developer", "user", "assistant", "tool", "function", "model", "human", "ai")


def read(span: Span) -> Reading | None:
    # An export has read the observation already, and keeps the SDK's attributes only as metadata.
    if span.reading or not speaks(span.attributes, "langfuse."):
        return None
    own, trace = under(span.attributes, "langfuse.observation."), under(span.attributes, "langfuse.trace.")
    row = {key: trace[key] for key in ("input", "output") if key in trace and span.parent_id is None} | own
    row |= {
        "type": (name_at(own, "type") or "span").upper(),
        "name": span.name,
        "model": name_at(own, "model.name"),
        "session_id": name_at(span.attributes, "langfuse.session.id", "session.id"),
    }
    others = {key: value for key, value in span.attributes.items() if key.startswith(_OTHER_DIALECTS)}
    reading = read_observation(row, _metadata(trace) | _metadata(own), others)
    if own.get("level") == "ERROR":
        reading.error = as_text(own.get("status_message")) or span.error or ""
    return reading


def _metadata(fields: Fields) -> Fields:
    """One attribute holds all of it, or each key has its own, as JSON."""
    spread = {key: cell_value(value) for key, value in under(fields, "metadata.").items()}
    return as_object(fields.get("metadata")) | spread


def read_observation(row: Fields, metadata: Fields, attributes: Fields) -> Reading:
    """`row` has the columns of an export, in snake_case. `attributes` are those of other dialects."""
    given, returned = cell_value(row.get("input")), cell_value(row.get("output"))
    role = ROLES.get(str(row.get("type")))
    if role is None and _is_langchain_tool(metadata, returned):
        role = "tool"
    elif role is None and not attributes:
        role = "other"
    if attributes:  # Google ADK fills the attributes that Langfuse copies with "{}"; others hold the content.
        given, returned = (None if value in ("{}", {}) else value for value in (given, returned))
    if role == "model" and returned == "None":  # OpenLIT prints the missing text of a reply that only calls tools.
        returned = None
    reading = read_invocation(role, given, returned)
    reading.session_id = as_name(row.get("session_id"))
    if role == "model":
        reading.model = as_name(first(row, ("model", "provided_model_name"))) or reading.model
        reading.input_tokens, reading.output_tokens = _tokens(row)
        reading.offered_tools += list(as_object(row.get("tool_definitions")))
        _mend_messages(reading, as_list(row.get("tool_calls")))
        if returned and not reading.outputs and not attributes:  # A structured answer.
            reading.outputs = [{"role": "assistant", "content": as_text(returned)}]
    elif role == "tool":
        reading.call_id = as_name(metadata.get("tool_call_id"))
    elif role == "agent" and not attributes:
        reading.agent = as_name(row.get("name"))
    add_metadata(reading, metadata)
    return reading


def _is_langchain_tool(metadata: Fields, returned: Any) -> bool:
    # LangChain passes a colour, meant for the console, to the callbacks of tools alone.
    return "color" in metadata or "tool_call_id" in as_object(returned)


def _mend_messages(reading: Reading, calls: list[Any]) -> None:
    """The LangChain handler lists offered tools as messages, and may give a result its tool's name for a role."""
    history = []
    for message in reading.inputs:
        fields = message if isinstance(message, dict) else {}
        role, content = fields.get("role"), fields.get("content")
        if role == "tool" and "tool_call_id" not in fields and _is_definition(content):
            reading.offered_tools += tool_names([content])
        elif isinstance(role, str) and role.lower() not in _CHAT_ROLES:
            history.append(fields | {"role": "tool", "name": role})
        else:
            history.append(_with_calls(message))
    reading.inputs, reading.outputs = history, [_with_calls(message) for message in reading.outputs]
    if calls and not reading.outputs:
        reading.outputs = [{"role": "assistant", "tool_calls": calls}]


def _is_definition(content: object) -> bool:
    return isinstance(content, dict) and ("function" in content or {"name", "description"} <= content.keys())


def _with_calls(message: Any) -> Any:
    """Calls may lie in the provider's own fields, or be written as the content."""
    if not isinstance(message, dict) or message.get("tool_calls"):
        return message
    if calls := as_object(message.get("additional_kwargs")).get("tool_calls"):
        return message | {"tool_calls": calls}
    content = message.get("content")
    calls = as_list(content) if isinstance(content, str) and content.startswith("[{") else []
    if calls and all("arguments" in as_object(as_object(call).get("function")) for call in calls):
        return {"role": "assistant", "tool_calls": calls}
    return message


def _tokens(row: Fields) -> tuple[int | None, int | None]:
    """Usage is split into kinds that exclude each other, such as `input` and `input_cached_tokens`."""
    usage = as_object(row.get("usage_details")) or as_object(row.get("usage"))

    def total(side: str, *columns: str) -> int | None:
        parts = [count for kind, count in usage.items() if side in kind and "cost" not in kind.lower()]
        return as_count(sum(as_count(count) or 0 for count in parts)) or as_count(first(row, columns)) or None

    return total("input", "input_usage", "prompt_tokens"), total("output", "output_usage", "completion_tokens")


def cell_value(cell: Any) -> Any:
    """An export may encode a value that was JSON text already. Plain text is kept as written."""
    inner = decoded(cell)
    if isinstance(cell, str) and (inner is None or isinstance(inner, str)):
        return inner
    return cell
