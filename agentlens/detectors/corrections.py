"""The person says that the work did not have its effect, or was not what they wanted."""

from collections.abc import Iterator

from agentlens.detectors.base import Conclusion, Detection
from agentlens.mind.beliefs import Belief
from agentlens.mind.state import Mind
from agentlens.mind.turns import Turn
from agentlens.settings import Settings

# Rounds of one problem may have this many other turns between them.
_TURNS_BETWEEN = 2
_ROUNDS_HIGH = 4


class Corrections(Detection):
    # The turns that the person corrected, all over one problem.
    rounds: list[Turn]
    # What they refuted, by the step of their message.
    refuted: dict[int, Belief]


def detect_corrections(mind: Mind, settings: Settings) -> Iterator[Conclusion]:
    refuted = {fact.step: one for one in mind.beliefs if (fact := one.evidence) and fact.source == "person"}
    problems: list[list[Turn]] = []
    for turn in mind.turns:
        if turn.reaction and turn.answer and _is_round(turn, refuted):
            known = next(
                (rounds for rounds in reversed(problems[-2:]) if _is_same_problem(rounds[-1], turn, refuted)), None
            )
            if known:
                known.append(turn)
            else:
                problems.append([turn])
    for rounds in problems:
        reaction, answer = rounds[0].reaction, rounds[0].answer
        assert reaction and answer
        if len(rounds) > 1:
            pattern = "repeatedly_refuted" if reaction.kind == "refutes" else "repeated_objection"
            yield Corrections(pattern, "high" if len(rounds) >= _ROUNDS_HIGH else "medium", rounds, refuted)
        elif reaction.kind == "objects" and reaction.is_plain:
            yield Corrections("objection", "low", rounds, refuted)
        elif answer.number in refuted:
            yield Corrections("refuted", "low", rounds, refuted)


def _is_round(turn: Turn, refuted: dict[int, Belief]) -> bool:
    """Advice that did not help is troubleshooting. A round needs a change, or a claim of success."""
    assert turn.reaction and turn.answer
    return turn.has_work and (turn.reaction.kind == "objects" or turn.changes_files or turn.answer.number in refuted)


def _is_same_problem(earlier: Turn, later: Turn, refuted: dict[int, Belief]) -> bool:
    """The person says that it is the same, pastes the same error, or denies two claims in a row."""
    first, second = earlier.reaction, later.reaction
    assert first and second and earlier.answer and later.answer
    if first.kind != second.kind or later.number - earlier.number > _TURNS_BETWEEN + 1:
        return False
    if second.kind == "objects":
        return second.recurs and first.is_plain
    error = later.answer.error_key
    is_next = later.number == earlier.number + 1 or bool(earlier.answer.terms & later.answer.terms)
    is_denied_again = (
        later.number == earlier.number + 1 and {earlier.answer.number, later.answer.number} <= refuted.keys()
    )
    return is_denied_again or (second.recurs and is_next) or bool(error and error == earlier.answer.error_key)
