"""Read one chat message, of any shape, as events. Every format that holds messages shares this."""

from typing import Any

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.blocks import (
    block_text,
    is_block,
    plain_blocks,
    read_call,
    reader_of,
    text_of,
    written_text,
)
from agentlens.ingest.formats.format import Fields, Item, MalformedError
from agentlens.ingest.formats.shapes import langchain, responses, smolagents
from agentlens.ingest.formats.shapes.strings import captured, unwrapped
from agentlens.ingest.formats.values import as_list, as_name, as_object, decoded, first, type_name
from agentlens.ingest.injected import split_injected
from agentlens.types.events import AGENT_KINDS, Event, Reject, StepKind

_ROLES: dict[str, StepKind] = {
    **dict.fromkeys(("system", "developer"), "system"),
    **dict.fromkeys(("user", "human", "customer"), "user"),
    **dict.fromkeys(("assistant", "agent", "ai", "model", "bot"), "say"),
    **dict.fromkeys(("tool", "function", "tool_result", "observation", "environment", "ipython"), "tool_result"),
}
_CONTENT = ("content", "text", "message", "output", "result", "refusal")
_REASONING = ("reasoning_content", "reasoning", "thinking", "thought")
# Most messages hold nothing else, which spares looking for the rest.
_EVERYDAY_KEYS = frozenset({"session_id", "timestamp", "role", "content", "name", "tool_calls", "tool_call_id"})


def read_message(message: Fields, thread: str, pointer: str = "") -> list[Event]:
    """`pointer` is where the message lies in its record.

    A message with a role gives at least one event. A Responses item, such as encrypted reasoning, may give none.
    """
    if "type" in message and (found := langchain.locate(message)):
        fields, inside, role = found
        return _read_chat(langchain.rewrite(fields, role), thread, pointer + inside)
    if message.get("role") is None and (item_type := _item_type(message)):
        return _read_item(message, item_type, thread, pointer)
    if message.get("role") in smolagents.ROLES:
        message = smolagents.rewrite(message, text_of(message.get("content")) or "")
    if not message.get("parts"):
        return _read_chat(message, thread, pointer)
    # Gemini lets a request leave out the user's role.
    events = _read_chat(
        message | {"role": message.get("role") or "user", "content": unwrapped(message["parts"])}, thread
    )
    for event in events:
        event.source_pointer = pointer + event.source_pointer.replace("/content/", "/parts/")
    return events


def _item_type(message: Fields) -> str | None:
    kind = message.get("type")
    return kind if isinstance(kind, str) and kind in responses.ITEM_TYPES else None


def _read_item(item: Fields, item_type: str, thread: str, pointer: str) -> list[Event]:
    """An item of the Responses API is a block that stands alone."""
    events = [Event(thread, "compaction")] if item_type == "compaction" else _content([item], "say", thread)
    for event in events:
        event.source_pointer = pointer
    return events


def _read_chat(message: Fields, thread: str, pointer: str = "") -> list[Event]:
    kind = _kind(message.get("role"))
    everyday = message.keys() <= _EVERYDAY_KEYS
    content = message.get("content") if everyday else first(message, _CONTENT)
    name = as_name(message.get("name"))
    if kind == "tool_result":
        events, name = _results(message, content, name, thread, everyday), None
    else:
        events = _content(content, kind, thread) if content else []
        if kind == "say":
            events = _with_calls(events, _calls(message, thread)) if everyday else _reply(message, events, thread)
        if not events:
            events = [Event(thread, kind, None if content is None else "")]
    occurred_at = spellings.time_of(message)
    for event in events:
        event.agent, event.occurred_at, event.text = name, occurred_at, captured(event.text)
        if pointer:
            event.source_pointer = pointer + event.source_pointer
    if not everyday:
        _add_rarer_facts(message, events)
    return events


def read_messages(messages: list[Any], thread: str, pointer: str, line: int) -> list[Item]:
    """Read a list of messages. A malformed one costs only itself."""
    items: list[Item] = []
    for index, entry in enumerate(messages):
        try:
            message = unwrapped(entry)
            if not isinstance(message, dict):
                raise MalformedError(f'It is {type_name(message)}. Write it as {{"role": ..., "content": ...}}.')
            items += read_message(message, thread, f"{pointer}/{index}")
        except MalformedError as problem:
            items.append(Reject(line, f"The message at {pointer}/{index} was left out. {problem}"))
    return items


def holds_messages(value: object) -> bool:
    return any(is_message(as_object(entry)) for entry in as_list(value))


def is_message(fields: Fields) -> bool:
    """Whether `read_message` knows this shape."""
    return "role" in fields or _item_type(fields) is not None or langchain.locate(fields) is not None


def add_details(event: Event, details: dict[str, Any]) -> None:
    if details:
        event.details = (event.details or {}) | details


def identify(events: list[Event], producer_id: str | None) -> None:
    """Give a record's id to its events, numbered so that two equal calls in one message are not taken for copies."""
    for index, event in enumerate(events if producer_id else ()):
        event.producer_id = f"{producer_id}#{index}" if index else producer_id


def _kind(role: object) -> StepKind:
    name = as_name(role) or ""
    if kind := _ROLES.get(name) or _ROLES.get(name.strip().lower()):
        return kind
    cause = f'The role "{name[:40]}" is not known' if name else "The message has no role"
    raise MalformedError(f'{cause}. Use system, user, assistant or tool, and put the name of an agent in "name".')


def _results(message: Fields, content: object, tool: str | None, thread: str, everyday: bool) -> list[Event]:
    blocks = _blocks(content)
    if isinstance(blocks, list) and any(map(_is_result, blocks)):
        return _content(blocks, "tool_result", thread)
    result = Event(thread, "tool_result", text_of(blocks), tool=tool, call_id=as_name(message.get("tool_call_id")))
    if not everyday:
        other_id = first(message, ("toolCallId", "call_id", "tool_use_id")) or as_list(message.get("tool_call_ids"))
        result.call_id = result.call_id or as_name(other_id[0] if other_id and isinstance(other_id, list) else other_id)
        result.tool = as_name(first(message, ("tool_name", "toolName", "tool"))) or tool
        result.status = spellings.status_of(message)
        if not result.text and result.status == "error" and not isinstance(message.get("error"), bool):
            result.text = text_of(message.get("error")) or result.text
    return [result]


def _is_result(block: object) -> bool:
    return any(isinstance(b, dict) and str(b.get("type")).endswith("tool_result") for b in plain_blocks(block))


def _blocks(content: object) -> object:
    """The list of blocks that the content is or holds; otherwise the content itself."""
    # A span attribute, or a table column that holds both text and blocks, stores the blocks as text.
    if isinstance(content, str) and content.startswith("[{"):
        blocks = unwrapped(content)
        return blocks if isinstance(blocks, list) and all(map(is_block, blocks)) else content
    return [content] if isinstance(content, dict) and is_block(content) else content


def _content(content: object, kind: StepKind, thread: str) -> list[Event]:
    content = _blocks(content)
    if not isinstance(content, list):
        return _speech([written_text(content) or ""], kind, thread, "")
    events: list[Event] = []
    texts: list[str] = []
    # Citations cut one sentence into many blocks.
    separator = "" if any(isinstance(block, dict) and block.get("citations") for block in content) else "\n"
    for index, block in ((index, block) for index, entry in enumerate(content) for block in plain_blocks(entry)):
        read = reader_of(block) if isinstance(block, dict) else None
        if read is None:
            texts.append(block_text(block))
            continue
        events += _speech(texts, kind, thread, f"/content/{index - len(texts)}", separator)
        texts = []
        if event := read(block, thread):
            event.source_pointer = f"/content/{index}"
            events.append(event)
    return events + _speech(texts, kind, thread, f"/content/{len(content) - len(texts)}", separator)


def _speech(texts: list[str], kind: StepKind, thread: str, pointer: str, separator: str = "\n") -> list[Event]:
    """Neighbouring texts make one step, unless a person wrote some and a harness the others."""
    if kind != "user":
        text = separator.join(texts)
        return [Event(thread, kind, text, source_pointer=pointer)] if text and not text.isspace() else []
    events: list[Event] = []
    for author, passage in (part for text in texts if text.strip() for part in split_injected(text)):
        if events and events[-1].kind == author:
            events[-1].text = f"{events[-1].text}\n{passage}"
        else:
            events.append(Event(thread, author, passage, source_pointer=pointer))
    return events


def _reply(message: Fields, content: list[Event], thread: str) -> list[Event]:
    events = _with_calls(content, _calls(message, thread, "toolCalls" if message.get("toolCalls") else "tool_calls"))
    has_calls = any(event.kind == "tool_call" for event in events)
    if (legacy := decoded(unwrapped(message.get("function_call")))) and not has_calls:
        events.append(read_call(legacy, thread))
        events[-1].source_pointer = "/function_call"
    key = next((key for key in _REASONING if message.get(key)), None)
    thought = text_of(message[key]) if key else None
    # Some producers repeat the content, or a thinking block, as the reasoning.
    if thought and not thought.isspace() and all(thought != event.text for event in content):
        events.insert(0, Event(thread, "thought", thought, source_pointer=f"/{key}"))
    return events


def _with_calls(content: list[Event], calls: list[Event]) -> list[Event]:
    """A call that is both a block and in the list of calls counts once. The list has its whole arguments."""
    if not calls or not content:
        return content or calls
    listed = {call.call_id for call in calls}
    return [event for event in content if event.kind != "tool_call" or event.call_id not in listed] + calls


def _calls(message: Fields, thread: str, key: str = "tool_calls") -> list[Event]:
    calls = message.get(key)
    if not calls:
        return []
    calls = decoded(unwrapped(calls))
    if not isinstance(calls, list):
        return [] if calls is None else [read_call(calls, thread)]
    events = [read_call(unwrapped(call), thread) for call in calls]
    for index, event in enumerate(events):
        event.source_pointer = f"/{key}/{index}"
    return events


def _add_rarer_facts(message: Fields, events: list[Event]) -> None:
    agent = as_name(first(message, spellings.AGENT))
    for event in events:
        if event.kind in AGENT_KINDS:
            event.agent = event.agent or agent
        elif message.get("event") == "compaction" and event.kind != "tool_result":
            event.kind = "compaction"
        if message.get("is_demo") is True and event.kind != "system":
            event.kind, event.text = "context", event.text or event.arguments
    head = events[0]
    head.model = as_name(first(message, spellings.MODEL))
    head.input_tokens, head.output_tokens = spellings.tokens_of(message)
    add_details(head, spellings.session_details(message))
    if state := spellings.true_state_of(message):
        add_details(head, {"true_state": state})
    if labels := spellings.annotations_of(message.get("annotated_mind_state")):
        add_details(head, {"annotated": labels})
