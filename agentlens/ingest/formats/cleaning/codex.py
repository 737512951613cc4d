"""Tell the person from the harness and the project in one Codex rollout."""

from collections.abc import Iterator

from agentlens.ingest.formats.cleaning.codex_calls import clean_calls
from agentlens.ingest.formats.cleaning.edits import Piece, by_author, cut, edited, noted
from agentlens.ingest.formats.cleaning.phrases import Phrases, phrases_of
from agentlens.ingest.formats.harness import detail
from agentlens.types.events import Event


def clean(events: list[Event]) -> list[Event]:
    phrases = phrases_of("codex")
    return clean_calls([part for event in events for part in _attributed(event, phrases)], phrases)


def _attributed(event: Event, phrases: Phrases) -> list[Event]:
    text = event.text or ""
    if event.kind == "user":
        if phrases["summary"].match(text):
            return [edited(event, kind="compaction")]
        return [edited(event, kind="context")] if detail(event, "injected") else by_author(event, phrases.injections)
    if event.kind == "context" and not text:  # A list of tools, in the developer's role.
        return [edited(event, kind="meta")]
    # Context that is no message's content comes from an event, such as an error.
    if event.kind != "context" or not event.source_pointer:
        return [event]
    if phrases["interruption"].match(text):
        return [noted(event, interrupts=True)]
    if not detail(event, "directory") and (directory := phrases["directory"].search(text)):
        event = noted(event, directory=directory[1])
    return cut(event, list(_sections(text, phrases)))


def _sections(text: str, phrases: Phrases) -> Iterator[Piece]:
    """Codex puts tags around what it says itself. The rest of a developer message is the project's."""

    def untagged(words: str) -> Piece:
        return Piece("context", words, standing=not phrases["own_guidance"].match(words))

    start = 0
    for section in phrases["section"].finditer(text):
        yield untagged(text[start : section.start()])
        yield Piece("context", section[0], standing=bool(section["standing"]))
        start = section.end()
    yield untagged(text[start:])
