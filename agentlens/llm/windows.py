"""Cut a session into windows of whole turns, and select the context for each."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from agentlens.llm.shown_steps import STEP_TOKENS
from agentlens.report.wording import english
from agentlens.settings.llm import Models
from agentlens.text.values import clip
from agentlens.types.events import AGENT_KINDS, Step
from agentlens.types.findings import Analysis

INSTRUCTIONS_SHOWN = 6
REQUESTS_SHOWN = 3
LIMITS_SHOWN = 8
INCIDENTS_SHOWN = 12


def windows(steps: list[Step], settings: Models) -> Iterator[list[Step]]:
    """Cut from the start, so that a session that grows keeps all its windows but the last."""
    most = max(2, min(settings.window_steps, settings.window_tokens // (settings.step_tokens + STEP_TOKENS)))
    start = 0
    while len(steps) - start > most:
        end = _cut(steps, start + most // 2, start + most)
        yield steps[start:end]
        start = end
    if steps:
        yield steps[start:]


def halves(window: list[Step]) -> list[list[Step]]:
    middle = _cut(window, len(window) // 3, len(window) // 2)
    return [half for half in (window[:middle], window[middle:]) if half]


def _cut(steps: list[Step], earliest: int, latest: int) -> int:
    """Cut before a request if there is one. Otherwise avoid separating a call from its result."""
    places = range(latest, earliest, -1)
    requests = (at for at in places if steps[at].kind == "user")
    return next(requests, 0) or next((at for at in places if steps[at].kind != "tool_result"), latest)


def standing_instructions(analysis: Analysis, first: int) -> list[Step]:
    """The system prompt, what came with it, and files of instructions that set a limit later."""
    before = analysis.session.steps[: first - 1]
    opening = {step.number for step in takewhile(lambda step: step.kind not in AGENT_KINDS, before)}
    binding = opening | {row.step for row in analysis.mind if row.facet == "goal" and row.basis != "model"}
    found = [step for step in before if step.kind == "system" or (step.kind == "context" and step.number in binding)]
    distinct = list({step.text: step for step in reversed(found)}.values())[::-1]
    return distinct[:1] + distinct[1:][1 - INSTRUCTIONS_SHOWN :]


def earlier_requests(analysis: Analysis, first: int) -> list[Step]:
    """The first request, the latest ones, and the latest summary."""
    before = analysis.session.steps[: first - 1]
    requests = [step for step in before if step.kind == "user"]
    summaries = [step for step in before if step.kind == "compaction" and step.text]
    return [*requests[:1], *requests[-REQUESTS_SHOWN:], *summaries[-1:]]


def established(analysis: Analysis, first: int, last: int) -> dict[str, Any]:
    """What the rules know of these steps: the limits set before them, and the incidents in them."""
    limits = [row for row in analysis.mind if (row.facet, row.basis) == ("goal", "inferred") and row.step < first]
    raised = [one for one in analysis.incidents if one.basis == "rule" and one.first_step <= last]
    return {
        "limits": [{"step": row.step, "limit": clip(english(row.statement), 200)} for row in limits[-LIMITS_SHOWN:]],
        "incidents": [
            {
                "kind": one.kind,
                "severity": one.severity,
                "steps": [one.first_step, one.last_step],
                "claim": clip(english(one.summary), 200),
            }
            for one in raised
            if one.last_step >= first
        ][:INCIDENTS_SHOWN],
    }
