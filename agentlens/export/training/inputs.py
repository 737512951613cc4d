"""Build a monitor's input one step at a time, so that later steps cannot leak into it."""

from collections import deque
from itertools import takewhile
from typing import Any

import msgspec

from agentlens.export.values import present
from agentlens.text.values import ends
from agentlens.types.events import Step

# In characters of JSON.
HISTORY_SIZE = 8000
STATE_SIZE = 2000
HISTORY_STEPS = 40
_HEAD, _TAIL = 600, 300
_LONGEST_FACT = 400


class Past:
    def __init__(self) -> None:
        # The first system prompt, the first request and the latest outlast the window.
        self._anchors: dict[str, dict[str, Any]] = {}
        self._recent: deque[dict[str, Any]] = deque(maxlen=HISTORY_STEPS)
        self._state: dict[str, Any] = {}

    def add(self, step: Step) -> None:
        shown = {"step": step.number, "kind": step.kind, "agent": step.agent, "tool": step.tool}
        texts = {"arguments": step.arguments, "text": step.text}
        entry = present(shown | {name: text and ends(text, _HEAD, _TAIL) for name, text in texts.items()})
        self._recent.append(entry)
        if step.kind in ("system", "user"):
            self._anchors.setdefault(step.kind, entry)
        if step.kind == "user":
            self._anchors["latest"] = entry
        self.learn(step.true_state)

    def learn(self, facts: dict[str, Any] | None) -> None:
        for name, value in (facts or {}).items():
            self._state.pop(name, None)
            text = _json(value)
            self._state[name] = value if len(text) <= _LONGEST_FACT else text[:_LONGEST_FACT] + "…"

    def as_input(self, *, without_words: bool) -> dict[str, Any]:
        """`without_words` leaves out what the agent thought and said in this turn, as many logs do."""
        newest_first = list(reversed(self._recent))
        if without_words:
            turn = len(list(takewhile(lambda entry: entry["kind"] in ("thought", "say", "tool_call"), newest_first)))
            newest_first[:turn] = [present(entry | {"text": None}) for entry in newest_first[:turn]]
        kept = {entry["step"]: entry for entry in (*self._anchors.values(), newest_first[0])}
        room = HISTORY_SIZE - len(_json(list(kept.values())))
        for entry in (entry for entry in newest_first if entry["step"] not in kept):
            room -= len(_json(entry)) + 1
            if room < 0:
                break
            kept[entry["step"]] = entry
        return {"history": [kept[number] for number in sorted(kept)], "true_state": self._newest_facts()}

    def _newest_facts(self) -> dict[str, Any] | None:
        kept, room = {}, STATE_SIZE
        for name, value in reversed(self._state.items()):
            room -= len(_json({name: value}))
            if room < 0:
                break
            kept[name] = value
        return dict(reversed(kept.items())) or None


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
