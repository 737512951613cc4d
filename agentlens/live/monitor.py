"""`agentlens.Monitor`: public, and so it stays as it is."""

import os
from pathlib import Path
from threading import Lock

import msgspec

from agentlens.errors import UsageError
from agentlens.live.engine import Engine, Feed
from agentlens.live.verdicts import Verdict
from agentlens.report.wording import Wording
from agentlens.settings import load_settings
from agentlens.types.events import Record, Reject

__all__ = ["Monitor", "Verdict"]


class Monitor:
    """Judges an agent's messages as they happen. Messages with no session id make one session."""

    def __init__(self, *, settings: str | os.PathLike[str] | None = None, lang: str = "en") -> None:
        if lang not in ("en", "zh"):
            raise UsageError(f"lang is {lang!r}. Give en or zh.")
        loaded = load_settings(None if settings is None else Path(settings))
        self._feed = Feed("<monitor>", loaded)
        self._engine = Engine(loaded, Wording(lang))
        self._count = 0
        self._lock = Lock()

    def observe(self, *messages: object) -> list[Verdict]:
        """Take the next messages, and return the incidents that they start or make more severe.

        If one cannot be read, `UsageError` is raised and none of them is taken.
        """
        with self._lock:
            items = []
            for position, message in enumerate(messages, start=1):
                self._count += 1
                try:
                    value = msgspec.json.decode(msgspec.json.encode(message, enc_hook=_dumped))
                except (TypeError, ValueError, RecursionError, msgspec.MsgspecError) as problem:
                    raise UsageError(f"Message {position} is not JSON ({problem}). Give a dict.") from None
                items += self._feed.read(Record(value, self._count))
                if reject := next((item for item in items if isinstance(item, Reject)), None):
                    raise UsageError(f"Message {position}: {reject.reason}")
            return list(self._engine.judge(items))


def _dumped(value: object) -> object:
    """The model SDKs return Pydantic objects."""
    if dump := getattr(value, "model_dump", None):
        return dump(mode="json")
    raise TypeError(f"it holds a {type(value).__name__}")
