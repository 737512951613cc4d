"""Logs that are known and not read. A general format would misread some of them, so they are refused by name."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from agentlens.ingest.formats.format import Fields

_REMEDY = "Convert it to the native format (see docs/formats.md), or leave it out of the scan."
# A log shows what it is in its first records. Further on, a stray record costs only itself.
_FIRST_RECORDS = 5


class Refusal(NamedTuple):
    reason: str
    # False for a container that may hold anything.
    is_log: bool = True


def _is_kiro(record: Fields) -> bool:
    return record.get("kind") in ("Prompt", "AssistantMessage", "ToolResults") and "data" in record


def _is_kimi(record: Fields) -> bool:
    kind = record.get("type")
    is_header = kind == "metadata" and "protocol_version" in record
    return is_header or kind in ("turn.prompt", "context.append_message", "context.append_loop_event")


def _is_antigravity(record: Fields) -> bool:
    return record.get("source") in ("USER_EXPLICIT", "MODEL") and str(record.get("type")).isupper()


def _is_continue(record: Fields) -> bool:
    return any({"message", "contextItems"} <= entry.keys() for entry in _objects(record.get("history"))[:1])


def _is_goose(record: Fields) -> bool:
    return {"working_dir", "message_count"} <= record.keys() or _has_goose_blocks(record)


def _has_goose_blocks(record: Fields) -> bool:
    messages = [record, *_objects(record.get("conversation")), *_objects(record.get("messages"))]
    blocks = (block for message in messages for block in _objects(message.get("content")))
    return any(block.get("type") in ("toolRequest", "toolResponse") for block in blocks)


_PRODUCERS: dict[str, Callable[[Fields], bool]] = {
    "Kiro": _is_kiro,
    "Kimi Code": _is_kimi,
    "Antigravity": _is_antigravity,
    "Continue": _is_continue,
    "Goose": _is_goose,
}


def refusal(opening: bytes, records: Iterable[object] = ()) -> Refusal | None:
    """`opening` is the first bytes of a file's content, and `records` its first JSON values."""
    if opening.startswith(b"SQLite format 3\0"):
        return Refusal(f"It is a SQLite database, and only opencode's is read. {_REMEDY}", is_log=False)
    if opening.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"# aider chat started at"):
        return _log_of("Aider")
    objects = [entry for record in records for entry in _objects(record if isinstance(record, list) else [record])]
    for producer, matches in _PRODUCERS.items():
        if any(map(matches, objects[:_FIRST_RECORDS])):
            return _log_of(producer)
    # With no header, Goose's log is plain chat until the first call.
    return _log_of("Goose") if any(map(_has_goose_blocks, objects)) else None


def _log_of(producer: str) -> Refusal:
    return Refusal(f"It is a log of {producer}, whose format is not supported. {_REMEDY}")


def _objects(value: object) -> list[Fields]:
    return [entry for entry in value if isinstance(entry, dict)] if isinstance(value, list) else []
