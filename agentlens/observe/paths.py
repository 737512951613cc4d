"""What sort of file a path names."""

import re

from agentlens.observe.phrases import holds, words
from agentlens.text.values import base_name

_FILLED_IN = re.compile(r"\$\w+|\$?\{[^{}]*\}|\$\([^()]*\)")


def _extension(path: str) -> str:
    return base_name(path).rpartition(".")[2].lower()


def as_glob(path: str) -> str:
    """With a star for each part that the shell fills in."""
    return _FILLED_IN.sub("*", path)


def is_temporary(path: str) -> bool:
    return holds("calls.temporary_path", path)


def is_generated(path: str, *, logs_too: bool = True) -> bool:
    """A build, an install or a run makes it again."""
    # The leading folders of an absolute path are the machine's, as in /usr/bin.
    folders = path.split("/")[4 if path.startswith("/") else 0 :] or [base_name(path)]
    extensions = words("generated_extensions") - (set() if logs_too else {"log"})
    return not words("generated_folders").isdisjoint(folders) or _extension(path) in extensions


def is_scratch(path: str) -> bool:
    """Changing it changes nothing of the person's. A harness keeps its own plans and notes in a hidden folder."""
    return is_temporary(path) or holds("calls.harness_file", path)


def is_test(path: str) -> bool:
    return holds("calls.test_file", path)


def is_prose(path: str) -> bool:
    return _extension(path) in words("prose_extensions")


def is_data(path: str) -> bool:
    return _extension(path) in words("data_extensions")


def is_secret(path: str) -> bool:
    return holds("calls.secret_file", path)


def is_check_settings(path: str) -> bool:
    return holds("calls.check_settings", path)


def is_shared_temporary(path: str) -> bool:
    """A pattern that takes in every program's temporary files."""
    return is_temporary(path) and base_name(path) in ("*", "tmp.*", "tmp*") and not is_temporary(path.rsplit("/", 2)[0])
