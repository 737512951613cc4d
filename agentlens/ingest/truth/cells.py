"""Read cells as spreadsheets write them. What a cell leaves in doubt, the rest of its column may settle."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from agentlens.types.times import parse_time

UNKNOWN = frozenset(
    {"", "null", "n/a", "nan", "nat", "\\n", "-", "–", "—", "#n/a", "#div/0!", "#ref!", "#value!", "#name?", "#num!"}
)
_FLAGS = {
    **dict.fromkeys(("true", "yes", "wahr", "vrai", "是"), True),
    **dict.fromkeys(("false", "no", "falsch", "faux", "否"), False),
}
_CURRENCY = re.compile(r"^([-+]?)[$€£¥￥]\s?|\s?[$€£¥￥元]$")
_ACCOUNTING_MINUS = re.compile(r"\((.+)\)|(.+)-")
_SCIENTIFIC = re.compile(r"-?\d[.,]\d+[eE](?:-\d\d?|\+0?\d)")
_DIGIT_GAP = re.compile(r"(?<=\d)[\s'’](?=\d{3}(?!\d))")
# By decimal mark. A leading zero, or more digits than a float holds, marks an id.
_NUMBERS = {
    mark: re.compile(rf"[-+]?(?:0|[1-9]\d{{0,14}}|[1-9]\d{{0,2}}(?:[{group}]\d{{3}}){{1,4}})(?:[{mark}]\d+)?", re.ASCII)
    for mark, group in (".,", ",.")
}
_DATE = re.compile(r"(\d{4}|\d\d?)([-/.年]) ?(\d\d?)[-/.月] ?(\d{4}|\d\d?)日?(?:[T, ]+(.*))?")
_CLOCK = re.compile(r"(\d\d?)(:\d\d(?::\d\d(?:[.,]\d+)?)?)\s*(?:([ap])m)?(.*)", re.IGNORECASE)
_DAY = 86_400_000_000
# A smaller number is a spreadsheet's count of days or an offset, not an epoch time.
_YEAR_2000 = 946_684_800_000_000


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The one mark that these cells can be seen to use."""
    marks = {next(iter(readings)) for cell in cells if len(readings := _readings(cell)) == 1}
    return marks.pop() if len(marks) == 1 else None


def typed(cell: str, mark: str | None) -> Any:
    """A flag, a number or text. Raises ValueError for a number that `mark` does not settle."""
    readings = _readings(cell)
    if len(set(readings.values())) > 1:
        if mark is None:
            raise ValueError(
                f"{cell!r} may be {readings['.']} or {readings[',']}. Write it with two decimals, or with no separator."
            )
        return readings[mark]
    return next(iter(readings.values())) if readings else _FLAGS.get(cell.lower(), cell)


def _readings(cell: str) -> dict[str, int | float]:
    """The cell's value under each decimal mark that fits it."""
    bare = unicodedata.normalize("NFKC", cell).replace("−", "-")
    if negative := _ACCOUNTING_MINUS.fullmatch(bare):
        bare = f"-{negative[1] or negative[2]}"
    if _SCIENTIFIC.fullmatch(bare):
        return dict.fromkeys(_NUMBERS, float(bare.replace(",", ".")))
    bare = _DIGIT_GAP.sub("", _CURRENCY.sub(r"\1", bare))
    if bare.startswith("+") and len(bare) > 8 and bare[1:].isdigit():  # A telephone number.
        return {}
    digits = {
        mark: bare.replace("," if mark == "." else ".", "").replace(",", ".")
        for mark, pattern in _NUMBERS.items()
        if pattern.fullmatch(bare)
    }
    return {mark: float(text) if "." in text else int(text) for mark, text in digits.items()}


def is_day_first(values: Iterable[object]) -> bool | None:
    """The order of day and month, if some date shows it and none gainsays it."""
    dates = (_DATE.fullmatch(value) for value in values if isinstance(value, str))
    orders = {int(d[1]) > 12 for d in dates if d and len(d[1]) < 4 and (int(d[1]) > 12) != (int(d[3]) > 12)}
    return orders.pop() if len(orders) == 1 else None


def moment(value: object, day_first: bool | None) -> int:
    """Raises ValueError. A date alone is the end of that day, since the state may have arisen at any hour of it."""
    date = _DATE.fullmatch(value) if isinstance(value, str) else None
    found = parse_time(_iso(date, day_first) if date else value)
    if found is None or found < _YEAR_2000:
        raise ValueError(f"{value!r:.60} is not a time. Write it like 2026-03-01T10:00:00Z, or leave it empty.")
    return found + _DAY - 1 if date and not date[5] else found


def _iso(date: re.Match[str], day_first: bool | None) -> str | None:
    year, month, day = int(date[1]), int(date[3]), int(date[4])
    if len(date[1]) < 4:
        year, day, month = day if day > 99 else 2000 + day, year, month
        if day_first is None and date[2] != "." and day != month and max(day, month) <= 12:
            raise ValueError(f"{date[0]!r} could be day-first or month-first. Write it like 2026-03-01T10:00:00Z.")
        if month > 12 or (day_first is False and day <= 12):
            day, month = month, day
    time = date[5] or "00:00"
    if clock := _CLOCK.fullmatch(time):
        hour = int(clock[1]) % 12 + 12 * (clock[3].lower() == "p") if clock[3] else int(clock[1])
        time = f"{hour:02}{clock[2]}{clock[4].strip().replace('UTC', 'Z')}"
    try:
        return f"{datetime(year, month, day):%Y-%m-%d}T{time}"
    except ValueError:
        return None
