"""Bring objects from buckets to disk, where they are read like any file."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from agentlens.errors import AgentlensError
from agentlens.ingest.sources.bucket_urls import BucketObject, is_url, locate
from agentlens.ingest.sources.discover import LogFile
from agentlens.store.inventory import Inventory

# The most that lies on disk at once, unless one object is larger.
ROUND_BYTES = 1 << 30
DOWNLOADS_AT_ONCE = 8


class Downloads(NamedTuple):
    # Objects that have gone since they were listed are left out.
    files: list[LogFile]
    # The reason for each object that could not be had, by URL.
    failed: dict[str, str]

    def complete(self) -> list[LogFile]:
        for url, reason in self.failed.items():
            raise AgentlensError(f"{url}: {reason}")
        return self.files


def outdated_objects(paths: Sequence[str], files: Sequence[LogFile], inventory: Inventory) -> set[str]:
    """An object outside `paths` is taken to be as it was, so that a scan asks only the buckets that it is given."""
    if not (locations := [locate(path) for path in paths if is_url(path)]):
        return set()
    listed = {file.name: file.stamp() for file in files if file.remote}
    return {
        url
        for url, seen in inventory.files.items()
        if listed.get(url) != seen.stamp and any(location.covers(url) for location in locations)
    }


def in_rounds(files: Sequence[LogFile]) -> Iterator[list[LogFile]]:
    """Local files go first, then objects from the oldest on, as if scans had come by while they were written."""
    taken, size = [file for file in files if not file.remote], 0
    objects = {file: file.remote.version for file in files if file.remote}
    for file in sorted(objects, key=objects.__getitem__):
        if size and size + objects[file].size > ROUND_BYTES:
            yield taken
            taken, size = [], 0
        taken.append(file)
        size += objects[file].size
    if taken:
        yield taken


def write_ahead_warnings(changed: Sequence[LogFile], files: Sequence[LogFile]) -> list[str]:
    """Objects are uploaded one by one, so a write-ahead log may not belong to the database beside it."""
    urls = {file.name for file in files if file.remote}
    return [
        f"{file.name}: rows that are only in its -wal object are not read. Upload a copy made with SQLite's .backup."
        for file in changed
        if f"{file.name}-wal" in urls
    ]


@contextmanager
def downloaded(files: Sequence[LogFile], spool: Path) -> Iterator[Downloads]:
    """The copies last for the block. Local files are passed through."""
    objects = [(file, file.remote) for file in files if file.remote]
    result = Downloads([file for file in files if not file.remote], {})
    if not objects:
        yield result
        return
    from concurrent.futures import ThreadPoolExecutor

    from agentlens.ingest.sources.buckets import BucketClient, Undownloadable

    clients = {bucket: BucketClient(bucket) for bucket in {remote.bucket for _, remote in objects}}
    with tempfile.TemporaryDirectory(dir=spool) as folder:

        def fetch(number: int, file: LogFile, remote: BucketObject) -> LogFile | None:
            # A key could name any place on disk, so it is no part of the copy's name.
            copy = Path(folder, str(number))
            version = clients[remote.bucket].download(remote.key, remote.version, copy)
            return version and replace(file, path=copy, remote=remote._replace(version=version))

        pool = ThreadPoolExecutor(DOWNLOADS_AT_ONCE)
        try:
            fetching = {one[0].name: pool.submit(fetch, number, *one) for number, one in enumerate(objects)}
            for name, future in fetching.items():
                try:
                    result.files.extend(filter(None, [future.result()]))
                except Undownloadable as problem:
                    result.failed[name] = f"The object cannot be downloaded. {problem}"
        finally:
            pool.shutdown(cancel_futures=True)
        yield result
