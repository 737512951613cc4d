"""The calls that Cline and Roo Code write as XML in a reply: an element for the tool, and one for each argument."""

import re
from collections.abc import Iterator

from agentlens.ingest.formats.text_protocols import Part, as_events
from agentlens.ingest.formats.values import as_object, as_text
from agentlens.types.events import Event

# Every tool's name has an underscore, which tells a call from quoted markup. Code in a fence is only shown.
_OPENING = re.compile(r"```.*?```|<(thinking)>|<([a-z]+(?:_[a-z]+)+|condense)>(?=\s*<(?:[a-z_]+|/\2)>)", re.DOTALL)
_ARGUMENT = re.compile(r"\s*<([a-z_]+)>")
# These tools show an argument to the person, and so are how the agent speaks.
_SHOWN = {
    "attempt_completion": "result",
    "ask_followup_question": "question",
    **dict.fromkeys(("plan_mode_respond", "plan_mode_response", "act_mode_respond"), "response"),
}


def with_calls(events: list[Event]) -> list[Event]:
    native = any(event.kind == "tool_call" for event in events)
    found: list[Event] = []
    for event in events:
        parts = list(_parts(event.text or "", calls=not native)) if event.kind == "say" else []
        found += as_events(event, parts) if parts else [event]
    found += [said for event in found if (said := _shown(event))]
    # Calls with no id must stand together, last, to be matched with their results.
    return sorted(found, key=lambda event: event.kind == "tool_call")


def _shown(call: Event) -> Event | None:
    text = as_object(call.arguments).get(_SHOWN[call.tool]) if call.tool in _SHOWN else None
    return Event(call.thread, "say", as_text(text), source_pointer=call.source_pointer) if text else None


def _parts(text: str, *, calls: bool) -> Iterator[Part]:
    done = position = 0
    while opening := _OPENING.search(text, position):
        position, tool = opening.end(), opening[2] if calls else None
        if not (tool or opening[1]):
            continue
        body, closing, _ = text[position:].partition(f"</{tool or 'thinking'}>")
        yield Part("say", text[done : opening.start()].strip())
        yield Part("tool_call", None, tool, as_text(_arguments(body))) if tool else Part("thought", body.strip())
        done = position = position + len(body) + len(closing)
    yield Part("say", text[done:].strip())


def _arguments(body: str) -> dict[str, str]:
    """Values are not escaped, so one runs to the last closing tag of its name."""
    arguments, position = {}, 0
    while opening := _ARGUMENT.match(body, position):
        closing = f"</{opening[1]}>"
        end = body.rfind(closing, opening.end())
        end = len(body) if end < 0 else end
        arguments[opening[1]], position = body[opening.end() : end].strip(), end + len(closing)
    return arguments
