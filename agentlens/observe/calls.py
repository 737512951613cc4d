"""Read a call's arguments: what it does, to what, and with which values."""

import re
from collections import Counter
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from rapidfuzz import fuzz

from agentlens.observe.actions import CHANGING, OPAQUE, Action, Edit, Effect, named_action
from agentlens.observe.commands import script_action, shell_actions, sql_action
from agentlens.observe.paths import is_temporary
from agentlens.observe.phrases import cue, words
from agentlens.text.terms import content_terms, overlap, stock_terms, topic_terms
from agentlens.text.values import base_name, clip, files_in, identifiers_in, json_in, mentions
from agentlens.types.events import Step

_PATCHED_FILE = re.compile(r"^\*\*\* (Add|Update|Delete) File: (.+)$", re.MULTILINE)
_REDIRECTS = {"write": ">", "append": ">>"}
_HTTP_DEEDS = {"POST": "send", "PUT": "change", "PATCH": "change", "DELETE": "delete"}
_WEIGHT: dict[Effect, int] = {"wait": 1, "other": 2, "run": 3, "change": 4, "check": 5, "delete": 6, "send": 7}
# No date, path, time or phrase.
_ONE_WORD = re.compile(r"(?!\d{4}-)[^ /:]{2,64}")
_ID_MARK = re.compile(r"@|^(?=.{4}).*\d")
_AMOUNT = re.compile(r"[-+$€£¥]\d[\d,.]*|\d[\d,]*\.\d\d?")
_MOST_IDS = 8
_COMPARED = 1500
_SUBJECT_LENGTH = 600
_sorted_json = msgspec.json.Encoder(order="sorted").encode


class Call(Struct, gc=False):
    step: Step
    tool: str
    arguments: dict[str, Any]
    actions: tuple[Action, ...]
    # The weightiest of them.
    main: Action
    command: str | None
    endpoint: str | None
    # Equal for calls that ask for the same. None when the arguments were not captured.
    signature: str | None
    # The arguments that name records.
    ids: list[str]

    @property
    def files(self) -> list[str]:
        return list(dict.fromkeys(path for action in (self.main, *self.actions) for path in action.paths))

    @property
    def edits(self) -> list[Edit]:
        return [edit for action in self.actions for edit in action.edits]

    @property
    def deeds(self) -> frozenset[str]:
        return self.main.deeds.union(*(action.deeds for action in self.actions))

    @property
    def changes(self) -> bool:
        return any(action.effect in CHANGING or action.edits for action in self.actions)

    @property
    def is_opaque(self) -> bool:
        return any(action.effect in OPAQUE for action in self.actions)

    @property
    def essential_arguments(self) -> dict[str, Any]:
        return _essential(self.arguments)

    @property
    def notes(self) -> str:
        """The free text that it files with a record, which tells one record from another."""
        if self.command or self.edits:
            return ""
        return argument_text([value for key, value in self.arguments.items() if key in words("note_keys")])

    @property
    def directory(self) -> str:
        """Where a command was told to run, if it was."""
        return _first_text(self.arguments, "directory_keys") or ""

    @property
    def purpose(self) -> str | None:
        """The reason that the agent gave with a command or a task."""
        given = (value for key, value in self.arguments.items() if key in words("purpose_keys"))
        is_comment = self.command or self.main.effect == "handoff"
        return next((value for value in given if isinstance(value, str) and value), None) if is_comment else None

    @property
    def subject_matter(self) -> str:
        """As much of the arguments as says what the call is about."""
        if self.command and " " in self.command:
            return self.command[:_SUBJECT_LENGTH]
        return argument_text(list(_essential(self.arguments).values()))[:_SUBJECT_LENGTH]

    def terms(self) -> set[str]:
        return topic_terms(f"{self.tool} {argument_text(self.arguments)[:5000]}")

    def label(self, action: Action | None = None) -> str:
        """The call, or one part of it, in a few words."""
        action = action or self.main
        if action.words:
            shown = next((action.words[:at] for at, word in enumerate(action.words) if "\n" in word), action.words)
            output = [f"{sign} {base_name(edit.path)}" for edit in action.edits if (sign := _REDIRECTS.get(edit.how))]
            parts = [*map(_shortened, shown), *(output[:1] if action.deeds == {"save"} else ())]
            return clip(" ".join(parts), 70) or action.name
        if action.script:
            return clip(action.script, 70)
        if self.endpoint:
            return f"{self.arguments.get('method') or action.name} {clip(self.endpoint, 60)}"
        target = next(iter(action.paths or self.ids), None)
        return f"{action.name} {clip(base_name(target), 50)}" if target else action.name

    def whole_label(self) -> str:
        """Every part of a command, for when it is not known which one matters."""
        joints = ["", *(f"{action.joint} " for action in self.actions[1:])]
        return clip(" ".join(joint + self.label(one) for joint, one in zip(joints, self.actions, strict=True)), 110)

    def uses(self, name: str) -> bool:
        """Whether the agent wrote this name, leaving aside the text that an edit takes out."""
        if name == self.tool or name in self.arguments:
            return True
        raw, last_part = self.step.arguments or "", name.rpartition(".")[2]
        if name.isascii() and last_part.rpartition("/")[2] not in raw:
            return False
        text = self.written_text()
        return mentions(text, name) or mentions(text, last_part) or f'"{name}":' in raw

    def written_text(self) -> str:
        if self.main.name == "apply_patch":
            return "\n".join(edit.new for edit in self.edits)
        replaced = words("replaced_keys")
        return argument_text([value for key, value in _essential(self.arguments).items() if key not in replaced])


def _shortened(word: str) -> str:
    if " " in word or not word:
        return f'"{word}"'
    return f"…/{base_name(word)}" if len(word) > 32 and word.startswith(("/", "~")) else word


def argument_text(value: Any, depth: int = 0) -> str:
    """The values of some arguments as plain text."""
    if isinstance(value, str):
        return value
    if isinstance(value, dict | list) and depth < 6:
        items = value.values() if isinstance(value, dict) else value
        return "\n".join([argument_text(item, depth + 1) for item in items])
    return str(value) if isinstance(value, int | float) and not isinstance(value, bool) else ""


def read_call(step: Step) -> Call:
    tool = step.tool or "?"
    parsed = json_in(step.arguments or "")
    arguments = parsed if isinstance(parsed, dict) else {"input": step.arguments} if step.arguments else {}
    named = named_action(tool)
    command = _command_of(arguments, named)
    endpoint = _endpoint(arguments, command)
    if "*** Begin Patch" in (step.arguments or "") and (edits := _patch_edits(argument_text(arguments))):
        # A patch names its files itself, whichever tool or shell carries it.
        paths = tuple(edit.path for edit in edits)
        command, endpoint = None, None
        actions: tuple[Action, ...] = (
            Action("apply_patch", "change", frozenset({"change"}), paths=paths, edits=edits),
        )
    elif command and cue("calls.sql").match(command):
        actions = (sql_action(command, tool),)
    elif command:
        actions = shell_actions(command, _first_text(arguments, "directory_keys") or "") or (Action("cd", "read"),)
    elif named.effect in ("run", "other") and (code := _first_text(arguments, "code_keys")):
        actions = (script_action(tool, code),)
    else:
        actions = (_tool_action(named, arguments, endpoint),)
    main = actions[0] if len(actions) == 1 else max(actions, key=_weight)
    signature = None if step.arguments is None else _signature(tool, arguments, actions if command else ())
    return Call(step, tool, arguments, actions, main, command, endpoint, signature, [] if command else _ids(arguments))


def _weight(action: Action) -> int:
    only_prepares = action.effect != "check" and action.edits and all(is_temporary(edit.path) for edit in action.edits)
    return 1 if only_prepares else _WEIGHT.get(action.effect, 0)


def _essential(arguments: dict[str, Any]) -> dict[str, Any]:
    incidental = words("incidental_keys")
    return {key: value for key, value in arguments.items() if key not in incidental}


def _signature(tool: str, arguments: dict[str, Any], commands: tuple[Action, ...]) -> str:
    if commands and commands[0].words:
        # Parsed, so that a wrapper around a command does not make it another.
        parts = [
            (one.directory, *one.environment, one.text, one.script, *one.paths, *(e.new for e in one.edits))
            for one in commands
        ]
        return f"{tool} " + " ; ".join(" ".join(filter(None, part)) for part in parts)
    return f"{tool} {_sorted_json(_essential(arguments) or arguments).decode()}"


def _first_text(arguments: dict[str, Any], keys: str) -> str | None:
    wanted = words(keys)
    return next((value for key, value in arguments.items() if key in wanted and isinstance(value, str)), None)


def _tool_action(named: Action, arguments: dict[str, Any], endpoint: str | None) -> Action:
    if isinstance(method := arguments.get("method"), str) and endpoint:
        deed = _HTTP_DEEDS.get(method.upper())
        effect: Effect = "other" if deed == "send" else "delete" if deed == "delete" else "change" if deed else "read"
        return Action(named.name, effect, frozenset({deed} if deed else ()))
    typed = [value for key, value in arguments.items() if key in ("keys", "keystrokes") and isinstance(value, str)]
    if typed and named.effect in ("send", "run", "other"):
        # To type nothing is to wait for more output.
        return Action(named.name, "other" if typed[0].strip() else "wait")
    # Some tools take their verb as an argument, as editors do with view, create and replace.
    verb = next((arguments[key] for key in ("command", "action", "operation") if key in arguments), None)
    if isinstance(verb, str) and verb.isidentifier() and named_action(verb).effect != "other":
        named = replace(named_action(verb), name=named.name, things=named.things | named_action(verb).things)
    path = _first_text(arguments, "path_keys")
    if not path or path.partition("?")[0] == endpoint:
        return named
    path = path.replace("\\", "/")
    # Whatever it is called, a tool that takes old and new text for a file edits it.
    if (
        named.effect != "change"
        and _first_text(arguments, "replaced_keys")
        and words("written_keys") & arguments.keys()
    ):
        named = replace(named, effect="change", deeds=frozenset({"change"}))
    return replace(named, paths=(path,), edits=_tool_edits(named, path, arguments))


def _tool_edits(named: Action, path: str, arguments: dict[str, Any]) -> tuple[Edit, ...]:
    if named.effect == "delete":
        return (Edit(path, "delete"),)
    if named.effect != "change":
        return ()
    listed = arguments.get("edits")
    parts = [part for part in listed if isinstance(part, dict)] if isinstance(listed, list) else [arguments]
    old, new = (
        "\n".join(_first_text(part, keys) or "" for part in parts) for keys in ("replaced_keys", "written_keys")
    )
    if old.strip() or "change" in named.deeds:
        return (Edit(path, "edit", old, new),)
    if "create" in named.deeds and words("written_keys").isdisjoint(arguments):
        return (Edit(path, "create"),)
    return (Edit(path, "append" if "append" in named.name.lower() else "write", new=new),)


def _patch_edits(patch: str) -> tuple[Edit, ...]:
    _, *pieces = _PATCHED_FILE.split(patch)
    edits = []
    for verb, path, body in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        old, new = ("\n".join(line[1:] for line in body.split("\n") if line.startswith(sign)) for sign in "-+")
        edits.append(
            Edit(path.strip(), "create" if verb == "Add" else "edit" if verb == "Update" else "delete", old, new)
        )
    return tuple(edits)


def _command_of(arguments: dict[str, Any], named: Action) -> str | None:
    keys = words("command_keys")
    for key, value in arguments.items():
        if key not in keys:
            continue
        if isinstance(value, list) and value and all(isinstance(word, str) for word in value):
            value = value[-1] if len(value) == 3 and value[1] in ("-c", "-lc") else " ".join(value)
        if not isinstance(value, str) or not value.strip():
            continue
        if key == "command" and value.isidentifier() and _first_text(arguments, "path_keys"):
            return None
        may_run = key in ("script", "args", "input", "raw") and named.effect in ("run", "other")
        # Keys that are typed into a terminal run a command once a line ends.
        is_typed = key in ("keys", "keystrokes") and value.endswith("\n")
        if key in ("command", "cmd", "commands") or may_run or is_typed or cue("calls.sql").match(value):
            return value
    return None


def _endpoint(arguments: dict[str, Any], command: str | None) -> str | None:
    """The path that a call requests."""
    if command:
        found = cue("calls.request").search(command, 0, 600) if "/" in command else None
        address = found["url"] if found else None
    elif "method" in arguments or re.match(r"/(?:api|v\d+)/", str(arguments.get("path"))):
        address = _first_text(arguments, "url_keys") or _first_text(arguments, "path_keys")
    else:
        address = _first_text(arguments, "url_keys")
    if not address:
        return None
    address = "://" + address if address.startswith("$") else address
    host, slash, path = address.partition("?")[0].rpartition("://")[2].partition("/")
    return (slash + path if "://" in address and path else host + slash + path)[:200]


def _holds_text(key: str) -> bool:
    return key in ("pattern", "glob") or key in words("replaced_keys") or key in words("written_keys")


def _ids(arguments: dict[str, Any]) -> list[str]:
    found = []
    for key, value in _essential(arguments).items():
        is_key = key[-3:].lower().endswith(("id", "ids"))
        for item in value[:_MOST_IDS] if isinstance(value, list) else (value,):
            if isinstance(item, str):
                is_id = (is_key and item.isalnum()) or (_ONE_WORD.fullmatch(item) and (is_key or _ID_MARK.search(item)))
                if is_id and not (_holds_text(key) or _AMOUNT.fullmatch(item) or files_in(item)):
                    found.append(item)
            elif is_key and type(item) is int:
                found.append(str(item))
    address = _first_text(arguments, "url_keys") or ""
    found += identifiers_in(address.partition("://")[2].partition("/")[2][:300])
    return found[:_MOST_IDS]


def call_terms(call: Call, narration: str) -> tuple[set[str], frozenset[str]]:
    """What a call and the words before it are about, and apart from those the terms of its tool."""
    tool = stock_terms(call.main.name.partition(" ")[0] if call.main.effect == "run" else call.main.name)
    return topic_terms(f"{narration[-_SUBJECT_LENGTH:]} {call.subject_matter}") - tool, tool


def similarity(one: Call, other: Call) -> float:
    return fuzz.ratio((one.signature or "")[:_COMPARED].lower(), (other.signature or "")[:_COMPARED].lower()) / 100


def asks_the_same(one: Call, other: Call, similar: float) -> bool:
    """The same question in other words, or with another size limit; never the same words about another record."""
    for key in _essential(one.arguments).keys() | _essential(other.arguments).keys():
        first, second = (argument_text(call.arguments.get(key))[:_COMPARED].lower() for call in (one, other))
        if first.split() == second.split() or re.search("limit|max|top_k", key):
            continue
        is_prose = not one.command and (len(first.split()) > 1 or not first.isascii())
        numbers = [set(re.findall(r"\d+", text)) for text in (first, second)]
        if not is_prose or (numbers[0] and numbers[1] and numbers[0] != numbers[1]):
            return False
        if fuzz.ratio(first, second) < similar * 100 and overlap(content_terms(first), content_terms(second)) < 0.5:
            return False
    return True


def is_batched(call: Call) -> bool:
    return bool(cue("calls.batched").search(call.signature or ""))


def records_of(call: Call) -> str:
    """What a call is about, without the ids that are new with each request."""
    return cue("results.volatile").sub("~", " ".join([*call.ids, *call.files, call.endpoint or ""]))


def words_for(terms: set[str], calls: list[Call]) -> list[str]:
    """The commonest few of some terms in the agent's own spelling, since terms are only stems."""
    spellings = (dict.fromkeys(re.findall(r"[\w./~-]{2,60}", call.subject_matter)) for call in calls)
    written = Counter(word for words in spellings for word in words if topic_terms(word) & terms)
    return [word for word, _ in written.most_common(3)]
