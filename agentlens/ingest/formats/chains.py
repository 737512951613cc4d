"""Join calls of a model API into sessions. A request resends the history, or names the response that it follows."""

import sys
from bisect import bisect_left, insort
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from functools import cached_property
from itertools import product

from msgspec import Struct, structs

from agentlens.ingest.formats.envelope import enclose, records, wording
from agentlens.ingest.formats.format import Draft, Fields, Item
from agentlens.ingest.formats.values import digest
from agentlens.ingest.ordering import Paths, in_order
from agentlens.types.events import Event, Link

_SPOKEN = ("say", "tool_call")
# Records with the same history belong together only if one has it as its response, another resends it, and session
# ids do not keep them all apart. Otherwise a canned greeting or a prompt's examples would tie every chat to the rest.
_NO_RESPONSE, _NO_RESENDING, _NO_UNNAMED = 1, 2, 4
# So many possible parents are quicker to rank than to file.
_FEW = 8
_ANY = object()


class Ties(Struct):
    """What a record says of its place among the others."""

    response_id: str | None = None
    session: str | None = None
    # An id that may be a session's or only this request's: it joins requests, but never keeps them apart.
    trace: str | None = None
    # The id by which a later request can continue this response, and the one that this request continues.
    stored_as: str | None = None
    after: str | None = None
    # The server keeps the history, so the request holds only what is new.
    stateful: bool = False
    # Whose request it is. Histories of different callers are never chained.
    caller: str = ""


def exchange_items(
    facts: Fields, request: list[Item], response: list[Item], time: int | None, ties: Ties
) -> list[Item]:
    """One request and its response, ready for `arrange_exchanges`. `facts` holds the model, tools and outcome."""
    sent = [item for item in request if isinstance(item, Event)]
    reply = [item for item in response if isinstance(item, Event)]
    rejects = [item for item in request + response if not isinstance(item, Event)]
    if reply and list(map(wording, sent[-len(reply) :])) == list(map(wording, reply)):
        # The logger wrote the list after the reply had been appended to it.
        sent = sent[: -len(reply)]
    for event in sent + reply:
        event.occurred_at = event.occurred_at or time
    marks = _marks(sent + reply, ties.caller)
    thread = "request:" + digest(marks[-1:], ties.response_id, time)
    others = [name for name in (ties.session, ties.trace) if name]
    others += [f"response:{name}" for name in (ties.after, ties.stored_as) if name]
    links = [Link(thread, other) for other in others]
    if ties.after is None:
        named = _NO_UNNAMED if ties.session else 0
        links += [Link(thread, f"history:{marks[end - 1]}", _NO_RESPONSE | named) for end in _turn_ends(sent)]
        if _can_be_resent(sent, reply):
            links.append(Link(thread, f"history:{marks[-1]}", _NO_RESENDING | named))
    details = {"sent": len(sent), "ties": structs.asdict(ties)}
    return [*enclose(facts, [*sent, *reply, *rejects], thread, details), *links]


def _can_be_resent(sent: list[Event], reply: list[Event]) -> bool:
    """Redacted histories all read alike, so they identify nothing."""
    return any(event.kind in _SPOKEN for event in reply) and any(event.text is not None for event in sent)


def _marks(events: list[Event], caller: str) -> list[str]:
    """For each event, a digest of the dialogue up to it.

    Between requests, clients rewrite the system prompt, drop reasoning, shorten old results and add empty replies,
    so those do not count.
    """
    marks, mark = [], caller
    for event in events:
        if (event.kind == "user" or event.kind in _SPOKEN) and (event.kind, event.text) != ("say", ""):
            mark = sys.intern(digest(mark, wording(event)))
        marks.append(mark)
    return marks


def _turn_ends(sent: list[Event]) -> list[int]:
    """The lengths at which a history may end with an earlier response."""
    return [end for end, event in enumerate(sent, 1) if event.kind in _SPOKEN and not _goes_on(sent, end)]


def _goes_on(sent: list[Event], end: int) -> bool:
    return end < len(sent) and sent[end].kind == "tool_call"


class _Exchange:
    def __init__(self, events: list[Event], position: int) -> None:
        self.head, *said = events
        details = self.head.details or {}
        self.sent, self.reply = said[: details["sent"]], said[details["sent"] :]
        self.ties = Ties(**details["ties"])
        self.session_id = self.ties.session
        self.marks = _marks(said, self.ties.caller)
        self.position = position
        self.parent: _Exchange | None = None
        self.children: list[_Exchange] = []
        # The part of `sent` that follows the parent's response.
        self.new = self.sent

    def follow(self, parent: "_Exchange", end: int) -> None:
        self.parent, self.new = parent, self.sent[end:]
        # A server-side tool's result can be the last thing in a response.
        answered = {wording(event) for event in parent.reply if event.kind == "tool_result"}
        self.new = [event for event in self.new if wording(event) not in answered] if answered else self.new
        self.position = max(self.position, parent.position)
        self.session_id = self.session_id or parent.session_id
        parent.children.append(self)

    def fit(self, parent: "_Exchange") -> tuple[bool, bool, bool, bool, int]:
        """Ranks parents whose dialogues read alike, as when two people both open with "Hi"."""
        same_setting = parent.setting == self.setting[: len(parent.setting)]
        distance = self.position - parent.position
        return self.ties.trace == parent.ties.trace, same_setting, not parent.children, distance > 0, -abs(distance)

    @cached_property
    def setting(self) -> tuple[str | None, ...]:
        return tuple(event.text for event in self.sent if event.kind in ("system", "tool_result"))


class _Parents:
    """Exchanges whose dialogues read alike. They may be thousands, so they are filed by all that `fit` asks."""

    def __init__(self) -> None:
        self._all: list[_Exchange] = []
        # By session, trace, setting and whether they must be childless: positions, each with an index into `_all`.
        self._files: dict[tuple[object, ...], list[tuple[int, int]]] = {}
        self._setting_lengths: set[int] = set()
        self._filed = 0

    def add(self, parent: _Exchange) -> None:
        self._all.append(parent)

    def best_for(self, child: _Exchange) -> _Exchange | None:
        likely = self._all if len(self._all) <= _FEW else [self._all[at] for at in sorted(set(self._likely(child)))]
        allowed = [parent for parent in likely if not child.session_id or parent.session_id in (None, child.session_id)]
        return max(allowed, key=child.fit, default=None)

    def _likely(self, child: _Exchange) -> Iterator[int]:
        """From each file that suits it, the nearest before it, or failing that the nearest after."""
        for at, parent in enumerate(self._all[self._filed :], self._filed):
            self._setting_lengths.add(len(parent.setting))
            traits = (parent.session_id, _ANY), (parent.ties.trace, _ANY), (parent.setting, _ANY), (True, False)
            for key in product(*traits):
                insort(self._files.setdefault(key, []), (parent.position, at))
        self._filed = len(self._all)
        sessions = (None, child.session_id) if child.session_id else (_ANY,)
        settings = (_ANY, *(child.setting[:length] for length in self._setting_lengths))
        for key in product(sessions, (child.ties.trace, _ANY), settings, (True, False)):
            file = self._files.get(key, [])
            while file:
                before = bisect_left(file, (child.position,))
                nearest = bisect_left(file, file[before - 1][:1]) if before else 0
                if not (key[-1] and self._all[file[nearest][1]].children):
                    yield file[nearest][1]
                    break
                del file[nearest]


def arrange_exchanges(events: list[Event], paths: Paths) -> list[Draft]:
    exchanges: dict[Hashable, _Exchange] = {}
    for position, own in enumerate(records(in_order(events, paths))):
        found = _Exchange(own, position)
        exchanges.setdefault(found.head.thread if found.ties.response_id else position, found)
    sessions: dict[str, list[_Exchange]] = {}
    openings: Counter[str] = Counter()
    by_trace: dict[str | None, str] = {}
    for found in _chained(list(exchanges.values())):
        inherited = found.parent.session_id if found.parent else None
        found.session_id = found.session_id or by_trace.get(found.ties.trace) or inherited or found.ties.trace
        if found.session_id is None:
            openings[found.head.thread] += 1
            found.session_id = "s-" + digest(found.head.thread, openings[found.head.thread])[:12]
        if found.ties.trace:
            by_trace.setdefault(found.ties.trace, found.session_id)
        sessions.setdefault(found.session_id, []).append(found)
    return [Draft(session_id, _without_history(members)) for session_id, members in sessions.items()]


def _chained(exchanges: list[_Exchange]) -> list[_Exchange]:
    """Give each exchange the one whose response it resends last, and put parents first."""
    by_mark: dict[str, _Parents] = defaultdict(_Parents)
    resending = [found for found in exchanges if found.ties.after is None]
    shortest_first = sorted(resending, key=lambda found: len(set(found.marks[: len(found.sent)])))
    for found in shortest_first:
        for end in reversed(_turn_ends(found.sent)):
            if (parents := by_mark.get(found.marks[end - 1])) and (parent := parents.best_for(found)):
                found.follow(parent, end)
                break
        if _can_be_resent(found.sent, found.reply):
            by_mark[found.marks[-1]].add(found)
    parents_first = _with_continuations(shortest_first, [found for found in exchanges if found.ties.after])
    for found in reversed(parents_first):
        if found.parent and found.parent.session_id is None:
            found.parent.session_id = found.session_id
    return sorted(parents_first, key=lambda found: found.position)


def _with_continuations(starts: list[_Exchange], continuations: list[_Exchange]) -> list[_Exchange]:
    """Add the requests that name the response they follow, each after that response."""
    logged = {found.ties.stored_as for found in starts + continuations}
    ordered = starts + [found for found in continuations if found.ties.after not in logged]
    waiting: dict[str | None, list[_Exchange]] = {}
    for found in continuations:
        if found.ties.after in logged:
            waiting.setdefault(found.ties.after, []).append(found)
    for parent in ordered:
        for found in waiting.pop(parent.ties.stored_as, ()):
            found.follow(parent, 0)
            ordered.append(found)
    # What still waits names a circle of responses, and stands alone.
    return ordered + [found for circle in waiting.values() for found in circle]


def _without_history(exchanges: list[_Exchange]) -> list[Event]:
    events: list[Event] = []
    prompts: set[str | None] = set()
    replies: set[Hashable] = set()
    previous: _Exchange | None = None
    for found in exchanges:
        new = found.new
        if found.parent is None and previous:
            # Only its session id ties it in: the client has cut or summarised the start of the history.
            new = new[max((end for end in _turn_ends(new) if wording(new[end - 1]) in replies), default=0) :]
        if previous and previous.parent is found.parent and _is_retry(previous, found):
            new = []
        events += [found.head, *(e for e in new if e.kind != "system" or e.text not in prompts), *found.reply]
        prompts.update(event.text for event in new if event.kind == "system")
        replies.update(wording(event) for event in found.reply)
        previous = found
    return events


def _is_retry(earlier: _Exchange, later: _Exchange) -> bool:
    """The same request sent again: its response is news, but its history is not."""
    if later.ties.stateful and any(event.kind in _SPOKEN for event in earlier.reply):
        return False  # The conversation has moved on, so the same words are a new turn.
    return list(map(wording, earlier.sent)) == list(map(wording, later.sent))
