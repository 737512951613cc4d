"""Sessions for the formats in which a thread is a session."""

from collections.abc import Callable
from itertools import groupby
from operator import attrgetter

from agentlens.ingest.formats.format import Draft
from agentlens.ingest.formats.harness import best_record, credit_prompt, detail
from agentlens.ingest.formats.native import related
from agentlens.ingest.ordering import Paths, grouped, in_order, without_repeats
from agentlens.types.events import Event


def arrange_threads(events: list[Event], paths: Paths) -> list[Draft]:
    return [Draft(thread, without_repeats(own)) for thread, own in _threads(events, paths).items()]


def arranger(agent: str, clean: Callable[[list[Event]], list[Event]]) -> Callable[[list[Event], Paths], list[Draft]]:
    """How to arrange the sessions of a coding agent, and those of its sub-agents."""

    def arrange(events: list[Event], paths: Paths) -> list[Draft]:
        threads = _threads(events, paths).items()
        drafts = related([Draft(thread, clean(_once(own))) for thread, own in threads])
        for draft in drafts:
            if any(detail(event, "parent_session") for event in draft.events):
                draft.agent = draft.agent or "sub-agent"
                draft.events = credit_prompt(draft.events, agent)
            draft.agent = draft.agent or agent
        return drafts

    return arrange


def _once(events: list[Event]) -> list[Event]:
    """A log that is saved anew may have changed an `entry`, which keeps its first place and takes its last content."""
    entries: dict[str | int, list[Event]] = {}
    for (entry, _, _), version in groupby(best_record(events), _version):
        entries[entry or len(entries)] = list(version)
    return without_repeats([event for version in entries.values() for event in version])


def _version(event: Event) -> tuple[str | None, int, int]:
    return detail(event, "entry"), event.source_id, event.source_line


def _threads(events: list[Event], paths: Paths) -> dict[str, list[Event]]:
    return {thread: in_order(own, paths) for thread, own in sorted(grouped(events, attrgetter("thread")).items())}
