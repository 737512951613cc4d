"""Read from a result that a name the agent used does not exist, or no longer does."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from msgspec import Struct
from rapidfuzz import fuzz

from agentlens.observe.calls import Call, argument_text
from agentlens.observe.phrases import cue, each_cue, holds
from agentlens.observe.results import Result
from agentlens.text.cues import words
from agentlens.text.values import around, clip, files_in, mentions

_QUOTES = "`'\"‘“"
_SOURCE_LINE = re.compile(r" {4}|\s*\d+[:\t→|]")
_ALTERNATIVE = re.compile(r" or [`'\"]([\w./-]+)")
_API_NAME = re.compile(r"(?<![\w./-])(?:--[a-z][\w-]+|/[\w/{}.-]*\w|[A-Za-z]\w*(?:[_.-]\w+)+|[a-z]+[A-Z]\w+)", re.ASCII)
_TOKEN = re.compile(r"-{0,2}[\w/][\w./-]*", re.ASCII)
_ID_KEY = re.compile(r"(?P<owner>\w*?)(?:_id|\bid|I[dD])")
_BRIEF = 500
_CLOSE = 75


class Refusal(Struct):
    name: str
    # As an engineer would write it: `Engine.execute` for `execute`.
    subject: str
    # True if it once existed; False if all that is known is that it does not.
    retired: bool
    quote: str
    replacement: str | None
    # The call in which the agent first wrote the name.
    written_at: int


def read_refusal(call: Call, result: Result, earlier_edits: Sequence[Call]) -> Refusal | None:
    """An error may be about code that the agent wrote in `earlier_edits`."""
    text = result.body or result.step.text or ""
    if result.data is not None:
        text = f"{text}\n{(result.step.text or '')[:1000]}"
    if result.error is None:
        return _quiet_refusal(call, result, text)
    own = result.error.line[:40]
    lines = [line[:600] for line in text.split("\n") if not _SOURCE_LINE.match(line)]
    # The error's own line comes first, since a traceback also quotes source.
    hinted = sorted((line for line in lines if holds("refusals.hint", line)), key=lambda line: own not in line)
    for line in hinted[:6]:
        if own not in line and holds("refusals.advance_warning", line):
            continue
        # Test titles and logs say "no longer" of all sorts of things, so in long output only the error's line counts.
        is_about_call = own in line or len(text) <= 3 * _BRIEF
        retired = is_about_call and not result.checks and holds("refusals.retired", line)
        for name, owner in _names(line, call, retired):
            if user := next((used for used in (*earlier_edits, call) if used.uses(name)), None):
                subject, quote = f"{owner}.{name}" if owner else name, around(line, name, 160)
                return Refusal(name, subject, retired, quote, replacement_in(text, subject), user.step.number)
    return None


def _quiet_refusal(call: Call, result: Result, text: str) -> Refusal | None:
    """A refusal with no sign of failure counts only if it is brief and about the very thing that was called."""
    if call.command or len(text) > _BRIEF or holds("refusals.advance_warning", text) or isinstance(result.data, list):
        return None
    own = next((name for name in (call.endpoint, call.tool) if name and mentions(text, name)), None)
    if not own or "deprecated" in text.lower():
        return None
    retired = holds("refusals.retired", around(text, own, _BRIEF))
    if _reads_as_name(own, text) if retired else any(name == own for name, _ in _names(text, call, retired)):
        return Refusal(own, own, retired, clip(text, 160), replacement_in(text, own), call.step.number)
    return None


def _reads_as_name(name: str, text: str) -> bool:
    """Tell an API's name from a word of prose, a number or a sign."""
    if sum(map(str.isalpha, name)) < 2:
        return False
    return bool(_API_NAME.fullmatch(name)) or not name[1:].islower() or any(quote + name in text for quote in _QUOTES)


def _names(line: str, call: Call, retired: bool) -> Iterator[tuple[str, str | None]]:
    """Candidates for the missing name, likeliest first, each with its owner."""
    for name, owner in _spelled_out(line):
        # A missing attribute of None is a bug in the data, and a missing file is no API.
        if owner in ("NoneType", "super") or name.startswith(("__", "./", "/")[: 2 + bool(call.command)]):
            return
        if name.isdigit() or files_in(name) or _is_record_id(name, call.arguments):
            return
        if name.lower() not in words("function_words") and len(name.strip("-")) > 2 - name.startswith("-") * 2:
            yield name, owner
    if retired:
        yield from ((name, None) for name in _retired_names(line, call))
    elif not call.command and holds("refusals.missing_unnamed", line):
        yield _argument_meant(line, call) or call.endpoint or call.tool, None


def _is_record_id(name: str, arguments: object) -> bool:
    """Whether the call gave the name as an id, at any depth. The id of a model or a table still names an API."""
    if isinstance(arguments, list):
        return any(_is_record_id(name, item) for item in arguments)
    if not isinstance(arguments, dict):
        return False
    owners = [found["owner"] for key in arguments if arguments[key] == name and (found := _ID_KEY.fullmatch(key))]
    is_record = any(not cue("refusals.api_noun").fullmatch(owner) for owner in owners)
    return is_record or _is_record_id(name, list(arguments.values()))


def _argument_meant(line: str, call: Call) -> str | None:
    """In "this model is gone", the value of the call's `model`."""
    for noun in cue("refusals.api_noun").findall(line):
        value = call.arguments.get(noun.strip("_").lower())
        if isinstance(value, str) and value and " " not in value and not value.isupper():
            return value
    return None


@lru_cache(maxsize=4096)
def _spelled_out(line: str) -> list[tuple[str, str | None]]:
    matches = (pattern.search(line) for pattern in each_cue("refusals.missing"))
    return [(found["name"], found.groupdict().get("owner")) for found in matches if found]


def _retired_names(line: str, call: Call) -> Iterator[str]:
    replacement = replacement_in(line, "")
    about_api = holds("refusals.api_noun", line)
    names = [found["name"] for found in cue("refusals.name").finditer(re.sub(r"https?://\S+", "", line))]
    values = {value for value in call.arguments.values() if isinstance(value, str)}
    # A name set off as such is likelier than a word of the message that happens to be an argument's key.
    for name in sorted(names, key=lambda name: not _reads_as_name(name, line)):
        is_own = name == call.tool or (
            name in call.arguments and len(name) > 2 and not holds("refusals.api_noun", name)
        )
        # "Order A-7 was removed" concerns a record, which the call gave as a value.
        is_record = name in values and not about_api and name != call.endpoint and not replacement
        is_acronym = name.isalpha() and name.isupper()
        is_noun = name in call.arguments and name.isalpha() and holds("refusals.api_noun", name)
        if name != replacement and not (is_record or is_acronym or is_noun) and (is_own or _reads_as_name(name, line)):
            yield name
    if meant := _argument_meant(line, call):
        yield meant
    if call.endpoint and ("410" in line or about_api) and (about_api or replacement or not call.endpoint[-1].isdigit()):
        yield call.endpoint
    elif about_api and not call.command:
        yield call.tool


def replacement_in(text: str, old: str) -> str | None:
    """The name that a message tells the agent to use."""
    for pattern in each_cue("refusals.replacement"):
        for found in pattern.finditer(text, 0, 4000):
            name = found["name"]
            if re.search(r"\b(?:not|never|n't)\b[\w ]{0,12}$", text[max(found.start() - 20, 0) : found.start()]):
                continue
            if "://" in name[:9]:
                if "doc" not in name:
                    return "/" + name.partition("://")[2].partition("/")[2]
            elif _is_replacement(name, old, text, found.end()):
                other = _ALTERNATIVE.match(text, found.end())
                return max((name, other[1]), key=lambda new: fuzz.ratio(new, old)) if other else name
    return None


def _is_replacement(name: str, old: str, text: str, end: int) -> bool:
    is_name = _reads_as_name(name, text) or text[end:].startswith(" instead")
    is_help = name in ("--help", "-h") or "help" in text[end : end + 16]
    return is_name and not is_help and name != old and not name.startswith("_")


def own_name_in(call: Call, result: Result) -> str | None:
    """A name of the call's API, as against a record, that a brief result repeats."""
    body = result.body or result.step.text or ""
    if len(body) > _BRIEF or holds("refusals.advance_warning", body) or holds("refusals.prerequisite", body):
        return None
    flags = [word.partition("=")[0] for word in call.main.words if word.startswith("--")] if result.error else []
    chosen = [value for key, value in call.arguments.items() if key in ("model", "method", "version")]
    if result.error and call.endpoint and any(name[0] == "/" for name in names_offered_by(result, call)):
        return call.endpoint
    names = [call.tool, call.endpoint, *flags, *chosen, *(call.arguments if result.error else ())]
    return next(
        (n for n in names if isinstance(n, str) and n in body and _API_NAME.fullmatch(n) and mentions(body, n)), None
    )


def names_offered_by(result: Result, call: Call) -> list[str]:
    return [
        name for name in _API_NAME.findall(result.body[:3000] or (result.step.text or "")[:3000]) if not call.uses(name)
    ]


def points_elsewhere(result: Result, call: Call, name: str) -> str | None:
    """The one other name of the same form that a refusal gives."""
    form = set(name) & set("./_")
    others = {
        other for other in names_offered_by(result, call) if set(other) & set("./_") == form and not files_in(other)
    }
    return others.pop() if len(others) == 1 else None


def closest_name(name: str, candidates: Sequence[str]) -> str | None:
    best = max(
        (other for other in candidates if other != name), key=lambda other: fuzz.ratio(other, name), default=None
    )
    return best if best and fuzz.ratio(best, name) >= _CLOSE else None


def substitute(name: str, refused: Call, worked: Call) -> str | None:
    """What stands in place of a name in a call that differs from the refused one in nothing else."""
    if name == refused.tool:
        same = argument_text(refused.arguments) == argument_text(worked.arguments)
        return worked.tool if same and refused.arguments and worked.tool != name else None
    edit = next((edit for edit in worked.edits if mentions(edit.old, name)), None)
    before, after = (edit.old, edit.new) if edit else (refused.signature or "", worked.signature or "")
    old, new = (_TOKEN.findall(text[:3000]) for text in (before, after))
    changes = [
        change for change in SequenceMatcher(None, old, new, autojunk=False).get_opcodes() if change[0] != "equal"
    ]
    if len(changes) != 1:
        return None
    _, start, end, new_start, new_end = changes[0]
    is_swap = end - start == new_end - new_start == 1 and name in old[start] and name not in new[new_start]
    return new[new_start] if is_swap else None
