"""What bears on a claim."""

from msgspec import Struct

from agentlens.mind.calls import Call
from agentlens.mind.facts import Fact
from agentlens.text.values import clip
from agentlens.types.findings import Sentence, sentence


class Evidence(Struct):
    holds: bool
    step: int
    # What the evidence shows, as a clause.
    shows: Sentence
    call: Call | None = None
    # From the recorded true state, which the agent may never have seen.
    is_truth: bool = False
    # The result that told the agent what it then wrongly claimed.
    misled_by: int | None = None

    @property
    def weight(self) -> int:
        """A contradiction tells more than a value from nowhere (1), and that more than support."""
        return 0 if self.holds else 2 + self.is_truth


def call_evidence(call: Call) -> Evidence:
    if call.failed:
        shows = sentence("evidence.failed", step=call.last_step, call=call.label, quote=clip(call.error))
    else:
        shows = sentence("evidence.succeeded", step=call.last_step, call=call.label)
    return Evidence(not call.failed, call.last_step, shows, call=call)


def fact_evidence(fact: Fact, holds: bool, misled_by: int | None = None) -> Evidence:
    key = "evidence.truth" if fact.is_truth else "evidence.field"
    field = clip(f"{fact.key}: {fact.shown}" if fact.key else fact.shown, 80)
    return Evidence(holds, fact.step, sentence(key, step=fact.step, field=field), None, fact.is_truth, misled_by)
