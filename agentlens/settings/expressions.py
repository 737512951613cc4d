"""A small language of conditions over JSON values, run by simpleeval."""

import ast
import inspect
import warnings
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from simpleeval import EvalWithCompoundTypes, InvalidExpression  # type: ignore[import-untyped]

from agentlens.settings.operations import FUNCTIONS, OPERATORS, Operation
from agentlens.settings.patterns import check_pattern
from agentlens.settings.schema import Mistake, suggest
from agentlens.types.times import zone_named

_CONSTANTS = {"true": True, "false": False, "null": None}
_LONGEST = 2000
_BUDGET = 20_000
_SYNTAX = (
    *(ast.Constant, ast.Name, ast.Attribute, ast.Subscript, ast.List, ast.Tuple, ast.Call, ast.keyword, ast.IfExp),
    *(ast.BoolOp, ast.And, ast.Or, ast.UnaryOp, ast.BinOp, ast.Compare, ast.ListComp, ast.GeneratorExp),
    *(ast.comprehension, ast.Load, ast.Store, *OPERATORS),
)


class Unknown(Exception):
    """The expression has no value. The argument is the part that was missing, mistyped or too costly."""


class Unavailable(Unknown):
    """Not even `has` can answer: the log did not capture the value, or the budget ran out."""


# Stands, as a name's value or a function's answer, for what the log did not capture.
UNCAPTURED: Any = object()


class Language:
    """The names that one kind of expression may use, and its own functions, which give their signatures."""

    def __init__(self, names: tuple[str, ...], functions: Mapping[str, Operation]) -> None:
        self._names = (*names, *_CONSTANTS)
        self._functions = {**FUNCTIONS, **functions}

    def check(self, source: str) -> None:
        """Raise Mistake for whatever can be found wrong without any values."""
        self._check(parse(source), self._names)

    def _check(self, node: ast.AST, names: tuple[str, ...]) -> None:
        children = list(ast.iter_child_nodes(node))
        if any(not isinstance(part, _SYNTAX) for part in (node, *children)):
            remedy = "Use comparisons (==, !=, <, in), and, or, not, + - * / %, lists and functions."
            raise Mistake(f"`{ast.unparse(node)}` is not available in expressions. {remedy}")
        if isinstance(node, ast.Name) and node.id not in names:
            raise Mistake(f"unknown name `{node.id}`; text needs quotes. {suggest(node.id, names)}")
        if isinstance(node, ast.Call):
            self._check_call(node)
            children.remove(node.func)
        if isinstance(node, ast.ListComp | ast.GeneratorExp):
            for loop in node.generators:
                if not isinstance(loop.target, ast.Name):
                    raise Mistake(f"`for {ast.unparse(loop.target)}` must have one name, as in `for item in items`.")
                self._check(loop.iter, names)
                names = (*names, loop.target.id)
        for child in children:
            self._check(child, names)

    def _check_call(self, call: ast.Call) -> None:
        name = call.func.attr if isinstance(call.func, ast.Attribute) else ast.unparse(call.func)
        if not isinstance(call.func, ast.Name):
            raise Mistake(f"values have no methods, such as `.{name}()`. Use a function: {', '.join(self._functions)}.")
        if name not in self._functions:
            raise Mistake(f"unknown function `{name}`. {suggest(name, self._functions)}")
        signature = inspect.signature(self._functions[name])
        try:
            if any(keyword.arg is None for keyword in call.keywords):
                raise TypeError("** is not available")
            signature.bind(*call.args, **{str(keyword.arg): None for keyword in call.keywords})
        except TypeError as problem:
            usage = f"{name}({', '.join(signature.parameters)})"
            raise Mistake(f"`{ast.unparse(call)}`: {problem}. Write {usage}.") from None
        if name == "matches":
            pattern = call.args[1]
            # A pattern taken from the log would let the log decide what is looked for.
            if not (isinstance(pattern, ast.Constant) and isinstance(pattern.value, str)):
                raise Mistake("the pattern of `matches` must be a literal, as in matches(args.to, '@example').")
            check_pattern(pattern.value)
        if name in ("time", "date"):
            zones = [*call.args[1:], *(keyword.value for keyword in call.keywords)]
            for zone in (zone.value for zone in zones if isinstance(zone, ast.Constant)):
                _check_zone(str(zone))


def _check_zone(name: str) -> None:
    try:
        zone_named(name)
    except ValueError:
        raise Mistake(f"`{name}` is not a time zone. Write one like 'America/New_York' or '+08:00'.") from None


@lru_cache(maxsize=1024)
def parse(source: str) -> ast.expr:
    if len(source) > _LONGEST:
        raise Mistake(f"the expression is longer than {_LONGEST} characters. Split it.")
    if "\b" in source:
        raise Mistake("double quotes turned \\b into a backspace. Write the expression without them, or after `>-`.")
    try:
        with warnings.catch_warnings(action="ignore"):
            # Doubling keeps each backslash as written, which is what a pattern needs.
            return ast.parse(source.replace("\\", "\\\\").replace("\n", " ").strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as problem:
        cause = problem.msg if isinstance(problem, SyntaxError) else "it cannot be parsed"
        example = "args.amount <= 100 and args.currency == 'EUR'"
        raise Mistake(f"`{source[:80]}` is not a valid expression: {cause}. Write it like `{example}`.") from None


_spelling = lru_cache(maxsize=4096)(ast.unparse)


def callee(node: ast.AST | None) -> str:
    """The name of the function that a node calls, or nothing."""
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""


class Evaluator(EvalWithCompoundTypes):  # type: ignore[misc]
    """Runs expressions that their Language has checked. `functions` are that language's own."""

    def __init__(self, functions: Mapping[str, Operation]) -> None:
        super().__init__(OPERATORS, {**FUNCTIONS, **functions})
        self._budget = 0

    def evaluate(self, source: str, names: Mapping[str, Any]) -> Any:
        """Raises Unknown where the answer depends on a value that is not there."""
        self.names, self._budget = {**names, **_CONSTANTS}, _BUDGET
        return self.eval(source, parse(source))

    def _eval(self, node: ast.AST) -> Any:
        # simpleeval would search every value for modules and functions, which JSON cannot hold.
        self._budget -= 1
        if self._budget < 0:
            raise Unavailable(self.expr)
        handler: Callable[[ast.AST], Any] = self.nodes[type(node)]
        try:
            value = handler(node)
        except (LookupError, TypeError, ValueError, ArithmeticError, RecursionError, InvalidExpression):
            raise Unknown(_spelling(node)) from None
        if value is UNCAPTURED:
            raise Unavailable(_spelling(node))
        return value

    def _eval_attribute(self, node: ast.Attribute) -> Any:
        """Read only keys, so that `order.items` is data and no Python attribute is reachable."""
        return self._eval(node.value)[node.attr]

    def _eval_subscript(self, node: ast.Subscript) -> Any:
        whole, key = self._eval(node.value), self._eval(node.slice)
        return whole[int(key) if isinstance(whole, list) else str(key)]

    def _eval_call(self, node: ast.Call) -> Any:
        try:
            return super()._eval_call(node)
        except Unknown as problem:
            if callee(node) == "has" and not isinstance(problem, Unavailable):
                return False
            raise

    def _eval_boolop(self, node: ast.BoolOp) -> Any:
        """One true side settles `or`, and one false side `and`, even if the other is unknown."""
        unknown, value = None, None
        for side in node.values:
            try:
                value = self._eval(side)
            except Unknown as problem:
                unknown = unknown or problem
                continue
            if bool(value) == isinstance(node.op, ast.Or):
                return value
        if unknown:
            raise unknown
        return value
