"""Moments are kept as microseconds since the epoch: read them as logs write them, and turn them into datetimes."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from decimal import Decimal
from zoneinfo import ZoneInfo

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
# Each unit is assumed up to the year 5138, beyond which the number is read in the next smaller one.
_NANOSECONDS_PER_UNIT = ((10**11, 10**9), (10**14, 10**6), (10**17, 10**3), (10**20, 1))
_LATEST = 10**17
_OFFSET = re.compile(r"(?:UTC|GMT)?([-+])(\d\d?)(?::?([0-5]\d))?", re.IGNORECASE)
_assumed: ContextVar[tzinfo] = ContextVar("assumed_zone", default=UTC)


def zoned_moment(microseconds: int | None) -> datetime | None:
    return None if microseconds is None else _EPOCH + timedelta(microseconds=microseconds)


def moment(microseconds: int | None) -> datetime | None:
    """As naive UTC, like the store's columns."""
    zoned = zoned_moment(microseconds)
    return zoned and zoned.replace(tzinfo=None)


def microseconds_of(time: datetime) -> int:
    """A time that names no zone is UTC."""
    return ((time if time.tzinfo else time.replace(tzinfo=UTC)) - _EPOCH) // _MICROSECOND


def zone_named(name: str) -> tzinfo:
    """An IANA name, or an offset such as +08:00. Raises ValueError."""
    if name.upper() in ("UTC", "Z"):
        return UTC
    if offset := _OFFSET.fullmatch(name):
        return timezone(int(f"{offset[1]}1") * timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0)))
    try:
        return ZoneInfo(name)
    except (KeyError, OSError) as problem:
        raise ValueError(name) from problem


@contextmanager
def assuming_zone(name: str) -> Iterator[None]:
    """Within this, times that name no zone are read in the one named."""
    token = _assumed.set(zone_named(name))
    try:
        yield
    finally:
        _assumed.reset(token)


def parse_time(value: object) -> int | None:
    """Read ISO text, a datetime or an epoch number of any unit. Nonsense gives None."""
    if isinstance(value, str):
        return _from_text(value.strip())
    if isinstance(value, datetime):
        return _from_datetime(value)
    if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
        return _from_epoch(Decimal(str(value)))
    return None


def _from_text(text: str) -> int | None:
    try:
        if text.replace(".", "", 1).isdecimal():
            return _from_epoch(Decimal(text))
        return _from_datetime(datetime.fromisoformat(text))
    except ValueError:
        tidied = text.replace("/", "-").replace(" UTC", "Z").replace(" +", "+").replace("z", "Z")
        return _from_text(tidied) if tidied != text and len(text) < 50 else None


def _from_datetime(time: datetime) -> int | None:
    microseconds = microseconds_of(time)
    # Producers write the epoch itself, or the year 1, for "unknown".
    if not 0 < microseconds < _LATEST:
        return None
    if time.tzinfo:
        return microseconds
    return microseconds - (_assumed.get().utcoffset(time) or timedelta()) // _MICROSECOND


def _from_epoch(number: Decimal) -> int | None:
    if number.is_finite() and number > 0:
        for limit, nanoseconds in _NANOSECONDS_PER_UNIT:
            if number < limit:
                return int(number * nanoseconds / 1000)
    return None
