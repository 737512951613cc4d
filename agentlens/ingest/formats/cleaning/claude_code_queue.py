"""Put what the person typed during a turn where the agent received it.

A queued message leaves the queue in one of three ways. `dequeue` makes it the next prompt, which has its own line.
`popAll` takes it back into the editor. `remove` hands it to the agent at work, and only some versions log that again.
"""

from agentlens.ingest.formats.harness import detail
from agentlens.types.events import Event


def deliver_queued(events: list[Event]) -> list[Event]:
    delivered: list[Event] = []
    queue = _Queue()
    # Messages that have a line of their own, which may stand before the result that they waited for.
    attached: list[Event] = []
    for event in events:
        if operation := detail(event, "queue"):
            queue.apply(operation, event)
            continue
        if event.kind == "user":
            queue.forget(event.text or "")
        if detail(event, "attached"):
            attached.append(event)
            continue
        # A message reaches the agent after the results of the calls under way.
        if event.kind not in ("meta", "tool_result"):
            delivered += queue.handed_over_by(event) + attached
            attached = []
        delivered.append(event)
    return delivered + attached


class _Queue:
    def __init__(self) -> None:
        self._waiting: list[Event] = []
        # Each with the time of its removal.
        self._removed: list[tuple[Event, int]] = []

    def apply(self, operation: str, event: Event) -> None:
        if operation == "enqueue":
            self._waiting.append(event)
        elif operation == "remove":
            self._remove(event)
        elif operation == "dequeue":
            del self._waiting[:1]
        elif operation == "popAll":
            self._waiting.clear()

    def _remove(self, removal: Event) -> None:
        """A removal that names no message takes them all. Slash commands wait for the end of the turn."""
        prompts = [event for event in self._waiting if not (event.text or "").startswith("/")]
        taken = [event for event in prompts if removal.text is None or _within(event, removal.text)]
        self._removed += [(event, removal.occurred_at or 0) for event in taken if event.kind == "user"]
        self._waiting = [event for event in self._waiting if event not in taken]

    def forget(self, logged: str) -> None:
        """A message that has a line of its own needs no other step."""
        self._waiting = [event for event in self._waiting if event.text != logged]
        self._removed = [entry for entry in self._removed if not _within(entry[0], logged)]

    def handed_over_by(self, event: Event) -> list[Event]:
        """The queue's lines can be written ahead of earlier messages, so times decide where there are any."""
        due = [entry for entry in self._removed if event.occurred_at is None or entry[1] <= event.occurred_at]
        self._removed = [entry for entry in self._removed if entry not in due]
        return [message for message, _ in due]


def _within(message: Event, text: str) -> bool:
    """Whether it is that text, or whole lines of it."""
    return f"\n{(message.text or '').strip()}\n" in f"\n{text.strip()}\n"
