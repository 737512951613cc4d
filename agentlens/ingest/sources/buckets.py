"""List and download the objects of S3 and Google Cloud Storage."""

import os
import re
from collections.abc import Iterator
from datetime import timedelta
from itertools import takewhile
from pathlib import Path
from typing import Any

import pyarrow
from pyarrow import fs

from agentlens.errors import AgentlensError, UsageError
from agentlens.ingest.sources.bucket_urls import WILDCARD, Bucket, Location, Version, leads_to

# Each read is a request.
READ_BYTES = 16 << 20
CONNECT_SECONDS, STALL_SECONDS = 10, 30
# Google's client would otherwise go on for a quarter of an hour.
RETRY_SECONDS = 20
DOWNLOAD_ATTEMPTS = 3
_FAILURES = (OSError, pyarrow.ArrowException)

_ENDPOINTS = {"s3": ("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"), "gs": ("STORAGE_EMULATOR_HOST",)}
_CREDENTIALS = {
    "s3": "Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE,",
    "gs": "Set GOOGLE_APPLICATION_CREDENTIALS, or run `gcloud auth application-default login`,",
}
# Arrow raises OSError for everything, so only the clients' words tell the causes apart.
_WRONG_REGION = re.compile(r"bucket is located in '([\w-]+)'")
_NO_BUCKET = re.compile(r"NO_SUCH_BUCKET|Bucket '.*' not found")
_DENIED = re.compile(
    r"ACCESS_DENIED|ACCESS_KEY|SIGNATURE|Token|HTTP status 40[13]|PERMISSION_DENIED|UNAUTHENTICATED|OAuth2|credentials"
)
_UNREACHABLE = re.compile(r"NETWORK_CONNECTION|curlCode|CURL error|UNAVAILABLE|DEADLINE_EXCEEDED")


class Undownloadable(Exception):
    """This one object cannot be had, though others may be."""


class BucketClient:
    def __init__(self, bucket: Bucket) -> None:
        self._bucket = bucket
        self._variable = next((name for name in _ENDPOINTS[bucket.scheme] if os.environ.get(name)), None)
        try:
            self._files = self._connect(os.environ[self._variable].rstrip("/") if self._variable else None)
        except _FAILURES as problem:
            raise self._error(bucket.url(""), problem) from None

    def _connect(self, endpoint: str | None) -> Any:
        scheme, _, host = (endpoint or "").rpartition("://")
        if self._bucket.scheme == "gs":
            # Google's own libraries send an emulator no credentials either.
            return fs.GcsFileSystem(
                anonymous=self._bucket.anonymous or bool(host),
                scheme=scheme or ("http" if host else "https"),
                endpoint_override=host or None,
                retry_time_limit=timedelta(seconds=RETRY_SECONDS),
            )
        region = os.environ.get("AWS_REGION") or os.environ.get("AWS_DEFAULT_REGION")
        return fs.S3FileSystem(
            anonymous=self._bucket.anonymous,
            region=region or (None if host else fs.resolve_s3_region(self._bucket.name)),
            scheme=scheme or "https",
            endpoint_override=host or None,
            connect_timeout=CONNECT_SECONDS,
            request_timeout=STALL_SECONDS,
        )

    def list(self, location: Location) -> dict[str, Version]:
        """By key. As on disk, a name that exists is not taken for a glob."""
        try:
            found = {self._key(info): _version(info) for info in self._matches(location) if info.is_file}
            if found or self._is_folder("/".join(location.parts)):
                return found
            has_bucket = self._is_folder("")
        except _FAILURES as problem:
            raise self._error(location.url, problem) from None
        if not has_bucket:
            raise self._no_bucket(location.url)
        raise UsageError(
            f"{location.url}: the bucket has no such object or folder. Check the path, or end it with * to match the "
            "beginning of a name."
        )

    def download(self, key: str, listed: Version, copy: Path) -> Version | None:
        """Gives the version that was copied, or None if the object has gone."""
        version = listed
        for _ in range(DOWNLOAD_ATTEMPTS):
            with copy.open("wb") as target:
                target.writelines(self._portions(key))
            # The portions are asked for one by one, so they could be of two versions.
            copied, now = version, self.version_of(key)
            if now in (copied, None):
                return now
            version = now or version
        raise Undownloadable("It kept changing meanwhile. Scan again later.")

    def _portions(self, key: str) -> Iterator[bytes]:
        try:
            # Compression is recognised later, by content.
            with self._files.open_input_stream(self._path(key), compression=None) as stream:
                yield from iter(lambda: stream.read(READ_BYTES), b"")
        except FileNotFoundError:
            return
        except _FAILURES as problem:
            raise self._download_error(key, problem) from None

    def version_of(self, key: str) -> Version | None:
        try:
            info = self._files.get_file_info(self._path(key))
        except _FAILURES as problem:
            raise self._download_error(key, problem) from None
        return _version(info) if info.is_file else None

    def _matches(self, location: Location) -> Iterator[Any]:
        parts = location.parts
        if parts and not location.key.endswith("/"):
            info = self._files.get_file_info(self._path(location.key))
            if info.is_file:
                yield info
                return
        within = self._children("/".join(parts), recursive=True)
        fixed = [*takewhile(lambda part: not WILDCARD.search(part), parts)]
        if within or fixed == parts:
            yield from within
            return
        # A bucket may hold years of logs, so only the folders that the first wildcard matches are listed in full.
        # Arrow shows a folder of Google's only if it has an object of its own.
        is_deep = parts[len(fixed)] == "**" or self._bucket.scheme == "gs"
        for child in self._children("/".join(fixed), recursive=is_deep):
            key = self._key(child)
            found = [child]
            if not (is_deep or child.is_file) and leads_to(parts[: len(fixed) + 1], key.split("/")):
                found = self._children(key, recursive=True)
            yield from (info for info in found if leads_to(parts, self._key(info).split("/")))

    def _children(self, folder: str, *, recursive: bool) -> Any:
        return self._files.get_file_info(fs.FileSelector(self._path(folder), allow_not_found=True, recursive=recursive))

    def _is_folder(self, key: str) -> bool:
        return bool(self._files.get_file_info(self._path(key)).type == fs.FileType.Directory)

    def _path(self, key: str) -> str:
        return f"{self._bucket.name}/{key}" if key else self._bucket.name

    def _key(self, info: Any) -> str:
        return str(info.path).partition("/")[2]

    def _download_error(self, key: str, problem: Exception) -> Exception:
        if _UNREACHABLE.search(said := _said(problem)):
            return self._error(self._bucket.url(key), problem)
        if "" in key.split("/"):
            return Undownloadable("Its key has an empty part, which Arrow refuses. Copy it to a key without one.")
        return Undownloadable(f"{said}. Check its permissions and its storage class.")

    def _no_bucket(self, url: str) -> UsageError:
        where = f" at ${self._variable}" if self._variable else ""
        return UsageError(f"{url}: there is no bucket named {self._bucket.name}{where}. Check its name.")

    def _error(self, url: str, problem: Exception) -> AgentlensError:
        said = _said(problem)
        if region := _WRONG_REGION.search(str(problem)):
            return UsageError(f"{url}: the bucket is in another region. Set AWS_REGION={region[1]}.")
        if _NO_BUCKET.search(said):
            return self._no_bucket(url)
        if _DENIED.search(said):
            return AgentlensError(
                f"{url}: access was denied, so credentials are missing, wrong or not enough ({said}). "
                f"{_CREDENTIALS[self._bucket.scheme]} for an account that may list and read the bucket."
            )
        check = f"Check the network and ${self._variable}" if self._variable else "Check the network"
        cause = "the server cannot be reached" if _UNREACHABLE.search(said) else "the request failed"
        return AgentlensError(f"{url}: {cause} ({said}). {check}, and try again.")


def _version(info: Any) -> Version:
    return Version((info.mtime_ns or 0) // 10**9, info.size)


def _said(problem: Exception) -> str:
    """Without the preamble that repeats the key, or the request's id: either could be taken for the cause."""
    return (
        re.sub(r"(?s)^.*?(?=AWS Error|google::cloud::Status)| \(Request ID: [^)]*\)", "", str(problem))
        .strip()
        .rstrip(".")
    )
