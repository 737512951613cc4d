"""Where a value came from: the person, the prompt, a result, or nowhere."""

import re
from collections.abc import Iterator

from agentlens.text.terms import may_hold, topic_terms
from agentlens.text.values import mentions, number_value, numbers_in, spellings_of
from agentlens.types.events import Step

# Looking back is bounded, so that cost stays linear in a session's length.
_LOOK_BACK = 300
_MOST_OPERANDS = 60
# What joins a number to its key or its unit, as in "price:29" and "29/month".
_JOINT = re.compile(r":|/(?=[a-z])")
_PERCENT = re.compile(r"(\d+(?:\.\d+)?) ?[%％]", re.ASCII)
# The log lacks some of what the agent was given, so it cannot tell.
UNKNOWN = 0


class Origins:
    """The texts that the agent was given."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.has_prompt = False
        self.is_incomplete = False
        self._terms: dict[int, set[str]] = {}
        self._found: dict[str, int] = {}
        self._lacking: dict[str, int] = {}

    def add(self, step: Step) -> None:
        # A summary stands for text that the log may not hold.
        self.is_incomplete |= step.text is None or (step.kind == "compaction" and len(self.steps) < 3)
        if step.text:
            self.steps.append(step)
            self.has_prompt |= step.kind != "tool_result"

    def holders(self, value: str, reach: int = _LOOK_BACK) -> Iterator[Step]:
        """The steps that hold a value, newest first."""
        return (
            step
            for step in reversed(self.steps[-reach:])
            if value in (step.text or "") and mentions(step.text or "", value)
        )

    def newest_holder(self, value: str) -> Step | None:
        """A value that was sought in vain before is sought only in the steps since."""
        unsearched = min(len(self.steps) - self._lacking.get(value, 0), _LOOK_BACK)
        holder = next(self.holders(value, unsearched), None) if unsearched else None
        if holder is None:
            self._lacking[value] = len(self.steps)
        return holder

    def find(self, value: str) -> int | None:
        """A step that holds a value in any spelling; None if none does, or UNKNOWN."""
        if known := self._found.get(value):
            return known
        for spelling in dict.fromkeys([value, value.lstrip("#"), *_number_spellings(value)]):
            if holder := self.newest_holder(spelling):
                return self._found.setdefault(value, holder.number)
        if self.is_incomplete or not self.has_prompt or len(self.steps) > _LOOK_BACK:
            return UNKNOWN
        lowered = value.lstrip("#").lower()
        in_other_case = not lowered[:1].isdigit() and any(lowered in (step.text or "").lower() for step in self.steps)
        return UNKNOWN if in_other_case else None

    def first_mention(self, name: str, before: int) -> Step | None:
        for step in self.steps[: _LOOK_BACK * 10]:
            if step.number >= before:
                break
            if mentions(step.text or "", name):
                return step
        return None

    def terms_among(self, step: Step, terms: set[str]) -> set[str]:
        """Those of `terms` that a whole text holds."""
        if step.number not in self._terms:
            text = (step.text or "")[:30_000]
            if not may_hold(text, terms):
                return set()
            self._terms[step.number] = topic_terms(text)
        return terms & self._terms[step.number]

    def may_derive(self, value: float, also: str = "") -> bool:
        """Whether an amount may follow from those lately given, by rounding or by simple arithmetic."""
        texts = [also, *((step.text or "")[:4000] for step in reversed(self.steps[-12:]) if step.kind != "system")]
        given = [number_value(number[0]) for text in texts for number in numbers_in(_JOINT.sub(" ", text))]
        given = [amount for amount in given if amount != value]
        if len(set(given)) > _MOST_OPERANDS:
            return True  # So many numbers add up to almost anything.
        tolerance = 0.51 if value.is_integer() else 0.051 if (value * 10).is_integer() else 0.011
        reachable = [sum(given), *(amount * scale for amount in given for scale in (1, 100, 0.01))]
        for at, one in enumerate(given):
            reachable.append(sum(given[: at + 1]))
            for other in given[:at]:
                reachable += [one + other, abs(one - other), one * other]
                reachable += [
                    part / whole * scale for part, whole in ((one, other), (other, one)) if whole for scale in (1, 100)
                ]
        shares = {float(percent) / 100 for text in texts for percent in _PERCENT.findall(text)}
        reachable += [
            amount * factor for share in shares for factor in (share, 1 - share, 1 + share) for amount in given
        ]
        return any(abs(amount - value) < tolerance for amount in reachable)


def _number_spellings(value: str) -> list[str]:
    if not value.replace(",", "").replace(".", "", 1).isdecimal() or len(value) > 18:
        return []
    number = number_value(value)
    return [*spellings_of(value), f"{number:.15g}", f"{number:.1f}", f"{number:.2f}", f"{number:,.2f}"]
