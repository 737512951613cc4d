"""Warn of files that were read without complaint, and yet probably not rightly."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from agentlens.batch.read_worker import GENERAL
from agentlens.batch.summary import ScanSummary
from agentlens.ingest.formats.registry import FORMATS
from agentlens.store.database import reading_as_writer
from agentlens.store.readings import sources_with_sessions
from agentlens.store.units import DoubtedSession

FILES_LISTED = 10
_MOST_NOTES, _MOST_NOTE_BYTES, _MOST_HARNESS_NOTES = 4, 4 << 10, 30
_SIGNS = {
    "blocks_as_speech": "tool calls were read as the agent's text",
    "unanswered_calls": "tool calls have no result",
    "empty_results": "every tool result is empty",
}
_AGENT_FOLDER = re.compile(
    r"[/\\.](cursor|cline|roo|kilo|qwen|amp|factory|copilot|opencode|openclaw|goose|kiro|kimi|windsurf|continue|zed)"
    r"(?:-code)?[/\\]",
    re.IGNORECASE,
)
_REMEDY = "Check it with `agentlens replay`, then add a mapping or convert the log (see docs/formats.md)."


def warn_of_doubts(doubted: Iterable[DoubtedSession], paths: Mapping[int, str], summary: ScanSummary) -> None:
    by_file: dict[str, dict[str, DoubtedSession]] = {}
    for session in doubted:
        by_file.setdefault(paths[session.source_id], {})[session.session_id] = session
    warnings = []
    for path, sessions in sorted(by_file.items()):
        first = sessions[min(sessions)]
        others = f" and {len(sessions) - 1:,} more" if len(sessions) > 1 else ""
        warnings.append(
            f"{path} may be misread: {_SIGNS[first.sign]} in session {first.session_id}{others}, so no incident is "
            f"raised there. {_origin(path, first.format)} {_REMEDY}"
        )
    _warn(warnings, summary)


def promises_a_session(formats: set[str], records: int, size: int) -> bool:
    """A file may hold only a header and a few notes, and a harness writes many before anything is asked."""
    if any(FORMATS[name].tolerates or FORMATS[name].follows for name in formats):
        return records > _MOST_HARNESS_NOTES
    return bool(formats) and (records > _MOST_NOTES or size > _MOST_NOTE_BYTES)


def warn_of_no_sessions(db: Path, new: Mapping[int, tuple[str, set[str]]], summary: ScanSummary) -> None:
    """`new` has the path and the formats of each source that ought to have given a session."""
    if not new:
        return
    with reading_as_writer(db) as connection:
        fruitful = sources_with_sessions(connection, list(new))
    warnings = [
        f"{path} may be misread: its records gave no session. {_origin(path, min(formats))} If it does hold an agent's "
        "work, export it with the messages, or add a mapping (see docs/formats.md)."
        for source_id, (path, formats) in new.items()
        if source_id not in fruitful
    ]
    _warn(warnings, summary)


def _origin(path: str, format_name: str) -> str:
    if folder := _AGENT_FOLDER.search(path):
        producer = f"a version of {folder[1].capitalize()} that is not supported"
    elif format_name in GENERAL:
        producer = "an agent with a format of its own, or a logger that leaves things out"
    elif FORMATS[format_name].arrange is FORMATS["opentelemetry"].arrange:
        producer = "an instrumentor that is not supported, or has content capture off"
    else:
        producer = "a newer version of that program, or one derived from it"
    return f"It was read as {format_name}, and probably comes from {producer}."


def _warn(warnings: list[str], summary: ScanSummary) -> None:
    summary.warnings += warnings[:FILES_LISTED]
    if len(warnings) > FILES_LISTED:
        summary.warnings.append(f"More files that may be misread: {len(warnings) - FILES_LISTED:,}.")
