"""Exit statuses. Where several apply, the order is UNFINISHED, ALERT, REJECTED."""

from enum import IntEnum


class Status(IntEnum):
    DONE = 0
    ALERT = 1
    USAGE = 2
    REJECTED = 3
    UNFINISHED = 4
