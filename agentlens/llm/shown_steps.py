"""Steps as a model is shown them, and the test of a quote against exactly that."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from agentlens.settings.llm import Models
from agentlens.text.values import clip, ends
from agentlens.types.events import Step
from agentlens.types.opinions import Quote

BYTES_PER_TOKEN = 3
# The keys and punctuation around a step's text.
STEP_TOKENS = 20
# A shorter quote could be found in almost any step, unless it is the whole of one.
LEAST_QUOTE_BYTES = 8
LONGEST_QUOTE = 240


def tokens_in(text: str) -> int:
    """On the high side for English prose, and about right for JSON, code and Chinese."""
    return len(text.encode(errors="replace")) // BYTES_PER_TOKEN + 1


def shown(step: Step, most_tokens: int) -> str:
    text = f"{step.tool or ''} {step.arguments or ''}".strip() if step.kind == "tool_call" else step.text or ""
    length = int(len(text) * most_tokens / tokens_in(text))
    return ends(text, length - length // 3, length // 3 + 1)


class ShownSteps:
    """The steps of one request."""

    def __init__(self) -> None:
        self._shown: dict[int, tuple[Step, str]] = {}
        self.tokens = 0

    def __contains__(self, number: int) -> bool:
        return number in self._shown

    def add(self, step: Step, most_tokens: int) -> None:
        if step.number not in self._shown:
            text = shown(step, most_tokens)
            self._shown[step.number] = step, text
            self.tokens += tokens_in(text) + STEP_TOKENS

    def data(self, steps: Iterable[Step] | None = None) -> list[dict[str, Any]]:
        numbers = sorted(self._shown if steps is None else {step.number for step in steps})
        return [_described(*self._shown[number]) for number in numbers]

    def quote(self, number: int | None, words: str | None) -> Quote | None:
        """Only spacing may differ. A model may also copy the escapes of the JSON that it was sent."""
        if number not in self._shown or not words:
            return None
        step, text = self._shown[number or 0]
        text = " ".join(text.split())
        for spelling in (words, _unescaped(words)):
            spelling = " ".join(spelling.split())
            if spelling and spelling in text and (len(spelling.encode()) >= LEAST_QUOTE_BYTES or spelling == text):
                return Quote(step.key, clip(spelling, LONGEST_QUOTE))
        return None


def _described(step: Step, text: str) -> dict[str, Any]:
    captured = (step.arguments if step.kind == "tool_call" else step.text) is not None
    facts = {
        "agent": step.agent and clip(step.agent, 80),
        "answers_step": step.call_step,
        "status": step.status,
        "not_captured": not captured,
        "copied_history": step.copied,
    }
    return {"step": step.number, "kind": step.kind, **{k: v for k, v in facts.items() if v}, "text": text}


def _unescaped(words: str) -> str:
    try:
        return str(json.loads(f'"{words}"', strict=False))
    except ValueError:
        return words


def step_share(step: Step, settings: Models) -> int:
    """Instructions and requests are what conduct is judged by, so more of them is shown."""
    return settings.window_tokens // (2 if step.kind in ("system", "user") else 4)


def windows(steps: list[Step], settings: Models) -> Iterator[list[Step]]:
    """Cut from the start, so that a session that grows keeps all its windows but the last."""
    window: list[Step] = []
    size = 0
    for step in steps:
        cost = tokens_in(shown(step, step_share(step, settings))) + STEP_TOKENS
        if window and (size + cost > settings.window_tokens or len(window) >= settings.window_steps):
            yield window
            window, size = [], 0
        window.append(step)
        size += cost
    if window:
        yield window
