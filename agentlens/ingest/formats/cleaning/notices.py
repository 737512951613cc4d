"""Cleaning for a harness whose wording alone tells what to do. Its data file may have these patterns.

Each is searched for anywhere in a text.

typed        in the user's role: its last group is what the person typed, and all else is the harness's
attached     in the user's role: the harness's text, such as a mentioned file
interruption in a `context` step: the person stopped the agent
standing     in a `context` step: standing instructions
directory    in a `context` step: its last group is the working directory
shell        the names of the tools that run commands
asking       the names of the tools that put a question to the person
exit_code    in a command's result: the harness's note of the exit code, which is its last group
wrapper      in a command's result: any other text of the harness's
error_text   in a failed result: its last group is the error without its wrapper
words        in a result that the person refused or answered: its last group is what they typed
"""

import re
from itertools import groupby

from agentlens.ingest.formats.cleaning.edits import (
    Ending,
    Piece,
    by_author,
    by_standing,
    cut,
    edited,
    ended,
    exited,
    noted,
    with_words,
)
from agentlens.ingest.formats.cleaning.phrases import Phrases, phrases_of
from agentlens.ingest.formats.harness import detail
from agentlens.types.events import Event


def clean(events: list[Event], harness: str) -> list[Event]:
    phrases = phrases_of(harness)
    cleaned: list[Event] = []
    tools: dict[str | None, str | None] = {}
    for are_results, run in groupby(events, lambda event: event.kind == "tool_result"):
        if are_results:
            steps = [step for event in run for step in _result(event, event.tool or tools.get(event.call_id), phrases)]
            # Typed words come last, since a result with no id finds no call across a user's turn.
            cleaned += sorted(steps, key=lambda step: step.kind == "user")
        else:
            steps = [
                step for event in run for part in _attributed(event, phrases) for step in _described(part, phrases)
            ]
            tools.update((step.call_id, step.tool) for step in steps if step.kind == "tool_call")
            cleaned += steps
    return cleaned


def _last_group(found: re.Match[str]) -> str:
    return found[found.lastindex or 0]


def _attributed(event: Event, phrases: Phrases) -> list[Event]:
    if event.kind != "user":
        return [event]
    text = event.text or ""
    if typed := phrases.search("typed", text):
        before, after = Piece("context", text[: typed.start()]), Piece("context", text[typed.end() :])
        words = _last_group(typed).strip()
        parts = cut(edited(event, text=words), [before, Piece("user", words), after])
        return [part for part in parts if part.text]
    if detail(event, "injected"):
        return [edited(event, kind="context")]
    parts = [event]
    if attached := phrases.search("attached", text):
        parts = cut(event, [Piece("user", text[: attached.start()]), Piece("context", text[attached.start() :])])
    return [own for part in parts for own in (by_author(part, phrases.injections) if part.kind == "user" else [part])]


def _described(event: Event, phrases: Phrases) -> list[Event]:
    if event.kind != "context" or not event.text:
        return [event]
    if phrases.search("interruption", event.text):
        return [noted(event, interrupts=True)]
    standing = phrases.search("standing", event.text)
    if directory := phrases.search("directory", event.text):
        event = noted(event, directory=_last_group(directory))
    return by_standing(event, standing.re) if standing else [event]


def _result(result: Event, tool: str | None, phrases: Phrases) -> list[Event]:
    ending = _ending(result, tool or "", phrases)
    result = ended(result, ending)
    text = ending.text or ""
    spoke = ending.status in ("denied", "pending") or phrases.search("asking", tool or "")
    if not (words := phrases.search("words", text) if spoke else None):
        return [result]
    notice, *typed = with_words(result, text[: words.start()], _last_group(words))
    return [edited(notice, status=ending.status), *typed]


def _ending(result: Event, tool: str, phrases: Phrases) -> Ending:
    text, status = result.text, result.status
    if text is None:
        return Ending(text, status)
    is_command = bool(phrases.search("shell", tool))
    # What a tool that is known to have worked only read may open with any words.
    if status != "ok" or is_command:
        status = phrases.status(text) or status
    if status == "error" and (inner := phrases.search("error_text", text)):
        text = _last_group(inner)
    if not is_command or status in ("denied", "cancelled", "pending"):
        return Ending(text, status)
    code = detail(result, "exit_code")
    if note := phrases.search("exit_code", text):
        code, text = int(_last_group(note)), note.re.sub("", text)
    if wrapper := phrases.search("wrapper", text):
        text = wrapper.re.sub("", text)
    return exited(code, text) if code or (code == 0 and status != "error") else Ending(text, status)
