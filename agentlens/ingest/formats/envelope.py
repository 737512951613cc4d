"""What formats that hold many messages in one record have in common."""

from collections.abc import Hashable
from operator import attrgetter
from typing import Any

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.blocks import text_of
from agentlens.ingest.formats.format import Draft, Fields, Item, Source
from agentlens.ingest.formats.messages import holds_messages
from agentlens.ingest.formats.values import as_name, canonical, digest, first
from agentlens.ingest.ordering import Paths, grouped, in_order
from agentlens.types.events import AGENT_KINDS, Event

# The empty key stands for a record that is itself the list.
_LIST_KEYS = ("messages", "history", "traj", "conversation", "")


def messages_key(fields: Fields) -> str | None:
    """The key under which a record holds its list of messages."""
    empty = "messages" if fields.get("messages") == [] else None
    return next((key for key in _LIST_KEYS if holds_messages(fields.get(key))), empty)


def _own_id(fields: Fields) -> str | None:
    if session_id := spellings.session_of(fields):
        return session_id
    # A bare number is a row count or a task number, which other files use too.
    own = as_name(fields.get("id"))
    return own if own and not own.isdecimal() else None


def system_prompt(fields: Fields, pointer: str = "") -> list[Item]:
    """Anthropic's API keeps the system prompt outside the list."""
    key = "system" if fields.get("system") else "system_prompt"
    text = text_of(fields.get(key) or None)
    return [Event("", "system", text, source_pointer=f"{pointer}/{key}")] if text else []


def enclose(fields: Fields, items: list[Item], thread: str, details: dict[str, Any]) -> list[Item]:
    """Put `items` in a thread, behind a `meta` event that marks the record's start and holds its other facts."""
    events = [item for item in items if isinstance(item, Event)]
    agent = as_name(first(fields, spellings.AGENT))
    for event in events:
        event.thread = thread
        if event.kind in AGENT_KINDS:
            event.agent = event.agent or agent
    details = spellings.session_details(fields) | details
    if state := spellings.true_state_of(fields):
        details["final_state"] = state
    model = as_name(first(fields, spellings.MODEL))
    return [Event(thread, "meta", occurred_at=spellings.time_of(fields), model=model, details=details), *items]


def whole_conversation(fields: Fields, source: Source, items: list[Item]) -> list[Item]:
    items = system_prompt(fields) + items
    events = [item for item in items if isinstance(item, Event)]
    # The record's one time dates the session, and its one usage is the session's total.
    if events and all(event.occurred_at is None for event in events):
        events[0].occurred_at = spellings.time_of(fields)
    replies = [event for event in events if event.kind in AGENT_KINDS]
    if replies and all(event.input_tokens is None and event.output_tokens is None for event in events):
        replies[-1].input_tokens, replies[-1].output_tokens = spellings.tokens_of(fields)
    details = {"named": spellings.session_of(fields) is not None}
    thread = _own_id(fields)
    if thread is None:
        # Not from its line, which shifts when an earlier record is removed.
        thread = "s-" + digest(source.key, [(event.text, event.arguments) for event in events])[:12]
        details["anonymous"] = True
    return enclose(fields, items, thread, details)


def records(events: list[Event]) -> list[list[Event]]:
    """Cut ordered events back into the records that they came from."""
    found: list[list[Event]] = []
    for event in events:
        if event.kind == "meta" or not found:
            found.append([])
        found[-1].append(event)
    return found


def wording(event: Event) -> Hashable:
    """What stays the same when a client sends a message back."""
    text = event.text or ""
    # Clients join the blocks of a reply in ways of their own.
    text = "".join(text.split()) if event.kind == "say" else text.strip()
    return event.kind, text, event.tool, canonical(event.arguments), event.call_id


def arrange_conversations(events: list[Event], paths: Paths) -> list[Draft]:
    """Records that share an id may each hold the conversation so far, a new turn of it, or another run."""
    drafts = []
    for thread, own in grouped(events, attrgetter("thread")).items():
        found = records(in_order(own, paths))
        details = found[0][0].details or {}
        if details.get("named"):
            drafts.append(Draft(thread, _one_session(found)))
        else:
            runs = found if details.get("anonymous") else _runs(found)
            drafts += [Draft(f"{thread}~{n}" if n > 1 else thread, run) for n, run in enumerate(runs, 1)]
    return drafts


def _one_session(found: list[list[Event]]) -> list[Event]:
    events: list[Event] = []
    known: list[Event] = []
    turn_by_turn = False
    for head, *said in found:
        # Where records are single turns, one that repeats the first has really happened again.
        if _resends(known, said) and (len(said) > len(known) or not turn_by_turn):
            new = said[len(known) :]
        else:
            turn_by_turn = True
            new = [event for event in said if event.kind != "system" or event.text != known[0].text]
        events += [head, *new]
        known += new
    return events


class _Branch:
    """A tree of what the runs of one task said. Each run ends at a leaf of its own."""

    def __init__(self) -> None:
        self.latest_run = -1
        # By the next event's wording, and then by its time.
        self.onward: dict[Hashable, dict[int | None, _Branch]] = {}

    def grow(self, events: list[Event], run: int) -> "_Branch":
        branch = self
        branch.latest_run = max(branch.latest_run, run)
        for event in events:
            branch = branch.onward.setdefault(wording(event), {}).setdefault(_time_said(event), _Branch())
            branch.latest_run = max(branch.latest_run, run)
        return branch

    def resent_by(self, said: list[Event]) -> int:
        """The latest run that `said` goes on from, or is the beginning of. -1 if there is none."""
        branches, ended = [self], []
        for event in said:
            if not branches:
                break
            ended += [branch for branch in branches if not branch.onward]
            time, words = _time_said(event), wording(event)
            by_time = [branch.onward[words] for branch in branches if words in branch.onward]
            branches = [own[at] for own in by_time for at in ((time, None) if time else own) if at in own]
        return max((branch.latest_run for branch in ended + branches), default=-1)


def _runs(found: list[list[Event]]) -> list[list[Event]]:
    """A plain `id` may name a task that was run more than once."""
    if len(found) == 1:
        return found
    runs: list[list[Event]] = []
    tree = _Branch()
    # For each run: its leaf, and how many events lead there.
    ends: list[tuple[_Branch, int]] = []
    for head, *said in found:
        if (run := tree.resent_by(said)) < 0:
            run = len(runs)
            runs.append([])
            ends.append((tree, 0))
        leaf, known = ends[run]
        runs[run] += [head, *said[known:]]
        ends[run] = leaf.grow(said[known:], run), max(known, len(said))
    return runs


def _resends(known: list[Event], said: list[Event]) -> bool:
    return all(_is_resent(old, new) for old, new in zip(known, said, strict=False))


def _is_resent(old: Event, new: Event) -> bool:
    then, now = _time_said(old), _time_said(new)
    return not (then and now and then != now) and wording(old) == wording(new)


def _time_said(event: Event) -> int | None:
    """The first event may carry the record's time; on the agent's, a new time means that it happened again."""
    return (event.occurred_at or None) if event.kind in AGENT_KINDS else None
