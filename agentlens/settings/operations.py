"""The operators and functions of expressions. They take JSON values, and raise TypeError for one of the wrong type."""

import ast
import math
import operator
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Any

from simpleeval import safe_add  # type: ignore[import-untyped]

from agentlens.settings.patterns import matches
from agentlens.types.times import parse_time, zone_named, zoned_moment

Operation = Callable[..., Any]

_SMALLEST_EPOCH = 10**8


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _number(value: Any) -> float:
    """Models often write a number as text."""
    if isinstance(value, bool) or not math.isfinite(number := float(value)):
        raise TypeError
    return number


def _text(value: Any) -> str:
    if not (isinstance(value, str) or _is_number(value)):
        raise TypeError
    return str(value)


def _moment(value: Any, zone: str = "UTC") -> datetime:
    """From ISO 8601 text or an epoch number. `zone` is for text that names none."""
    if isinstance(value, str) and not value.replace(".", "", 1).isdecimal():
        moment = datetime.fromisoformat(value.strip().replace(" UTC", "Z"))
        return (moment if moment.tzinfo else moment.replace(tzinfo=zone_named(zone))).astimezone(UTC)
    # A smaller number is an amount, or a date without its dashes.
    if _number(value) < _SMALLEST_EPOCH or not (counted := zoned_moment(parse_time(value))):
        raise ValueError
    return counted


def _date(value: Any, /, zone: str = "UTC") -> str:
    return _moment(value, _text(zone)).astimezone(zone_named(_text(zone))).date().isoformat()


def _equal(left: Any, right: Any) -> bool:
    if isinstance(left, str) == isinstance(right, str):
        return bool(left == right)
    text, other = (left, right) if isinstance(left, str) else (right, left)
    if isinstance(other, bool):
        return bool(text.lower() == str(other).lower())
    try:
        return bool(other == (int(text) if text.isdigit() else float(text)))
    except ValueError:
        return False


def _within(item: Any, whole: Any) -> bool:
    if isinstance(whole, str | dict):
        return _text(item) in whole
    return any(_equal(item, member) for member in whole)


def _ordering(compare: Operation) -> Operation:
    def ordered(left: Any, right: Any) -> Any:
        try:
            return compare(_number(left), _number(right))
        except ValueError:
            if not (isinstance(left, str) and isinstance(right, str)):
                raise
        try:
            return compare(_moment(left), _moment(right))
        except (ValueError, OverflowError):
            # Other texts go by their spelling.
            return compare(left, right)

    return ordered


def _arithmetic(calculate: Operation) -> Operation:
    # Floats cannot grow without bound, as whole numbers and repeated text can.
    return lambda *values: calculate(*map(_number, values))


def _add(left: Any, right: Any) -> Any:
    if isinstance(left, list) and isinstance(right, list):
        return safe_add(left, right)
    return _number(left) + _number(right)


def _values(whole: Any) -> list[Any]:
    if not isinstance(whole, dict):
        raise TypeError
    return list(whole.values())


OPERATORS: dict[type, Operation] = {
    ast.Eq: _equal,
    ast.NotEq: lambda left, right: not _equal(left, right),
    ast.In: _within,
    ast.NotIn: lambda item, whole: not _within(item, whole),
    ast.Lt: _ordering(operator.lt),
    ast.LtE: _ordering(operator.le),
    ast.Gt: _ordering(operator.gt),
    ast.GtE: _ordering(operator.ge),
    ast.Not: operator.not_,
    ast.Add: _add,
    ast.Sub: _arithmetic(operator.sub),
    ast.Mult: _arithmetic(operator.mul),
    ast.Div: _arithmetic(operator.truediv),
    ast.Mod: _arithmetic(operator.mod),
    ast.USub: _arithmetic(operator.neg),
}

FUNCTIONS: dict[str, Operation] = {
    "len": lambda whole: len(whole),
    "any": lambda items: any(items),
    "all": lambda items: all(items),
    "sum": lambda items: math.fsum(map(_number, items)),
    "min": lambda items: min(map(_number, items)),
    "max": lambda items: max(map(_number, items)),
    "abs": lambda number: abs(_number(number)),
    "round": lambda number, digits=0: round(_number(number), int(digits)),
    "values": _values,
    "lower": lambda text: _text(text).lower(),
    "time": lambda value, /, zone="UTC": _moment(value, _text(zone)).isoformat(),
    "date": _date,
    "hours_between": lambda start, end, /: (_moment(end) - _moment(start)) / timedelta(hours=1),
    "days_between": lambda start, end, /: (_moment(end) - _moment(start)) / timedelta(days=1),
    "matches": lambda text, pattern, /: matches(_text(text), pattern),
    # A missing value never reaches this: the evaluator answers false for it.
    "has": lambda value, /: value is not None,
}
