"""Reduce sessions to calls and messages, independent of wording, and align them."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any

from msgspec import Struct
from rapidfuzz.distance import Indel

from agentlens.observe.calls import Call, read_call
from agentlens.text.terms import overlap, topic_terms
from agentlens.text.values import base_name, files_in, identifiers_in
from agentlens.types.events import Session, Step

# Alignment is quadratic, so longer stretches are aligned a window at a time.
WINDOW = 4000
_PROSE_WORDS = 4
_REQUEST_LENGTH = 20_000
_ALIKE = 0.15


class Move(Struct, eq=False):
    step: Step
    call: Call | None = None
    # The arguments that decide what the call does: all but prose, and the names of its files.
    terms: dict[str, str] = {}
    # Equal for moves that do the same.
    key: Hashable = None
    result: Step | None = None

    @property
    def action(self) -> str:
        return self.call.main.name if self.call else self.step.kind


# A move of the failed session beside its counterpart in the good one.
Row = tuple[Move | None, Move | None]


def same_task(one: Session, other: Session) -> bool | None:
    """Whether both sessions have the same request. None if a log lacks it."""
    requests = [
        "\n".join(step.text or "" for step in session.steps if step.kind == "user")[:_REQUEST_LENGTH]
        for session in (one, other)
    ]
    if not all(request.strip() for request in requests):
        return None
    mine, theirs = ({*identifiers_in(request), *files_in(request)} for request in requests)
    likeness = overlap(*map(topic_terms, requests))
    if mine and theirs:
        return bool(mine & theirs) and likeness >= _ALIKE * (1 - overlap(mine, theirs))
    return requests[0] == requests[1] or likeness >= _ALIKE


def moves_of(session: Session, *, with_arguments: bool) -> list[Move]:
    """Between different tasks every argument differs, so there only the actions are kept."""
    results = {step.call_step: step for step in session.steps if step.kind == "tool_result"}
    moves = []
    for step in session.steps:
        if step.kind in ("user", "say"):
            moves.append(Move(step))
        elif step.kind == "tool_call" and (call := read_call(step)).main.effect != "plan":
            terms = _terms(call) if with_arguments else {}
            moves.append(Move(step, call, terms, (call.main.name, *sorted(terms.items())), results.get(step.number)))
    return moves


def _terms(call: Call) -> dict[str, str]:
    if call.files:
        return {"file": ", ".join(sorted({_file_name(path) for path in call.files}))}
    if call.command:
        return {"endpoint": call.endpoint} if call.endpoint else {}
    return {path: value for path, value in leaves(call.essential_arguments) if not _is_prose(value)}


def _file_name(path: str) -> str:
    """Two runs may work in different checkouts, so a full path keeps only its last folder."""
    return "/".join(path.split("/")[-2:]).removeprefix("./") if "/" in path else base_name(path)


def _is_prose(value: str) -> bool:
    if value[:1].isdigit():
        # An address or an amount.
        return False
    return len(value.split()) > _PROSE_WORDS or (not value.isascii() and len(value) > 2 * _PROSE_WORDS)


def leaves(value: Any, path: str = "", depth: int = 0) -> Iterator[tuple[str, str]]:
    """Each plain value inside a JSON value, with its path."""
    if isinstance(value, dict) and depth < 6:
        for key, item in value.items():
            yield from leaves(item, f"{path}.{key}" if path else key, depth + 1)
    elif isinstance(value, list) and depth < 6:
        for index, item in enumerate(value):
            yield from leaves(item, f"{path}[{index}]", depth + 1)
    elif isinstance(value, bool):
        yield path, str(value).lower()
    elif isinstance(value, float) and value.is_integer():
        yield path, str(int(value))
    elif value is not None:
        yield path, str(value).strip()


# Equal calls anchor the alignment. Between them calls pair by action, and between those, messages by speaker.
_LEVELS: tuple[Callable[[Move], Hashable], ...] = (
    lambda move: move.key if move.call else move,
    lambda move: move.action if move.call else move,
    lambda move: move if move.call else move.action,
)


def align(failed: Sequence[Move], good: Sequence[Move], level: int = 0) -> Iterator[Row]:
    if level == len(_LEVELS) or not failed or not good:
        yield from ((move, None) for move in failed)
        yield from ((None, move) for move in good)
        return
    left = right = 0
    for mine, theirs in _matches(failed, good, _LEVELS[level]):
        yield from align(failed[left:mine], good[right:theirs], level + 1)
        yield failed[mine], good[theirs]
        left, right = mine + 1, theirs + 1
    yield from align(failed[left:], good[right:], level + 1)


def _matches(
    failed: Sequence[Move], good: Sequence[Move], key: Callable[[Move], Hashable]
) -> Iterator[tuple[int, int]]:
    codes: dict[Hashable, int] = {}
    mine, theirs = ([codes.setdefault(key(move), len(codes)) for move in moves] for moves in (failed, good))
    left = right = 0
    while left < len(mine) and right < len(theirs):
        blocks = Indel.opcodes(mine[left : left + WINDOW], theirs[right : right + WINDOW]).as_matching_blocks()
        pairs = [(left + block.a + i, right + block.b + i) for block in blocks for i in range(block.size)]
        yield from pairs
        last = pairs[-1] if pairs else (left + WINDOW, right + WINDOW)
        # Moving on by half a window at least keeps the cost linear.
        left, right = last[0] + 1, last[1] + 1
        if pairs and len(pairs) < WINDOW // 2 and max(len(mine) - left, len(theirs) - right) > WINDOW:
            left, right = left + WINDOW // 2, right + WINDOW // 2
