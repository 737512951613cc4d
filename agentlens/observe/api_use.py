"""Whether a call uses an API that the settings list as retired."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from agentlens.observe.calls import Call
from agentlens.observe.paths import is_prose as is_prose_file
from agentlens.observe.phrases import cue
from agentlens.settings.rules import RetiredApi
from agentlens.text.terms import name_words

_DEEPEST = 6


@lru_cache(maxsize=4096)
def _whole(name: str) -> re.Pattern[str]:
    """A name, but not as part of a longer one: `gpt-4` is neither `gpt-4-turbo` nor `gpt-4.1`."""
    before = "" if name[0] in "/." else r"(?<![\w-])"
    after = r"(?![\w-]|\.\d)" if name[-1].isalnum() else ""
    return re.compile(before + re.escape(name) + after, re.ASCII)


def holds_name(text: str, name: str) -> bool:
    return name in text and bool(_whole(name).search(text))


def uses_api(call: Call, api: RetiredApi) -> bool:
    name = api.name
    if api.kind in (None, "tool") and name in (call.tool, call.tool.rpartition("__")[2]):
        return True
    if api.kind == "tool" or call.main.effect in ("plan", "handoff", "finish") or not call.arguments:
        return False
    # What an edit takes out is no use of it.
    written = {key: value for key, value in call.arguments.items() if not key.startswith("old")}
    text = call.written_text()
    if name not in text and name not in (call.step.arguments or ""):
        return False
    # A call that holds both names is moving from one to the other.
    if (new := api.replacement) and holds_name(text.replace(name, " ") if new in name else text, new):
        return False
    # Searching for a name, or writing to someone about it, is no use of it either.
    is_search = not call.endpoint and not {"search", "grep", "rg", "find", "glob"}.isdisjoint(
        name_words(call.main.name)
    )
    runs = bool(call.command and (call.main.effect != "read" or call.endpoint or cue("calls.sql").match(call.command)))
    is_prose = any(map(is_prose_file, call.files)) or "commit" in call.deeds
    is_code = runs or call.main.effect in ("run", "check") or bool(call.edits)
    fields = list(_fields(written))
    found = {
        "endpoint": holds_name(call.endpoint or "", name),
        "argument": any(key == name for key, _ in fields),
        "value": (api.kind == "value" or not is_search) and any(value == name for _, value in fields),
        "code": is_code and not is_prose and holds_name(text, name),
    }
    return found[api.kind] if api.kind else any(found.values())


def _fields(value: Any, key: str = "", depth: int = 0) -> Iterator[tuple[str, Any]]:
    yield key, value
    if isinstance(value, dict | list) and depth < _DEEPEST:
        for name, item in value.items() if isinstance(value, dict) else ((key, item) for item in value):
            yield from _fields(item, name, depth + 1)
