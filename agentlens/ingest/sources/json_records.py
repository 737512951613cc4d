"""Split a content into JSON records: one a line, indented, back to back, or the elements of one array."""

import json
import re
from collections.abc import Iterator

import msgspec
from msgspec import Struct

from agentlens.ingest.sources.content import Content
from agentlens.ingest.sources.decoding import decode, decode_strictly
from agentlens.ingest.sources.limits import TOO_DEEP, TOO_LONG, check_depth
from agentlens.ingest.sources.window import ContentWindow, Oversized, Unfinished
from agentlens.types.events import Record, Reject

# Besides blanks and commas: NULs that copy-and-truncate leaves, byte order marks, and record separators.
FILLER = re.compile(rb"(?:[ \t\r,\0\x1a\x1e]++|\xef\xbb\xbf)*+")
# Comments, and the fence of a log pasted from Markdown.
REMARKS = (b"#", b"//", b"```")
SUBSTANCE = re.compile(rb"[^\s,\0\x1a]")
# Tells JSON from a logger's "[INFO]" or "{worker-1}".
OPENER = re.compile(rb'\{\s*+(?:["}]|\Z)|\[\s*+(?:[\[{\]]|\Z)')
FIRST_KEY = re.compile(rb'\{\s*"[^"\n]*"')
INDENT = re.compile(rb"[ \t]*")
# A first line longer than this is streamed as one array, without looking for a second.
LONGEST_ARRAY_LINE = 32 << 20
BLANK_LINES = re.compile(rb"[ \t\r\n]*\n")
NEWLINE = ord("\n")
NOT_JSON = "The line holds no JSON record. Remove it, or log it elsewhere."
CUT_OFF = "The record is cut off before its end. Restore the rest of it, or remove it."


class Bookmark(Struct, frozen=True):
    """Where reading goes on."""

    offset: int = 0
    line: int = 1
    # Inside a top-level array, the index of the next element.
    element: int | None = None


class JsonRecords:
    def __init__(self, content: Content, start: Bookmark) -> None:
        self.ended = False
        # A last record that could not be read, and whether more bytes could still complete it.
        self.tail: Reject | None = None
        self.tail_may_grow = True
        self.warning: str | None = None
        self._window = ContentWindow(content.chunks(start.offset), start.offset, start.line)
        self._element = start.element
        self._opening = start.offset == 0
        self._line_start = True

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark(self._window.offset, self._window.line, self._element)

    @property
    def by_lines(self) -> bool:
        """Whether another reader could start at any later line that opens an object."""
        return self._element is None

    def read(self, size: int) -> Iterator[Record | Reject]:
        """Whatever starts in the next `size` bytes."""
        window = self._window
        until = window.offset + size
        while not self.ended and window.offset < until:
            if self._element is None and self._line_start and not self._opening:
                yield from self._whole_lines(until)
                if window.offset >= until:
                    return
            item = self._next_value() if self._element is None else self._next_element(self._element)
            if item:
                self._opening = False
                yield item

    def _whole_lines(self, until: int) -> Iterator[Record]:
        """The common case, kept fast. It stops at a line that is anything but one JSON value."""
        window = self._window
        while window.offset < until:
            end = window.line_end(window.position)
            try:
                raw = window.record(window.position, end)
                record = Record(decode_strictly(raw), window.line)
                check_depth(raw, record.value)
            except (Oversized, msgspec.DecodeError, UnicodeDecodeError, RecursionError):
                return
            if raw[-1] == NEWLINE:
                window.pass_line(end)
            elif isinstance(record.value, dict | list):
                window.advance(end)
            else:
                return  # "2026" may be only the beginning of a logger's prefix.
            yield record

    def _next_value(self) -> Record | Reject | None:
        window = self._window
        if len(window.data) - window.position < 4096:
            window.grow()
        start = _end_of(FILLER, window.data, window.position)
        if start == len(window.data) or window.data[start] == NEWLINE:
            self.ended = start == window.position == len(window.data)
            self._advance(_end_of(BLANK_LINES, window.data, start))
            return None
        if window.data.startswith(REMARKS, start):
            end = window.line_end(start)
            self.ended = window.exhausted and window.data[end - 1] != NEWLINE
            if not self.ended:
                self._advance(end)
            return None
        if self._opening and self._opens_array(start):
            self._element = 0
            self._advance(start + 1)
            return None
        if OPENER.match(window.data, start):
            return self._take(start)
        end = window.line_end(start)
        if behind_prefix := OPENER.search(window.data, start, end):
            return self._take(behind_prefix.start(), prefixed=True)
        return self._not_json(start)

    def _not_json(self, start: int) -> Reject | None:
        return self._give_up(start, self._window.line_end(start), NOT_JSON)

    def _opens_array(self, start: int) -> bool:
        """Whether the content is one array, rather than lines that each hold one."""
        window = self._window
        if window.data[start] != ord("[") or not OPENER.match(window.data, start):
            return False
        while b"\n" not in window.data and window.grow():
            if len(window.data) > LONGEST_ARRAY_LINE:
                return True
        end = window.line_end(start)
        following = window.find(SUBSTANCE, end)
        if following is None:
            return True
        last = window.data[max(start, end - 80) : end].rstrip()
        another = window.data[following - 1 : following + 1] in (b"\n[", b"\n{")
        return last.endswith((b"[", b",")) or not (another or last.endswith(b"]"))

    def _next_element(self, index: int) -> Record | Reject | None:
        window = self._window
        start = window.find(SUBSTANCE, window.position)
        if start is None:
            self.tail = Reject(window.line, CUT_OFF)
            self.ended = True
        elif window.data[start] != ord("]"):
            item = self._take(start)
            self._element = index + (not self.ended)
            if isinstance(item, Record):
                item.pointer = f"/{index}"
            return item
        elif window.find(SUBSTANCE, start + 1) is None:
            # The bracket stays unconsumed, so that the array continues if it is saved again with more elements.
            self.ended = True
        else:
            self._element = None
            self._advance(start + 1)
        return None

    def _take(self, start: int, *, prefixed: bool = False) -> Record | Reject | None:
        window = self._window
        try:
            end = window.value_end(start)
            if not prefixed or self._ends_line(end):
                return self._record(start, end)
            # What was found belongs to the prefix.
            line_end = window.line_end(end)
            later = OPENER.search(window.data, end, line_end)
            return (later and self._salvage(later.start(), line_end)) or self._not_json(start)
        except (ValueError, RecursionError) as caught:
            problem = caught
        reason = self._explain(problem, start)
        end = self._damage_end(start)
        if not isinstance(problem, Oversized) and (record := self._salvage(start, end)):
            return record
        if isinstance(problem, Unfinished) and window.find(SUBSTANCE, end) is None:
            self.tail, self.ended = Reject(self._line_of(start), CUT_OFF), True
            return None
        return self._give_up(start, end, reason)

    def _salvage(self, start: int, end: int) -> Record | None:
        """A record that only the forgiving decoder reads."""
        try:
            return self._record(start, start + len(self._window.data[start:end].rstrip(b", \t\r\n")))
        except (ValueError, RecursionError):
            return None

    def _record(self, start: int, end: int) -> Record:
        raw = self._window.record(start, end)
        value, assumed = decode(raw)
        check_depth(raw, value)
        record = Record(value, self._line_of(start))
        if assumed and not self.warning:
            self.warning = f"line {record.line} is not valid UTF-8, and was read as {assumed}."
        self._advance(end)
        return record

    def _damage_end(self, start: int) -> int:
        """Where the record after the damaged one at `start` may begin."""
        window = self._window
        if self._element is not None and self._line_of(start) == window.line:
            return window.bracket_end(start) or len(window.data)
        end = window.line_end(start)
        margin = window.data.rfind(b"\n", 0, start) + 1
        indent = _end_of(INDENT, window.data, margin) - margin
        window.line_end(end)
        if _end_of(INDENT, window.data, end) - end > indent:
            # An indented record runs up to the next that starts as far left, or to the end of its array.
            sibling = rb"\n(?:[ \t]{0,%d}[\[{]|\]\s*\Z)" % indent
            found = window.find(re.compile(sibling), start)
            return len(window.data) if found is None else found + 1
        # A writer that died in mid-line goes on with its next record on the same line.
        key = FIRST_KEY.match(window.data, start)
        if key and (restart := window.data.rfind(key[0], start + 1, end)) > 0 and window.data[end - 1] == NEWLINE:
            try:
                decode(window.data[restart:end])
                return restart
            except (ValueError, RecursionError):
                pass
        return end

    def _give_up(self, start: int, end: int, reason: str) -> Reject | None:
        window = self._window
        reject = Reject(self._line_of(start), reason)
        while end == len(window.data) and not window.data.endswith(b"\n"):
            if window.exhausted and start >= 0:
                self.tail, self.ended = reject, True
                self.tail_may_grow = b"\n" not in window.data[start:]
                return None
            if window.exhausted:
                break
            # Too long to hold: the rest of its line is dropped a window at a time.
            window.advance(end)
            start, end = -1, window.line_end(window.position)
        self._advance(end)
        return reject

    def _explain(self, problem: Exception, start: int) -> str:
        if isinstance(problem, RecursionError):
            return TOO_DEEP
        if isinstance(problem, Oversized):
            return TOO_LONG
        if isinstance(problem, Unfinished):
            return CUT_OFF
        detail = str(problem)
        if isinstance(problem, json.JSONDecodeError) and len(problem.doc) == len(self._window.data):
            line, line_break = self._line_of(problem.pos), problem.doc.rfind("\n", 0, problem.pos)
            if problem.doc[problem.pos] in "\r\n" or (line_break > start and problem.doc[line_break + 1] == "{"):
                return CUT_OFF
            column = problem.pos - line_break
            detail = f"{problem.msg.removesuffix(' at')} at line {line}, byte {column}"
        return f"The record is not valid JSON: {detail[:1].lower()}{detail[1:]}. Fix or remove it."

    def _ends_line(self, index: int) -> bool:
        end = self._window.line_end(index)
        return not SUBSTANCE.search(self._window.data, index, end)

    def _line_of(self, index: int) -> int:
        window = self._window
        return window.line + window.data.count(b"\n", window.position, index)

    def _advance(self, index: int) -> None:
        self._line_start = self._window.data[index - 1 : index] == b"\n"
        self._window.advance(index)


def _end_of(pattern: re.Pattern[bytes], data: bytes, start: int) -> int:
    match = pattern.match(data, start)
    return match.end() if match else start
