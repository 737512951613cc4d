"""The task histories of Cline and Roo Code: Anthropic messages whose calls may be XML, and results plain text."""

import re
from functools import partial
from pathlib import PurePath

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.agents.cline_calls import with_calls
from agentlens.ingest.formats.blocks import block_text
from agentlens.ingest.formats.cleaning.notices import clean
from agentlens.ingest.formats.cleaning.phrases import phrases_of
from agentlens.ingest.formats.entries import charge, label, list_in, read_each, spoken
from agentlens.ingest.formats.format import Fields, Format, Item, Source
from agentlens.ingest.formats.messages import read_message
from agentlens.ingest.formats.sessions import arranger
from agentlens.ingest.formats.values import as_list, as_object, digest
from agentlens.types.events import Event, Record

NAME = "cline"
_FILE_NAME = "api_conversation_history.json"
_TASK = re.compile(r"<(task|user_message)>\n.*\n</\1>", re.DOTALL)
_ENVIRONMENT = "<environment_details>"


def _matches(fields: Fields) -> bool:
    return _is_task(fields) or _is_history(fields)


def _is_history(fields: Fields) -> bool:
    return list_in(fields, [""], _is_task) is not None


def _is_task(fields: Fields) -> bool:
    if fields.get("role") != "user" or not isinstance(fields.get("content"), list) or spellings.session_of(fields):
        return False
    texts = [text for block in fields["content"] if isinstance(text := as_object(block).get("text"), str)]
    if any(_ENVIRONMENT in text for text in texts):
        return any(map(_TASK.search, texts))
    return len(texts) == 1 and _TASK.fullmatch(texts[0]) is not None


def _follows(fields: Fields) -> bool:
    is_message = "role" in fields or fields.get("type") == "reasoning"
    return (is_message and spellings.session_of(fields) is None) or _is_history(fields)


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    if _is_history(fields):
        return read_each(fields[""], "", record.line, partial(_message, thread=f"{NAME}-{digest(fields[''])}"))
    path = PurePath(source.path)
    task = path.parent.name if path.name == _FILE_NAME and path.parent.parent.name == "tasks" else None
    thread = source.memory.setdefault(NAME, task or f"{NAME}-{source.key}")
    return [*label(_message(fields, thread), None, None, entry=record.pointer)]


def _message(fields: Fields, thread: str) -> list[Event]:
    role, content = fields.get("role"), fields.get("content")
    if fields.get("isSummary"):
        events = [Event(thread, "compaction", "\n".join(map(block_text, as_list(content) or [content])))]
    elif role == "user":
        events = _turn(content if isinstance(content, list) else [content], thread)
    elif role == "assistant":
        events = with_calls([event for event in read_message(fields, thread) if event.kind != "say" or event.text])
        tokens = as_object(as_object(fields.get("metrics")).get("tokens"))
        model = as_object(fields.get("modelInfo")).get("modelId")
        charge(events, model, [tokens.get("prompt"), tokens.get("cached")], [tokens.get("completion")])
    else:
        events = read_message(fields, thread)
    return label(events, None, fields.get("ts"))


def _turn(blocks: list[object], thread: str) -> list[Event]:
    """A result is a heading and the blocks after it. Results come first, so that each still finds its call."""
    phrases = phrases_of(NAME)
    results: list[Event] = []
    others: list[Event] = []
    is_open = False
    for index, block in enumerate(blocks):
        text = block_text(block)
        if result := _result(block, text, thread):
            result.source_pointer = f"/content/{index}"
            results.append(result)
            is_open = True
        elif is_open and not phrases["after_result"].match(text):
            results[-1].text = f"{results[-1].text}\n{text}" if results[-1].text else text
        else:
            is_open = False
            for event in spoken("user", text, thread):
                event.source_pointer = f"/content/{index}"
                others.append(event)
    # In a message that the harness put together, the person's words are always in tags.
    assembled = bool(results) or any(_ENVIRONMENT in (event.text or "") for event in others)
    return results + label(others, None, None, injected=assembled)


def _result(block: object, text: str, thread: str) -> Event | None:
    phrases = phrases_of(NAME)
    is_block = isinstance(block, dict) and block.get("type") == "tool_result"
    result = spoken("user", [block], thread)[0] if is_block else Event(thread, "tool_result", text)
    text = result.text or ""
    if heading := phrases["result_heading"].match(text):
        result.tool, result.text = heading["tool"], text[heading.end() :]
    elif skipped := phrases["not_run"].match(text):
        result.tool = skipped["tool"]
    return result if is_block or result.tool else None


FORMAT = Format(NAME, _matches, _read, arranger(NAME, partial(clean, harness=NAME)), follows=_follows, opens_file=True)
