"""Write an export atomically to its destination."""

import hashlib
import sys
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import BinaryIO

import msgspec

from agentlens.export.atif import trajectory
from agentlens.export.families import Family
from agentlens.export.native import write_jsonl, write_parquet
from agentlens.files import replacing


def write_export(families: Iterable[Family], kind: str, out: Path | None) -> None:
    """`out` is a folder for ATIF and a file otherwise. None is standard output."""
    if kind != "atif":
        with _output(out) as file:
            (write_parquet if kind == "parquet" else write_jsonl)(families, file)
        return
    for family in families:
        document = msgspec.json.encode(trajectory(family))
        # A session id is log text, so it never becomes part of a path.
        name = f"trajectory-{hashlib.sha256(family[0].session_id.encode()).hexdigest()[:16]}.json"
        with _output(out / name if out else None) as file:
            file.write((msgspec.json.format(document) if out else document) + b"\n")


def _output(path: Path | None) -> AbstractContextManager[BinaryIO]:
    return replacing(path) if path else nullcontext(sys.stdout.buffer)
