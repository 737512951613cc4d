"""One session under the debugger: its rows, the cursor, and the places that keys jump to."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from agentlens.replay.folding import Fold, find_folds
from agentlens.replay.history import MindHistory
from agentlens.report.wording import Wording
from agentlens.types.findings import SEVERITY_RANK, Analysis, Incident


class Row(NamedTuple):
    """A line of the list: one step or, with `heads`, the line that stands for a whole fold."""

    first: int
    last: int
    fold: Fold | None = None
    heads: bool = False


class Walk:
    def __init__(self, analysis: Analysis, wording: Wording) -> None:
        self.analysis = analysis
        self.session = analysis.session
        self.history = MindHistory(analysis, wording)
        self.incidents = sorted(analysis.incidents, key=lambda incident: incident.first_step)
        self.folds = find_folds(self.session.steps)
        self.unfolded: set[Fold] = set()
        self.rows = list(self._rows())
        self.cursor = 0
        # The incident last jumped to, which tells apart incidents that share steps.
        self._followed: Incident | None = None

    @property
    def row(self) -> Row:
        return self.rows[self.cursor]

    def move_to(self, index: int) -> None:
        self.cursor = max(0, min(index, len(self.rows) - 1))

    def go_to(self, number: int) -> None:
        """Select exactly this step, opening the fold that hides it."""
        self.move_to(self._index_of(number))
        if self.row.heads and self.row.fold:
            self.set_unfolded(self.unfolded | {self.row.fold})
            self.move_to(self._index_of(number))

    def return_to(self, row: Row) -> None:
        if row.heads:
            self.cursor = self.rows.index(row)
        else:
            self.go_to(row.first)

    def set_unfolded(self, folds: set[Fold]) -> None:
        row = self.row
        self.unfolded = folds
        self.rows = list(self._rows())
        self.cursor = self.rows.index(row) if row.heads else self._index_of(row.first)

    def follow(self, incident: Incident) -> None:
        """Select the incident's start. A closed fold stays closed, since its line summarises the repetition."""
        self._followed = incident
        self.move_to(self._index_of(incident.first_step))

    def next_incident(self, direction: int) -> Incident | None:
        if not self.incidents:
            return None
        if self._followed and self._index_of(self._followed.first_step) == self.cursor:
            return self.incidents[(self.incidents.index(self._followed) + direction) % len(self.incidents)]
        ordered = self.incidents[::direction]
        ahead = (found for found in ordered if (self._index_of(found.first_step) - self.cursor) * direction > 0)
        return next(ahead, ordered[0])

    def incident_at(self, row: Row) -> Incident | None:
        """The incident that these steps belong to or caused: the one being followed, else the worst."""
        touching = [
            incident
            for incident in self.incidents
            if (incident.first_step <= row.last and row.first <= incident.last_step)
            or row.first <= incident.cause.step <= row.last
        ]
        return max(touching, key=lambda found: (found is self._followed, SEVERITY_RANK[found.severity]), default=None)

    def incident_in_view(self) -> Incident | None:
        return self.incident_at(self.row) or self._followed or self.next_incident(1)

    def next_cause(self) -> int | None:
        """The cause of the incident in view. A session without incidents offers its suspects in turn."""
        if incident := self.incident_in_view():
            self._followed = incident
            return incident.cause.step
        suspects = list(dict.fromkeys(suspect.step for suspect in self.analysis.suspects))
        if self.row.first in suspects:
            return suspects[(suspects.index(self.row.first) + 1) % len(suspects)]
        return suspects[0] if suspects else None

    def onward(self, direction: int) -> Iterator[int]:
        """Yield every step's number, starting beside the cursor and wrapping around."""
        count, here = len(self.session.steps), self.row.first
        if direction < 0:
            return chain(range(here - 1, 0, -1), range(count, here - 1, -1))
        start = here if self.row.heads else here + 1
        return chain(range(start, count + 1), range(1, start))

    def find(self, wanted: str, direction: int) -> int | None:
        wanted = wanted.casefold()
        return next((number for number in self.onward(direction) if wanted in self.history.searchable(number)), None)

    def _index_of(self, number: int) -> int:
        return bisect_right(self.rows, number, key=lambda row: row.first) - 1

    def _rows(self) -> Iterator[Row]:
        start = 1
        for fold in self.folds:
            yield from (Row(number, number) for number in range(start, fold.first))
            yield Row(fold.first, fold.last, fold, heads=True)
            if fold in self.unfolded:
                yield from (Row(number, number, fold) for number in range(fold.first, fold.last + 1))
            start = fold.last + 1
        yield from (Row(number, number) for number in range(start, len(self.session.steps) + 1))
