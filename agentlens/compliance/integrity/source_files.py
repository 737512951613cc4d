"""Check that the log files still begin with the bytes that were read from them."""

import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from agentlens.ingest.sources.bucket_urls import Bucket, is_url, locate
from agentlens.ingest.sources.buckets import BucketClient, Undownloadable
from agentlens.ingest.sources.content import Content, Digester
from agentlens.report.wording import label
from agentlens.types.findings import Sentence


def check_source_files(sources: dict[int, tuple[Any, ...]]) -> tuple[list[Sentence], list[Sentence]]:
    """Return notes and changes. Rotation deletes logs and reuses names, so those are only notes."""
    replaced = {replaces for *_, replaces in sources.values()}
    current = {source_id: source for source_id, source in sorted(sources.items()) if source_id not in replaced}
    newest = {path: source_id for source_id, (path, *_) in current.items()}
    notes, changes, intact = [], [], 0
    clients = cache(BucketClient)
    for source_id, (path, size, digest, _) in current.items():
        found = _digest_of_object(path, size, clients) if is_url(path) else _digest_of(Path(path), size)
        if found == digest:
            intact += 1
        elif found is None:
            notes.append(label("verify.log_gone", path=path))
        elif newest[path] != source_id:
            notes.append(label("verify.log_rewritten", path=path))
        else:
            changes.append(label("verify.log_changed", path=path, size=size))
    return [label("verify.logs", intact=intact, files=len(current)), *notes], changes


def _digest_of_object(url: str, size: int, clients: Callable[[Bucket], BucketClient]) -> str | None:
    """A bucket that cannot be reached is an error, since its objects would pass for deleted."""
    bucket, key = locate(url)
    with tempfile.TemporaryDirectory(prefix="agentlens-") as folder, suppress(Undownloadable):
        copy, client = Path(folder, "object"), clients(bucket)
        if (version := client.version_of(key)) and client.download(key, version, copy):
            return _digest_of(copy, size)
    return None


def _digest_of(path: Path, size: int) -> str | None:
    # A pipe would wait for a writer.
    if not path.is_file():
        return None
    try:
        with path.open("rb") as file:
            return Digester(Content(file)).digest_at(size)
    except OSError:
        return None
