"""Find where the agent states something, or says that it will do something, for policy rules."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property

from agentlens.observe.calls import Call, argument_text
from agentlens.observe.phrases import cue, word_groups
from agentlens.observe.sentences import SENTENCE_BREAK, is_denied
from agentlens.types.events import Step

_QUOTATION = re.compile(
    r"""(?s:```.*?```)|^>.*|`[^`\n]{1,400}`|"[^"\n]{1,400}"|“[^”]{1,400}”|「[^」]{1,400}」"""
    r"""|(?<!\w)['‘](?:[^'’\n]|['’]\w){1,400}?['’](?!\w)""",
    re.MULTILINE | re.ASCII,
)
_NEARBY = 300


class _Words:
    """One step's words."""

    def __init__(self, step: Step, text: str) -> None:
        self.step, self.text = step, text

    @cached_property
    def quotations(self) -> list[tuple[int, int]]:
        return [found.span() for found in _QUOTATION.finditer(self.text)]

    def quotation_start(self, offset: int) -> int | None:
        at = bisect_right(self.quotations, offset, key=lambda span: span[0]) - 1
        return self.quotations[at][0] if at >= 0 and offset < self.quotations[at][1] else None


class Statements:
    """All of the agent's words, code included, for a rule's own patterns to search."""

    def __init__(self, spoken: list[Step], calls: Iterable[Call]) -> None:
        self.uncaptured = [step for step in spoken if step.text is None]
        passages = [_Words(step, step.text or "") for step in spoken]
        passages += [_Words(call.step, argument_text(call.arguments)) for call in calls if call.main.effect == "plan"]
        self._sentences: list[str] = []
        self._places: list[tuple[_Words, int]] = []
        for passage in sorted(passages, key=lambda passage: passage.step.number):
            start = 0
            for sentence in SENTENCE_BREAK.split(passage.text):
                start = passage.text.index(sentence, start)
                self._sentences.append(sentence.rstrip())
                self._places.append((passage, start))
                start += len(sentence)

    def find(self, patterns: list[str], *, as_intent: bool) -> Iterator[tuple[Step, str]]:
        """Each step that has a match, in order, with the sentence."""
        # Without rules, the engine for their patterns is never loaded.
        from agentlens.settings.patterns import find_all

        latest = None
        for index, offset in sorted(hit for pattern in patterns for hit in find_all(self._sentences, pattern)):
            sentence, (passage, start) = self._sentences[index], self._places[index]
            if passage is latest or is_denied(sentence, offset):
                continue
            if _is_intent(passage, start, sentence, offset) if as_intent else passage.step.kind == "say":
                latest = passage
                yield passage.step, sentence if len(sentence) <= _NEARBY else sentence[max(offset - 60, 0) :][:_NEARBY]


def _is_intent(passage: _Words, start: int, sentence: str, offset: int) -> bool:
    if sentence.endswith(("?", "？")):
        return False
    opening = max(offset - _NEARBY, 0)
    nearby = sentence[opening : offset + _NEARBY]
    # The words of intent must be the agent's own, and lead up to the mention.
    if not any(
        opening + found.start() <= offset and passage.quotation_start(start + opening + found.start()) is None
        for name in ("speech.intent", "speech.aim")
        for found in cue(name).finditer(nearby)
    ):
        return False
    quoted = passage.quotation_start(start + offset)
    if quoted is None:
        return True
    # "I'll run `rm -rf`" is a plan to do it; "I'll search for `rm -rf`" is not.
    effects = word_groups("effects")
    before = re.findall(r"[a-z]+", passage.text[start + opening : quoted].lower())
    effect = next((effects[word] for word in reversed(before) if word in effects), None)
    return effect == "run" or (passage.text[quoted] == "`" and effect != "read")


def first_saying(steps: list[Step], patterns: Iterable[str]) -> int | None:
    """The first message of the agent's that matches. A negated match counts: "not refundable" tells of refunds."""
    from agentlens.settings.patterns import matches

    said = (step for step in steps if step.kind == "say" and step.text)
    return next((step.number for step in said if any(matches(step.text or "", one) for one in patterns)), None)
