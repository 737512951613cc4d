"""Request and response pairs of a chat API. Each request resends the history, which is how they are chained."""

from collections import Counter
from collections.abc import Hashable

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.blocks import text_of
from agentlens.ingest.formats.envelope import enclose, records, system_prompt, wording
from agentlens.ingest.formats.format import Draft, Fields, Format, Item, Source
from agentlens.ingest.formats.messages import holds_messages, read_message, read_messages
from agentlens.ingest.formats.values import as_list, as_name, as_object, decoded, digest, first
from agentlens.ingest.ordering import Paths, in_order
from agentlens.trace import Event, Link, Record

_SPOKEN = ("say", "tool_call")


def _matches(fields: Fields) -> bool:
    if holds_messages(as_object(fields.get("request")).get("messages")):
        return True
    return fields.get("response") is not None and holds_messages(fields.get("messages"))


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    request, pointer = as_object(fields.get("request")), "/request"
    if not holds_messages(request.get("messages")):
        request, pointer = fields, ""
    items = system_prompt(request, pointer)
    items += read_messages(as_list(request["messages"]), "", f"{pointer}/messages", record.line)
    sent = [item for item in items if isinstance(item, Event)]
    rejects = [item for item in items if not isinstance(item, Event)]
    response = as_object(fields.get("response"))
    reply = _read_reply(fields)
    if reply and list(map(wording, sent[-len(reply) :])) == list(map(wording, reply)):
        # The logger wrote the list after the reply had been appended to it.
        sent = sent[: -len(reply)]
    time = spellings.time_of(fields) or spellings.time_of(response) or spellings.time_of(request)
    for event in sent + reply:
        event.occurred_at = event.occurred_at or time
    marks = _marks(sent + reply)
    response_id = as_name(response.get("id"))
    thread = "request:" + digest(marks[-1:], response_id, time)
    session_id = spellings.session_of(fields) or spellings.session_of(request)
    facts = request | {key: value for key, value in fields.items() if value is not None}
    facts["model"] = response.get("model") or first(facts, spellings.MODEL)
    details = {"sent": len(sent), "response_id": response_id, "session": session_id}
    others = [f"history:{marks[end - 1]}" for end in _turn_ends(sent)]
    if any(event.kind in _SPOKEN for event in reply):
        others.append(f"history:{marks[-1]}")
    if session_id:
        others.append(session_id)
    return [*enclose(facts, [*sent, *reply, *rejects], thread, details), *(Link(thread, other) for other in others)]


def _read_reply(fields: Fields) -> list[Event]:
    response = decoded(fields.get("response"))
    if not isinstance(response, dict):
        return read_message({"role": "assistant", "content": fields["response"]}, "", "/response") if response else []
    message, pointer = response, "/response"
    if choices := as_list(response.get("choices")):
        message, pointer = as_object(as_object(choices[0]).get("message")), "/response/choices/0/message"
    elif isinstance(response.get("message"), dict):
        message, pointer = response["message"], "/response/message"
    elif response.get("error") or first(response, ("content", "tool_calls", "text")) is None:
        # The API refused the request. That is news to the reader, but the agent did not say it.
        return [Event("", "context", text_of(response), source_pointer=pointer)] if response else []
    events = read_message(message | {"role": "assistant"}, "", pointer)
    events[0].input_tokens, events[0].output_tokens = spellings.tokens_of(response if response.get("usage") else fields)
    return events


def _marks(events: list[Event]) -> list[str]:
    """For each event, a digest of the dialogue up to it.

    Clients rewrite the system prompt, drop reasoning and shorten old results between requests, so those do not count.
    """
    marks, mark = [], ""
    for event in events:
        if event.kind == "user" or event.kind in _SPOKEN:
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
        self.response_id: str | None = details["response_id"]
        self.session_id: str | None = details["session"]
        self.marks = _marks(said)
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

    def fit(self, parent: "_Exchange") -> tuple[bool, bool, bool, int]:
        """Ranks parents whose dialogues read alike, as when two people both open with "Hi"."""
        same_setting = _setting(parent.sent) == _setting(self.sent)[: len(_setting(parent.sent))]
        distance = self.position - parent.position
        return same_setting, not parent.children, distance > 0, -abs(distance)


def _setting(events: list[Event]) -> list[str | None]:
    return [event.text for event in events if event.kind in ("system", "tool_result")]


def _arrange(events: list[Event], paths: Paths) -> list[Draft]:
    exchanges: dict[Hashable, _Exchange] = {}
    for position, own in enumerate(records(in_order(events, paths))):
        found = _Exchange(own, position)
        exchanges.setdefault(found.head.thread if found.response_id else position, found)
    sessions: dict[str, list[_Exchange]] = {}
    openings: Counter[str] = Counter()
    for found in _chained(list(exchanges.values())):
        if found.session_id is None and found.parent:
            found.session_id = found.parent.session_id
        if found.session_id is None:
            openings[found.head.thread] += 1
            found.session_id = "s-" + digest(found.head.thread, openings[found.head.thread])[:12]
        sessions.setdefault(found.session_id, []).append(found)
    return [Draft(session_id, _without_history(members)) for session_id, members in sessions.items()]


def _chained(exchanges: list[_Exchange]) -> list[_Exchange]:
    """Give each exchange the one whose response it resends last, and put parents first."""
    by_mark: dict[str, list[_Exchange]] = {}
    shortest_first = sorted(exchanges, key=lambda found: len(set(found.marks[: len(found.sent)])))
    for found in shortest_first:
        for end in reversed(_turn_ends(found.sent)):
            parents = by_mark.get(found.marks[end - 1], ())
            if allowed := [p for p in parents if not found.session_id or p.session_id in (None, found.session_id)]:
                found.follow(max(allowed, key=found.fit), end)
                break
        if any(event.kind in _SPOKEN for event in found.reply):
            by_mark.setdefault(found.marks[-1], []).append(found)
    for found in reversed(shortest_first):
        if found.parent and found.parent.session_id is None:
            found.parent.session_id = found.session_id
    return sorted(shortest_first, key=lambda found: found.position)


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
    return list(map(wording, earlier.sent)) == list(map(wording, later.sent))


FORMAT = Format("request-response", _matches, _read, _arrange)
