"""A sliding view of a content, with the means to find where things end in it."""

import json
import re
from collections.abc import Iterator

from agentlens.ingest.sources.limits import MAX_RECORD_BYTES

# An error this near the end of the window may be only a literal or an escape that the window cuts.
LONGEST_TOKEN = len("-Infinity")
STRING_OR_BRACKET = re.compile(rb'"(?:[^"\\\n]++|\\.)*+"|([\[{])|([\]}])')

_measure = json.JSONDecoder(parse_int=len, parse_float=len).raw_decode


class Unfinished(ValueError):
    """The content ends inside the value."""


class Oversized(ValueError):
    """The value is longer than any record may be."""


class ContentWindow:
    """Indexes into `data` stay valid until `advance` is called."""

    def __init__(self, chunks: Iterator[bytes], offset: int, line: int) -> None:
        self.data = b""
        self.position = 0
        self.line = line
        self.exhausted = False
        self._base = offset
        self._chunks = chunks
        self._text: str | None = None

    @property
    def offset(self) -> int:
        return self._base + self.position

    def advance(self, index: int) -> None:
        self.line += self.data.count(b"\n", self.position, index)
        self.position = index
        if index > 1 << 16 and index * 2 > len(self.data):
            self._drop_passed()

    def pass_line(self, end: int) -> None:
        """Advance to `end`, which is just past the next line break."""
        self.line += 1
        self.position = end
        if end > 1 << 16 and end * 2 > len(self.data):
            self._drop_passed()

    def _drop_passed(self) -> None:
        self.data, self._text = self.data[self.position :], None
        self._base += self.position
        self.position = 0

    def grow(self) -> bool:
        """Double what lies ahead, so that long records take linear time. False at the end or at the size limit."""
        wanted = len(self.data) - self.position
        if self.exhausted or wanted > MAX_RECORD_BYTES:
            return False
        wanted = min(wanted, MAX_RECORD_BYTES + 1 - wanted)
        parts = [self.data]
        for chunk in self._chunks:
            parts.append(chunk)
            wanted -= len(chunk)
            if wanted <= 0:
                break
        else:
            self.exhausted = True
        self.data, self._text = b"".join(parts), None
        return len(parts) > 1

    def find(self, pattern: re.Pattern[bytes], start: int) -> int | None:
        while not (match := pattern.search(self.data, start)):
            if not self.grow():
                return None
        return match.start()

    def line_end(self, start: int) -> int:
        """Just past the next line break, or failing that the end of the window."""
        while (index := self.data.find(b"\n", start)) < 0:
            start = len(self.data)
            if not self.grow():
                return len(self.data)
        return index + 1

    def value_end(self, start: int) -> int:
        """Just past the JSON value at `start`. Raises ValueError or RecursionError if there is none."""
        while True:
            # Latin-1 gives a character per byte, so an index means the same in both.
            self._text = self._text or self.data.decode("latin-1")
            try:
                return _measure(self._text, start)[1]
            except json.JSONDecodeError as problem:
                if problem.pos < len(self.data) - LONGEST_TOKEN and not problem.msg.startswith("Unterminated"):
                    raise
                if self.grow():
                    continue
                if not self.exhausted:
                    raise Oversized from None
                if b"\n" in self.data[problem.pos :]:
                    raise
                raise Unfinished from None

    def record(self, start: int, end: int) -> bytes:
        """The window may hold more than a record may, since a decompressor hands over what it likes."""
        if end - start > MAX_RECORD_BYTES:
            raise Oversized
        return self.data[start:end]

    def bracket_end(self, start: int) -> int | None:
        """Just past the bracket that closes the one at `start`, whatever lies between."""
        while True:
            depth = 0
            for token in STRING_OR_BRACKET.finditer(self.data, start):
                depth += bool(token[1]) - bool(token[2])
                if depth <= 0:
                    return token.end()
            if not self.grow():
                return None
