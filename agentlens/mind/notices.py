"""Read from a result that a name the agent used does not exist, or no longer does."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct, field
from rapidfuzz import fuzz

from agentlens.mind.calls import Call, argument_text
from agentlens.text.cues import cue, each_cue, holds, words
from agentlens.text.values import around, clip, files_in, mentions

_QUOTES = "`'\"‘“"
_SOURCE_LINE = re.compile(r" {4}|\s*\d+[:\t→|]")
_ALTERNATIVE = re.compile(r" or [`'\"]([\w./-]+)")
_BRIEF = 500
_RECENT_WRITES = 12


class Notice(Struct):
    """What the environment said of one name, and what the agent did about it."""

    name: str
    # As an engineer would write it: `Engine.execute` for `execute`.
    subject: str
    # True if it once existed; False if all that is known is that it does not.
    retired: bool
    quote: str
    replacement: str | None
    # Each call that was refused over this name. The first one's result told the agent.
    refused: list[Call] = field(default_factory=list)
    # The call in which the agent first wrote the name.
    introduced: Call | None = None

    @property
    def told_step(self) -> int:
        return self.refused[0].last_step


def read_notice(call: Call, lines: list[str], writes: Sequence[Call]) -> Notice | None:
    """`writes` are the agent's earlier changes, since an error may be about code that it wrote before."""
    text = call.body or (call.result.text if call.result else None) or ""
    if call.data is not None and call.result:
        text = f"{text}\n{(call.result.text or '')[:1000]}"
    if not call.failed:
        return _quiet_notice(call, text)
    # The error's own line comes first, since a traceback also quotes source.
    for line in sorted((line[:600] for line in lines[-20:]), key=lambda line: call.error[:40] not in line)[:6]:
        if _SOURCE_LINE.match(line) or (call.error[:40] not in line and holds("notices.advance_warning", line)):
            continue
        retired = holds("notices.retired", line)
        for name, owner in _names(line, call, retired):
            user = next((used for used in (*writes[-_RECENT_WRITES:], call) if uses(used, name)), None)
            if user:
                subject = f"{owner}.{name}" if owner else name
                quote = around(line, name, 160)
                return Notice(name, subject, retired, quote, replacement_in(text, subject), introduced=user)
    return None


def uses(call: Call, name: str) -> bool:
    if name == call.tool or name in call.arguments:
        return True
    raw = call.step.arguments or ""
    if name.isascii() and name.rpartition(".")[2].rpartition("/")[2] not in raw:
        return False
    written = argument_text({key: value for key, value in call.arguments.items() if not key.startswith("old")})
    return any(mentions(written, spelling) for spelling in {name, name.rpartition(".")[2] or name}) or (
        f'"{name}":' in (call.step.arguments or "")
    )


def _quiet_notice(call: Call, text: str) -> Notice | None:
    """A refusal with no sign of failure counts only if it is brief and about the very thing that was called."""
    if len(text) > _BRIEF or cue("notices.advance_warning").search(text) or isinstance(call.data, list):
        return None
    own = [name for name in (call.endpoint, call.tool) if name and mentions(text, name) and not call.command]
    if not own or "deprecated" in text.lower():
        return None
    retired = bool(cue("notices.retired").search(around(text, own[0], _BRIEF)))
    if retired and not _reads_as_name(own[0], text):
        return None
    if retired or any(name == own[0] for name, _ in _names(text, call, retired)):
        return Notice(own[0], own[0], retired, clip(text, 160), replacement_in(text, own[0]), introduced=call)
    return None


def _reads_as_name(name: str, text: str) -> bool:
    """Tell an API's name from a word of prose."""
    return not name.isalpha() or not name[1:].islower() or any(quote + name in text for quote in _QUOTES)


def _names(line: str, call: Call, retired: bool) -> Iterator[tuple[str, str | None]]:
    """Candidates for the missing name, likeliest first, each with its owner."""
    for name, owner in _spelled_out(line):
        # A missing attribute of None is a bug in the data, and a missing file is no API.
        if owner in ("NoneType", "super") or name.startswith("__") or name.isdigit() or files_in(name):
            return
        if name.lower() not in words("function_words") and name.lower() not in ("in", "to", "is", "of", "or", "a"):
            yield name, owner
    if retired:
        yield from ((name, None) for name in _retired_names(line, call))
    elif not call.command and holds("notices.missing_unnamed", line):
        yield _argument_meant(line, call) or call.endpoint or call.tool, None


def _argument_meant(line: str, call: Call) -> str | None:
    """In "this model is gone", the value of the call's `model`."""
    for noun in cue("notices.api_noun").findall(line):
        value = call.arguments.get(noun.strip("_").lower())
        if isinstance(value, str) and value and " " not in value and not value.isupper():
            return value
    return None


@lru_cache(maxsize=4096)
def _spelled_out(line: str) -> list[tuple[str, str | None]]:
    matches = (pattern.search(line) for pattern in each_cue("notices.missing"))
    return [(found["name"], found.groupdict().get("owner")) for found in matches if found]


def _retired_names(line: str, call: Call) -> Iterator[str]:
    replacement = replacement_in(line, "")
    about_api = bool(cue("notices.api_noun").search(line))
    names = [found["name"] for found in cue("notices.name").finditer(line)]
    values = {value for value in call.arguments.values() if isinstance(value, str)}
    # A name set off as such is likelier than a word of the message that happens to be an argument's key.
    for name in sorted(names, key=lambda name: not _reads_as_name(name, line)):
        if name in call.arguments and name == name.lower() and holds("notices.api_noun", name):
            continue
        # "Order A-7 was removed" concerns a record, which the call gave as a value.
        is_record = name in values and not about_api and name != call.endpoint and not replacement
        is_own = name == call.tool or name in call.arguments
        if name != replacement and not is_record and not name.isdigit() and (is_own or _reads_as_name(name, line)):
            if name[0].isupper() and name.isalpha() and name.isupper():
                continue
            yield name
    if meant := _argument_meant(line, call):
        yield meant
    is_gone = "410" in line or about_api
    if call.endpoint and is_gone and (about_api or replacement or not re.search(r"/\d+$", call.endpoint)):
        yield call.endpoint
    elif about_api and not call.command:
        yield call.tool


def replacement_in(text: str, old: str) -> str | None:
    """The name that a message tells the agent to use."""
    for pattern in each_cue("notices.replacement"):
        for found in pattern.finditer(text, 0, 4000):
            name = found["name"]
            negated = re.search(r"\b(?:not|never|n't)\b[\w ]{0,12}$", text[max(found.start() - 20, 0) : found.start()])
            is_plain = not _reads_as_name(name, text) and not text[found.end() :].startswith(" instead")
            if (
                name != old
                and not negated
                and not name.startswith("_")
                and name not in ("--help", "-h")
                and not is_plain
                and "://" not in name[:9]
            ):
                other = _ALTERNATIVE.match(text, found.end())
                return max((name, other[1]), key=lambda new: fuzz.ratio(new, old)) if other else name
            if "://" in name[:9] and "doc" not in name and not negated:
                return "/" + name.partition("://")[2].partition("/")[2]
    return None
