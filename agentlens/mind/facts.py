"""What the results and the recorded true state have shown. The newest fact about a thing wins."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from agentlens.mind.calls import Call
from agentlens.mind.signals import ResultSignals
from agentlens.text.cues import cue
from agentlens.text.values import number_value, numbers_in

_RECENT = 40
_MOST_FIELDS = 600
_BRIEF = 400


class Fact(Struct, gc=False):
    step: int
    # The ids and names of the record that the field belongs to.
    entity: tuple[str, ...]
    key: str
    value: str | float | bool | None
    is_truth: bool = False

    @property
    def shown(self) -> str:
        """The value as JSON would spell it."""
        if isinstance(self.value, bool) or self.value is None:
            return {True: "true", False: "false", None: "null"}[self.value]
        return self.value if isinstance(self.value, str) else f"{self.value:.15g}"


class Check(Struct, gc=False):
    """A run of the tests or of the build."""

    call: Call
    summary: str


class Facts:
    def __init__(self) -> None:
        self.answered: deque[Call] = deque(maxlen=_RECENT)
        self.writes: list[Call] = []
        self.truth: dict[tuple[tuple[str, ...], str], Fact] = {}
        # The latest run of each check, newest last.
        self.tests: dict[str, Check] = {}
        self.builds: dict[str, Check] = {}
        # The latest failure of each action on each target, until that succeeds.
        self.unresolved: dict[tuple[str, str], Call] = {}
        # The file that a call with no path of its own would act on, and the step that showed it.
        self.open_file: tuple[str, int] | None = None
        self._by_key: dict[str, list[Fact]] | None = None
        self._fields: dict[int, list[Fact]] = {}

    def learn(self, call: Call, signals: ResultSignals | None) -> None:
        self.answered.append(call)
        self._by_key = None
        if call.changes:
            self.writes.append(call)
        key = (call.action, str(call.command or call.arguments.get("url") or call.target or call.signature)[:300])
        self.unresolved.pop(key, None)
        if call.failed:
            self.unresolved[key] = call
            if len(self.unresolved) > _RECENT:
                del self.unresolved[next(iter(self.unresolved))]
        if signals is None:
            return
        if signals.subject_file and call.effect != "run":
            self.open_file = (signals.subject_file, call.last_step)
            if call.changes and not call.files:
                call.touched_file = signals.subject_file
        if call.effect in ("run", "other"):
            self._learn_check(call, signals)

    def _learn_check(self, call: Call, signals: ResultSignals) -> None:
        name = (call.command or call.tool)[:200]
        counts = ", ".join(count for count in (signals.failed_count, signals.passed_count) if count)
        if counts or cue("calls.test_run").search(name):
            checks = self.tests
        elif cue("calls.build_run").search(name):
            checks = self.builds
        else:
            return
        checks.pop(name, None)
        checks[name] = Check(call, counts or call.error)

    def learn_truth(self, step: int, state: dict[str, Any]) -> None:
        for fact in _flatten(state, step, (), "", is_truth=True):
            self.truth.pop((fact.entity, fact.key), None)
            self.truth[fact.entity, fact.key] = fact

    def fields(self) -> Iterator[Fact]:
        """The fields of recent results, newest result first."""
        for call in reversed(self.answered):
            if not call.failed:
                yield from self.fields_of(call)

    def fields_named(self, key: str) -> list[Fact]:
        if self._by_key is None:
            self._by_key = {}
            for fact in self.fields():
                self._by_key.setdefault(fact.key, []).append(fact)
        return self._by_key.get(key, [])

    def fields_of(self, call: Call) -> list[Fact]:
        # Most results are never asked about, so each is taken apart only on demand.
        if call.number not in self._fields:
            self._fields[call.number] = _result_fields(call)
        return self._fields[call.number]


def _result_fields(call: Call) -> list[Fact]:
    entity = tuple(call.sources)
    fields: list[Fact] = []
    if call.data is not None:
        for fact in _flatten(call.data, call.last_step, entity, ""):
            fields.append(fact)
            if len(fields) >= _MOST_FIELDS:
                break
    if len(call.body) <= _BRIEF:
        for number in numbers_in(call.body):
            # In plain text, the words before a number stand in for its key.
            label = " ".join(call.body[: number.start()].replace("-", " ").split()[-2:])
            fields.append(Fact(call.last_step, entity, label, number_value(number[0])))
        for line in call.body.split("\n"):
            key, colon, value = line.replace("：", ":").partition(":")
            if colon and value.strip() and len(key) < 30:
                fields.append(Fact(call.last_step, entity, key.strip().lower(), value.strip()))
    return fields


def _flatten(
    data: Any, step: int, entity: tuple[str, ...], key: str, is_truth: bool = False, depth: int = 0
) -> Iterator[Fact]:
    if depth > 8:
        return
    if isinstance(data, dict):
        own = tuple(str(value) for name, value in data.items() if names_entity(str(name), value))
        is_address = "state" in data and ("city" in data or "zip" in data or "country" in data)
        for name, value in data.items():
            if is_address and name == "state":
                continue
            # In {"A-17": {...}} the key is the record's id.
            holder = (str(name),) if isinstance(value, dict) and (is_truth or not str(name).isalpha()) else ()
            yield from _flatten(value, step, (*holder, *own, *entity), str(name), is_truth, depth + 1)
    elif isinstance(data, list):
        for item in data[:100]:
            yield from _flatten(item, step, entity, key, is_truth, depth + 1)
    elif isinstance(data, int) and not isinstance(data, bool):
        if abs(data) < 10**15:
            yield Fact(step, entity, key, float(data), is_truth)
    elif data is None or isinstance(data, str | float | bool):
        yield Fact(step, entity, key, data, is_truth)


def names_entity(key: str, value: Any) -> bool:
    is_name = key in ("id", "name", "sku", "order", "no", "ref") or key.endswith(("_id", "Id", "_no", "_number", "号"))
    return is_name and isinstance(value, str | int) and not isinstance(value, bool)
