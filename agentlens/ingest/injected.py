"""Tell what a person wrote from what a harness put in the user's turn."""

import re
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, Literal, NamedTuple

Passage = tuple[Literal["user", "context"], str]
_NEVER = "(?!)"


class Injections(NamedTuple):
    opening_tag: re.Pattern[str]
    closing_tag: re.Pattern[str]
    # One group per passage, in the order of `closings`.
    opening: re.Pattern[str]
    closings: list[re.Pattern[str] | None]

    @classmethod
    def from_phrases(cls, data: dict[str, Any]) -> "Injections":
        """From `tags` and `passages`, as injected.yaml has them."""
        tags = "|".join(data.get("tags", [_NEVER]))
        passages = data.get("passages", [{"opening": _NEVER}])
        return cls(
            re.compile(rf"\s*<({tags})(?: [^<>]*)?>"),
            re.compile(rf"</({tags})>"),
            re.compile(r"\s*(?:" + "|".join(f"({p['opening']})" for p in passages) + ")", re.IGNORECASE),
            [re.compile(p["closing"]) if "closing" in p else None for p in passages],
        )


def load_phrases(file: Traversable) -> Any:
    import yaml

    return yaml.load(file.read_text(encoding="utf-8"), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


@cache
def _in_every_format() -> Injections:
    return Injections.from_phrases(load_phrases(files("agentlens.ingest") / "injected.yaml"))


def split_injected(text: str, patterns: Injections | None = None) -> list[Passage]:
    """Cut a user-role text into injected text before, the person's words, and injected text after."""
    patterns = patterns or _in_every_format()
    start = 0
    while (after := _end_of_injection(text, start, patterns)) > start:
        start = after
    end = _start_of_trailing_tags(text, start, patterns)
    if start == 0 and end == len(text):
        return [("user", text)]
    if not text[start:end].strip():
        return [("context", text)]
    passages: list[Passage] = [("context", text[:start]), ("user", text[start:end]), ("context", text[end:])]
    return [(kind, part.strip()) for kind, part in passages if part.strip()]


def _end_of_injection(text: str, start: int, patterns: Injections) -> int:
    if tag := patterns.opening_tag.match(text, start):
        closing = f"</{tag[1]}>"
        found = text.find(closing, tag.end())
        return len(text) if found < 0 else found + len(closing)
    if opening := patterns.opening.match(text, start):
        pattern = patterns.closings[(opening.lastindex or 1) - 1]
        closed = pattern.search(text, opening.end()) if pattern else None
        return closed.end() if closed else len(text)
    return start


def _start_of_trailing_tags(text: str, start: int, patterns: Injections) -> int:
    end = len(text)
    while True:
        tail = text[max(start, end - 80) : end].rstrip()
        tag = patterns.closing_tag.fullmatch(tail, max(tail.rfind("</"), 0))
        found = text.rfind(f"<{tag[1]}>", start, end) if tag else -1
        if found < 0:
            return end
        end = found
