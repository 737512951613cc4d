"""opencode's SQLite store as JSON lines: one for each message, oldest first, with its session and its parts."""

import json
import sqlite3
import weakref
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

WAL_SIGNATURES = (b"\x37\x7f\x06\x82", b"\x37\x7f\x06\x83")
_SIGNATURE = b"SQLite format 3\0"
_MESSAGES = "SELECT id, session_id FROM message ORDER BY time_created, id"
_MESSAGE = "SELECT data FROM message WHERE id = ?"
_SESSION = "SELECT parent_id, directory FROM session WHERE id = ?"
_PARTS = "SELECT id, data FROM part WHERE message_id = ? ORDER BY id"


class Store:
    """One read transaction, so that every pass sees the same rows while opencode goes on writing."""

    def __init__(self, path: Path) -> None:
        # With no log beside it nobody has it open, and SQLite would create one even to read.
        mode = "mode=ro" if write_ahead_log(path).exists() else "immutable=1"
        self._connection = sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True, check_same_thread=False)
        weakref.finalize(self, self._connection.close)
        self._connection.execute("BEGIN")
        for statement in (_MESSAGE, _SESSION, _PARTS):  # Raises unless the tables are opencode's.
            self._connection.execute(f"{statement} LIMIT 0", [""])

    def lines(self, file: BinaryIO) -> Iterator[bytes]:
        """Raises OSError at damage. `file` is not read: it is moved to its end, as a decompressor would leave it."""
        file.seek(0, 2)
        try:
            for message_id, session_id in self._connection.execute(_MESSAGES):
                yield self._line(message_id, session_id)
        except sqlite3.Error as problem:
            raise OSError(str(problem)) from problem

    def _line(self, message_id: str, session_id: str) -> bytes:
        query = self._connection.execute
        parent_id, directory = query(_SESSION, [session_id]).fetchone() or (None, None)
        (data,) = query(_MESSAGE, [message_id]).fetchone()
        info = _row(data, id=message_id, sessionID=session_id)
        if isinstance(info, dict) and isinstance(info.get("summary"), dict):
            # It is filled in long after the message, which would make the store look rewritten.
            del info["summary"]
        parts = [_row(data, id=part_id) for part_id, data in query(_PARTS, [message_id])]
        session = {"id": session_id, "parentID": parent_id, "directory": directory}
        return json.dumps({"session": session, "info": info, "parts": parts}, default=str).encode() + b"\n"


def write_ahead_log(database: Path) -> Path:
    return database.with_name(f"{database.name}-wal")


def open_store(file: BinaryIO) -> Store | None:
    """None for any other file, including any other database."""
    file.seek(0)
    name = getattr(file, "name", None)
    if file.read(len(_SIGNATURE)) != _SIGNATURE or not isinstance(name, str):
        return None
    try:
        return Store(Path(name).resolve())
    except sqlite3.Error:
        return None


def _row(data: Any, **columns: str) -> Any:
    """A damaged row becomes null, which the reader rejects with its place."""
    try:
        return json.loads(data) | columns
    except (ValueError, TypeError, RecursionError):
        return None
