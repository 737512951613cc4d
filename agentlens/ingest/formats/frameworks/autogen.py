"""AutoGen's task results and saved state: messages that have a source and a type."""

from functools import partial
from typing import Any

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.blocks import read_call, text_of
from agentlens.ingest.formats.entries import charge, label, list_in, notice, read_each, spoken
from agentlens.ingest.formats.format import Fields, Format, Item, Source
from agentlens.ingest.formats.sessions import arrange_threads
from agentlens.ingest.formats.shapes import plain
from agentlens.ingest.formats.values import as_list, as_name, as_object, digest
from agentlens.types.events import AGENT_KINDS, Event, Record

NAME = "autogen"
_LIST_KEYS = ("messages", "message_thread", "")
_SPEECH = ("TextMessage", "MultiModalMessage", "HandoffMessage", "UserMessage", "AssistantMessage")
_CALLS = ("ToolCallRequestEvent", "AssistantMessage")
_RESULTS = ("ToolCallExecutionEvent", "FunctionExecutionResultMessage")
_PEOPLE = ("user", "user_proxy", "userproxy", "human")


def _is_message(fields: Fields) -> bool:
    kind = fields.get("type")
    if not isinstance(kind, str) or "content" not in fields or "role" in fields:
        return False
    return kind in _RESULTS or ("source" in fields and (kind in _SPEECH or "models_usage" in fields))


def _is_listed(fields: Fields) -> bool:
    """A system message has no source, which is proof enough only in a model's context."""
    return _is_message(fields) or (fields.get("type") == "SystemMessage" and fields.keys() == {"type", "content"})


def _history(fields: Fields) -> tuple[list[Any], str] | None:
    if "llm_context" in fields and (found := list_in(as_object(fields["llm_context"]), ["messages"], _is_listed)):
        return found[0], f"/llm_context{found[1]}"
    # Of a team's state, the manager's thread has what every member said.
    for name, state in as_object(fields.get("agent_states")).items():
        if found := list_in(as_object(state), _LIST_KEYS, _is_message):
            return found[0], f"/agent_states/{str(name).replace('~', '~0').replace('/', '~1')}{found[1]}"
    return list_in(fields, _LIST_KEYS, _is_message)


def _matches(fields: Fields) -> bool:
    return _is_message(fields) or _history(fields) is not None


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    session = spellings.session_of(fields)
    if (found := _history(fields)) is None:
        return [*_message(fields, session or f"{NAME}-{source.key}")]
    messages, pointer = found
    thread = session or f"{NAME}-{as_name(messages[0].get('id')) or digest(source.key, messages)}"
    return read_each(messages, pointer, record.line, partial(_message, thread=thread))


def _message(message: Fields, thread: str) -> list[Event]:
    author, usage = as_name(message.get("source")), as_object(message.get("models_usage"))
    events = spoken("assistant", [plain.thought(message.get("thought"))], thread) + _events(message, author, thread)
    for event in events:
        event.agent = author if event.kind in AGENT_KINDS else None
    charge(events, None, [usage.get("prompt_tokens")], [usage.get("completion_tokens")])
    return label(events, message.get("id"), message.get("created_at"))


def _events(message: Fields, author: str | None, thread: str) -> list[Event]:
    kind, content = str(message.get("type")), message.get("content")
    if kind in _CALLS and isinstance(content, list):
        return [read_call(call, thread) for call in content]
    if kind in _RESULTS:
        return [_result(as_object(result), thread) for result in as_list(content)]
    if kind == "ThoughtEvent":
        return spoken("assistant", [plain.thought(content)], thread)
    if kind == "SystemMessage":
        return spoken("system", content, thread)
    if kind in _SPEECH or kind.startswith("StructuredMessage"):
        if isinstance(content, list):
            content = [plain.text(item) if isinstance(item, str) else plain.media("image") for item in content]
        return spoken("user" if (author or "").lower() in _PEOPLE else "assistant", content, thread)
    # Other events are about the run, or are chunks of a later message. A summary only repeats the results.
    return [] if kind.endswith("Event") or kind == "ToolCallSummaryMessage" else notice(content, thread)


def _result(result: Fields, thread: str) -> Event:
    tool, call_id = as_name(result.get("name")), as_name(result.get("call_id"))
    event = Event(thread, "tool_result", text_of(result.get("content")), tool=tool, call_id=call_id)
    event.status = "error" if result.get("is_error") else None
    return event


FORMAT = Format(NAME, _matches, _read, arrange_threads)
