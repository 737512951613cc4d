"""Read a source again from its start when a new mapping or time zone would make something else of it."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from agentlens.batch.options import ReadOptions
from agentlens.batch.plan.files import ReadJob
from agentlens.batch.preview import survey_file
from agentlens.batch.read_worker import formats_seen
from agentlens.ingest.formats import mapped
from agentlens.store.database import open_for_reading
from agentlens.store.inventory import sources_with_rejects


def outdated(jobs: Iterable[ReadJob], options: ReadOptions, db: Path, spool: Path) -> Iterator[ReadJob]:
    """Leaving out a mapping or the zone changes nothing, so that a forgotten option never costs sessions."""
    if not options.mark:
        return
    with open_for_reading(db) as connection:
        flawed = sources_with_rejects(connection)
    for job in jobs:
        if (source := job.source) is None or job.is_copy:
            continue
        rezoned = options.timezone not in (None, source.timezone)
        remapped = options.mappings_digest not in ("", source.mappings)
        if rezoned or remapped:
            # Records that only an absent mapping can read must not be traded for rejects.
            was_mapped = mapped.NAME in formats_seen(source.reader_state)
            is_mapped = bool(options.mappings) and mapped.NAME in survey_file(job.file, options, spool).formats
            if is_mapped or (not was_mapped and (rezoned or source.source_id in flawed)):
                yield job
