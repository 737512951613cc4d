"""The values on which an expression's answer rested, named so that a reader need not see the expression."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import msgspec

from agentlens.detectors.policy.history import CallHistory
from agentlens.settings.expressions import Evaluator, callee, parse
from agentlens.text.values import clip
from agentlens.types.findings import Sentence, sentence

_MOST_VALUES = 8
_LONGEST_VALUE = 160
_SPOKEN_NAMES = ("now", "user", "user_said")
_SPANS = {"hours_between": "hours", "days_between": "days"}
_PATH = ast.Attribute | ast.Subscript


class _Source(NamedTuple):
    """What a value is called, and where it came from: the call's arguments, the result at a step, or elsewhere."""

    name: str
    in_call: bool = False
    step: int | None = None


class _Reading(NamedTuple):
    node: ast.AST
    source: _Source
    form: str
    value: Any


def evidence_for(expressions: list[str], names: Mapping[str, Any], history: CallHistory) -> list[Sentence]:
    """A sentence for each place that values came from. The expressions must be ones that had an answer."""
    values: defaultdict[tuple[_Source, str], dict[str, None]] = defaultdict(dict)
    for expression in expressions:
        for reading in _Tracer(expression, history).readings(names):
            values[reading.source, reading.form][_shown(reading.value)] = None
    by_place: defaultdict[tuple[bool, int | None], list[Sentence]] = defaultdict(list)
    for (source, form), shown in list(values.items())[:_MOST_VALUES]:
        value = clip(", ".join(shown), _LONGEST_VALUE)
        by_place[source.in_call, source.step].append(
            sentence("policy.reading", kind=form, name=clip(source.name, 60), value=value)
        )
    return [
        sentence("policy.readings", in_call=in_call, step=step, readings=readings)
        for (in_call, step), readings in by_place.items()
    ]


def _shown(value: Any) -> str:
    if isinstance(value, list | dict) and value:
        return ", ".join(map(_shown, value))
    return value if isinstance(value, str) and value else msgspec.json.encode(value).decode()


class _Tracer(Evaluator):
    def __init__(self, expression: str, history: CallHistory) -> None:
        super().__init__({"result": history.result, "count": history.count})
        self._expression, self._history = expression, history
        nodes = list(ast.walk(parse(expression)))
        self._parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
        self._sources: dict[ast.AST, _Source] = {}
        self._readings: list[_Reading] = []

    def readings(self, names: Mapping[str, Any]) -> Iterator[_Reading]:
        self.evaluate(self._expression, names)
        # A list says nothing more once the fields that were read from its items are shown.
        itemised = {self._list_behind(_root(reading.node)) for reading in self._readings}
        return (reading for reading in self._readings if reading.node not in itemised)

    def _eval(self, node: ast.AST) -> Any:
        readings, consulted = len(self._readings), len(self._history.consulted)
        value = super()._eval(node)
        if source := self._source(node, self._history.consulted[consulted:]):
            self._sources[node] = source
        if reading := self._reading(node, value):
            self._readings.append(reading)
        if value and self._is_item_of_all(node):
            # This item is not at fault.
            del self._readings[readings:]
        return value

    def _source(self, node: ast.AST, consulted: list[int]) -> _Source | None:
        if isinstance(node, ast.Name):
            if looped := self._list_behind(node):
                return self._sources.get(looped, _Source(node.id))
            is_constant = node.id in ("true", "false", "null")
            return None if is_constant else _Source(node.id, in_call=node.id in ("args", "command"))
        if isinstance(node, _PATH):
            whole = self._sources.get(node.value, _Source(""))
            return whole._replace(name=_key(node) or whole.name)
        if isinstance(node, ast.Call) and callee(node) in ("result", "count"):
            tool = node.args[0].value if isinstance(node.args[0], ast.Constant) else ""
            return _Source(str(tool), step=consulted[-1] if consulted and callee(node) == "result" else None)
        if isinstance(node, ast.Call) and callee(node) == "values" and node.args:
            return self._sources.get(node.args[0])
        return None

    def _reading(self, node: ast.AST, value: Any) -> _Reading | None:
        function, parent = callee(node), self._parents.get(node)
        argument = node.args[0] if isinstance(node, ast.Call) and node.args else None
        if function in _SPANS:
            return _Reading(node, _Source(""), _SPANS[function], round(value, 2))
        if function == "len" and argument in self._sources:
            return _Reading(node, self._sources[argument], "length", value)
        if function == "has" and not value and isinstance(argument, _PATH) and (key := _key(argument)):
            return _Reading(node, _Source(key), "missing", None)
        # What merely leads to a value is left out, and so is a whole record unless its keys were searched.
        is_on_the_way = isinstance(parent, _PATH | ast.keyword) or callee(parent) == "len"
        is_record = isinstance(value, dict) and not isinstance(parent, ast.Compare)
        if node not in self._sources or is_on_the_way or is_record:
            return None
        source = self._sources[node]
        is_spoken = isinstance(node, ast.Name) and node.id in _SPOKEN_NAMES
        form = source.name if is_spoken else function if function in ("result", "count") else "value"
        return _Reading(node, source, form, value)

    def _list_behind(self, node: ast.AST) -> ast.AST | None:
        """If the node is a loop's variable, what the loop runs over."""
        outer = self._parents.get(node)
        while outer and isinstance(node, ast.Name):
            for loop in getattr(outer, "generators", []):
                if loop.target.id == node.id:
                    return loop.iter  # type: ignore[no-any-return]
            outer = self._parents.get(outer)
        return None

    def _is_item_of_all(self, node: ast.AST) -> bool:
        loop = self._parents.get(node)
        is_item = isinstance(loop, ast.ListComp | ast.GeneratorExp) and loop.elt is node
        return bool(loop and is_item and callee(self._parents.get(loop)) == "all")


def _key(node: ast.Attribute | ast.Subscript) -> str | None:
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.slice.value if isinstance(node.slice, ast.Constant) and isinstance(node.slice.value, str) else None


def _root(node: ast.AST) -> ast.AST:
    return _root(node.value) if isinstance(node, _PATH) else node
