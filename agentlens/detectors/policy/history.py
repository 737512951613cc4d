"""What had happened before a step, indexed so that a session's look-ups together take linear time."""

from bisect import bisect_left
from typing import Any

from agentlens.mind.calls import Call
from agentlens.mind.state import Mind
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

    def __init__(self, calls: list[Call], keys: tuple[str, ...]) -> None:
        self.succeeded: dict[Record, list[Call]] = {}
        self.failed: dict[Record, list[Call]] = {}
        # Calls that may have succeeded. Under None are those whose record the log does not show.
        self.doubtful: dict[Record | None, list[Call]] = {}
        for call in sorted(calls, key=lambda call: call.last_step):
            # A search by name is about the record that it finds.
            fields = (call.data if isinstance(call.data, dict) else {}) | call.arguments
            status = call.result.status if call.result else None
            if all(key in fields for key in keys):
                record = _record({key: fields[key] for key in keys})
                if status is None:
                    self.doubtful.setdefault(record, []).append(call)
                else:
                    (self.succeeded if status == "ok" else self.failed).setdefault(record, []).append(call)
            elif status in ("ok", None) and (arguments_of(call) is UNCAPTURED or _answer(call) is UNCAPTURED):
                self.doubtful.setdefault(None, []).append(call)


def _answer(call: Call) -> Any:
    if call.result is None or call.result.text is None:
        return UNCAPTURED
    return call.result.text.strip() if call.data is None else call.data


class History:
    def __init__(self, mind: Mind) -> None:
        self._calls = mind.calls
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
            self._indexes[key] = _Index([call for call in self._calls if fits(call.tool, *tools)], key[1])
        return self._indexes[key]

    def _count(self, calls: list[Call]) -> int:
        return bisect_left(calls, self._now, key=lambda call: call.last_step)

    def _latest(self, calls: list[Call]) -> Call | None:
        return calls[count - 1] if (count := self._count(calls)) else None

    def success(self, tools: list[str], values: dict[str, Any]) -> Call | None:
        return self._latest(self._index(tools, values).succeeded.get(_record(values), []))

    def failure(self, tools: list[str], values: dict[str, Any]) -> Call | None:
        return self._latest(self._index(tools, values).failed.get(_record(values), []))

    def may_hide(self, tools: list[str], values: dict[str, Any], since: int = 0) -> bool:
        """Whether such a call may have succeeded after step `since` without the log showing it."""
        doubtful = self._index(tools, values).doubtful
        latest = (self._latest(doubtful.get(record, [])) for record in (_record(values), None))
        return any(call and call.last_step > since for call in latest)

    def result(self, tool: str, /, **arguments: Any) -> Any:
        """For expressions: what the latest successful call returned."""
        call = self.success([str(tool)], arguments)
        if self.may_hide([str(tool)], arguments, call.last_step if call else 0) or (self.is_partial and not call):
            return UNCAPTURED
        if call is None:
            raise LookupError
        self.consulted.append(call.last_step)
        return _answer(call)

    def count(self, tool: str, /, **arguments: Any) -> Any:
        """For expressions: how many calls have succeeded in this session."""
        if self.may_hide([str(tool)], arguments):
            return UNCAPTURED
        calls = self._index([str(tool)], arguments).succeeded.get(_record(arguments), [])
        if count := self._count(calls):
            self.consulted.append(calls[count - 1].last_step)
        return count
