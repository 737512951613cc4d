"""Where a value came from: a person, a result, the prompt, or nowhere."""

from agentlens.text.terms import may_hold, topic_terms
from agentlens.text.values import mentions
from agentlens.types.events import Step

# Looking back is bounded, so that cost stays linear in a session's length.
_LOOK_BACK = 300
UNKNOWN = 0


class Sources:
    """The texts that the agent was given."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.has_prompt = False
        # Some of what the agent saw was not captured, so no value can be said to come from nowhere.
        self.incomplete = False
        self._terms: dict[int, set[str]] = {}
        self._found: dict[str, int] = {}

    def add(self, step: Step) -> None:
        if step.text is None:
            self.incomplete = True
        elif step.text:
            self.steps.append(step)
            self.has_prompt |= step.kind != "tool_result"

    def find(self, *spellings: str) -> int | None:
        """A step that holds a value; None if none does, UNKNOWN if the log cannot tell."""
        if known := self._found.get(spellings[0]):
            return known
        for step in reversed(self.steps[-_LOOK_BACK:]):
            text = step.text or ""
            for spelling in spellings:
                if spelling in text and mentions(text, spelling):
                    self._found[spellings[0]] = step.number
                    return step.number
        return UNKNOWN if self.incomplete or not self.has_prompt or len(self.steps) > _LOOK_BACK else None

    def terms_among(self, step: Step, terms: set[str]) -> set[str]:
        """Those of `terms` that a whole text holds, where the fold reads only its start."""
        if step.number not in self._terms:
            text = (step.text or "")[:30_000]
            if not may_hold(text, terms):
                return set()
            self._terms[step.number] = topic_terms(text)
        return terms & self._terms[step.number]

    def first_mention(self, name: str, before: int) -> Step | None:
        for step in self.steps[: _LOOK_BACK * 10]:
            if step.number >= before:
                break
            if mentions(step.text or "", name):
                return step
        return None
