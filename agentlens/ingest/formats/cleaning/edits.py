"""The changes that cleaning makes. Each gives new events, since a live session is assembled again from the old ones."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from msgspec.structs import replace

from agentlens.ingest.formats.harness import detail
from agentlens.ingest.formats.values import digest
from agentlens.ingest.injected import Injections, split_injected
from agentlens.types.events import Event, Status, StepKind


class Ending(NamedTuple):
    """How a call ended, and what it printed."""

    text: str | None
    status: Status | None
    # The name by which later calls poll a command that is still running.
    handle: str | None = None


class Piece(NamedTuple):
    kind: StepKind
    text: str
    standing: bool = False


def exited(code: int, output: str) -> Ending:
    """The one form that a command's result has, whichever harness ran it."""
    if code == 0:
        return Ending(output, "ok")
    return Ending(f"Exit code {code}\n{output}" if output.strip() else f"Exit code {code}", "error")


def noted(event: Event, **details: Any) -> Event:
    return replace(event, details=(event.details or {}) | details)


def edited(event: Event, **changes: Any) -> Event:
    """A copy with these changes. The store keeps a step's own text and arguments only if it is marked `cleaned`."""
    changed = replace(event, **changes)
    same = changed.text == event.text and changed.arguments == event.arguments
    return changed if same else noted(changed, cleaned=True)


def ended(result: Event, ending: Ending) -> Event:
    return edited(result, text=ending.text, status=ending.status)


def offshoot(event: Event, name: object) -> Event:
    """One more event from the same record, with a key of its own and no tokens."""
    return replace(event, key=digest(event.key, name), input_tokens=None, output_tokens=None)


def with_words(result: Event, notice: str, words: str) -> list[Event]:
    """A refusal, and then what the person typed into it."""
    typed = edited(offshoot(result, "words"), kind="user", text=words.strip(), tool=None, call_id=None, status=None)
    return [edited(result, text=notice.strip(), status="denied"), *([typed] if typed.text else [])]


def join_fragments(events: list[Event]) -> list[Event]:
    """A text that was logged in pieces, each marked `fragment`, is one step."""
    joined: list[Event] = []
    for is_fragment, grouping in groupby(events, lambda event: bool(detail(event, "fragment"))):
        run = list(grouping)
        if not is_fragment:
            joined += run
        elif text := "".join(event.text or "" for event in run).strip():
            joined.append(edited(run[0], text=text))
    return joined


def by_author(event: Event, injections: Injections) -> list[Event]:
    """Part the person's words from the harness's."""
    passages = split_injected(event.text, injections) if event.text else []
    return cut(event, [Piece(*passage) for passage in passages])


def by_standing(event: Event, instructions: re.Pattern[str]) -> list[Event]:
    """Part standing instructions from the rest of a `context` event."""
    text, start, pieces = event.text or "", 0, []
    for found in instructions.finditer(text):
        pieces += [Piece("context", text[start : found.start()]), Piece("context", found[0], standing=True)]
        start = found.end()
    return cut(event, [*pieces, Piece("context", text[start:])])


def cut(event: Event, pieces: Sequence[Piece]) -> list[Event]:
    """An event for each run of like pieces. The person's words keep the key, or else the first run does."""
    runs: list[Piece] = []
    for piece in pieces:
        if runs and (not piece.text.strip() or (piece.kind, piece.standing) == (runs[-1].kind, runs[-1].standing)):
            runs[-1] = runs[-1]._replace(text=runs[-1].text + piece.text)
        elif piece.text.strip():
            runs.append(piece)
    heir = next((index for index, run in enumerate(runs) if run.kind == "user"), 0)
    events = []
    for index, run in enumerate(runs):
        text = run.text.strip() if len(runs) > 1 else event.text
        part = edited(event if index == heir else offshoot(event, index), kind=run.kind, text=text)
        events.append(noted(part, standing=True) if run.standing else part)
    return events or [event]
