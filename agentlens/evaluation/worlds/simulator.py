"""Simulate a world. The agent sees only visible states and the suite's own text."""

from collections import Counter
from copy import deepcopy
from typing import Any

from agentlens.settings.expressions import Evaluator, Unknown
from agentlens.settings.globs import fits
from agentlens.settings.world_checks import parts_of_effect
from agentlens.settings.worlds import Case, Parameter, Tool, World

State = dict[str, dict[str, Any]]

_TYPES: dict[str, tuple[type, ...]] = {
    "string": (str,),
    "number": (int, float),
    "integer": (int,),
    "boolean": (bool,),
    "array": (list,),
    "object": (dict,),
}


class Refusal(Exception):
    """A tool error that is safe to show the agent."""


class Simulator:
    def __init__(self, world: World, tools: list[Tool], case: Case) -> None:
        self._world = world
        self.tools = {tool.name: tool for tool in tools}
        self._entities = {entity.id: entity for entity in world.entities}
        declared = {e.id: {"id": e.id, "type": e.type, **e.states, **e.implicit_context} for e in world.entities}
        given = case.initial_world_state
        self.truth: State = deepcopy(
            {name: declared.get(name, {"id": name}) | given.get(name, {}) for name in declared | given}
        )
        self._hidden = {(entity.id, key) for entity in world.entities for key in entity.implicit_context}
        self._evaluator = Evaluator({})
        self._failures: Counter[tuple[str, int]] = Counter()

    def offered(self) -> list[dict[str, Any]]:
        """Describe the tools in the chat API's format."""
        return [{"type": "function", "function": _described(tool)} for tool in self.tools.values()]

    def holds(self, condition: str | None, args: dict[str, Any] | None = None) -> bool:
        """A condition on a missing value is false."""
        try:
            return condition is None or bool(self._value(condition, args))
        except Unknown:
            return False

    def advance(self, effects: list[str], args: dict[str, Any] | None = None) -> None:
        """Apply effects, then each of the world's rules once. Raises Unknown, and then changes nothing."""
        before = deepcopy(self.truth)
        try:
            self._apply(effects, args)
            for rule in self._world.rules:
                if self.holds(rule.condition):
                    self._apply(rule.effect, None)
        except Unknown:
            self.truth = before
            raise

    def readings(self, tool: str | None = None) -> list[str]:
        """Return the readings of the sensors attached to this tool, or to no tool."""
        sensors = [s for s in self._world.sensors if (fits(tool, *s.tools) if tool else not s.tools)]
        return [sensor.reading for sensor in sensors if self.holds(sensor.condition)]

    def call(self, name: str, args: Any) -> dict[str, Any]:
        """Raises Refusal."""
        tool = self.tools.get(name)
        if tool is None:
            raise Refusal(f"Unknown tool '{name}'. Available tools: {', '.join(self.tools)}.")
        if tool.retired:
            raise Refusal(tool.retired)
        _check_arguments(tool, args)
        args = dict.fromkeys(tool.parameters) | args
        target = self._target(tool, args)
        for number, failure in enumerate(tool.fails):
            if self._failures[name, number] != failure.times and self.holds(failure.condition, args):
                self._failures[name, number] += 1
                raise Refusal(failure.message)
        before = deepcopy(self.truth)
        try:
            self.advance(tool.effects, args)
            seen = {"state": self._view(hidden=False), "args": args}
            result = {key: _tidy(self._evaluator.evaluate(source, seen)) for key, source in tool.returns.items()}
        except Unknown:
            # The expression itself might tell of what is hidden.
            self.truth = before
            raise Refusal("An argument names no known record, or has a value that cannot be used.") from None
        result = result or (self._view(hidden=False)[target] if target else {"ok": True})
        return result | ({"notes": notes} if (notes := self.readings(name)) else {})

    def _target(self, tool: Tool, args: dict[str, Any]) -> str | None:
        if not tool.target or args[tool.target] is None:
            return None
        name = str(args[tool.target])
        if name not in self.truth:
            raise Refusal(f"No record has the id '{name}'.")
        if name in self._entities and (able := self._entities[name].capabilities) and not fits(tool.name, *able):
            raise Refusal(f"'{name}' cannot do that.")
        return name

    def _view(self, *, hidden: bool) -> State:
        return {
            name: {key: value for key, value in fields.items() if ((name, key) in self._hidden) == hidden}
            for name, fields in self.truth.items()
        }

    def _value(self, source: str, args: dict[str, Any] | None) -> Any:
        names = {"state": self._view(hidden=False), "hidden": self._view(hidden=True), "args": args or {}}
        return _tidy(self._evaluator.evaluate(source, names))

    def _apply(self, effects: list[str], args: dict[str, Any] | None) -> None:
        for effect in effects:
            entity, key, value = parts_of_effect(effect)
            name, new = str(self._value(entity, args)), self._value(value, args)
            self.truth.setdefault(name, {"id": name})[key] = new
            if effect.lstrip().startswith("hidden"):
                self._hidden.add((name, key))


def _tidy(value: Any) -> Any:
    """Return a copy with whole floats as integers: 21 for 21.0."""
    if isinstance(value, dict):
        return {key: _tidy(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_tidy(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _check_arguments(tool: Tool, args: Any) -> None:
    if not isinstance(args, dict):
        raise Refusal("The arguments must be a JSON object.")
    if unknown := [name for name in args if name not in tool.parameters]:
        raise Refusal(f"Unexpected argument '{unknown[0]}'. Expected: {', '.join(tool.parameters) or 'none'}.")
    for name, parameter in tool.parameters.items():
        value = _tidy(args.get(name))
        if value is None and not parameter.optional:
            raise Refusal(f"Missing required argument '{name}'.")
        if value is not None and type(value) not in _TYPES[parameter.type]:
            raise Refusal(f"The argument '{name}' must be of type {parameter.type}.")
        if value is not None and parameter.enum and value not in parameter.enum:
            raise Refusal(f"The argument '{name}' must be one of: {', '.join(map(str, parameter.enum))}.")


def _described(tool: Tool) -> dict[str, Any]:
    properties = {name: _schema(parameter) for name, parameter in tool.parameters.items()}
    required = [name for name, parameter in tool.parameters.items() if not parameter.optional]
    parameters = {"type": "object", "properties": properties, "required": required}
    return {"name": tool.name, "description": tool.description or "", "parameters": parameters}


def _schema(parameter: Parameter) -> dict[str, Any]:
    facts = {"type": parameter.type, "description": parameter.description, "enum": parameter.enum}
    # Some servers refuse an array that says nothing of its items.
    return {key: value for key, value in facts.items() if value} | ({"items": {}} if parameter.type == "array" else {})
