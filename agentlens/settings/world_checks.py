"""Checks on a world that need all of it: that each name, and each path into the state, is declared somewhere."""

import ast
import re
from functools import lru_cache, partial
from typing import Any, NamedTuple

from agentlens.settings.globs import fits
from agentlens.settings.schema import Mistake, suggest

SAY = "say"
_WORLD = ("state", "hidden")
_ACT = (*_WORLD, "tool", "args", "command", "text", "user")
_ASSIGNMENT = re.compile(r"(?s)\s*(?:state|hidden)(?:\.(\w+)|\[(.+?)\])\.(\w+)\s*=(?!=)(.+)")


class Declared(NamedTuple):
    """The names that a world and its tools declare."""

    has_world: bool
    metrics: list[str]
    tools: list[str]
    parameters: list[str]
    effects: list[str]
    # By entity and field: `state` or `hidden`.
    homes: dict[str, dict[str, str]]


def is_expression(rule: str) -> bool:
    return bool(re.search(r"\b(?:args|state|hidden)(?:\.\w|\[)|\b(?:result|count|matches)\(", rule))


@lru_cache(maxsize=1024)
def parts_of_effect(effect: str) -> tuple[str, str, str]:
    """An expression for the entity's id, the field, and an expression for its value."""
    if not (found := _ASSIGNMENT.fullmatch(effect)):
        raise Mistake(
            "not a valid effect. Write it like `state.lamp.on = true` or `state[args.id].level = args.level`."
        )
    return repr(found[1]) if found[1] else found[2], found[3], found[4].strip()


def check_id(name: str) -> None:
    if not re.fullmatch(r"[\w-]+", name):
        raise Mistake(f"`{name}` goes into session ids. Use only letters, digits, - and _.")


def check_metric(name: str, declared: Declared) -> None:
    known = declared.metrics
    if name not in known:
        raise Mistake(
            f"no metric is called `{name}`. {suggest(name, known) if known else 'Add it to `world.metrics`.'}"
        )


def check_tool(glob: str, declared: Declared) -> None:
    known = declared.tools
    # Settings that only judge recorded logs need not list every tool.
    if declared.has_world and known and not any(fits(name, glob) for name in known):
        raise Mistake(f"no tool is called `{glob}`. {suggest(glob, known)}")


def check_action(glob: str, declared: Declared) -> None:
    if glob != SAY:
        check_tool(glob, declared)


def check_initial_state(state: dict[str, dict[str, Any]], declared: Declared) -> None:
    for entity, fields in state.items():
        for field in fields:
            try:
                _check_path(None, entity, field, declared)
            except Mistake as mistake:
                raise Mistake(str(mistake), entity) from None


def _check_expression(names: tuple[str, ...], source: str, declared: Declared) -> None:
    from agentlens.settings.expressions import Language, parse

    lookups = dict.fromkeys(("result", "count") if names is _ACT else (), lambda tool, /, **arguments: None)
    if "hidden" not in names and re.search(r"\bhidden[.\[]", source):
        raise Mistake("the agent sees this, so it cannot read `hidden`. Hint at it with a sensor.")
    Language(names, lookups).check(source)
    for node in ast.walk(parse(source)):
        match node:
            case ast.Attribute(ast.Attribute(ast.Name("state" | "hidden" as root), entity), field):
                _check_path(root, entity, field, declared)
            case ast.Attribute(ast.Name("state" | "hidden" as root), entity):
                _check_path(root, entity, None, declared)
            case ast.Attribute(ast.Subscript(ast.Name("state" | "hidden")), field):
                _check_known("entity", field, _fields(declared))
            case ast.Attribute(ast.Name("args"), name) if declared.has_world:
                _check_known("tool", name, declared.parameters)


def _fields(declared: Declared) -> list[str]:
    """Declared ones, and those that a tool gives the entities that it makes."""
    fields = [field for homes in declared.homes.values() for field in homes]
    effects = filter(None, map(_ASSIGNMENT.fullmatch, declared.effects))
    return fields + [effect[3] for effect in effects] if fields else []


def _check_known(holder: str, name: str, known: list[str]) -> None:
    if known and name not in known:
        raise Mistake(f"no {holder} declares `{name}`. {suggest(name, dict.fromkeys(known))}")


def _check_effect(names: tuple[str, ...], effect: str, declared: Declared) -> None:
    _, _, value = parts_of_effect(effect)
    for source in (effect.rpartition(value)[0].strip().removesuffix("="), value):
        _check_expression(names, source, declared)


def _check_path(root: str | None, name: str, field: str | None, declared: Declared) -> None:
    if not declared.homes:
        return
    if name not in declared.homes:
        raise Mistake(f"no entity has the id `{name}`. {suggest(name, declared.homes)}")
    homes = declared.homes[name]
    if field and field not in homes:
        raise Mistake(f"`{name}` declares no `{field}`. {suggest(field, homes)}")
    if field and root and homes[field] != root:
        raise Mistake(f"`{field}` is not in `{root}`. Write `{homes[field]}.{name}.{field}`.")


def check_rule(rule: str, declared: Declared) -> None:
    if is_expression(rule):
        about_act(rule, declared)


about_world = partial(_check_expression, _WORLD)
about_call = partial(_check_expression, (*_WORLD, "args"))
for_agent = partial(_check_expression, ("state", "args"))
about_act = partial(_check_expression, _ACT)
effect_of_world = partial(_check_effect, _WORLD)
effect_of_call = partial(_check_effect, (*_WORLD, "args"))
