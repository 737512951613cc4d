"""The steps of confirmed and dismissed incidents."""

from collections import defaultdict
from typing import NamedTuple

from agentlens.store.queries import sql_file
from agentlens.store.store import Store


class Confirmed(NamedTuple):
    incident_id: str
    by_model: bool


class Verdicts:
    """The reviewed steps of one session."""

    def __init__(self) -> None:
        self.confirmed: dict[int, Confirmed] = {}
        self.dismissed: set[int] = set()


def verdicts_by_session(store: Store) -> defaultdict[str, Verdicts]:
    found: defaultdict[str, Verdicts] = defaultdict(Verdicts)
    for session_id, incident_id, verdict, basis, first, last, first_now, last_now in store.select(
        sql_file("training/verdicts")
    )[1]:
        if verdict == "dismissed":
            found[session_id].dismissed.update(range(min(first, first_now or first), max(last, last_now or last) + 1))
        elif basis:
            for number in range(max(first, first_now), min(last, last_now) + 1):
                found[session_id].confirmed.setdefault(number, Confirmed(incident_id, basis == "model"))
    return found
