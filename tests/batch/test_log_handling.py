"""Whatever is done to a log between scans, the store equals one fresh scan of the files."""

import gzip
import random
import shutil

import pytest

from agentlens.batch.scan import scan
from agentlens.settings import Settings

SEEDS = (0, 1, 2, 11)
SCANS = 4


class HandledLog:
    """A file that an agent writes to, and what logrotate and people do to it."""

    def __init__(self, folder, content, chance):
        self.folder, self.unwritten, self.chance = folder, content, chance
        self.current = folder / "agent.jsonl"
        self.current.touch()

    def _write(self, size):
        with self.current.open("ab") as file:
            file.write(self.unwritten[:size])
        self.unwritten = self.unwritten[size:]

    def _rotated(self):
        return sorted(self.folder.glob("agent.jsonl.*"), reverse=True)

    def _make_room(self):
        for path in self._rotated():
            stem, number, *rest = path.name.rsplit(".", 2 if path.suffix == ".gz" else 1)
            path.rename(path.with_name(".".join([stem, f"{int(number) + 1:02}", *rest])))
        return self.folder / "agent.jsonl.01"

    def grow(self):
        self._write(self.unwritten.find(b"\n", self.chance.randrange(2500)) + 1 or len(self.unwritten))

    def write_half_a_line(self):
        self._write(self.chance.randrange(1, 900))

    def rename(self):
        self.current.rename(self._make_room())
        self.current.touch()

    def copy_and_truncate(self):
        shutil.copy(self.current, self._make_room())
        self.current.write_bytes(b"")

    def compress(self):
        for path in [path for path in self._rotated() if path.suffix != ".gz"][:1]:
            path.with_name(f"{path.name}.gz").write_bytes(gzip.compress(path.read_bytes()))
            path.unlink()

    def copy(self):
        original = self.chance.choice([self.current, *self._rotated()])
        shutil.copy(original, self.folder / f"{self.chance.choice('aZz')}{self.chance.randrange(999)}-{original.name}")

    def handle(self):
        writing = [self.grow, self.grow, self.grow, self.write_half_a_line]
        action = self.chance.choice([*writing, self.rename, self.copy_and_truncate, self.compress, self.copy])
        action()
        return action.__name__


def interleaved(log, chance):
    """Sessions that run side by side and over midnight."""
    sessions = [log(f"s{n}", start=f"2026-03-01T23:59:{chance.randrange(30, 60)}") for n in range(5)]
    sessions = [session.healthy() if n % 3 == 2 else session.stuck() for n, session in enumerate(sessions)]
    timed = [
        (message["timestamp"], line)
        for session in sessions
        for message, line in zip(session.messages, session.jsonl().splitlines(keepends=True), strict=True)
    ]
    return "".join(line for _, line in sorted(timed)).encode()


@pytest.mark.parametrize("seed", SEEDS)
def test_the_store_always_equals_one_fresh_scan(logs, log, seed):
    chance = random.Random(seed)
    handled = HandledLog(logs.folder, interleaved(log, chance), chance)
    handled.grow()
    for number in range(SCANS):
        print([handled.handle() for _ in range(chance.randint(1, 7))])  # Shown on failure.
        logs.scan()
        fresh = logs.root / f"fresh-{number}.duckdb"
        scan([str(logs.folder / "*.jsonl*")], fresh, Settings())
        # Of equal copies either may be named, and that name decides whether a half-written end waits or is rejected.
        copied = any(not path.name.startswith("agent.") for path in logs.folder.glob("*.jsonl*"))
        rejects = "SELECT source_line FROM rejects" + (" WHERE reason NOT LIKE '%cut off%'" if copied else "")
        logs.assert_equals(fresh, "SELECT session_id, step, source_line FROM steps", rejects)
    assert logs.rows("SELECT count(*) > 0 FROM steps") == [(True,)]
