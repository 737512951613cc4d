"""Where pages lie in the report's folder. Both names are digests, so nothing in a log chooses a path."""

from collections.abc import Container
from hashlib import sha256
from typing import NamedTuple

GENERATED = ("incidents/inc-*", "sessions/session-*")


def incident_page(incident_id: str) -> str:
    return f"incidents/{incident_id}"


def session_page(session_id: str) -> str:
    return f"sessions/session-{sha256(session_id.encode(errors='replace')).hexdigest()[:16]}"


class StepLinks(NamedTuple):
    """A citation leads to its step on the same page if that shows it, and otherwise to the session's page."""

    shown: Container[int]
    elsewhere: str

    def to(self, step: int) -> str:
        return f"{'' if step in self.shown else self.elsewhere}#step-{step}"
