"""What a store should hold, by its ledger."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import msgspec
from duckdb import DuckDBPyConnection as Connection

from agentlens.report.wording import label
from agentlens.store.ledger import commitment, opened_entries
from agentlens.store.readback import SMALL_TABLES
from agentlens.types.findings import Sentence


class Expected:
    """The expected contents. A later ledger entry replaces an earlier one about the same thing."""

    def __init__(self) -> None:
        # By the first event id of a batch, its source, and the thread.
        self.events: dict[tuple[int, int, str], str] = {}
        self.analyses: dict[str, dict[str, Any]] = {}
        self.sources: dict[int, tuple[Any, ...]] = {}
        self.rejects: Counter[int] = Counter()
        # For each action that vouches for one small table: digests, by session and what else tells its rows apart.
        self.rows: dict[str, dict[tuple[str, Any], str]] = {action: {} for action in SMALL_TABLES}
        self.erasures: dict[int, dict[str, Any]] = {}
        self.reanalyses = 0
        self.incidents_ever: set[str] = set()

    def read(self, connection: Connection) -> Iterator[Sentence]:
        unopened = set()
        for position, action, committed, salt, owner, detail in opened_entries(connection):
            if detail is None:
                unopened.add(position)
            elif commitment(salt, owner, detail) != committed:
                yield label("verify.entry_changed", position=position)
            else:
                try:
                    self._take(position, action, owner, msgspec.json.decode(detail))
                except (msgspec.DecodeError, LookupError, TypeError):
                    yield label("verify.entry_changed", position=position)
        for erasure in self.erasures.values():
            for first, last in erasure["entries"]:
                unopened.difference_update(range(first, last + 1))
        if unopened:
            yield label("verify.unopened", entries=len(unopened), first=min(unopened))

    def _take(self, position: int, action: str, owner: str, detail: dict[str, Any]) -> None:
        if action == "ingest":
            self.events[detail["base"], detail["source"], owner] = detail["digest"]
        elif action == "analysis":
            self.incidents_ever.update(detail["incidents"])
            self.reanalyses += owner in self.analyses
            self.analyses[owner] = {"incidents": detail["incidents"], "digests": detail["digests"]}
        elif action == "source":
            self.sources[detail["source"]] = (detail["path"], detail["bytes"], detail["sha256"], detail["replaces"])
            self.rejects[detail["source"]] += detail["rejects"]
        elif action == "erasure":
            self.erasures[position] = {name: detail[name] for name in ("entries", "tombstones", "unexplained_changes")}
            self.erasures[position]["open_serious_incidents"] = detail.get("open_serious_incidents", 0)
        else:
            self.rows[action][owner, detail[SMALL_TABLES[action][1]]] = detail["digest"]
