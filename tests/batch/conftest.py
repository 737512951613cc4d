import pytest

from agentlens.batch.scan import scan
from agentlens.settings import Settings
from agentlens.store.store import Store

VIEWS = [
    "SELECT * EXCLUDE (source_path, source_line, source_pointer) FROM steps",
    *(f"FROM {view}" for view in ("sessions", "mind", "timeline", "turns", "findings", "incidents", "suspects")),
]


class Logs:
    """A folder of logs, with the store inside it."""

    def __init__(self, root):
        self.folder = root / "logs"
        self.folder.mkdir()
        self.db = self.folder / "store.duckdb"
        self.root = root

    def write(self, name, data):
        (self.folder / name).write_bytes(b"".join(data) if isinstance(data, list) else data)
        return self.folder / name

    def scan(self, *paths, settings=None, **options):
        return scan([str(path) for path in paths or [self.folder]], self.db, settings or Settings(), **options)

    def rows(self, sql):
        return Store(self.db).select(sql)[1]

    def assert_equals_one_scan_of(self, lines):
        (self.root / "whole.jsonl").write_bytes(b"".join(lines))
        scan([str(self.root / "whole.jsonl")], self.root / "fresh.duckdb", Settings(), jobs=1)
        self.assert_equals(self.root / "fresh.duckdb")

    def assert_equals(self, other, *more):
        with Store(self.db) as ours, Store(other) as fresh:
            for sql in [*VIEWS, *more]:
                assert ours.select(f"{sql} ORDER BY ALL") == fresh.select(f"{sql} ORDER BY ALL"), sql


@pytest.fixture
def logs(tmp_path):
    return Logs(tmp_path)
