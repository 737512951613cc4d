"""Turn the events of one unit into its sessions."""

from collections.abc import Callable, Mapping
from operator import attrgetter

from agentlens.ingest.formats.format import Draft
from agentlens.ingest.formats.registry import FORMATS
from agentlens.ingest.ordering import Paths, grouped, in_order
from agentlens.ingest.steps import build_session
from agentlens.types.events import Event, Session


def assemble(events: list[Event], paths: Mapping[int, str] | None = None) -> list[Session]:
    """Return the sessions that `events` make, parents first. `paths`, by source id, breaks ties between files."""
    sessions = {draft.session_id: build_session(draft) for draft in _drafts(events, paths or {})}
    return _parents_first({name: session for name, session in sessions.items() if session.steps})


def _drafts(events: list[Event], paths: Paths) -> list[Draft]:
    drafts: dict[str, Draft] = {}
    # Formats that are arranged alike go together, so that a trace exported in two of them counts once.
    by_arrangement: dict[Callable[[list[Event], Paths], list[Draft]], list[Event]] = {}
    for name, own in sorted(grouped(events, attrgetter("format")).items()):
        by_arrangement.setdefault(FORMATS[name].arrange, []).extend(own)
    for arrange, own in by_arrangement.items():
        for draft in arrange(own, paths):
            earlier = drafts.setdefault(draft.session_id, draft)
            if earlier is not draft:  # One session, logged in two formats.
                earlier.events = in_order(earlier.events + draft.events, paths)
    return list(drafts.values())


def _parents_first(sessions: dict[str, Session]) -> list[Session]:
    children: dict[str | None, list[Session]] = {}
    for session in sorted(sessions.values(), key=lambda s: (s.started_at or 0, s.session_id)):
        if session.parent_id not in sessions:  # It stands alone until its parent's log is scanned.
            session.parent_id = None
        children.setdefault(session.parent_id, []).append(session)
    ordered = children.get(None, [])
    for session in ordered:
        ordered.extend(children.get(session.session_id, ()))
    return ordered
