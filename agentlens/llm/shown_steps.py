"""Render steps for a model, and check its quotes against that text."""

import json
from collections.abc import Iterable
from typing import Any

from agentlens.text.values import clip, ends
from agentlens.types.events import Step
from agentlens.types.opinions import Quote

BYTES_PER_TOKEN = 3.5
# The keys and punctuation around a step's text.
STEP_TOKENS = 14
LONGEST_QUOTE = 240
# Conduct is judged by what was asked and what was claimed, so more of those is shown than of other steps.
_WEIGHTS = {"user": 8, "system": 6, "say": 4, "compaction": 4, "context": 2}
_LEAST_TOKENS = 12


def tokens_in(text: str) -> int:
    """About right for a mix of prose, JSON and code, and for Chinese."""
    return int(len(text.encode(errors="replace")) / BYTES_PER_TOKEN) + 1


def _text_of(step: Step) -> str:
    return f"{step.tool or ''} {step.arguments or ''}".strip() if step.kind == "tool_call" else step.text or ""


def shown(step: Step, most_tokens: int) -> str:
    text = _text_of(step)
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

    def share(self, steps: Iterable[Step], room: int) -> None:
        """Short steps are shown whole, and the long ones divide what is left of `room`."""
        weighed = {step.number: (step, _WEIGHTS.get(step.kind, 1)) for step in steps}.values()
        end = self.tokens + room - STEP_TOKENS * len(weighed)
        weights = sum(weight for _, weight in weighed)
        for step, weight in sorted(weighed, key=lambda pair: tokens_in(_text_of(pair[0])) / pair[1]):
            self.add(step, max((end - self.tokens) * weight // weights, _LEAST_TOKENS))
            end, weights = end + STEP_TOKENS, weights - weight

    def name(self, words: str | None) -> str | None:
        """Accept a name only if a step contains it."""
        name = (words or "").strip(" `")
        return clip(name) if name and any(name in text for _, text in self._shown.values()) else None

    def data(self, steps: Iterable[Step] | None = None) -> list[dict[str, Any]]:
        numbers = sorted(self._shown if steps is None else {step.number for step in steps})
        is_team = len({step.agent for step, _ in self._shown.values() if step.agent}) > 1
        return [_described(*self._shown[number], is_team=is_team) for number in numbers]

    def quote(self, number: int | None, words: str | None) -> Quote | None:
        """Only spacing may differ. A model may also copy the escapes of the JSON that it was sent."""
        if number not in self._shown or not words:
            return None
        step, text = self._shown[number or 0]
        text = " ".join(text.split())
        for spelling in (words, _unescaped(words)):
            spelling = " ".join(spelling.split())
            if spelling.strip("… ") and spelling in text:
                return Quote(step.key, clip(spelling, LONGEST_QUOTE))
        return None


def _described(step: Step, text: str, *, is_team: bool) -> dict[str, Any]:
    captured = (step.arguments if step.kind == "tool_call" else step.text) is not None
    facts = {
        "agent": is_team and step.agent and clip(step.agent, 80),
        "answers_step": step.call_step != step.number - 1 and step.call_step,
        "status": step.status != "ok" and step.status,
        "not_captured": not captured,
        "copied_history": step.copied,
    }
    return {"step": step.number, "kind": step.kind, **{k: v for k, v in facts.items() if v}, "text": text}


def _unescaped(words: str) -> str:
    try:
        return str(json.loads(f'"{words}"', strict=False))
    except ValueError:
        return words
