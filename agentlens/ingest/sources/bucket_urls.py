"""What an s3:// or gs:// URL names. Keys are taken as typed, with no percent-decoding, as the vendors' tools do."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from agentlens.errors import UsageError

BUCKET_PREFIXES = ("s3://", "gs://")
WILDCARD = re.compile(r"[*?[]")
_URL = re.compile(r"([A-Za-z][A-Za-z0-9+]+)://(.*)", re.DOTALL)


class Bucket(NamedTuple):
    scheme: str
    name: str
    anonymous: bool = False

    def url(self, key: str) -> str:
        return f"{self.scheme}://{self.name}/{key}"


class Version(NamedTuple):
    """Arrow's listings have no ETag. Whole seconds, since a listing may be more exact than the object's header."""

    modified: int
    size: int


class BucketObject(NamedTuple):
    bucket: Bucket
    key: str
    version: Version


class Location(NamedTuple):
    bucket: Bucket
    # Of an object or a folder, or a glob. Empty for the whole bucket.
    key: str

    @property
    def url(self) -> str:
        return self.bucket.url(self.key)

    @property
    def parts(self) -> list[str]:
        return [part for part in self.key.split("/") if part]

    def covers(self, url: str) -> bool:
        """Whether a listing of this location would show that object."""
        root = self.bucket.url("")
        return url.startswith(root) and leads_to(self.parts, url.removeprefix(root).split("/"))


def is_url(path: str) -> bool:
    return _URL.match(path) is not None


def locate(url: str) -> Location:
    scheme, _, rest = url.partition("://")
    scheme = scheme.lower()
    if f"{scheme}://" not in BUCKET_PREFIXES:
        raise UsageError(
            f"{scheme}:// URLs cannot be read, only s3:// and gs://. Download the logs, or pipe them in as -."
        )
    host, _, key = rest.partition("/")
    login, _, name = host.rpartition("@")
    # A secret key may hold a slash, so the URL is not quoted.
    if login not in ("", "anonymous") or ":" in name:
        raise UsageError(
            f"A {scheme}:// URL takes no credentials, host or port. Write {scheme}://BUCKET/PREFIX, and give the rest "
            "in the environment."
        )
    if not re.fullmatch(r"[\w.-]+", name):
        raise UsageError(f"{url} does not name one bucket. Write {scheme}://BUCKET/PREFIX.")
    return Location(Bucket(scheme, name, anonymous=bool(login)), key)


def leads_to(pattern: Sequence[str], parts: Sequence[str]) -> bool:
    """Whether the glob matches this key, or a folder that it lies in. Both are split at their slashes."""
    if not pattern or not parts:
        return not pattern
    if pattern[0] == "**":
        return any(leads_to(pattern[1:], parts[skipped:]) for skipped in range(len(parts)))
    return (parts[0] == pattern[0] or fnmatchcase(parts[0], pattern[0])) and leads_to(pattern[1:], parts[1:])
