"""The wording of one harness, from the data file that is named after it."""

import re
from functools import cache
from importlib.resources import files

from agentlens.ingest.injected import Injections, load_phrases
from agentlens.types.events import Status


class Phrases:
    def __init__(self, harness: str) -> None:
        data = load_phrases(files(__package__) / f"{harness}.yaml")
        self.injections = Injections.from_phrases(data.get("injected", {}))
        self._patterns = {name: _any_of(wordings) for name, wordings in data["patterns"].items()}
        self._statuses = {status: _any_of(wordings) for status, wordings in data.get("statuses", {}).items()}

    def __getitem__(self, name: str) -> re.Pattern[str]:
        return self._patterns[name]

    def search(self, name: str, text: str) -> re.Match[str] | None:
        """For a pattern that not every harness has."""
        return self._patterns[name].search(text) if name in self._patterns else None

    def status(self, text: str) -> Status | None:
        """The status of a result that opens with one of the harness's own notices."""
        return next((status for status, pattern in self._statuses.items() if pattern.match(text)), None)


@cache
def phrases_of(harness: str) -> Phrases:
    return Phrases(harness)


def _any_of(wordings: str | list[str]) -> re.Pattern[str]:
    return re.compile(wordings if isinstance(wordings, str) else "|".join(wordings), re.DOTALL)
