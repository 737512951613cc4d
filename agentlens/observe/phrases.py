"""Cue patterns and word lists, read from the data files beside this module.

A cue is a list of `[pattern, example]` pairs, and of `not:` counterexamples; the tests run both. Patterns ignore case
and keep to what Python and Polars share: no look-around and no backreferences. `\\b`, `\\w` and `\\d` are ASCII, so
an id has boundaries even in Chinese text. An apostrophe also matches its curly form, and in "n't" may be left out.
"""

import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import yaml

_FOLDER = files("agentlens.observe") / "data"
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_APOSTROPHE = re.compile(r"(?<=[a-z])'(?=[a-z])|'(?=(?:ll|ve|re|s|d|m)\b)")


@cache
def data(name: str) -> dict[str, Any]:
    loaded: dict[str, Any] = yaml.load((_FOLDER / f"{name}.yaml").read_bytes(), _LOADER)
    return loaded


@cache
def harnesses() -> list[dict[str, Any]]:
    """What each harness adds: its own tools, and more patterns for some cues."""
    names = sorted(path.name.removesuffix(".yaml") for path in (_FOLDER / "harnesses").iterdir())
    return [data(f"harnesses/{name}") for name in names]


def entries(name: str) -> list[Any]:
    file, cue = name.split(".")
    return [*data(file)[cue], *(entry for harness in harnesses() for entry in harness.get(name, ()))]


def expand(pattern: str, file: str) -> str:
    """Fill in the file's `<<parts>>`."""
    for part, meaning in data(file).get("parts", {}).items():
        pattern = pattern.replace(f"<<{part}>>", meaning)
    # Without its apostrophe, a short ending such as 's would match every plural.
    return _APOSTROPHE.sub(lambda mark: "['’]?" if pattern[mark.end()] == "t" else "['’]", pattern)


def compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.ASCII | re.IGNORECASE | re.MULTILINE)


def _patterns(name: str) -> list[str]:
    return [expand(entry[0], name.partition(".")[0]) for entry in entries(name) if isinstance(entry, list)]


def _joined(name: str) -> str:
    patterns = _patterns(name)
    joined = "|".join(f"(?:{pattern})" for pattern in patterns)
    # Several patterns may each have a group of one name.
    return re.sub(r"\(\?P<\w+>", "(?:", joined) if len(patterns) > 1 else joined


@cache
def cue(name: str) -> re.Pattern[str]:
    return compiled(_joined(name))


@lru_cache(maxsize=16384)
def holds(name: str, line: str) -> bool:
    """Whether a cue is in a short text. Such texts recur, so the answer is kept."""
    return bool(cue(name).search(line))


@cache
def each_cue(name: str) -> list[re.Pattern[str]]:
    """A cue's patterns apart, for those that capture named groups."""
    return [compiled(pattern) for pattern in _patterns(name)]


@cache
def polars_cue(name: str) -> str:
    # ASCII classes also keep the engine on its fast path.
    ascii_classes = {r"\b": r"(?-u:\b)", r"\w": "[0-9A-Za-z_]", r"\W": "[^0-9A-Za-z_]", r"\d": "[0-9]"}
    return "(?im)" + re.sub(r"\\.", lambda escape: ascii_classes.get(escape[0], escape[0]), _joined(name))


@cache
def words(name: str) -> frozenset[str]:
    return frozenset(data("words")[name].split())


@cache
def word_groups(name: str) -> dict[str, str]:
    """Map each word of a grouped list to the name of its group."""
    return {word: group for group, members in data("words")[name].items() for word in members.split()}
