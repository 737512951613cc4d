"""Small things that the readers of agents' and frameworks' own logs share."""

import re
from collections.abc import Callable, Sequence
from typing import Any
from urllib.parse import unquote

from agentlens.ingest.formats.blocks import text_of
from agentlens.ingest.formats.format import Fields, Item, MalformedError
from agentlens.ingest.formats.messages import add_details, identify, read_message
from agentlens.ingest.formats.values import as_count, as_list, as_name, as_object, first, type_name
from agentlens.types.events import Event, Reject
from agentlens.types.times import parse_time


def read_each(entries: object, pointer: str, line: int, read: Callable[[Fields], Sequence[Item]]) -> list[Item]:
    """Read a list that lies at `pointer`. A malformed entry costs only itself."""
    items: list[Item] = []
    for index, entry in enumerate(as_list(entries)):
        try:
            if not isinstance(entry, dict):
                raise MalformedError(f"It is {type_name(entry)}, not an object. Restore or remove it.")
            items += placed(read(entry), f"{pointer}/{index}")
        except MalformedError as problem:
            items.append(Reject(line, f"The entry at {pointer}/{index} was left out. {problem}"))
    return items


def placed(items: Sequence[Item], pointer: str) -> list[Item]:
    for event in events_in(items):
        event.source_pointer = pointer + event.source_pointer
    return list(items)


def events_in(items: Sequence[Item]) -> list[Event]:
    return [item for item in items if isinstance(item, Event)]


def spoken(role: object, content: object, thread: str, pointer: str = "") -> list[Event]:
    """The events of a message's content. Content that is empty, or all withheld, gives none."""
    events = read_message({"role": role, "content": content}, thread, pointer)
    return [event for event in events if event.text or event.kind in ("tool_call", "tool_result")]


def notice(content: object, thread: str, **details: Any) -> list[Event]:
    """Text that the harness wrote."""
    text = text_of(content)
    return [Event(thread, "context", text, details=details or None)] if text and not text.isspace() else []


def interruption(thread: str) -> list[Event]:
    """For a harness that marks one by a field, with no words."""
    return notice("[The turn was interrupted.]", thread, interrupts=True)


def label(events: list[Event], entry_id: object, time: object, **details: Any) -> list[Event]:
    """Give an entry's id, time and other facts to its events."""
    identify(events, as_name(entry_id))
    occurred_at = parse_time(time)
    for event in events:
        event.occurred_at = event.occurred_at or occurred_at
        add_details(event, {name: value for name, value in details.items() if value})
    return events


def charge(events: list[Event], model: object, inputs: Sequence[object] = (), outputs: Sequence[object] = ()) -> None:
    """Put a reply's model, and the sums of its counts of tokens, on its first event."""
    for head in events[:1]:
        head.model, head.input_tokens, head.output_tokens = as_name(model), _total(inputs), _total(outputs)


def charge_gemini(events: list[Event], model: object, usage_metadata: object) -> None:
    usage = as_object(usage_metadata)
    prompt = first(usage, ("promptTokenCount", "prompt_token_count"))
    reply = first(usage, ("candidatesTokenCount", "candidates_token_count"))
    charge(events, model, [prompt], [reply, first(usage, ("thoughtsTokenCount", "thoughts_token_count"))])


def _total(values: Sequence[object]) -> int | None:
    counts = [count for count in map(as_count, values) if count is not None]
    return as_count(sum(counts)) if counts else None


def note_exit_code(result: Event, code: object) -> None:
    if type(code) is int and abs(code) < 2**32:
        add_details(result, {"exit_code": code})


def path_of(uri: object) -> str | None:
    """The path in a `file:` URI, whichever system wrote it."""
    found = re.fullmatch(r"file://(?:/(?=[A-Za-z]:))?(.+)", unquote(as_name(uri) or ""))
    return found[1] if found else None


def list_in(fields: Fields, keys: Sequence[str], fits: Callable[[Fields], bool]) -> tuple[list[Any], str] | None:
    """The first list under one of `keys` whose first entry fits, and its pointer. The empty key is a bare list."""
    for key in keys:
        entries = fields.get(key)
        if isinstance(entries, list) and entries and isinstance(entries[0], dict) and fits(entries[0]):
            return entries, f"/{key}" if key else ""
    return None
