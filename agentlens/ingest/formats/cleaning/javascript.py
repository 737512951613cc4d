"""Find the tool calls in a script, with their arguments where the source alone gives them. Nothing is run."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

# A call inside any of these may run many times, or never.
_UNCERTAIN = re.compile(r"function|method|(?:if|for|for_in|while|do|switch)_statement|ternary|binary|catch")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": "", "\r": ""}


class ToolCall(NamedTuple):
    tool: str
    # None if they are computed, or if the source does not show that the call runs exactly once.
    arguments: Any


class _ComputedError(Exception):
    """The value is known only when the script runs."""


@cache
def _parser() -> "Parser":
    import tree_sitter_javascript
    from tree_sitter import Language, Parser

    return Parser(Language(tree_sitter_javascript.language()))


def tool_calls(script: str) -> list[ToolCall]:
    """The calls of the form `tools.NAME(ARGUMENTS)`, in the order of the source."""
    root = _parser().parse(script.encode()).root_node
    if root.has_error:
        return []
    constants: dict[str, Any] = {}
    calls = []
    for node, certain in _walk(root):
        if node.type == "variable_declarator" and certain and node.parent and _source(node.parent).startswith("const"):
            constants[_source(_field(node, "name"))] = _known(node.child_by_field_name("value"), constants)
        elif node.type == "call_expression" and (tool := _tool_name(_field(node, "function"))):
            given = _parts(_field(node, "arguments"))
            arguments = _known(given[0], constants) if given else {}
            calls.append(ToolCall(tool, arguments if certain else None))
    return calls


def _walk(root: "Node") -> Iterator[tuple["Node", bool]]:
    stack = [(root, True)]
    while stack:
        node, certain = stack.pop()
        yield node, certain
        inside = certain and not _UNCERTAIN.search(node.type)
        stack += [(child, inside) for child in reversed(node.named_children)]


def _tool_name(function: "Node") -> str | None:
    is_tool = function.type == "member_expression" and _source(_field(function, "object")) == "tools"
    return _source(_field(function, "property")) if is_tool else None


def _known(node: "Node | None", constants: dict[str, Any]) -> Any:
    try:
        return _value(node, constants) if node else None
    except (_ComputedError, RecursionError, ValueError, OverflowError):
        return None


def _value(node: "Node", constants: dict[str, Any]) -> Any:
    match node.type:
        case "string" | "template_string":
            text = "".join(_text(part, constants) for part in node.named_children)
            # Escapes spell a character beyond the first plane as two halves.
            return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        case "number" | "true" | "false" | "null":
            return json.loads(_source(node).replace("_", ""))
        case "array":
            return [_value(item, constants) for item in _parts(node)]
        case "object":
            return dict(_property(item, constants) for item in _parts(node))
        case "identifier" | "shorthand_property_identifier" if isinstance(constants.get(_source(node)), str):
            # A list or an object may have changed since it was declared.
            return constants[_source(node)]
        case "binary_expression" if _source(_field(node, "operator")) == "+":
            return _text(_field(node, "left"), constants) + _text(_field(node, "right"), constants)
        case "call_expression":
            return _built_text(_field(node, "function"), _field(node, "arguments"), constants)
    raise _ComputedError


def _text(node: "Node", constants: dict[str, Any]) -> str:
    if node.type == "string_fragment":
        return _source(node)
    if node.type == "escape_sequence":
        escape = _source(node)[1:]
        return chr(int(escape[1:].strip("{}"), 16)) if escape[0] in "ux" else _ESCAPES.get(escape[0], escape)
    value = _value(_parts(node)[0] if node.type == "template_substitution" else node, constants)
    if not isinstance(value, str):
        raise _ComputedError
    return value


def _property(node: "Node", constants: dict[str, Any]) -> tuple[str, Any]:
    if node.type != "pair":
        return _source(node), _value(node, constants)
    key = _field(node, "key")
    name = _source(key) if key.type == "property_identifier" else _text(key, constants)
    return name, _value(_field(node, "value"), constants)


def _built_text(function: "Node", arguments: "Node", constants: dict[str, Any]) -> str:
    """The two usual ways to write a long text: String.raw`...` and [...].join(separator)."""
    given = _parts(arguments)
    if _source(function) == "String.raw" and arguments.type == "template_string":
        return "".join(_source(part) if part.type == "escape_sequence" else _text(part, constants) for part in given)
    if function.type == "member_expression" and _source(_field(function, "property")) == "join" and len(given) == 1:
        lines = _field(function, "object")
        if lines.type == "array":
            return _text(given[0], constants).join(_text(line, constants) for line in _parts(lines))
    raise _ComputedError


def _field(node: "Node", name: str) -> "Node":
    child = node.child_by_field_name(name)
    assert child is not None  # The grammar requires it, and the script has no syntax error.
    return child


def _parts(node: "Node") -> list["Node"]:
    return [child for child in node.named_children if child.type != "comment"]


def _source(node: "Node") -> str:
    return (node.text or b"").decode()
