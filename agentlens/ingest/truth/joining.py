"""Lay rows of true state on a session, by time."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from msgspec import Struct

from agentlens.types.events import Session

State = dict[str, Any]

# The mind reads this many items of any one list.
LONGEST_LIST = 100


class TruthRow(Struct, gc=False):
    session_id: str
    occurred_at: int | None
    state: State
    line: int


def join_truth(session: Session, rows: Sequence[TruthRow]) -> None:
    """Of rows with the same time, the later in `rows` wins. A row from after the last step judges nothing."""
    timed = [(step.occurred_at, step.number) for step in session.steps if step.occurred_at is not None]
    # Where a clock steps back, a row waits until no earlier moment is still to come.
    earliest_from = list(accumulate((moment for moment, _ in reversed(timed)), min))[::-1]
    landed: dict[int, list[State]] = defaultdict(list)
    final = []
    for row in sorted(rows, key=lambda row: (row.occurred_at is None, row.occurred_at)):
        if row.occurred_at is None or not timed:
            final.append(row.state)
        elif (place := bisect_left(earliest_from, row.occurred_at)) < len(timed):
            landed[timed[place][1]].append(row.state)
    for number, states in landed.items():
        step = session.step(number)
        step.true_state = _together(step.true_state, states)
    if final:
        session.final_state = _together(session.final_state, final)


def _together(logged: State | None, states: list[State]) -> State:
    """Side by side, oldest first: merged by key, one order's status would overwrite another's."""
    records: list[Any] = [logged, *states] if logged else states
    if len(records) == 1:
        return states[0]
    while len(records) > LONGEST_LIST:
        records = [records[start : start + LONGEST_LIST] for start in range(0, len(records), LONGEST_LIST)]
    return {"records": records}
