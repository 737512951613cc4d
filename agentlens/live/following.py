"""Follow files as they grow, rotate and appear, or a pipe until it ends."""

import os
import queue
import re
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from agentlens.errors import UsageError
from agentlens.ingest.formats.format import Item
from agentlens.ingest.sources.bucket_urls import is_url
from agentlens.ingest.sources.discover import STDIN_NAME, LogFile, discover
from agentlens.live.lines import CHUNK_BYTES, Lines, OnReject
from agentlens.settings import Settings
from agentlens.types.events import Reject

_PAUSE = 0.2
# However many files there are, listing them takes no more than this share of a core.
_LISTING_SHARE = 0.04
_SAMPLE_BYTES = 1024
_MOST_OPEN = 128
_READING = os.O_RDONLY | getattr(os, "O_BINARY", 0)
# Windows cannot rename or delete an open file, so keeping a log open there would stop its rotation.
_KEEPS_FILES_OPEN = os.name != "nt"
_COPY_NAME = re.compile(r"[-._]\d[-_\dT]*$|\.(old|bak)$")
_Listing = dict[tuple[int, int], tuple[LogFile, os.stat_result]]


def follow(paths: Sequence[str], settings: Settings, on_reject: OnReject) -> Iterator[list[Item]]:
    """Whatever arrives together. An empty list now and then says that time has passed."""
    if any(map(is_url, paths)):
        raise UsageError("A URL cannot be watched, since objects do not grow. Run `agentlens scan` on it from cron.")
    pipes = [path for path in paths if path == "-" or Path(path).is_fifo() or Path(path).is_char_device()]
    if not pipes:
        return _Files(paths, settings, on_reject).batches()
    if len(paths) > 1:
        raise UsageError(
            f"{pipes[0]} is a pipe, which cannot be watched with other paths. Run a separate `watch` for it."
        )
    return _pipe(pipes[0], Lines(STDIN_NAME if pipes[0] == "-" else pipes[0], settings, on_reject, named=True))


def _pipe(path: str, lines: Lines) -> Iterator[list[Item]]:
    descriptor = 0 if path == "-" else os.open(path, _READING)
    # A thread does the waiting, since Windows can wait with a timeout only on sockets.
    chunks: queue.Queue[bytes | OSError] = queue.Queue(maxsize=1)
    threading.Thread(target=_drain, args=(descriptor, chunks), daemon=True).start()
    while True:
        try:
            data = chunks.get(timeout=_PAUSE)
        except queue.Empty:
            yield []
            continue
        if isinstance(data, OSError):
            raise data
        if not data:
            yield lines.finish()
            return
        yield lines.take(data)


def _drain(descriptor: int, chunks: queue.Queue[bytes | OSError]) -> None:
    try:
        while data := os.read(descriptor, CHUNK_BYTES):
            chunks.put(data)
        chunks.put(b"")
    except OSError as problem:
        chunks.put(problem)


def _read_at(descriptor: int, size: int, offset: int) -> bytes:
    os.lseek(descriptor, offset, os.SEEK_SET)
    return os.read(descriptor, size)


class _Tail:
    """How far a content has been read, and enough of it to know it again."""

    def __init__(self, lines: Lines) -> None:
        self.lines = lines
        self.offset = 0
        self._first = self._last = b""

    def opens(self, descriptor: int) -> bool:
        return bool(self._first) and self._first.startswith(_read_at(descriptor, len(self._first), 0))

    def is_in(self, descriptor: int) -> bool:
        last = _read_at(descriptor, len(self._last), self.offset - len(self._last))
        return last == self._last and _read_at(descriptor, len(self._first), 0) == self._first

    def read(self, descriptor: int) -> list[Item]:
        data = _read_at(descriptor, CHUNK_BYTES, self.offset)
        self.offset += len(data)
        self._first += data[: _SAMPLE_BYTES - len(self._first)]
        self._last = (self._last + data)[-_SAMPLE_BYTES:]
        # Copy-and-truncate leaves a hole where the writer keeps its position.
        return self.lines.take(data) if (data := data.lstrip(b"\0")) else []


class _Files:
    def __init__(self, paths: Sequence[str], settings: Settings, on_reject: OnReject) -> None:
        self._paths, self._settings, self._on_reject = paths, settings, on_reject
        discover(paths, (), Path())  # A wrong path is an error only at the start.
        # All by device and inode, which survive a rename.
        self._tails: dict[tuple[int, int], _Tail] = {}
        self._stamps: dict[tuple[int, int], tuple[int, int]] = {}
        # The files that changed last stay open, so that they can be finished after being moved away.
        self._open: dict[tuple[int, int], int] = {}
        # Contents whose file has gone or was truncated. A copy may go on with them.
        self._ended: deque[_Tail] = deque(maxlen=_MOST_OPEN)
        self._unreadable: set[str] = set()
        self._listing: _Listing = {}
        self._next_listing = 0.0

    def batches(self) -> Iterator[list[Item]]:
        while True:
            present = self._present()
            for key in [key for key in self._tails if key not in present]:
                yield from self._finish(key)
            items: list[Item] = []
            for key, (file, status) in present.items():
                if self._stamps.get(key) == (stamp := (status.st_size, status.st_mtime_ns)):
                    continue
                try:
                    descriptor = self._descriptor(key, file.path)
                    if descriptor is None or (tail := self._tail(key, file, descriptor)) is None:
                        continue
                    # A file is read to its end before a newer one, as a session may run through both.
                    for _ in range(tail.offset, status.st_size, CHUNK_BYTES):
                        items += tail.read(descriptor)
                        if len(items) > 500:
                            yield items
                            items = []
                    self._stamps[key] = stamp
                except OSError as problem:
                    self._cannot_read(file, problem)
            while self._open and not _KEEPS_FILES_OPEN:
                os.close(self._open.popitem()[1])
            yield items
            time.sleep(_PAUSE)

    def _present(self) -> _Listing:
        """Between listings, only the open files are looked at. They are those that changed last."""
        if time.monotonic() < self._next_listing and (grown := self._grown()) is not None:
            for key, entry in sorted(grown.items(), key=lambda item: item[1][1].st_mtime_ns):
                del self._listing[key]
                self._listing[key] = entry
        else:
            started = time.process_time()
            self._listing = self._list()
            self._next_listing = time.monotonic() + (time.process_time() - started) / _LISTING_SHARE
        return self._listing

    def _grown(self) -> _Listing | None:
        """None if an open file was truncated, since its copy must be read first."""
        grown: _Listing = {}
        for key in self._open.keys() & self._listing.keys():
            file, listed = self._listing[key]
            with suppress(OSError):
                status = os.fstat(self._open[key])
                if status.st_size < listed.st_size:
                    return None
                if status.st_size > listed.st_size:
                    grown[key] = file, status
        return grown

    def _list(self) -> _Listing:
        """The files that the paths name now, the oldest first."""
        found = []
        for path in self._paths:
            with suppress(UsageError):
                for file in discover([path], (), Path()):
                    with suppress(OSError):
                        found.append((file, file.path.stat()))
        found.sort(key=lambda entry: entry[1].st_mtime_ns)
        return {(status.st_dev, status.st_ino): (file, status) for file, status in found}

    def _descriptor(self, key: tuple[int, int], path: Path) -> int | None:
        descriptor = self._open.pop(key) if key in self._open else os.open(path, _READING)
        if os.fstat(descriptor).st_ino != key[1]:  # Rotated since the folder was listed.
            os.close(descriptor)
            return None
        self._open[key] = descriptor
        if len(self._open) > _MOST_OPEN:
            os.close(self._open.pop(next(iter(self._open))))
        return descriptor

    def _tail(self, key: tuple[int, int], file: LogFile, descriptor: int) -> _Tail | None:
        """None for a file that is empty, or is a copy of a log that is about to be truncated."""
        if tail := self._tails.get(key):
            if tail.is_in(descriptor):
                return tail
            self._ended.append(self._tails.pop(key))
        if not os.fstat(descriptor).st_size:
            return None
        if tail := next((tail for tail in self._ended if tail.offset and tail.is_in(descriptor)), None):
            self._ended.remove(tail)
        elif _COPY_NAME.search(file.name) and any(tail.opens(descriptor) for tail in self._tails.values()):
            return None
        self._tails[key] = tail or _Tail(Lines(file.name, self._settings, self._on_reject, named=file.named))
        return self._tails[key]

    def _finish(self, key: tuple[int, int]) -> Iterator[list[Item]]:
        tail = self._tails.pop(key)
        self._stamps.pop(key, None)
        if (descriptor := self._open.pop(key, None)) is not None:
            with suppress(OSError):
                for _ in range(tail.offset, os.fstat(descriptor).st_size, CHUNK_BYTES):
                    yield tail.read(descriptor)
            os.close(descriptor)
        yield tail.lines.finish()
        self._ended.append(tail)

    def _cannot_read(self, file: LogFile, problem: OSError) -> None:
        if file.name not in self._unreadable and not isinstance(problem, FileNotFoundError):
            self._unreadable.add(file.name)
            self._on_reject(file.name, Reject(1, f"{problem.strerror}. Check the file's permissions."))
