"""Items of OpenAI's Responses API. A call's `call_id` joins it to its output; its `id` is another thing."""

from agentlens.ingest.formats.format import Fields
from agentlens.ingest.formats.shapes import plain
from agentlens.ingest.formats.spellings import status_of
from agentlens.ingest.formats.values import as_object, first
from agentlens.types.events import Status

_CLIENT_TOOLS = ("function", "custom_tool", "local_shell", "shell", "apply_patch", "computer", "tool_search")
_CLIENT_CALLS = frozenset(f"{tool}_call" for tool in _CLIENT_TOOLS)
_OUTPUTS = frozenset({"tool_search_output", "function_call_result", *(f"{call}_output" for call in _CLIENT_CALLS)})
# The server runs these, so no output item follows.
_SERVER_CALLS = frozenset(
    f"{tool}_call" for tool in ("web_search", "file_search", "code_interpreter", "image_generation", "mcp")
)
_BOOKKEEPING = frozenset({"item_reference", "mcp_list_tools", "mcp_approval_request", "mcp_approval_response"})
ITEM_TYPES = _CLIENT_CALLS | _OUTPUTS | _SERVER_CALLS | _BOOKKEEPING | {"reasoning", "compaction"}


def rewrite(item: Fields, kind: str) -> list[Fields] | None:
    if kind not in ITEM_TYPES or kind in ("reasoning", "compaction"):
        return None
    if kind in _BOOKKEEPING:
        return []
    call_id = first(item, ("call_id", "callId", "id"))
    if kind in _OUTPUTS:
        return [plain.result(first(item, ("output", "tools")), call_id, status=_status(item))]
    arguments = first(item, ("arguments", "input", "action", "actions", "operation", "code", "queries"))
    call = plain.call(item.get("name") or kind.removesuffix("_call"), arguments, call_id)
    if kind in _CLIENT_CALLS or item.get("status") in ("in_progress", "searching"):
        return [call]
    output = "[image]" if item.get("result") else first(item, ("error", "output", "outputs", "results"))
    return [call, plain.result(output, call_id, status=_status(item))]


def _status(item: Fields) -> Status | None:
    chunks = item["output"] if isinstance(item.get("output"), list) else []
    outcomes = [as_object(as_object(chunk).get("outcome")) for chunk in chunks]
    if any(status_of(outcome) == "error" or outcome.get("type") == "timeout" for outcome in outcomes):
        return "error"
    return status_of(item)
