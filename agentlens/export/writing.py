"""Put an export where the user asked, whole or not at all."""

import hashlib
import os
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import msgspec

from agentlens.export.atif import trajectory
from agentlens.export.families import Family
from agentlens.export.native import write_jsonl, write_parquet


def write_export(families: Iterable[Family], kind: str, out: Path | None) -> None:
    """`out` is a folder for ATIF and a file otherwise. None is standard output."""
    if kind != "atif":
        with replacing(out) as file:
            (write_parquet if kind == "parquet" else write_jsonl)(families, file)
        return
    for family in families:
        document = msgspec.json.encode(trajectory(family))
        # A session id is log text, so it never becomes part of a path.
        name = f"trajectory-{hashlib.sha256(family[0].session_id.encode()).hexdigest()[:16]}.json"
        with replacing(out / name if out else None) as file:
            file.write((msgspec.json.format(document) if out else document) + b"\n")


@contextmanager
def replacing(path: Path | None) -> Iterator[BinaryIO]:
    if path is None:
        yield sys.stdout.buffer
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".agentlens-{os.getpid()}-{zlib.crc32(os.fsencode(path.name)):x}.partial")
    try:
        with partial.open("wb") as file:
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
