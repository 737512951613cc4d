"""Turn what the user typed into files."""

import glob
import os
import shutil
import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from agentlens.errors import UsageError
from agentlens.ingest.sources.bucket_urls import BucketObject, is_url, locate
from agentlens.ingest.sources.opencode_store import write_ahead_log

STDIN_NAME = "<stdin>"
# They hold other people's JSON by the thousand, and never an agent's log.
IGNORED_FOLDERS = frozenset({".git", "node_modules", "__pycache__", "site-packages"})


class LogFile(Struct, frozen=True):
    path: Path
    # What the store calls it.
    name: str
    # The user asked for this very file, so it is an error if it is no log.
    named: bool
    # A copy of what came through a pipe: it can never grow.
    piped: bool = False
    # For an object in a bucket. `path` then leads nowhere until it is downloaded.
    remote: BucketObject | None = None

    def stamp(self) -> str | None:
        return ":".join(map(str, self.remote.version)) if self.remote else stamp(self.path)


def stamp(path: Path) -> str | None:
    """Changes whenever the file does, even if its writer sets the time back. None if it is gone."""
    try:
        status = path.stat()
    except OSError:
        return None
    return f"{status.st_ino}:{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}{_log_stamp(path)}"


def _log_stamp(path: Path) -> str:
    """A SQLite database's newest rows are in the write-ahead log beside it."""
    if path.suffix == ".db":
        with suppress(OSError):
            status = write_ahead_log(path).stat()
            return f":{status.st_size}:{status.st_mtime_ns}"
    return ""


def discover(arguments: Sequence[str], excluded: Collection[Path], spool: Path) -> list[LogFile]:
    """Each file once, by name. Pipes are drained into the folder `spool`."""
    found: dict[str, LogFile] = {}
    for number, argument in enumerate(dict.fromkeys(arguments)):
        for file in _expand(argument, excluded, spool / str(number)):
            if file.named or file.name not in found:
                found[file.name] = file
    return [found[name] for name in sorted(found)]


def _expand(argument: str, excluded: Collection[Path], copy: Path) -> Iterator[LogFile]:
    if argument == "-":
        with copy.open("wb") as target:
            shutil.copyfileobj(sys.stdin.buffer, target)
        yield LogFile(copy, STDIN_NAME, named=True, piped=True)
        return
    if not argument:
        raise UsageError("An empty path was given. Name a log file, a folder, or - for standard input.")
    if is_url(argument):
        yield from _objects(argument)
        return
    path = Path(argument) if Path(argument).exists() else Path(os.path.expanduser(argument))  # noqa: PTH111
    if path.is_fifo() or path.is_char_device():
        with path.open("rb") as pipe, copy.open("wb") as target:
            shutil.copyfileobj(pipe, target)
        yield LogFile(copy, _printable(path), named=True, piped=True)
    elif path.is_file():
        if path.resolve() not in excluded:
            yield _file(path, named=True)
    else:
        matches = [path] if path.is_dir() else [Path(m) for m in glob.glob(str(path), recursive=True)]  # noqa: PTH207
        if not matches:
            raise UsageError(f"{argument}: no such file or folder. Check the path, or use - for standard input.")
        visited: set[Path] = set()
        for match in matches:
            yield from _walk(match, excluded, visited)


def _objects(url: str) -> Iterator[LogFile]:
    from agentlens.ingest.sources.buckets import BucketClient

    location = locate(url)
    for key, version in BucketClient(location.bucket).list(location).items():
        if IGNORED_FOLDERS.isdisjoint(set(key.split("/")).difference(location.parts)):
            remote = BucketObject(location.bucket, key, version)
            yield LogFile(Path(), location.bucket.url(key), named=key == location.key, remote=remote)


def _walk(path: Path, excluded: Collection[Path], visited: set[Path], *, is_real: bool = False) -> Iterator[LogFile]:
    """Resolving paths would be most of the cost of a large folder, so its plain files are known to be real."""
    children: list[tuple[str, bool]] = []
    try:
        if not (is_real or path.exists()):
            return
        if (real := path if is_real else path.resolve()) in excluded or real in visited:
            return
        visited.add(real)
        if real.is_file():
            yield LogFile(real, _printable(real), named=False)
        elif real.is_dir():
            with os.scandir(real) as entries:
                children = [(entry.name, entry.is_file(follow_symlinks=False)) for entry in entries]
    except OSError:
        # Passed on as a file, so that the failure to open it is reported like any other.
        yield _file(path, named=False)
        return
    for name, is_plain_file in children:
        if name not in IGNORED_FOLDERS:
            yield from _walk(real / name, excluded, visited, is_real=is_plain_file)


def _file(path: Path, *, named: bool) -> LogFile:
    real = path.resolve()
    return LogFile(real, _printable(real), named)


def _printable(path: Path) -> str:
    return os.fsencode(path).decode("utf-8", "backslashreplace")
