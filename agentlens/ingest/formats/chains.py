"""Join calls of a model API into sessions. A request resends the history, or names the response that it follows."""

from collections import Counter
from collections.abc import Hashable

from msgspec import Struct, structs

from agentlens.ingest.formats.envelope import enclose, records, wording
from agentlens.ingest.formats.format import Draft, Fields, Item
from agentlens.ingest.formats.values import digest
from agentlens.ingest.ordering import Paths, in_order
from agentlens.types.events import Event, Link

_SPOKEN = ("say", "tool_call")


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
    if ties.after is None:
        others += [f"history:{marks[end - 1]}" for end in _turn_ends(sent)]
        others += [f"history:{marks[-1]}"] if _can_be_resent(sent, reply) else []
    details = {"sent": len(sent), "ties": structs.asdict(ties)}
    return [*enclose(facts, [*sent, *reply, *rejects], thread, details), *(Link(thread, other) for other in others)]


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
            mark = digest(mark, wording(event))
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
        same_setting = _setting(parent.sent) == _setting(self.sent)[: len(_setting(parent.sent))]
        distance = self.position - parent.position
        return self.ties.trace == parent.ties.trace, same_setting, not parent.children, distance > 0, -abs(distance)


def _setting(events: list[Event]) -> list[str | None]:
    return [event.text for event in events if event.kind in ("system", "tool_result")]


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
    by_mark: dict[str, list[_Exchange]] = {}
    resending = [found for found in exchanges if found.ties.after is None]
    shortest_first = sorted(resending, key=lambda found: len(set(found.marks[: len(found.sent)])))
    for found in shortest_first:
        for end in reversed(_turn_ends(found.sent)):
            parents = by_mark.get(found.marks[end - 1], ())
            if allowed := [p for p in parents if not found.session_id or p.session_id in (None, found.session_id)]:
                found.follow(max(allowed, key=found.fit), end)
                break
        if _can_be_resent(found.sent, found.reply):
            by_mark.setdefault(found.marks[-1], []).append(found)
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
