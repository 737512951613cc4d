"""What a scan did."""

from collections.abc import Callable

from msgspec import Struct, field

REJECTS_LISTED = 10


class ScanSummary(Struct):
    files_read: int = 0
    # Files that held nothing new: untouched, renamed, compressed or copied.
    files_unchanged: int = 0
    # Files in a folder or glob that are not logs.
    files_skipped: int = 0
    records: int = 0
    events: int = 0
    # Truth files that were new or had changed, and their rows.
    truth_files: int = 0
    truth_rows: int = 0
    # Rows of the truth files given whose session is not in the store, or had ended before their time.
    truth_unmatched: int = 0
    truth_late: int = 0
    # Sessions analysed in this run, their steps, and their number by format.
    sessions: int = 0
    steps: int = 0
    formats: dict[str, int] = field(default_factory=dict)
    rejected: int = 0
    # The first few, as path, line and reason. A file gives each reason once.
    rejects: list[tuple[str, int, str]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # Those of the warnings that any log in use brings about. If the state lasts, the health checks tell of it.
    routine: set[str] = field(default_factory=set)
    # Field mappings guessed for logs that could not be read, each with the first file that it suits.
    mappings: dict[str, str] = field(default_factory=dict)
    # Of the sessions analysed in this run, worst first.
    incident_ids: list[str] = field(default_factory=list)

    def note(self, warning: str) -> None:
        self.warnings.append(warning)
        self.routine.add(warning)

    def reject(self, path: str, line: int, reason: str) -> None:
        self.rejected += 1
        if len(self.rejects) < REJECTS_LISTED and all((path, reason) != (p, r) for p, _, r in self.rejects):
            self.rejects.append((path, line, reason))

    def drop_routine_warnings(self) -> None:
        self.warnings = [warning for warning in self.warnings if warning not in self.routine]

    def redact_problems(self, clean: Callable[[str], str]) -> None:
        """Cron mails these too, and they may name a file or quote a record."""
        self.warnings = [clean(warning) for warning in self.warnings]
        self.rejects = [(clean(str(path)), line, clean(why)) for path, line, why in self.rejects]
        self.mappings = {clean(mapping): clean(path) for mapping, path in self.mappings.items()}
