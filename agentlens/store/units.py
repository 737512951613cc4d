"""What the writer and its workers tell each other about units."""

from msgspec import Struct


class Unit(Struct):
    """Threads that are linked, and so analysed together."""

    threads: list[str]
    first_event: int
    last_event: int
    size: int

    @property
    def name(self) -> str:
        """Links are never removed, so every earlier name of a unit is one of its threads."""
        return self.threads[0]


class FailedUnit(Struct):
    """A unit that could not be analysed, and where its first event lies."""

    unit: str
    source_id: int
    source_line: int
    problem: str


class DoubtedSession(Struct):
    """A session whose log may be misread."""

    session_id: str
    source_id: int
    format: str
    sign: str


class Results(Struct):
    units: list[Unit]
    # Packed Arrow tables, by the table that they go into.
    tables: dict[str, bytes]
    failures: list[FailedUnit]
    doubted: list[DoubtedSession] = []
