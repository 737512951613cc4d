"""Reasoning, calls and results that are written into the text of messages: Hermes tags, function tags and ReAct."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from agentlens.ingest.formats.format import Item, Source
from agentlens.ingest.formats.values import as_name, as_object, as_text, first
from agentlens.types.events import Event, StepKind

_OPENING = re.compile(r"```|`[^`\n]*`|<(think|thinking|tool_call|tool_response)>|<function=([\w.:/-]+)>")
_PARAMETER = re.compile(r"<parameter=([\w.-]+)>\n?(.*?)(?:\n?</parameter>|\Z)", re.DOTALL)
_LABEL = re.compile(r"^(Thought|Action Input|Action|Observation|Final Answer)(?: ?\d+)?[:：][ \t]*", re.MULTILINE)
_BRACKETED = re.compile(r"([\w.-]+)\[(.*)\]", re.DOTALL)
_RESULT_HEADING = re.compile(r"\s*(?:EXECUTION RESULT of \[([^\]\n]*)\]:|Observation(?: ?\d+)?[:：])\s?", re.IGNORECASE)
_WAITING = "text-protocols"
_Item = TypeVar("_Item", bound=Item)


class Part(NamedTuple):
    kind: StepKind
    text: str | None = None
    tool: str | None = None
    arguments: str | None = None


def unfold(items: Iterable[_Item], *, awaited: bool = False) -> list[_Item | Event]:
    """Prompts hold examples in the same syntax, so calls come only from replies, and results only after a call."""
    unfolded: list[_Item | Event] = []
    for item in items:
        if not isinstance(item, Event) or item.kind == "meta":
            unfolded.append(item)
            continue
        parts: list[Part] = []
        if item.text and item.kind == "say":
            parts = ("<" in item.text and _tagged(item.text)) or _react(item.text)
        elif item.text and awaited and item.kind in ("user", "tool_result") and not item.call_id:
            parts = _results(item.text)
        if parts:
            awaited = any(part.kind in ("tool_call", "tool_result") for part in parts)
        elif item.kind != "tool_result":
            awaited = item.kind == "tool_call"
        unfolded += as_events(item, parts) or [item]
    return unfolded


def unfold_message(events: list[Event], source: Source) -> list[Event]:
    """For a log of one message a record. The source remembers which of its threads wait for a result."""
    waiting = source.memory.get(_WAITING)
    text = events[0].text if len(events) == 1 else None
    if text and not waiting and events[0].kind in ("user", "tool_result") and not text.startswith("<tool_response>"):
        return events
    if not text or not (waiting or "<" in text or "Action" in text or "Final Answer" in text):
        return events
    thread = events[0].thread
    # A tag speaks for itself, even if its call is in another file.
    unfolded = unfold(events, awaited=thread in (waiting or ()) or text.startswith("<tool_response>"))
    if unfolded[-1].kind == "tool_call":
        source.memory.setdefault(_WAITING, {})[thread] = True
    elif waiting and unfolded[-1].kind != "tool_result":
        waiting.pop(thread, None)
    return unfolded


def as_events(message: Event, parts: Iterable[Part]) -> list[Event]:
    """The parts in the place of `message`. The first keeps its usage and details."""
    events: list[Event] = []
    for kind, text, tool, arguments in parts:
        if kind in ("tool_call", "tool_result") or text:
            events.append(replace(message, kind=kind, text=text, tool=tool or message.tool, arguments=arguments))
            message = replace(message, input_tokens=None, output_tokens=None, details=None)
    return events


def shell_call(command: str, tool: str = "bash") -> Part:
    return Part("tool_call", tool=tool, arguments=as_text({"command": command.strip()}))


def json_call(text: str) -> Part | None:
    call = as_object(text)
    tool = as_name(call.get("name"))
    return Part("tool_call", None, tool, as_text(first(call, ("arguments", "parameters")))) if tool else None


def _tagged(text: str) -> list[Part]:
    parts: list[Part] = []
    done = 0
    for start, end, part in _elements(text):
        parts += [Part("say", text[done:start].strip()), part]
        done = end
    if not parts:
        return []
    rest = text[done:].strip()
    return parts + (_react(rest) or [Part("say", rest)])


def _elements(text: str) -> Iterator[tuple[int, int, Part]]:
    position, called = 0, False
    while opening := _OPENING.search(text, position):
        tag, function = opening.groups()
        position = opening.end()
        if not (tag or function):  # What stands in code marks is quoted, not called.
            if opening[0] == "```":
                position = max(position, text.find("```", position) + 3)
            continue
        closing = f"</{tag or 'function'}>"
        # A closing tag that served as the stop sequence is missing.
        found = text.find(closing, position)
        body, position = (text[position:], len(text)) if found < 0 else (text[position:found], found + len(closing))
        part: Part | None = None
        if function:
            part = _function(function, body)
        elif tag == "tool_call":
            inner = _OPENING.match(body.strip())
            part = _function(inner[2], body) if inner and inner[2] else json_call(body)
        elif tag == "tool_response":
            part = _response(body) if called else None
        elif not text[: opening.start()].strip() or found >= 0:
            part = Part("thought", body.strip())
        if part:
            called = called or part.kind == "tool_call"
            yield opening.start(), position, part


def _function(tool: str, body: str) -> Part:
    return Part("tool_call", None, tool, as_text(dict(_PARAMETER.findall(body)) or as_object(body)))


def _response(body: str) -> Part:
    wrapped = as_object(body)
    if "content" in wrapped and "name" in wrapped and wrapped.keys() <= {"name", "content", "tool_call_id"}:
        return Part("tool_result", as_text(wrapped["content"]), as_name(wrapped["name"]))
    return Part("tool_result", body.strip())


def _results(text: str) -> list[Part]:
    if heading := _RESULT_HEADING.match(text):
        return [Part("tool_result", text[heading.end() :], heading[1])]
    before, *bodies = text.split("<tool_response>")
    if before.strip():
        return []
    parts = []
    for body in bodies:
        inside, _, after = body.partition("</tool_response>")
        parts += [_response(inside), Part("context", after.strip())]
    return parts


def _react(text: str) -> list[Part]:
    """Nothing unless the text holds an action or a final answer: people write "Action:" in minutes too."""
    before, *rest = _LABEL.split(text)
    sections = [(label, body.strip()) for label, body in zip(rest[::2], rest[1::2], strict=True)]
    labels = rest[::2]
    parts = [Part("say", before.strip())]
    for index, (label, body) in enumerate(sections):
        if label == "Action":
            given = sections[index + 1][1] if labels[index + 1 : index + 2] == ["Action Input"] else None
            parts.append(_action(body, given) or Part("say", f"Action: {body}"))
        elif label == "Observation" and parts[-1].kind == "tool_call":
            parts.append(Part("tool_result", body))
        elif label != "Action Input" or parts[-1].kind != "tool_call":
            parts.append(Part("thought" if label == "Thought" else "say", body))
    answered = "Thought" in labels and "Final Answer" in labels
    return parts if answered or any(part.kind == "tool_call" for part in parts) else []


def _action(action: str, given: str | None) -> Part | None:
    if given is None and (bracketed := _BRACKETED.fullmatch(action)):
        action, given = bracketed.groups()
    if given is None or not action or "\n" in action:
        return None
    return Part("tool_call", None, action, as_text(as_object(given) or {"input": given}))
