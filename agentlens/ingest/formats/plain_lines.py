"""A short cut for the lines that fill most large logs: a session id, a role, plain text and OpenAI's tool calls.

It gives what `read_message` gives, and leaves to that whatever is in the least unusual.
"""

from agentlens.ingest.formats.format import Fields
from agentlens.ingest.formats.shapes.strings import captured
from agentlens.ingest.formats.spellings import tokens_of
from agentlens.ingest.formats.values import as_name
from agentlens.ingest.injected import split_injected
from agentlens.types.events import Event
from agentlens.types.times import parse_time

PLAIN_KEYS = frozenset(
    {"session_id", "timestamp", "role", "name", "content", "tool_calls", "tool_call_id", "model", "usage"}
)
_CALL_KEYS = frozenset({"id", "type", "function"})


def read_plain(fields: Fields) -> list[Event] | None:
    """None if the record needs the general reader."""
    get = fields.get
    thread, role, text, name = get("session_id"), get("role"), get("content"), get("name")
    if not (PLAIN_KEYS.issuperset(fields) and type(thread) is str and thread):
        return None
    if text is not None and (type(text) is not str or text[:2] == "[{" or ";base64," in text or not text.strip()):
        return None
    if name is not None:
        name = as_name(name)
    if role == "tool":
        events = [Event(thread, "tool_result", captured(text), None, name, None, as_name(get("tool_call_id")))]
    elif role == "assistant":
        events = [Event(thread, "say", captured(text), name)] if text else []
        if (calls := get("tool_calls")) and not _add_calls(events, calls, thread, name):
            return None
    elif role == "user" and text and len(passages := split_injected(text)) == 1:
        events = [Event(thread, passages[0][0], captured(passages[0][1]), name)]
    else:
        return None
    if not events:
        return None
    if (time := get("timestamp")) is not None:
        occurred_at = parse_time(time)
        for event in events:
            event.occurred_at = occurred_at
    if "model" in fields or "usage" in fields:
        head = events[0]
        head.model = as_name(get("model"))
        head.input_tokens, head.output_tokens = tokens_of(fields)
    return events


def _add_calls(events: list[Event], calls: object, thread: str, agent: str | None) -> bool:
    if type(calls) is not list:
        return False
    for index, call in enumerate(calls):
        if not (type(call) is dict and _CALL_KEYS.issuperset(call) and type(function := call.get("function")) is dict):
            return False
        tool, arguments = function.get("name"), function.get("arguments")
        if not (type(tool) is str and tool and type(arguments) is str and arguments[:2] in ('{"', "{}")):
            return False
        events.append(Event(thread, "tool_call", None, agent, tool, arguments, as_name(call.get("id"))))
        events[-1].source_pointer = f"/tool_calls/{index}"
    return True
