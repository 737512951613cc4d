"""Cue patterns and word lists, read from the data files beside this module.

Patterns ignore case, and are written in what Python's and Polars' regular expressions share: no look-around and no
backreferences. `\\b`, `\\w` and `\\d` are ASCII, so an id has boundaries even in the middle of Chinese text.
"""

import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import yaml


@cache
def data(name: str) -> dict[str, Any]:
    text = files("agentlens.text").joinpath("data", f"{name}.yaml").read_text(encoding="utf-8")
    loaded: dict[str, Any] = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return loaded


def alternatives(name: str) -> list[str]:
    """The patterns of a cue such as `results.pending`, with the file's `<parts>` filled in."""
    file, cue = name.split(".")
    patterns: list[str] = data(file)[cue]["match"]
    for part, meaning in data(file).get("parts", {}).items():
        patterns = [pattern.replace(f"<<{part}>>", meaning) for pattern in patterns]
    return patterns


def _compile(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.ASCII | re.IGNORECASE | re.MULTILINE)


@cache
def cue(name: str) -> re.Pattern[str]:
    return _compile("|".join(f"(?:{pattern})" for pattern in alternatives(name)))


@lru_cache(maxsize=8192)
def holds(name: str, line: str) -> bool:
    """Whether a cue is in a short text of the kind that recurs, such as an error."""
    return bool(cue(name).search(line))


@cache
def each_cue(name: str) -> list[re.Pattern[str]]:
    """A cue's patterns apart, for cues whose patterns capture named groups."""
    return [_compile(pattern) for pattern in alternatives(name)]


@cache
def polars_cue(name: str) -> str:
    joined = "|".join(f"(?:{pattern})" for pattern in alternatives(name))
    # ASCII classes also keep the engine on its fast path.
    ascii_classes = {r"\b": r"(?-u:\b)", r"\w": "[0-9A-Za-z_]", r"\W": "[^0-9A-Za-z_]", r"\d": "[0-9]"}
    return "(?im)" + re.sub(r"\\.", lambda escape: ascii_classes.get(escape[0], escape[0]), joined)


@cache
def words(name: str) -> frozenset[str]:
    return frozenset(data("words")[name].split())


@cache
def word_groups(name: str) -> dict[str, str]:
    """Map each word of a grouped list to the name of its group."""
    return {word: group for group, members in data("words")[name].items() for word in members.split()}
