"""A file's content: its bytes once decompressed, with UTF-16 and UTF-32 turned into UTF-8.

Offsets and digests refer to content, so a log stays the same log when it is compressed.
"""

import bz2
import codecs
import gzip
import hashlib
import io
import itertools
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

import zstandard

from agentlens.ingest.sources.eval_archive import eval_lines, is_eval_archive
from agentlens.ingest.sources.limits import MAX_EXPANSION, TOO_PACKED, too_packed
from agentlens.ingest.sources.opencode_store import WAL_SIGNATURES, open_store
from agentlens.text.encoding import wide_encoding

CHUNK_BYTES = 1 << 20
# A head is the digest of the first 2**n bytes. It picks out the few sources that a file could continue.
LONGEST_HEAD = 1 << 16
_DAMAGE = (EOFError, OSError, zlib.error, lzma.LZMAError, zstandard.ZstdError)
# The most that a decompressor takes in before it needs it.
_READ_AHEAD = 256 << 10
CONTROL_BYTES = re.compile(rb"[\x01-\x08\x0e-\x1a]")


def _unpack(opener: Callable[[BinaryIO], io.BufferedIOBase], file: BinaryIO) -> Iterator[bytes]:
    # `read` would drop what it had already unpacked on meeting damage.
    yield from iter(partial(opener(file).read1, CHUNK_BYTES), b"")


def _unpack_zstd(file: BinaryIO, prefix: int = 0) -> Iterator[bytes]:
    """Frame by frame, because the library's stream reader does not notice a cut. `prefix` bytes precede each."""
    decompressor = zstandard.ZstdDecompressor(max_window_size=1 << 31)
    frame = None
    data = b""
    # The output cannot be capped, so the input comes in small portions.
    while data := data or file.read(512):
        if frame is None:
            frame = decompressor.decompressobj()
            data = (data + file.read(prefix))[prefix:]
        yield frame.decompress(data)
        data, frame = (frame.unused_data, None) if frame.eof else (b"", frame)
    if frame:
        raise EOFError("it ends in the middle of a frame")


COMPRESSIONS: dict[bytes, Callable[[BinaryIO], Iterator[bytes]]] = {
    rb"\x1f\x8b": partial(_unpack, lambda file: gzip.GzipFile(fileobj=file)),
    rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18": _unpack_zstd,
    # The OpenTelemetry collector compresses each message alone, and writes its length first.
    rb"(?s).{4}\x28\xb5\x2f\xfd": partial(_unpack_zstd, prefix=4),
    rb"BZh[1-9]": partial(_unpack, bz2.BZ2File),
    rb"\xfd7zXZ": partial(_unpack, lzma.LZMAFile),
}


class Content:
    """Holds the file open, so that every pass sees the same one even if it is rotated meanwhile."""

    def __init__(self, file: BinaryIO) -> None:
        self.file = file
        # Why decompression stopped early, once it has.
        self.damage: str | None = None
        magic = file.read(8)
        self._unpack = next((unpack for sign, unpack in COMPRESSIONS.items() if re.match(sign, magic)), None)
        if is_eval_archive(file):
            self._unpack = eval_lines
        elif store := open_store(file):
            self._unpack = store.lines
        self._opening = next(self._raw(0, 4096), b"")
        self._encoding = wide_encoding(self._opening)

    @property
    def opening(self) -> bytes:
        return self._opening

    @property
    def compressed(self) -> bool:
        return self._unpack is not None

    @property
    def seekable(self) -> bool:
        return not self.compressed and not self._encoding

    @property
    def parquet(self) -> bool:
        return self._opening.startswith(b"PAR1")

    @property
    def binary(self) -> bool:
        if self._opening.startswith(WAL_SIGNATURES):  # Its pages hold scraps of JSON.
            return True
        controls = len(CONTROL_BYTES.findall(self._opening))
        return not (self.parquet or self._encoding or b'{"' in self._opening) and controls * 50 > len(self._opening)

    @property
    def overpacked(self) -> bool:
        """Whether it is beyond the limit from its start. An ordinary file shows within a few chunks that it is not."""
        cursor, unpacked = _Cursor(self.file, 0), 0
        with suppress(*_DAMAGE):
            for portion in self._unpack(io.BufferedReader(cursor)) if self._unpack else ():
                unpacked += len(portion)
                if too_packed(cursor.offset, unpacked):
                    return True
                if 4 * CHUNK_BYTES < unpacked <= MAX_EXPANSION * (cursor.offset - _READ_AHEAD):
                    break
        return False

    def chunks(self, start: int = 0, size: int = CHUNK_BYTES) -> Iterator[bytes]:
        if self.seekable:
            yield from self._raw(start, size)
            return
        chunks = self._raw(0, size)
        if self._encoding:
            chunks = (text.encode() for text in codecs.iterdecode(chunks, self._encoding, "replace"))
        for chunk in chunks:
            if start < len(chunk):
                yield chunk[start:]
            start = max(0, start - len(chunk))

    def heads(self) -> list[str]:
        """Every head that the content is long enough to have, shortest first."""
        digester = Digester(self, LONGEST_HEAD)
        lengths = (1 << power for power in range(LONGEST_HEAD.bit_length()))
        return [digest[:16] for digest in itertools.takewhile(bool, map(digester.digest_at, lengths))]

    def _raw(self, start: int, size: int) -> Iterator[bytes]:
        position = _Cursor(self.file, start)
        cursor = io.BufferedReader(position)
        if not self._unpack:
            yield from iter(partial(cursor.read, size), b"")
            return
        gathered, unpacked = bytearray(), 0
        try:
            for portion in self._unpack(cursor):
                unpacked += len(portion)
                if too_packed(position.offset, unpacked):
                    self.damage = TOO_PACKED
                    break
                gathered += portion
                if len(gathered) >= size:
                    yield bytes(gathered)
                    gathered.clear()
        except _DAMAGE as problem:
            self.damage = str(problem)
        if gathered:
            yield bytes(gathered)


class _Cursor(io.RawIOBase):
    """A position of its own in a shared file."""

    def __init__(self, file: BinaryIO, offset: int) -> None:
        self._file = file
        self.offset = offset

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._file.seek(self.offset)
        self.offset = self._file.seek(offset, whence)
        return self.offset

    def readinto(self, buffer: "memoryview") -> int:  # type: ignore[override]
        self._file.seek(self.offset)
        data = self._file.read(len(buffer))
        buffer[: len(data)] = data
        self.offset += len(data)
        return len(data)


class Digester:
    """SHA-256 of ever longer beginnings of a content, in one pass."""

    def __init__(self, content: Content, size: int = CHUNK_BYTES) -> None:
        self.offset = 0
        self._chunks = content.chunks(0, size)
        self._rest = memoryview(b"")
        self._hash = hashlib.sha256()

    def digest_at(self, offset: int) -> str:
        """Empty if the content is shorter than `offset`."""
        while self.offset < offset:
            self._rest = self._rest or memoryview(next(self._chunks, b""))
            if not self._rest:
                return ""
            taken = self._rest[: offset - self.offset]
            self._hash.update(taken)
            self.offset += len(taken)
            self._rest = self._rest[len(taken) :]
        return self._hash.hexdigest()


def whole(path: Path) -> tuple[int, str]:
    """The length and digest of all of a file's content."""
    with path.open("rb") as file:
        digester = Digester(Content(file))
        digester.digest_at(1 << 63)
        return digester.offset, digester.digest_at(digester.offset)
