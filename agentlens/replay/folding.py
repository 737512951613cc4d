"""Find repeated rounds of similar steps, and what varied between them."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from os.path import commonprefix
from typing import NamedTuple

from rapidfuzz.fuzz import ratio

from agentlens.types.events import AGENT_KINDS, Step

FEWEST_ROUNDS = 3
LONGEST_CYCLE = 4
_ALIKE = 80
# Comparison is quadratic, so it sees only the two ends of a long text.
_END = 200
_TOKEN = re.compile(r"[A-Za-z0-9_.]+|.", re.DOTALL)
_LONGEST_WORD = 100


class Field(NamedTuple):
    """A place in a round: an argument of a call, a result, or the agent's words."""

    kind: str
    tool: str
    argument: str
    occurrence: int


class Variation(NamedTuple):
    field: Field
    # Each value with the number of rounds in a row that had it. None where a round lacked the field.
    values: list[tuple[str | None, int]]


@dataclass(eq=False)
class Fold:
    rounds: list[list[Step]]

    @property
    def first(self) -> int:
        return self.rounds[0][0].number

    @property
    def last(self) -> int:
        return self.rounds[-1][-1].number

    @cached_property
    def variations(self) -> list[Variation]:
        """Arguments come first: they are what the agent chose to change."""
        rounds = [_fields(steps) for steps in self.rounds]
        found = []
        for field in dict.fromkeys(field for fields in rounds for field in fields):
            runs = [(value, len(list(run))) for value, run in groupby(fields.get(field) for fields in rounds)]
            if len(runs) > 1:
                found.append(Variation(field, _differences(runs)))
        return sorted(found, key=lambda varied: (varied.field.kind != "tool_call", varied.field.kind != "tool_result"))


class _Move(NamedTuple):
    """One consecutive group of an agent's words, calls and results."""

    steps: list[Step]
    # None for steps that are not the agent's, which never fold.
    shape: tuple[object, ...] | None
    content: str

    def repeats(self, other: "_Move") -> bool:
        return self.shape is not None and self.shape == other.shape and ratio(self.content, other.content) >= _ALIKE


def find_folds(steps: Sequence[Step]) -> list[Fold]:
    moves = [_move(group) for group in _groups(steps)]
    folds, start = [], 0
    while start < len(moves):
        counts = {cycle: _count_rounds(moves, start, cycle) for cycle in range(1, LONGEST_CYCLE + 1)}
        cycles = [cycle for cycle, count in counts.items() if count >= FEWEST_ROUNDS]
        if not cycles:
            start += 1
            continue
        cycle = max(cycles, key=lambda size: size * counts[size])
        starts = range(start, start + cycle * counts[cycle], cycle)
        folds.append(Fold([[step for move in moves[at : at + cycle] for step in move.steps] for at in starts]))
        start = starts.stop
    return folds


def arguments_of(step: Step) -> dict[str, str]:
    """A call's arguments as text, by name. Arguments that are no JSON object have the name ""."""
    try:
        decoded = json.loads(step.arguments or "{}")
    except (ValueError, RecursionError):
        decoded = None
    if not isinstance(decoded, dict):
        return {"": step.arguments or ""}
    return {name: as_text(value) for name, value in decoded.items()}


def as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _groups(steps: Sequence[Step]) -> Iterator[list[Step]]:
    group: list[Step] = []
    for step in steps:
        if group and not _continues(group[-1], step):
            yield group
            group = []
        group.append(step)
    if group:
        yield group


def _continues(before: Step, step: Step) -> bool:
    if step.kind == "tool_result":
        return before.kind in ("tool_call", "tool_result")
    same_speaker = {before.kind, step.kind} <= AGENT_KINDS and before.agent == step.agent
    return same_speaker and not before.kind == step.kind == "say"


def _move(steps: list[Step]) -> _Move:
    if steps[0].kind not in AGENT_KINDS:
        return _Move(steps, None, "")
    calls = [step for step in steps if step.kind == "tool_call"]
    parts = [value for call in calls for value in arguments_of(call).values()] if calls else [steps[-1].text or ""]
    content = " ".join(parts)
    if len(content) > 2 * _END:
        content = content[:_END] + content[-_END:]
    # A success after failures ends a fold, and so stays in sight. So does each call that starts a sub-agent.
    acts = ((step.tool, step.status, step.child_id) for step in steps if step.kind in ("tool_call", "tool_result"))
    return _Move(steps, (steps[0].agent, *acts), content)


def _count_rounds(moves: list[_Move], start: int, cycle: int) -> int:
    end = start + cycle
    while end < len(moves) and moves[end].repeats(moves[start + (end - start) % cycle]):
        end += 1
    return (end - start) // cycle


def _fields(steps: list[Step]) -> dict[Field, str]:
    fields: dict[Field, str] = {}
    for step in steps:
        values = arguments_of(step) if step.kind == "tool_call" else {"": step.text or ""}
        for name, value in values.items():
            field = Field(step.kind, step.tool or "", name, 0)
            while field in fields:
                field = field._replace(occurrence=field.occurrence + 1)
            fields[field] = value
    return fields


def _differences(runs: list[tuple[str | None, int]]) -> list[tuple[str | None, int]]:
    """Replace the words that all values start and end with by an ellipsis."""
    texts = [value for value, _ in runs if value is not None]
    if len(set(texts)) < 2:
        return runs
    head = _shared(texts)
    tail = _shared([text[head:][::-1] for text in texts])
    return [
        (value if value is None else "…" * bool(head) + value[head : len(value) - tail] + "…" * bool(tail), count)
        for value, count in runs
    ]


def _shared(texts: list[str]) -> int:
    """Return the length of the common prefix, in whole words."""
    length = len(commonprefix(texts))  # noqa: RUF071
    ending = _TOKEN.findall(texts[0][max(length - _LONGEST_WORD, 0) : length])
    cuts_word = ending and any(_TOKEN.fullmatch(text[length - 1 : length + 1]) for text in texts)
    return length - len(ending[-1]) if cuts_word else length
