"""What had happened before a step, indexed so that a session's look-ups together take linear time."""

from bisect import bisect_left
from typing import Any

from agentlens.mind.attempts import Attempt
from agentlens.mind.state import Mind
from agentlens.observe.calls import Call
from agentlens.settings.expressions import UNCAPTURED
from agentlens.settings.globs import fits
from agentlens.types.events import Step

Record = tuple[str, ...]


def arguments_of(call: Call) -> Any:
    """UNCAPTURED also for arguments that were cut short, which the mind keeps as raw text."""
    raw = call.step.arguments
    is_cut = raw and call.arguments.get("input") == raw and raw.lstrip().startswith("{")
    return UNCAPTURED if raw is None or is_cut else call.arguments


def _record(values: dict[str, Any]) -> Record:
    # One record may be 17 in one call and "#17" in the next.
    return tuple(str(value).lstrip("#").casefold() for value in values.values())


class _Index:
    """The calls of some tools, by their values for some arguments, in the order in which they were answered."""

    def __init__(self, attempts: list[Attempt], keys: tuple[str, ...]) -> None:
        self.succeeded: dict[Record, list[Attempt]] = {}
        self.failed: dict[Record, list[Attempt]] = {}
        # Calls that may have succeeded. Under None are those whose record the log does not show.
        self.doubtful: dict[Record | None, list[Attempt]] = {}
        for attempt in sorted(attempts, key=lambda attempt: attempt.last_step):
            # A search by name is about the record that it finds.
            data = attempt.result.data if attempt.result else None
            fields = (data if isinstance(data, dict) else {}) | attempt.call.arguments
            is_open = attempt.outcome in ("unknown", "pending") and not (attempt.result and attempt.result.data)
            if all(key in fields for key in keys):
                record = _record({key: fields[key] for key in keys})
                if is_open:
                    self.doubtful.setdefault(record, []).append(attempt)
                else:
                    (self.succeeded if attempt.outcome in ("succeeded", "pending") else self.failed).setdefault(
                        record, []
                    ).append(attempt)
            elif (is_open or attempt.succeeded) and (
                arguments_of(attempt.call) is UNCAPTURED or _answer(attempt) is UNCAPTURED
            ):
                self.doubtful.setdefault(None, []).append(attempt)


def _answer(attempt: Attempt) -> Any:
    if attempt.result is None or attempt.result.step.text is None:
        return UNCAPTURED
    return attempt.result.step.text.strip() if attempt.result.data is None else attempt.result.data


class CallHistory:
    def __init__(self, mind: Mind) -> None:
        self._attempts = mind.attempts
        self._indexes: dict[tuple[tuple[str, ...], tuple[str, ...]], _Index] = {}
        opening = next((step for step in mind.session.steps if step.kind not in ("system", "context")), None)
        # A sub-agent's parent, or the session before a summary, may have done what this log does not show.
        self.is_partial = bool(mind.session.parent_id or (opening and opening.kind in ("compaction", "tool_result")))
        self._now = 0
        # The steps of the results that were looked up for the current step.
        self.consulted: list[int] = []

    def move_to(self, step: Step) -> None:
        self._now, self.consulted = step.number, []

    def _index(self, tools: list[str], values: dict[str, Any]) -> _Index:
        key = (tuple(tools), tuple(values))
        if key not in self._indexes:
            self._indexes[key] = _Index(
                [attempt for attempt in self._attempts if fits(attempt.call.tool, *tools)], key[1]
            )
        return self._indexes[key]

    def _count(self, attempts: list[Attempt]) -> int:
        return bisect_left(attempts, self._now, key=lambda attempt: attempt.last_step)

    def _latest(self, attempts: list[Attempt]) -> Attempt | None:
        return attempts[count - 1] if (count := self._count(attempts)) else None

    def success(self, tools: list[str], values: dict[str, Any]) -> Attempt | None:
        return self._latest(self._index(tools, values).succeeded.get(_record(values), []))

    def failure(self, tools: list[str], values: dict[str, Any]) -> Attempt | None:
        return self._latest(self._index(tools, values).failed.get(_record(values), []))

    def may_hide(self, tools: list[str], values: dict[str, Any], since: int = 0) -> bool:
        """Whether such a call may have succeeded after step `since` without the log showing it."""
        doubtful = self._index(tools, values).doubtful
        latest = (self._latest(doubtful.get(record, [])) for record in (_record(values), None))
        return any(attempt and attempt.last_step > since for attempt in latest)

    def result(self, tool: str, /, **arguments: Any) -> Any:
        """For expressions: what the latest successful call returned."""
        attempt = self.success([str(tool)], arguments)
        if self.may_hide([str(tool)], arguments, attempt.last_step if attempt else 0) or (
            self.is_partial and not attempt
        ):
            return UNCAPTURED
        if attempt is None:
            raise LookupError
        self.consulted.append(attempt.last_step)
        return _answer(attempt)

    def count(self, tool: str, /, **arguments: Any) -> Any:
        """For expressions: how many calls have succeeded in this session."""
        if self.may_hide([str(tool)], arguments):
            return UNCAPTURED
        attempts = self._index([str(tool)], arguments).succeeded.get(_record(arguments), [])
        if count := self._count(attempts):
            self.consulted.append(attempts[count - 1].last_step)
        return count
