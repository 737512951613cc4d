"""An audit's CSV files. All rows are written; only those shown in the report stay in memory."""

from bisect import insort
from collections.abc import Iterable
from contextlib import ExitStack
from operator import itemgetter
from pathlib import Path
from typing import TextIO

from agentlens.compliance.audit.overview import MOST_COLUMNS
from agentlens.compliance.audit.period import Row
from agentlens.report.tables import csv_line

# The register's rows: serious or confirmed incidents, and then one for each other problem.
MOST_DECIDED = 100
MOST_PROBLEMS = 25

# By file: how many rows the report shows, and the columns.
LAYOUTS = {
    "sessions": (0, "session_id parent_id agent model prompt_version placed_by started_at ingested_at outcome rating "
        "turns seconds risk incidents hand_over_step asks_why_step confused_step wants_person_step analysed_with"),
    "sources": (8, "source_path sessions bytes sha256 read_at timezone"),
    "rejects": (5, "source_path source_line reason"),
    "days-without-logs": (12, "first_day last_day days"),
    "days-erased": (12, "first_day last_day days"),
    "checks-not-run": (0, "session_id kind reason"),
    "since-earlier-audits": (10, "session_id change started_at ingested_at analysed_at audit_signed_at in_this_audit"),
    "rates": (0, "dimension name period measure basis value count of note caution"),
    "rules": (0, "rule citation severity period applied unchecked breaches dismissed sessions_broken trend"),
    "trend": (MOST_COLUMNS, "first_day last_day sessions with_problem"),
    "serious-incidents": (MOST_DECIDED, "incident_id session_id started_at kind serious aware_at deadline status "
        "verdict withdrawn in_this_audit"),
    "incidents": (MOST_DECIDED + MOST_PROBLEMS, "incident_id session_id occurred_at agent kind severity summary cause "
        "cause_step component category reassigned status verdict reviewer reviewed_at note serious aware_at deadline "
        "source_path source_line basis judge judge_prompt_version opinion opinion_text"),
    "model-opinions": (0, "session_id tier model prompt_version chosen_for judged_at kept dropped gaps"),
    "actions": (15, "session_id step occurred_at agent action effect result approval proposal_step reply_step reply "
        "arguments source_path source_line"),
    "other-ai": (0, "session_id step agent relation other"),
    "holds": (10, "session_id placed_by placed_at reason"),
    "erasures": (10, "erased_at erased_by selected_by reason sessions incidents ledger_entry"),
    "earlier-audits": (5, "signed_at period_start period_end entries key_id"),
    "settings": (0, "digest setting value"),
}  # fmt: skip


class Annex:
    def __init__(self, name: str, file: TextIO) -> None:
        self.name = f"{name}.csv"
        self.count = 0
        self._file = file
        self._most_shown, columns = LAYOUTS[name]
        self._columns = columns.split()
        self._ranked: list[tuple[tuple[float, ...], Row]] = []
        self._write(self._columns)

    @property
    def shown(self) -> list[Row]:
        return [row for _, row in self._ranked]

    def add(self, row: Row, rank: tuple[float, ...] | None = ()) -> None:
        """The report shows the rows of lowest rank, and none whose rank is None."""
        self._write([row[column] for column in self._columns])
        self.count += 1
        if rank is not None:
            insort(self._ranked, (rank, row), key=itemgetter(0))
            del self._ranked[self._most_shown :]

    def _write(self, cells: Iterable[object]) -> None:
        self._file.write(csv_line(list(cells)) + "\r\n")


def open_annexes(folder: Path, files: ExitStack) -> dict[str, Annex]:
    # Without the byte order mark, Excel reads Chinese in the machine's own code page.
    return {
        name: Annex(name, files.enter_context((folder / f"{name}.csv").open("w", encoding="utf-8-sig", newline="")))
        for name in LAYOUTS
    }
