"""The tool calls of a session. A reply, a tool span and later requests each show the same call in their own way."""

import re
from collections import Counter, deque
from collections.abc import Callable, Hashable

from agentlens.ingest.formats.tracing.tree import Placed
from agentlens.ingest.formats.values import canonical
from agentlens.types.events import Event


class Call:
    def __init__(self, event: Event, position: int, turn: int) -> None:
        self.event = event
        self.turn = turn
        # Where the call and its result stand among the session's events.
        self.position = position
        self.result_position: int | None = None
        self.run: Placed | None = None
        # The result so far is only an error message, or nothing: a later request may show what the model was told.
        self.wants_text = False


def _keys(event: Event) -> list[tuple[str | None, ...]]:
    """What may identify a call, surest first. Ids recur, change and go missing, so none is enough alone."""
    keys: list[tuple[str | None, ...]] = [("id", event.call_id)] if event.call_id else []
    if event.arguments is not None:
        keys.append(("arguments", event.tool, canonical(event.arguments)))
    return [*keys, ("tool", event.tool)]


def name_parts(tool: str | None) -> list[str]:
    """Each layer adds its own words to a tool's name, as in `mcp__files__read`, `tool.read` and `read.run`."""
    return [part for part in re.split(r"__|[\s./:]", tool or "") if part]


class Calls:
    def __init__(self) -> None:
        self.all: list[Call] = []
        # How often the person has spoken. A call from an earlier turn is found only by its id.
        self.turn = 0
        self._made: dict[Hashable, list[Call]] = {}
        self._not_run: dict[Hashable, deque[Call]] = {}
        self._unanswered: dict[Hashable, deque[Call]] = {}

    def add(self, event: Event, position: int) -> Call:
        call = Call(event, position, self.turn)
        self.all.append(call)
        for key in (*_keys(event), ("tool", None)) if event.tool else _keys(event):
            self._made.setdefault(key, []).append(call)
            self._not_run.setdefault(key, deque()).append(call)
            self._unanswered.setdefault(key, deque()).append(call)
        if len(parts := name_parts(event.tool)) > 1:
            self._not_run.setdefault(("ending", parts[-1]), deque()).append(call)
        return call

    def to_run(self, event: Event) -> Call | None:
        """The earliest call that a tool span could be carrying out."""
        renamed = [("ending", event.tool), *(("tool", part) for part in reversed(name_parts(event.tool)))]
        return self._earliest(
            self._not_run, [*_keys(event), *renamed], lambda call: not call.run and call.result_position is None
        )

    def to_answer(self, result: Event, echo: Event | None) -> Call | None:
        """The earliest call that still lacks this result. `echo` is the call as the same request shows it."""
        keys = _keys(result)[:1] + (_keys(echo)[:-1] if echo else [])
        return self._earliest(self._unanswered, keys, lambda call: call.result_position is None)

    def latest(self, result: Event) -> Call | None:
        """The last call that a result could belong to, answered or not."""
        made = self._made.get(_keys(result)[0])
        return made[-1] if made else None

    def echoed(self, event: Event, seen: Counter[Hashable]) -> Call | None:
        """The call that a request's history repeats: the nth of its kind there is the nth that was made."""
        keys = _keys(event)
        seen.update(keys)
        for key in keys:
            made = self._made.get(key, ())
            if seen[key] <= len(made):
                call = made[seen[key] - 1]
                unsure = not (call.event.call_id and call.event.arguments and event.arguments)
                if key[0] != "tool" or unsure:
                    return call
        return None

    def _earliest(
        self,
        queues: dict[Hashable, deque[Call]],
        keys: list[tuple[str | None, ...]],
        is_open: Callable[[Call], bool],
    ) -> Call | None:
        for key in keys:
            queue = queues.get(key)
            while queue and not (is_open(queue[0]) and (key[0] == "id" or queue[0].turn == self.turn)):
                queue.popleft()
            if queue:
                return queue[0]
        return None
