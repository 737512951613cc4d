"""Tell the person from the harness in one Claude Code transcript."""

from agentlens.ingest.formats.cleaning.claude_code_queue import deliver_queued
from agentlens.ingest.formats.cleaning.claude_code_results import clean_results
from agentlens.ingest.formats.cleaning.edits import by_author, by_standing, edited, noted
from agentlens.ingest.formats.cleaning.phrases import Phrases, phrases_of
from agentlens.ingest.formats.harness import detail
from agentlens.types.events import Event


def clean(events: list[Event]) -> list[Event]:
    phrases = phrases_of("claude_code")
    events = _with_commands(deliver_queued(events), phrases)
    return clean_results([part for event in events for part in _attributed(event, phrases)], phrases)


def _attributed(event: Event, phrases: Phrases) -> list[Event]:
    if event.kind == "user":
        return [edited(event, kind="context")] if detail(event, "injected") else by_author(event, phrases.injections)
    if event.kind != "context" or not event.text or detail(event, "standing"):
        return [event]
    if phrases["interruption"].match(event.text):
        return [noted(event, interrupts=True)]
    if phrases["summary"].match(event.text):
        return [edited(event, kind="compaction")]
    return by_standing(event, phrases["standing"])


def _with_commands(events: list[Event], phrases: Phrases) -> list[Event]:
    """The echo of a slash command that asks for something becomes the command as it was typed."""
    cleaned: list[Event] = []
    request = None
    for index, event in enumerate(events):
        if request and event.kind == "user" and _same_line(event, events[index - 1]):
            # The reader gives the arguments an event of their own, whose key the request keeps.
            cleaned[-1], request = edited(event, text=request), None
            continue
        request = _request(events, index, phrases) if event.kind == "context" else None
        cleaned.append(edited(event, kind="user", text=request) if request else event)
    return cleaned


def _same_line(one: Event, other: Event) -> bool:
    return (one.source_id, one.source_line) == (other.source_id, other.source_line)


def _request(events: list[Event], index: int, phrases: Phrases) -> str | None:
    echo = events[index].text or ""
    opening = phrases["command"].match(echo)
    name = phrases["command_name"].search(echo) if opening else None
    if not opening or not name or detail(events[index], "injected"):
        return None
    arguments = phrases["command_arguments"].search(echo)
    typed = f"{name[1]} {arguments[1].strip() if arguments else ''}".strip()
    before = events[index - 1].text or "" if index else ""
    if phrases["launched_command"].match(before):
        return None
    # The echo of a prompt opens with its message, and that of a local command with its name.
    if opening["first"] == "message" or phrases["asking_command"].match(typed):
        return typed
    after = events[index + 1].text or "" if index + 1 < len(events) else ""
    local = any(map(phrases["around_local_command"].match, (before, after))) or phrases["steering_command"].match(typed)
    return None if local else typed
