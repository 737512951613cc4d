"""Copilot logs most things twice. Keep one record of each."""

from itertools import groupby
from operator import attrgetter

from agentlens.ingest.formats.cleaning import notices
from agentlens.ingest.formats.cleaning.edits import edited, join_fragments
from agentlens.ingest.formats.harness import detail
from agentlens.ingest.formats.sessions import arranger
from agentlens.ingest.ordering import grouped
from agentlens.types.events import Event

_AGENT = "copilot"


def _clean(events: list[Event]) -> list[Event]:
    requests = grouped(events, lambda event: detail(event, "request"))
    logged = _calls_once(requests.pop(None, []))
    return notices.clean(logged + [event for own in requests.values() for event in _final_state(own)], _AGENT)


def _calls_once(events: list[Event]) -> list[Event]:
    """The start of a call's execution counts only if the reply that asked for it is missing."""
    requested = {e.call_id for e in events if e.kind == "tool_call" and not detail(e, "execution")}
    by_person = {event.call_id for event in events if detail(event, "by_person")} - {None}
    kept = []
    for event in events:
        if event.call_id in by_person and event.kind != "meta":
            text = event.text or event.arguments
            kept.append(edited(event, kind="context", text=text, tool=None, arguments=None, status=None))
        elif not (detail(event, "execution") and event.call_id in requested):
            kept.append(event)
    return kept


def _final_state(events: list[Event]) -> list[Event]:
    """The last version of each section of a chat request. What was displayed stands in for missing rounds."""
    sections: dict[str, dict[int, list[Event]]] = {"prompt": {}, "displayed": {}, "result": {}}
    for _, record in groupby(events, attrgetter("source_id", "source_line")):
        for (section, position), own in grouped(record, _slot).items():
            earlier = sections[section]
            while earlier and next(reversed(earlier)) >= position:  # The list was cut back to here.
                earlier.popitem()
            earlier[position] = own
    prompt, displayed, result = ([event for own in slots.values() for event in own] for slots in sections.values())
    has_rounds = any(event.kind != "context" for event in result)
    return prompt + ([] if has_rounds else join_fragments(displayed)) + result


def _slot(event: Event) -> tuple[str, int]:
    return detail(event, "section"), detail(event, "position") or 0


arrange = arranger(_AGENT, _clean)
