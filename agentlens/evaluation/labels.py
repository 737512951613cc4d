"""Read a labels file: each session's expected and absent faults."""

import difflib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, get_args

import msgspec
from msgspec import Meta, Struct

from agentlens.errors import UsageError
from agentlens.ingest.formats.values import as_name
from agentlens.ingest.sources.content import Content
from agentlens.ingest.sources.json_records import Bookmark, JsonRecords
from agentlens.types.events import Record, Reject
from agentlens.types.findings import Category, Component, Kind, Severity

KINDS: tuple[Kind, ...] = get_args(Kind)
MISTAKES_SHOWN = 10
EXAMPLE = '{"session_id": "s1", "expect": [{"kind": "loop", "steps": [4, 9]}], "absent": ["goal_drift"]}'

Position = Annotated[int, Meta(ge=1)]


class Fault(Struct, forbid_unknown_fields=True):
    """With no span, it may lie anywhere in its session."""

    kind: str
    lines: tuple[Position, Position] | None = None
    steps: tuple[Position, Position] | None = None
    subject: str | None = None
    replacement: str | None = None
    why: str | None = None
    # The keys of the first step and the last, which overrule `steps` where the session has both.
    keys: tuple[str, str] | None = None
    # The incident that a reviewer judged.
    incident_id: str | None = None
    # Findings this mild count, whatever the minimum.
    severity: Severity | None = None

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise ValueError(f"{self.kind!r} is not a kind. Use one of {', '.join(KINDS)}")
        if self.lines and self.steps:
            raise ValueError("A span has both `lines` and `steps`. Keep one")
        if self.keys and not self.steps:
            raise ValueError("A span has `keys` but no `steps` to fall back on. Add them")
        if (span := self.lines or self.steps) and span[0] > span[1]:
            raise ValueError(f"The span {list(span)} ends before it starts. Write [first, last]")


class KnownCause(Struct, forbid_unknown_fields=True):
    line: Position | None = None
    step: Position | None = None
    agent: str | None = None
    key: str | None = None
    component: Component | None = None
    category: Category | None = None
    # The incident whose cause this is. Without one, it is the session's.
    incident_id: str | None = None

    def __post_init__(self) -> None:
        if self.line and self.step:
            raise ValueError("The cause has both `line` and `step`. Keep one")


class Label(Struct):
    session_id: str
    expect: list[Fault] = []
    absent: list[Fault] = []
    cause: KnownCause | None = None
    why: str | None = None
    # Where the label stands in its file.
    label_line: int = 0


def read_labels(path: Path) -> list[Label]:
    """Refuses a file with any mistake, since figures from a part of it would mislead."""
    labels, mistakes = [], []
    for record in _records(path):
        try:
            labels.append(_label(record))
        except (ValueError, msgspec.ValidationError) as problem:
            mistakes.append(f"{path}:{record.line}: {str(problem).replace('`$.', '`').rstrip('.')}.")
    if mistakes:
        more = [f"… and {len(mistakes) - MISTAKES_SHOWN} more."] if len(mistakes) > MISTAKES_SHOWN else []
        raise UsageError("\n".join([*mistakes[:MISTAKES_SHOWN], *more, f"Write each label like this: {EXAMPLE}"]))
    if not any(label.expect or label.absent or label.cause for label in labels):
        raise UsageError(f"{path}: no label has `expect`, `absent` or `cause`. Write each label like this: {EXAMPLE}")
    return labels


def _records(path: Path) -> Iterator[Record | Reject]:
    with path.open("rb") as file:
        content = Content(file)
        records = JsonRecords(content, Bookmark())
        while not records.ended:
            yield from records.read(1 << 20)
        if content.damage:
            yield Reject(records.bookmark.line, f"The file is damaged ({content.damage}). Restore it from a copy.")
        elif records.tail:
            yield records.tail


def _label(record: Record | Reject) -> Label:
    if isinstance(record, Reject):
        raise ValueError(record.reason)
    if not isinstance(record.value, dict):
        raise ValueError("A label must be a JSON object")
    fields: dict[str, Any] = {key: value for key, value in record.value.items() if value is not None}
    known = ("session_id", "expect", "absent", "cause")
    # Other keys are the labeller's own notes, unless they look like a slip that would silently drop a label.
    for key in fields.keys() - known:
        if close := difflib.get_close_matches(key.lower(), [name for name in known if name not in fields], 1, 0.75):
            raise ValueError(f"`{key}` is not a known key. Rename it `{close[0]}`")
    if not (session_id := as_name(fields.get("session_id"))):
        raise ValueError("The label has no `session_id`. Add one that `agentlens sessions` lists")
    for key in ("expect", "absent"):
        if isinstance(faults := fields.get(key), list):
            fields[key] = [{"kind": fault} if isinstance(fault, str) else fault for fault in faults]
    return msgspec.convert(fields | {"session_id": session_id, "label_line": record.line}, Label)
