"""Take in exports of true state, and count the rows that found no place."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from agentlens.batch.options import ReadOptions
from agentlens.batch.summary import ScanSummary
from agentlens.ingest.sources.content import whole
from agentlens.ingest.sources.discover import LogFile
from agentlens.ingest.truth.reading import Export, read_export
from agentlens.store.database import open_for_reading
from agentlens.store.queries import LIST, listed
from agentlens.store.truth import save_truth
from agentlens.types.events import Reject
from agentlens.types.times import assuming_zone

UNUSED = f"""
    SELECT count(*) FILTER (applies = 'no_session'), count(*) FILTER (applies = 'too_late')
    FROM truth WHERE source_path IN {LIST}"""


def take_truth(
    files: Sequence[LogFile], known: Mapping[str, str], options: ReadOptions, db: Path, summary: ScanSummary
) -> None:
    """`known` holds each file's digest when it was last read, then the zone that it was read in."""
    for file in files:
        try:
            zone = options.timezone or known.get(file.name, "").partition(" ")[2] or "UTC"
            digest = f"{whole(file.path)[1]} {zone}"
            if digest == known.get(file.name):
                summary.files_unchanged += 1
                continue
            with assuming_zone(zone):
                export = read_export(file.path)
        except OSError as problem:
            reason = f"The file cannot be opened: {problem.strerror}. Check its permissions."
            digest, export = "", Export(rejects=[Reject(1, reason)])
        if options.redaction:
            from agentlens.batch.redact import IntakeRedactor

            export = IntakeRedactor(options.redaction).truth(export)
        rows = [row for row in export.rows if row.state]
        save_truth(db, file.name, digest, rows, export.rejects)
        summary.truth_files += 1
        summary.truth_rows += len(rows)
        for reject in export.rejects:
            summary.reject(file.name, reject.line, reject.reason)
        if export.warning:
            summary.warnings.append(f"{file.name}: {export.warning}")
        if not rows and not export.rejects:
            summary.warnings.append(f"{file.name} holds no true state.")


def count_unused(files: Sequence[LogFile], db: Path, summary: ScanSummary) -> None:
    with open_for_reading(db) as connection:
        counts = connection.execute(UNUSED, [listed(file.name for file in files)]).fetchall()[0]
    summary.truth_unmatched, summary.truth_late = counts
