"""The many ways in which logs write a moment, read as microseconds since the epoch."""

from datetime import UTC, datetime, timedelta
from decimal import Decimal

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
# Each unit is assumed up to the year 5138, beyond which the number is read in the next smaller one.
_NANOSECONDS_PER_UNIT = ((10**11, 10**9), (10**14, 10**6), (10**17, 10**3), (10**20, 1))
_LATEST = 10**17


def parse_time(value: object) -> int | None:
    """Read ISO text, a datetime or an epoch number of any unit. No zone means UTC; nonsense gives None."""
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


def _from_datetime(moment: datetime) -> int | None:
    microseconds = ((moment if moment.tzinfo else moment.replace(tzinfo=UTC)) - _EPOCH) // _MICROSECOND
    # Producers write the epoch itself, or the year 1, for "unknown".
    return microseconds if 0 < microseconds < _LATEST else None


def _from_epoch(number: Decimal) -> int | None:
    if number.is_finite() and number > 0:
        for limit, nanoseconds in _NANOSECONDS_PER_UNIT:
            if number < limit:
                return int(number * nanoseconds / 1000)
    return None
