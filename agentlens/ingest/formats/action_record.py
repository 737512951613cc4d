"""A session in one record, with its dialogue in `history` and its tool use apart in `agent_actions`."""

import re
from typing import Any

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.blocks import read_call, text_of
from agentlens.ingest.formats.envelope import arrange_conversations, whole_conversation
from agentlens.ingest.formats.format import Fields, Format, Item, MalformedError, Source
from agentlens.ingest.formats.messages import add_details, read_messages
from agentlens.ingest.formats.values import as_count, as_list, as_object, decoded, first, type_name
from agentlens.types.events import AGENT_KINDS, Event, Record, Reject

_INDEX = ("index", "turn", "turn_index", "message_index", "step")


class _History:
    """The dialogue, and where in it an action belongs. A place is the number of messages that come before."""

    def __init__(self, messages: list[Any], events: list[Event]) -> None:
        self.messages = [as_object(message) for message in messages]
        self.events: list[list[Event]] = [[] for _ in messages]
        for event in events:
            self.events[int(event.source_pointer.split("/")[2])].append(event)
        self.replies = [n for n, own in enumerate(self.events) if any(event.kind in AGENT_KINDS for event in own)]
        self._mentions_used: set[tuple[int, str]] = set()
        self._cursor = 0

    def place(self, action: Fields, tool: str) -> int:
        for place in (self._by_time(action), self.by_index(action)):
            if place is not None:
                return place
        return self._by_mention(tool) or (self.replies[-1] if self.replies else len(self.messages))

    def _by_time(self, action: Fields) -> int | None:
        time = spellings.time_of(action)
        return None if time is None else _after(time, [spellings.time_of(message) for message in self.messages])

    def by_index(self, fields: Fields) -> int | None:
        """An index counts as the messages' own do, or else from 0 through the history."""
        index = as_count(first(fields, _INDEX))
        if index is None:
            return None
        place = _after(index, [as_count(first(message, _INDEX)) for message in self.messages])
        return min(index + 1, len(self.messages)) if place is None else place

    def _by_mention(self, tool: str) -> int | None:
        """Repeated calls follow successive mentions, and stay with the last when the mentions run out."""
        words = "[_ ]".join(map(re.escape, tool[:200].split("_")))
        name = re.compile(rf"(?<![a-z0-9_]){words}(?![a-z0-9_])", re.IGNORECASE)
        mentions = [n for n in self.replies if any(name.search(event.text or "") for event in self.events[n])]
        if not mentions:
            return None
        unused = (n for n in mentions if n >= self._cursor and (n, tool) not in self._mentions_used)
        chosen = next(unused, mentions[-1])
        self._mentions_used.add((chosen, tool))
        self._cursor = max(self._cursor, chosen)
        return self._cursor + 1


def _after(mark: int, marks: list[int | None]) -> int | None:
    if all(other is None for other in marks):
        return None
    return max((n + 1 for n, other in enumerate(marks) if other is not None and other <= mark), default=0)


def _matches(fields: Fields) -> bool:
    labelled = fields.get("history") is not None and fields.get("annotated_mind_state") is not None
    return labelled or fields.get("agent_actions") is not None


def _read(fields: Fields, record: Record, source: Source) -> list[Item]:
    messages, actions = _list(fields, "history"), _list(fields, "agent_actions")
    spoken = read_messages(messages, "", "/history", record.line)
    history = _History(messages, [item for item in spoken if isinstance(item, Event)])
    rejects: list[Item] = [item for item in spoken if isinstance(item, Reject)]
    placed: list[list[Event]] = [[] for _ in range(len(messages) + 1)]
    for index, entry in enumerate(actions):
        action = decoded(entry)
        try:
            acted = _read_action(action, f"/agent_actions/{index}")
        except MalformedError as problem:
            rejects.append(Reject(record.line, f"The action at /agent_actions/{index} was left out. {problem}"))
        else:
            placed[history.place(action, acted[0].tool or "")] += acted
    events = [event for before, said in zip(placed, [*history.events, []], strict=True) for event in before + said]
    _annotate(decoded(fields.get("annotated_mind_state")), history, events)
    return whole_conversation(fields, source, [*events, *rejects])


def _list(fields: Fields, key: str) -> list[Any]:
    value = decoded(fields.get(key))
    if value is not None and not isinstance(value, list):
        raise MalformedError(f'"{key}" is {type_name(value)}. Write it as a list of objects.')
    return as_list(value)


def _read_action(action: Any, pointer: str) -> list[Event]:
    call = read_call(action, "")
    call.source_pointer, call.occurred_at = pointer, spellings.time_of(action)
    # Its own id keeps the result from being given to an earlier action that has none.
    call.call_id = pointer
    if state := spellings.true_state_of(action):
        add_details(call, {"true_state": state})
    events = [call]
    key = next((key for key in ("result", "output", "observation", "error") if action.get(key) is not None), None)
    if key:
        result = Event("", "tool_result", text_of(action[key]), tool=call.tool, call_id=call.call_id)
        result.status, result.occurred_at = spellings.status_of(action), call.occurred_at
        result.source_pointer = f"{pointer}/{key}"
        events.append(result)
    return events


def _annotate(labels: object, history: _History, events: list[Event]) -> None:
    """One label describes the agent at the end; a list follows its messages, by index or in turn."""
    acts = [event for event in events if event.kind in AGENT_KINDS]
    entries = labels if isinstance(labels, list) else [labels]
    for turn, entry in enumerate(entries if acts else ()):
        place = history.by_index(as_object(entry))
        if place is not None:
            replies = [n for n in history.replies if n >= place - 1]
        else:
            replies = history.replies[turn:] if isinstance(labels, list) else []
        target = history.events[replies[0]][0] if replies else acts[-1]
        if found := spellings.annotations_of(entry):
            add_details(target, {"annotated": (target.details or {}).get("annotated", {}) | found})


FORMAT = Format("action-record", _matches, _read, arrange_conversations)
