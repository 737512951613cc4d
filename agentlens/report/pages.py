"""The files of a report. A page is rendered again only if what it is made from has changed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec

from agentlens.errors import UsageError
from agentlens.files import replacing
from agentlens.report import catalogue, excerpt, links, markup
from agentlens.report.html.assets import Assets
from agentlens.report.wording import Wording
from agentlens.version import __version__

SUFFIXES = ("html", "md")
# Every page starts with this, so that a later report knows which files are its own to replace.
STAMP = "<!-- agentlens report -->\n"
# For each page, one digest of its content and of what it was made from.
DIGESTS_FILE = ".agentlens-pages.json"


class Pages:
    def __init__(self, folder: Path, wording: Wording, *, redacted: bool) -> None:
        self._folder = folder
        self._environments = {suffix: markup.environment(suffix, wording) for suffix in SUFFIXES}
        for environment in self._environments.values():
            environment.globals["redacted"] = redacted
        html = self._environments["html"]
        html.globals.update(
            assets=Assets(html),
            remaining_text=excerpt.remaining_text,
            number=wording.filters.number,
            duration=wording.filters.duration,
            step_links=lambda session_id: links.StepLinks((), f"{links.session_page(session_id)}.html"),
        )
        for suffix in SUFFIXES:
            if (index := folder / f"index.{suffix}").exists() and not _is_ours(index):
                raise UsageError(f"{index} is not from an agentlens report. Move it, or choose another folder.")
        # Pages show the paths of logs as they are typed from the working directory.
        self._setup = digest_of(__version__, wording.language, redacted, ascii(Path.cwd()), _templates(wording))
        self._earlier = _read_digests(folder / DIGESTS_FILE)
        self._digests: dict[str, str] = {}

    def write(
        self,
        template: str,
        name: str,
        values: Callable[[], dict[str, Any]],
        *,
        made_from: str | None = None,
        suffixes: Sequence[str] = SUFFIXES,
    ) -> None:
        """`made_from` is a digest of all that the values depend on. Without one, the page is always rendered."""
        given: dict[str, Any] = {}
        for suffix in suffixes:
            file_name = f"{name}.{suffix}"
            if made_from and self._is_current(file_name, made_from):
                self._digests[file_name] = self._earlier[file_name]
                continue
            given = given or values()
            text = self._environments[suffix].get_template(f"{template}.{suffix}.j2").render(given, version=__version__)
            page = (STAMP + text).encode()
            with replacing(self._folder / file_name) as file:
                file.write(page)
            self._digests[file_name] = self._digest(page, made_from or "")

    def finish(self) -> None:
        """Remove the pages that this report no longer has."""
        for pattern in links.GENERATED:
            for path in self._folder.glob(pattern):
                if path.relative_to(self._folder).as_posix() not in self._digests and _is_ours(path):
                    path.unlink()
        with replacing(self._folder / DIGESTS_FILE) as file:
            file.write(msgspec.json.encode(self._digests))

    def _is_current(self, file_name: str, made_from: str) -> bool:
        """The page itself is read, since a person or an interrupted report may have changed it."""
        if digest := self._earlier.get(file_name):
            with suppress(OSError):
                return digest == self._digest((self._folder / file_name).read_bytes(), made_from)
        return False

    def _digest(self, page: bytes, made_from: str) -> str:
        return digest_of(self._setup, made_from, sha256(page).hexdigest())


def digest_of(*values: object) -> str:
    return sha256(msgspec.json.encode(values)).hexdigest()


def _templates(wording: Wording) -> list[tuple[str, str]]:
    groups = (catalogue.sources(group, wording.language, wording.overrides) for group in ("labels", "sentences"))
    paths = [*(path for group in groups for path in group)]
    paths += (path for folder in wording.page_folders for path in sorted(folder.rglob("*")) if path.is_file())
    return [(ascii(path), sha256(path.read_bytes()).hexdigest()) for path in paths]


def _read_digests(path: Path) -> dict[str, str]:
    try:
        return msgspec.json.decode(path.read_bytes(), type=dict[str, str])
    except (OSError, ValueError):
        return {}


def _is_ours(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open(encoding="utf-8", errors="replace") as page:
        # Release 0.1.0 could leave a page empty when the disk was full.
        return page.read(len(STAMP)) in (STAMP, "")
