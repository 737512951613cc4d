"""Read a YAML file as a model. Every mistake names its file, line, key and remedy."""

import re
from collections.abc import Callable
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec
import yaml
from msgspec import inspect
from yaml import Node, ScalarNode

from agentlens.errors import UsageError
from agentlens.settings.includes import entries_of, error_at, is_blank, items_of, place, read_tree
from agentlens.settings.schema import Mistake, Section, Unique, Validate, ValidateLater, suggest

Model = TypeVar("Model", bound=Section)
Pending = list[tuple[ValidateLater, Any, Node, str]]

_JSON_SCALAR = re.compile(r"(?i:true|false)|-?(?:0|[1-9][0-9]{0,17})(?:\.[0-9]+)?")
_EXPECTED: dict[type, str] = {
    inspect.IntType: "a whole number",
    inspect.FloatType: "a number",
    inspect.BoolType: "true or false",
    inspect.DateType: "a date such as 2026-03-01",
    inspect.DateTimeType: "a time such as 2026-03-01T09:00:00Z",
    inspect.StrType: "some text",
}


def load_document(path: Path, model: type[Model], declared_by: Callable[[Model], object]) -> Model:
    """A model's fields may be sections, lists, dicts, literals, scalars and Any, each optional or `Annotated`.

    `declared_by` gathers what the checks in `ValidateLater` need from the whole document.
    """
    later: Pending = []
    try:
        document: Model = _read(read_tree(path), model, "", later)
    except RecursionError:
        raise UsageError(f"{path}: a value contains itself, or is nested too deeply. Check its aliases.") from None
    declared = declared_by(document)
    for check, value, node, key in later:
        try:
            check.run(value, declared)
        except Mistake as mistake:
            raise _placed(mistake, node, key) from None
    return document


def _placed(mistake: Mistake, node: Node, key: str) -> UsageError:
    if mistake.key:
        node, key = entries_of(node).get(mistake.key, (node,))[0], f"{key}.{mistake.key}".lstrip(".")
    return error_at(node, key, str(mistake))


def _read(node: Node, annotation: Any, key: str, later: Pending) -> Any:
    shape, *notes = get_args(annotation) if get_origin(annotation) is Annotated else (annotation,)
    origin, parts = get_origin(shape), get_args(shape)
    value: Any
    try:
        if origin in (Union, UnionType) and parts[1:] == (NoneType,):
            return None if is_blank(node) else _read(node, parts[0], key, later)
        if origin is list:
            items = items_of(node)
            value = [_read(item, parts[0], f"{key}[{_label(item, at)}]", later) for at, item in enumerate(items)]
            for note in notes:
                if isinstance(note, Unique):
                    _refuse_repeats(items, value, note.keys, key)
        elif origin is dict:
            value = {
                name: _read(item, parts[1], f"{key}.{name}", later) for name, (_, item) in entries_of(node, key).items()
            }
        elif isinstance(shape, type) and issubclass(shape, Section):
            value = _read_section(node, shape, key, later)
        else:
            value = _read_value(node, shape, annotation)
        for note in notes:
            if isinstance(note, Validate):
                note.run(value)
            elif isinstance(note, ValidateLater):
                later.append((note, value, node, key))
    except Mistake as mistake:
        raise _placed(mistake, node, key) from None
    return value


def _label(item: Node, index: int) -> str:
    """Name a list item by its id, which is easier to find than its index in a merged list."""
    pairs = item.value if isinstance(item, yaml.MappingNode) else []
    names = (value.value for name, value in pairs if name.value in ("id", "name") and isinstance(value, ScalarNode))
    return next(names, "") or str(index)


def _read_section(node: Node, section: type[Section], key: str, later: Pending) -> Section:
    fields = {field.encode_name: field for field in msgspec.structs.fields(section)}
    values = {}
    for word, (name, value) in entries_of(node, key).items():
        if word not in fields:
            raise Mistake(f"unknown key. {suggest(word, fields if key else [*fields, 'include'])}", word)
        if not is_blank(value):
            values[fields[word].name] = _read(value, fields[word].type, f"{key}.{word}".lstrip("."), later)
        elif fields[word].default_factory is msgspec.NODEFAULT or "[" in key:
            # An empty heading is harmless, but a rule with an empty `when` would mean something else.
            raise error_at(name, f"{key}.{word}".lstrip("."), "no value. Give one, in quotes if it starts with #.")
    for word, field in fields.items():
        if field.required and field.name not in values:
            raise Mistake(f"`{word}` is missing. Add it.")
    return section(**values)


def _read_value(node: Node, shape: Any, annotation: Any) -> Any:
    if shape is Any:
        return _plain(node)
    if not isinstance(node, ScalarNode):
        raise Mistake("expected a single value. If this is text, put it in single quotes.")
    if get_origin(shape) is Literal:
        if (word := node.value.strip().lower()) not in get_args(shape):
            raise Mistake(f"`{node.value}` is not allowed. {suggest(word, get_args(shape))}")
        return word
    try:
        # Text is taken as written, so that `citation: 4.10` and `name: no` keep their spelling.
        value = node.value.strip() if shape is str else yaml.SafeLoader("").construct_document(node)
        return msgspec.convert(value, annotation, strict=False)
    except (ValueError, msgspec.ValidationError, yaml.YAMLError):
        raise Mistake(f"`{node.value}` is not allowed. Write {_expected(annotation)}.") from None


def _plain(node: Node) -> Any:
    """Convert to JSON without YAML's implicit typing, which reads `off` as false and `19:00` as 1140."""
    if isinstance(node, yaml.SequenceNode):
        return [_plain(item) for item in node.value]
    if isinstance(node, yaml.MappingNode):
        return {name: _plain(item) for name, (_, item) in entries_of(node).items()}
    if is_blank(node):
        return None
    is_json = isinstance(node, ScalarNode) and not node.style and _JSON_SCALAR.fullmatch(node.value)
    return msgspec.json.decode(node.value.lower()) if is_json else node.value


def _expected(annotation: Any) -> str:
    info = inspect.type_info(annotation)
    info = info.type if isinstance(info, inspect.Metadata) else info
    least, most = getattr(info, "ge", None), getattr(info, "le", None)
    bounds = "" if least is None else f" of at least {least}" if most is None else f" from {least} to {most}"
    return _EXPECTED.get(type(info), "plain YAML data") + bounds


def _refuse_repeats(nodes: list[Node], sections: list[Section], keys: tuple[str, ...], key: str) -> None:
    first: dict[str, int] = {}
    for at, section in enumerate(sections):
        earlier = first.setdefault(repr([getattr(section, name) for name in keys]), at)
        if earlier != at:
            repeated = f"the {keys[0]} `{getattr(section, keys[0])}` is already used at {place(nodes[earlier])}"
            raise error_at(nodes[at], key, f"{repeated}. Change or remove one of them.")
