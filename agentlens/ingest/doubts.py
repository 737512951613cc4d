"""Tell from a session's shape that its log was probably misread, whatever its format."""

import re
from typing import Any, Literal, NamedTuple

from agentlens.ingest.formats.registry import FORMATS
from agentlens.ingest.formats.values import as_object, as_text, decoded
from agentlens.types.events import Session, Step

# A misreading shows from the start, and a live session is asked after every step.
_STEPS_JUDGED = 400
_FEWEST_UNANSWERED = 2
_FEWEST_AMONG_ANSWERED = 4
_FEWEST_EMPTY = 3
# A call that hands in the answer, or hands the work over, needs no result.
_CLOSING_TOOL = re.compile(r"final_|finish|submit$|attempt_completion|transfer_to_", re.IGNORECASE)
_TOOL_BLOCK = re.compile(
    r"(?:tool|function)[-_. ]?(?:use|call|request|invocation|result|response|output)s?", re.IGNORECASE
)
_TAGS = ("type", "kind", "part_kind")


class Doubt(NamedTuple):
    sign: Literal["blocks_as_speech", "unanswered_calls", "empty_results"]
    # How many steps show it, and the first of them.
    steps: int
    first_step: int


def doubt_about(session: Session) -> Doubt | None:
    steps = session.steps[:_STEPS_JUDGED]
    calls = [step for step in steps if step.kind == "tool_call"]
    results = [step for step in steps if step.kind == "tool_result"]
    if not calls and (spoken := [step for step in steps if _speaks_a_block(step)]):
        return Doubt("blocks_as_speech", len(spoken), spoken[0].number)
    if not records_results(session):
        return None
    if unanswered := _unanswered(steps, calls, results):
        return Doubt("unanswered_calls", len(unanswered), unanswered[0].number)
    if _all_empty(calls, results):
        return Doubt("empty_results", len(results), results[0].number)
    return None


def records_results(session: Session) -> bool:
    return session.format not in FORMATS or FORMATS[session.format].records_results


def _speaks_a_block(step: Step) -> bool:
    """A block that no reader knew is kept as a line of compact JSON. One that the agent quotes is fenced or spaced."""
    if step.kind != "say" or not step.text or '{"' not in step.text or "```" in step.text:
        return False
    lines = (line for line in step.text.split("\n") if line.startswith(('{"', '[{"')) and _TOOL_BLOCK.search(line))
    return any(
        (value := decoded(line)) is not line and as_text(value) == line and _holds_block(value) for line in lines
    )


def _holds_block(value: Any) -> bool:
    if isinstance(value, list):
        return any(map(_holds_block, value))
    if not isinstance(value, dict):
        return False
    names = [*(key for key in value if isinstance(value[key], dict | list) and value[key]), *map(value.get, _TAGS)]
    if any(isinstance(name, str) and _TOOL_BLOCK.fullmatch(name) for name in names):
        return True
    return _holds_block(value.get("content")) or _holds_block(value.get("parts"))


def _unanswered(steps: list[Step], calls: list[Step], results: list[Step]) -> list[Step]:
    """The calls with no result, if most have none. The last ones may still be running, or have ended the run."""
    last_other = next((step.number for step in reversed(steps) if step.kind != "tool_call"), 0)
    answered = {result.call_step for result in results}
    # Where arguments were withheld, the results were too.
    due = [call for call in calls if call.number < last_other and call.arguments is not None]
    due = [call for call in due if not _CLOSING_TOOL.match(call.tool or "")]
    missing = [call for call in due if call.number not in answered]
    if not results:
        return missing if len(missing) >= _FEWEST_UNANSWERED else []
    return missing if len(due) - len(results) >= max(_FEWEST_AMONG_ANSWERED, 2 * len(results)) else []


def _all_empty(calls: list[Step], results: list[Step]) -> bool:
    """One call that returns nothing again and again is a loop, and shell commands often print nothing."""
    if len(results) < _FEWEST_EMPTY or any(result.text != "" or result.status == "error" for result in results):
        return False
    lookups = (call for call in calls if as_object(call.arguments).keys().isdisjoint(("command", "cmd")))
    return len({(call.tool, call.arguments) for call in lookups}) >= _FEWEST_EMPTY
