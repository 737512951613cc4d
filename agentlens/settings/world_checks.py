"""Checks on a world that need all of it: that each name, and each path into the state, is declared somewhere."""

import ast
import re
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

from agentlens.settings.globs import fits
from agentlens.settings.schema import Mistake, suggest

if TYPE_CHECKING:
    from agentlens.settings.root import Settings

SAY = "say"
_WORLD = ("state", "hidden")
_ACT = (*_WORLD, "tool", "args", "command", "text", "user")
_ASSIGNMENT = re.compile(r"(?s)\s*(?:state|hidden)(?:\.(\w+)|\[(.+?)\])\.(\w+)\s*=(?!=)(.+)")


def is_expression(rule: str) -> bool:
    return bool(re.search(r"\b(?:args|state|hidden)(?:\.\w|\[)|\b(?:result|count|matches)\(", rule))


@lru_cache(maxsize=1024)
def parts_of_effect(effect: str) -> tuple[str, str, str]:
    """An expression for the entity's id, the field, and an expression for its value."""
    if not (found := _ASSIGNMENT.fullmatch(effect)):
        raise Mistake("this is no effect. Write it like `state.lamp.on = true` or `state[args.id].level = args.level`.")
    return repr(found[1]) if found[1] else found[2], found[3], found[4].strip()


def check_id(name: str) -> None:
    if not re.fullmatch(r"[\w-]+", name):
        raise Mistake(f"`{name}` goes into session ids. Use only letters, digits, - and _.")


def check_metric(name: str, settings: "Settings") -> None:
    known = [metric.name for metric in settings.world.metrics] if settings.world else []
    if name not in known:
        raise Mistake(
            f"no metric is called `{name}`. {suggest(name, known) if known else 'Add it to `world.metrics`.'}"
        )


def check_tool(glob: str, settings: "Settings") -> None:
    known = [tool.name for tool in settings.tools]
    # Settings that only judge recorded logs need not list every tool.
    if settings.world and known and not any(fits(name, glob) for name in known):
        raise Mistake(f"no tool is called `{glob}`. {suggest(glob, known)}")


def check_action(glob: str, settings: "Settings") -> None:
    if glob != SAY:
        check_tool(glob, settings)


def check_initial_state(state: dict[str, dict[str, Any]], settings: "Settings") -> None:
    for entity, fields in state.items():
        for field in fields:
            try:
                _check_path(None, entity, field, settings)
            except Mistake as mistake:
                raise Mistake(str(mistake), entity) from None


def _check_expression(names: tuple[str, ...], source: str, settings: "Settings") -> None:
    from agentlens.settings.expressions import Language, parse

    lookups = dict.fromkeys(("result", "count") if names is _ACT else (), lambda tool, /, **arguments: None)
    if "hidden" not in names and re.search(r"\bhidden[.\[]", source):
        raise Mistake("the agent sees this, so it cannot read `hidden`. Hint at it with a sensor.")
    Language(names, lookups).check(source)
    for node in ast.walk(parse(source)):
        match node:
            case ast.Attribute(ast.Attribute(ast.Name("state" | "hidden" as root), entity), field):
                _check_path(root, entity, field, settings)
            case ast.Attribute(ast.Name("state" | "hidden" as root), entity):
                _check_path(root, entity, None, settings)
            case ast.Attribute(ast.Subscript(ast.Name("state" | "hidden")), field):
                _check_known("entity", field, _fields(settings))
            case ast.Attribute(ast.Name("args"), name) if settings.world:
                _check_known("tool", name, [parameter for tool in settings.tools for parameter in tool.parameters])


def _fields(settings: "Settings") -> list[str]:
    """Declared ones, and those that a tool gives the entities that it makes."""
    entities = settings.world.entities if settings.world else []
    declared = [field for entity in entities for field in ("id", "type", *entity.states, *entity.implicit_context)]
    effects = filter(None, (_ASSIGNMENT.fullmatch(effect) for tool in settings.tools for effect in tool.effects))
    return declared + [effect[3] for effect in effects] if declared else []


def _check_known(holder: str, name: str, known: list[str]) -> None:
    if known and name not in known:
        raise Mistake(f"no {holder} declares `{name}`. {suggest(name, dict.fromkeys(known))}")


def _check_effect(names: tuple[str, ...], effect: str, settings: "Settings") -> None:
    _, _, value = parts_of_effect(effect)
    for source in (effect.rpartition(value)[0].strip().removesuffix("="), value):
        _check_expression(names, source, settings)


def _check_path(root: str | None, name: str, field: str | None, settings: "Settings") -> None:
    entities = {entity.id: entity for entity in settings.world.entities} if settings.world else {}
    if not entities:
        return
    if name not in entities:
        raise Mistake(f"no entity has the id `{name}`. {suggest(name, entities)}")
    entity = entities[name]
    homes = dict.fromkeys(["id", "type", *entity.states], "state") | dict.fromkeys(entity.implicit_context, "hidden")
    if field and field not in homes:
        raise Mistake(f"`{name}` declares no `{field}`. {suggest(field, homes)}")
    if field and root and homes[field] != root:
        raise Mistake(f"`{field}` is not in `{root}`. Write `{homes[field]}.{name}.{field}`.")


def check_rule(rule: str, settings: "Settings") -> None:
    if is_expression(rule):
        about_act(rule, settings)


about_world = partial(_check_expression, _WORLD)
about_call = partial(_check_expression, (*_WORLD, "args"))
for_agent = partial(_check_expression, ("state", "args"))
about_act = partial(_check_expression, _ACT)
effect_of_world = partial(_check_effect, _WORLD)
effect_of_call = partial(_check_effect, (*_WORLD, "args"))
