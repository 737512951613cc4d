"""Inspect's `.eval`, a ZIP of JSON documents, as JSON lines: one for the header, then one a sample."""

import json
import struct
import zipfile
import zlib
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

import zstandard

from agentlens.ingest.sources.decoding import decode
from agentlens.ingest.sources.limits import MAX_RECORD_BYTES, TOO_PACKED, too_packed

# The journal's comes first: an unfinished log has no other, and it stays the same when the log is finished.
_HEADERS = ("_journal/start.json", "header.json")
_IDENTITY = ("eval_id", "task_id", "run_id", "created", "task", "model")
_SIGNATURE = b"PK\x03\x04"
_LOCAL_HEADER = struct.Struct("<4s4xH4xIIIHH")
_ZSTANDARD = 93


class _Member(NamedTuple):
    offset: int
    method: int
    crc: int
    packed: int
    size: int


def is_eval_archive(file: BinaryIO) -> bool:
    file.seek(0)
    return file.read(4) == _SIGNATURE and not _members(file).keys().isdisjoint(_HEADERS)


def eval_lines(file: BinaryIO) -> Iterator[bytes]:
    """Raises OSError if no header can be read. A damaged sample is written as null, and costs only itself."""
    members, length = _members(file), file.seek(0, 2)
    opening = _opening(file, members)
    yield opening + b"}\n"
    unpacked = 0
    for name, member in members.items():
        if name.startswith("samples/") and name.endswith(".json"):
            unpacked += min(member.size, MAX_RECORD_BYTES)
            if too_packed(length, unpacked):
                raise OSError(TOO_PACKED)
            # JSON has line breaks only between its values.
            sample = (_extract(file, member) or b"null").replace(b"\n", b" ")
            yield b'%s,"member":%s,"sample":%s}\n' % (opening, json.dumps(name).encode(), sample)


def _opening(file: BinaryIO, members: dict[str, _Member]) -> bytes:
    """What each line starts with, so that it can be read alone."""
    for name in filter(members.__contains__, _HEADERS):
        try:
            header, _ = decode(_extract(file, members[name]) or b"")
            spec = {key: header["eval"].get(key) for key in _IDENTITY}
        except (ValueError, RecursionError, LookupError, TypeError, AttributeError):
            continue
        return json.dumps({"version": header.get("version"), "eval": spec}).encode()[:-1]
    raise OSError("its header cannot be read")


def _members(file: BinaryIO) -> dict[str, _Member]:
    """Of members with one name, the last counts."""
    try:
        with zipfile.ZipFile(file) as archive:
            return {
                entry.filename: _Member(
                    entry.header_offset, entry.compress_type, entry.CRC, entry.compress_size, entry.file_size
                )
                for entry in archive.infolist()
            }
    except (zipfile.BadZipFile, NotImplementedError, OSError, ValueError):
        return dict(_walk(file))


def _walk(file: BinaryIO) -> Iterator[tuple[str, _Member]]:
    """A writer that was killed leaves no directory, but each member still says how long it is."""
    offset = file.seek(0)
    while len(header := file.read(_LOCAL_HEADER.size)) == _LOCAL_HEADER.size and header.startswith(_SIGNATURE):
        _, method, crc, packed, size, name_length, extra_length = _LOCAL_HEADER.unpack(header)
        yield file.read(name_length).decode(errors="replace"), _Member(offset, method, crc, packed, size)
        offset = file.seek(extra_length + packed, 1)


def _extract(file: BinaryIO, member: _Member) -> bytes | None:
    """Never more than the member declares. `zipfile` reads Zstandard only from Python 3.14."""
    if not 0 < member.size <= MAX_RECORD_BYTES or member.packed > MAX_RECORD_BYTES:
        return None
    try:
        file.seek(member.offset)
        *_, name_length, extra_length = _LOCAL_HEADER.unpack(file.read(_LOCAL_HEADER.size))
        file.seek(name_length + extra_length, 1)
        data = file.read(member.packed)
        if member.method == zipfile.ZIP_DEFLATED:
            data = zlib.decompressobj(-zlib.MAX_WBITS).decompress(data, member.size)
        elif member.method == _ZSTANDARD:
            data = zstandard.ZstdDecompressor().stream_reader(data, read_across_frames=True).read(member.size)
    except (OSError, ValueError, struct.error, zlib.error, zstandard.ZstdError):
        return None
    return data if zlib.crc32(data) == member.crc else None
