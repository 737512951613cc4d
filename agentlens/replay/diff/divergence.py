"""Find the first significant difference between two sessions."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from typing import Any, Literal

from msgspec import Struct

from agentlens.replay.diff.moves import Move, Row, align, leaves, moves_of, same_task
from agentlens.text.values import clip, json_in, number_value, numbers_in
from agentlens.types.findings import Analysis, Sentence

Kind = Literal[
    "arguments",
    "extra",
    "omitted",
    "failure",
    "result",
    "repeated",
    "cause",
    "attempt",
    "order",
    "content",
    "unread",
    "answer",
]

_REPEATS = 3
_MOST_VALUES = 3


class Parting(Struct):
    kind: Kind
    # A session's move is None only if its agent did nothing at all.
    failed: Move | None
    good: Move | None
    details: dict[str, Any] = {}
    reason: Sentence | None = None


class Side(Struct):
    analysis: Analysis
    moves: list[Move]

    def calls(self) -> list[Move]:
        return [move for move in self.moves if move.call]

    def deeds(self) -> list[Move]:
        """Return the successful calls that changed something or handed the work over."""
        return [
            m for m in self.moves if m.call and (m.call.changes or m.call.main.effect == "handoff") and not failed(m)
        ]


def failed(move: Move) -> bool:
    return bool(move.result and move.result.status in ("error", "denied"))


class Comparison:
    def __init__(self, bad: Analysis, good: Analysis) -> None:
        self.same_task = same_task(bad.session, good.session)
        self._exact = self.same_task is not False
        self.failed, self.good = (Side(a, moves_of(a.session, with_arguments=self._exact)) for a in (bad, good))
        self.rows: list[Row] = list(align(self.failed.moves, self.good.moves))
        self._row_of = {move: index for index, row in enumerate(self.rows) for move in row if move}
        self.parting = self._first(*self._deeds(), *self._results(), *self._repeats(), *self._causes()) or next(
            self._lesser(), None
        )

    def unread(self, before: Move) -> list[Move]:
        """What the good session had looked up by then, and the failed one never did."""
        seen = {move.key for move in self.failed.calls()}
        found = {
            move.key: move
            for move in self.good.calls()
            if move.call and move.call.main.effect == "read" and move.key not in seen and not failed(move)
            if move.step.number <= before.step.number
        }
        return list(found.values())

    def _first(self, *partings: tuple[Move, Parting]) -> Parting | None:
        """Each parting comes with the move that shows it."""
        return min(partings, key=lambda found: self._row_of[found[0]])[1] if partings else None

    def _opposite(self, move: Move, side: int) -> Move | None:
        """Return the other session's move at that point, or its last if it had ended."""
        at = self._row_of[move]
        ordered = (row[side] for row in (*self.rows[at:], *reversed(self.rows[:at])))
        return next((other for other in ordered if other and other.step.kind != "user"), None)

    def _deeds(self) -> Iterator[tuple[Move, Parting]]:
        extra, missing = _beyond(self.failed, self.good), _beyond(self.good, self.failed)
        if extra:
            mine = extra[0]
            if twins := [move for move in missing if move.action == mine.action]:
                twin = min(twins, key=lambda move: len(_differing(mine.terms, move.terms)))
                values = _differing(mine.terms, twin.terms)[:_MOST_VALUES]
                yield mine, Parting("arguments", mine, twin, {"values": values})
            else:
                yield mine, Parting("extra", mine, self._opposite(mine, 1))
        # A deed that was done with other arguments is not left out.
        replaced = Counter(move.action for move in extra)
        for theirs in missing:
            replaced[theirs.action] -= 1
            if replaced[theirs.action] < 0:
                attempts = [m for m in self.failed.calls() if m.action == theirs.action and failed(m)]
                if attempts:
                    yield attempts[0], _failure(attempts[0], theirs)
                else:
                    yield theirs, Parting("omitted", self._opposite(theirs, 0), theirs)
                return

    def _results(self) -> Iterator[tuple[Move, Parting]]:
        """Find calls that both sessions made, whose result in the failed one never matched the good one's."""
        theirs = {move.key: move for move in self.good.calls()}
        answered = defaultdict(list)
        for move in self.failed.calls():
            if move.key in theirs and not failed(theirs[move.key]):
                answered[move.key].append(move)
        for key, attempts in answered.items():
            good = theirs[key]
            if all(map(failed, attempts)):
                # A test fails in both until the fix is made, so the attempts that both lost say nothing.
                lost = sum(failed(move) for move in self.good.calls() if move.key == key)
                if lost < len(attempts):
                    yield attempts[lost], _failure(attempts[lost], good)
            elif state := _state(good):
                states = [_state(move) for move in attempts]
                changes = [[v for v in _differing(mine, state) if None not in v.values()] for mine in states]
                if all(changes):
                    yield attempts[0], Parting("result", attempts[0], good, {"values": changes[0][:_MOST_VALUES]})

    def _repeats(self) -> Iterator[tuple[Move, Parting]]:
        runs: dict[Hashable, list[Move]] = defaultdict(list)
        for move in self.failed.calls():
            if move.call and move.result and move.call.signature and move.call.main.effect != "wait":
                runs[move.call.signature, move.result.text].append(move)
        theirs = Counter(move.key for move in self.good.calls())
        for run in runs.values():
            needed = max(theirs[run[0].key], 1)
            if len(run) >= needed + _REPEATS - 1:
                again = run[needed]
                yield again, Parting("repeated", again, self._opposite(again, 1), {"times": len(run)})
                return

    def _causes(self) -> Iterator[tuple[Move, Parting]]:
        """Find calls that began an incident, where the good session has neither the call nor the incident."""
        in_both = {incident.kind for incident in self.good.analysis.incidents}
        theirs = {move.key if self._exact else move.call and move.call.signature for move in self.good.calls()}
        calls = {move.step.number: move for move in self.failed.calls()}
        for incident in self.failed.analysis.incidents:
            move = calls.get(incident.cause.step)
            if move and move.call and incident.severity != "low" and incident.kind not in in_both:
                is_shared = move.key in theirs or move.call.signature in theirs
                if not is_shared:
                    details = {"incident_id": incident.incident_id}
                    yield move, Parting("cause", move, self._opposite(move, 1), details, incident.cause.reason)

    def _lesser(self) -> Iterator[Parting]:
        """List the remaining differences, likeliest cause first, for sessions that made the same changes."""
        deeds = list(zip(self.failed.deeds(), self.good.deeds(), strict=False))
        for mine, theirs in deeds if self._exact else ():
            if mine.key == theirs.key and _written(mine) != _written(theirs):
                yield Parting("content", mine, theirs)
        done = {move.action for move in (*self.failed.deeds(), *self.good.calls())}
        for mine in self.failed.calls():
            if mine.call and mine.call.changes and mine.action not in done:
                yield Parting("attempt", mine, self._opposite(mine, 1))
        if self.good.moves and (unread := self.unread(self.good.moves[-1])):
            yield Parting("unread", self._opposite(unread[0], 0), unread[0])
        yield from (Parting("order", mine, theirs) for mine, theirs in deeds if mine.action != theirs.action)
        said = [[move for move in side.moves if move.step.kind == "say"] for side in (self.failed, self.good)]
        if self._exact and all(said):
            told = {number for move in said[0] for number in _numbers(move)}
            for theirs in reversed(said[1]):
                if untold := [written for number, written in _numbers(theirs).items() if number not in told]:
                    yield Parting("answer", self._opposite(theirs, 0), theirs, {"numbers": untold[:_MOST_VALUES]})


def _beyond(side: Side, other: Side) -> list[Move]:
    """Return the changes that the other session lacks. Repeated edits of a file count as one."""
    theirs = Counter(move.key for move in other.deeds())
    found = []
    for move in side.deeds():
        if not theirs[move.key]:
            found.append(move)
        elif move.call and move.call.main.effect == "send":
            theirs[move.key] -= 1
    return found


def _written(move: Move) -> str | None:
    """What a call wrote to a file or ran. Prose elsewhere, such as the reason for a refund, is only wording."""
    return move.call.signature if move.call and (move.call.files or move.call.command) else None


def _failure(mine: Move, theirs: Move) -> Parting:
    said = mine.result.text if mine.result else None
    values = _differing(mine.terms, theirs.terms)[:_MOST_VALUES]
    return Parting("failure", mine, theirs, {"error": clip(said or ""), "values": values})


def _differing(mine: dict[str, str], theirs: dict[str, str]) -> list[dict[str, str | None]]:
    return [
        {"name": name, "failed": mine.get(name), "good": theirs.get(name)}
        for name in mine | theirs
        if mine.get(name) != theirs.get(name)
    ]


def _state(move: Move) -> dict[str, str]:
    """The flags and statuses in a result. Its ids and times differ between any two runs."""
    data = json_in(move.result.text or "") if move.result else None
    return {
        path: value
        for path, value in leaves(data if isinstance(data, dict) else None)
        if "[" not in path and (value in ("true", "false") or path.lower().endswith(("status", "state")))
    }


def _numbers(move: Move) -> dict[float, str]:
    text = move.step.text or ""
    # "2. " numbers an item of a list.
    stated = (found for found in numbers_in(text) if text[found.start() - 1 : found.start()] not in ("", "\n"))
    return {number_value(found[0]): found[0] for found in stated}
