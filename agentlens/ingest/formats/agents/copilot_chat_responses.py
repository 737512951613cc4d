"""The two records of a response in Copilot's chat: the rounds that the model saw, and what the editor displayed."""

from collections.abc import Iterator
from functools import partial

from agentlens.ingest.formats.blocks import read_call, text_of
from agentlens.ingest.formats.entries import events_in, label, note_exit_code, notice, path_of, read_each, spoken
from agentlens.ingest.formats.format import Fields, Item
from agentlens.ingest.formats.values import as_list, as_name, as_object, first
from agentlens.types.events import Event, Status

# The values of `isConfirmed.type` for a call that the person denied or skipped.
_REFUSALS = (0, 5)


def read_result(result: Fields, thread: str, line: int) -> list[Item]:
    metadata = as_object(result.get("metadata"))
    rounds = read_each(metadata.get("toolCallRounds"), "/metadata/toolCallRounds", line, partial(_round, thread=thread))
    outputs = as_object(metadata.get("toolCallResults"))
    items: list[Item] = []
    for item in rounds:
        items.append(item)
        if isinstance(item, Event) and item.call_id and item.call_id in outputs:
            text = "".join(_rendered(as_object(outputs[item.call_id]).get("content")))
            answer = Event(thread, "tool_result", text, tool=item.tool, call_id=item.call_id)
            answer.source_pointer = f"/metadata/toolCallResults/{item.call_id}"
            items.append(answer)
    items += notice(as_object(result.get("errorDetails")).get("message"), thread)
    label(events_in(items), None, None, directory=path_of(metadata.get("cacheKey")))
    return items


def _round(entry: Fields, thread: str) -> list[Event]:
    thought = as_object(entry.get("thinking")).get("text")
    thought = "".join(map(str, thought)) if isinstance(thought, list) else text_of(thought)
    events = [Event(thread, "thought", thought, source_pointer="/thinking")] if thought and thought.strip() else []
    events += spoken("assistant", entry.get("response"), thread, "/response")
    for index, call in enumerate(as_list(entry.get("toolCalls"))):
        events.append(read_call(call, thread))
        events[-1].source_pointer = f"/toolCalls/{index}"
    return label(events, None, entry.get("timestamp"))


def _rendered(content: object) -> list[str]:
    """A result is plain text, or a tree of prompt nodes whose leaves may each ask for a new line."""
    pieces: list[str] = []
    for text, on_new_line in _leaves(content):
        if on_new_line and pieces and not pieces[-1].endswith("\n"):
            pieces.append("\n")
        if text:
            pieces.append(text)
    return pieces


def _leaves(node: object, *, is_first: bool = False) -> Iterator[tuple[str, bool]]:
    if isinstance(node, str):
        yield node, True
    elif isinstance(node, list):
        for index, child in enumerate(node):
            yield from _leaves(child, is_first=index == 0)
    elif isinstance(node, dict) and isinstance(node.get("text"), str):
        yield node["text"], is_first or bool(node.get("lineBreakBefore"))
    elif isinstance(node, dict):
        yield from _leaves(first(node, ("children", "node", "value")))


def read_displayed(entry: Fields, thread: str) -> list[Event]:
    """Text is cut into fragments at each link to a file. Of the calls, only commands show their arguments."""
    kind, text = entry.get("kind"), None
    if kind == "toolInvocationSerialized":
        return _invocation(entry, thread)
    if kind in (None, "markdownContent"):
        text = text_of(entry.get("value", as_object(entry.get("content")).get("value")))
    elif kind == "inlineReference":
        target = as_object(entry.get("inlineReference"))
        text = as_name(entry.get("name") or first(as_object(target.get("uri")) or target, ("name", "path")))
    # An empty fence stands where an edit was shown.
    return [Event(thread, "say", text, details={"fragment": True})] if text and set(text) != {"`", "\n"} else []


def _invocation(entry: Fields, thread: str) -> list[Event]:
    specific, details = as_object(entry.get("toolSpecificData")), as_object(entry.get("resultDetails"))
    command = as_object(specific.get("commandLine")).get("original") or specific.get("command")
    arguments = {"command": command} if command else details.get("input")
    call = read_call({"name": entry.get("toolId"), "arguments": arguments, "id": entry.get("toolCallId")}, thread)
    if not entry.get("isComplete"):
        return [call]
    confirmed = entry.get("isConfirmed")
    refused = confirmed is False or as_object(confirmed).get("type") in _REFUSALS
    status: Status | None = "denied" if refused else "error" if details.get("isError") else None
    output = as_object(specific.get("terminalCommandOutput")).get("text", details.get("output"))
    text = None if output is None else "".join(_rendered(output))
    result = Event(thread, "tool_result", text, tool=call.tool, call_id=call.call_id, status=status)
    note_exit_code(result, as_object(specific.get("terminalCommandState")).get("exitCode"))
    return [call, result]
