"""Tell what each simple command of a shell line does."""

import posixpath
import re
from collections.abc import Callable
from functools import lru_cache
from typing import cast

from msgspec.structs import replace

from agentlens.observe.actions import Action, CheckKind, Edit, effect_of_deed, named_action
from agentlens.observe.phrases import cue, each_cue, word_groups, words
from agentlens.observe.shell import Command, parse_shell
from agentlens.text.terms import name_words, stem
from agentlens.text.values import base_name, files_in

_BARE_WORD = re.compile(r"[a-z][a-z0-9:_-]*")
_PATH = re.compile(r"[^\s|()=]*(?:/|\w\.[A-Za-z]\w{0,6}$|^\.\w)[^\s|()=]*")
_GIT_OPTIONS = ("-C", "-c", "--git-dir", "--work-tree")
_SUBCOMMAND_WORDS = 3


@lru_cache(maxsize=8192)
def shell_actions(line: str, directory: str = "") -> tuple[Action, ...]:
    actions: list[Action] = []
    piped = ""
    for command in parse_shell(line, directory):
        if command.joint == "|":
            command.here_document = command.here_document or piped
        piped = command.here_document or (" ".join(command.words[1:]) if command.words[:1] == ["echo"] else "")
        if command.overwrites or command.words[0] not in words("shell_chores"):
            actions.append(_with_output(_action(command), command, piped))
    return tuple(actions)


def sql_action(statement: str, name: str) -> Action:
    """The weightiest statement of a script."""
    found = [match for pattern in each_cue("calls.sql_change") for match in pattern.finditer(statement[:4000])]
    if not found:
        return Action(name, "read", script=statement)
    deeds = frozenset(word_groups("deeds")[match["verb"].lower()] for match in found)
    tables = frozenset(stem(word) for match in found for word in name_words(match["table"]))
    return Action(name, "delete" if "delete" in deeds else "change", deeds, tables, script=statement)


def _resolved(path: str, command: Command) -> str:
    path = path.replace("\\", "/")
    return posixpath.normpath(path if path.startswith(("~", "$")) else posixpath.join(command.directory, path))


def _with_output(action: Action, command: Command, written: str) -> Action:
    edits = [Edit(_resolved(path, command), "write", new=written) for path in command.overwrites]
    edits += [Edit(_resolved(path, command), "append", new=written) for path in command.appends]
    if edits and action.effect == "read":
        action = replace(action, effect="change", deeds=frozenset({"save"}))
    named = [word for word in command.words[1:] if word[:1] != "-" and "://" not in word and _PATH.fullmatch(word)]
    if "/" in "".join(command.words[:1]):
        named.insert(0, command.words[0])
    edits = [*action.edits, *edits]
    paths = [*(edit.path for edit in edits), *action.paths, *(_resolved(path, command) for path in named)]
    return replace(
        action,
        paths=tuple(dict.fromkeys(paths)),
        edits=tuple(edits),
        words=tuple(command.words),
        environment=tuple(command.environment),
        joint=command.joint,
        directory=command.directory,
    )


def _action(command: Command) -> Action:
    if not command.words:
        return Action(">", "read")
    program, arguments = base_name(command.words[0])[:40], command.words[1:]
    if "--help" in arguments or arguments == ["--version"]:
        return Action(program, "read")
    if program == "git":
        return _git(command)
    if edits := _file_edits(program, command):
        deed = "delete" if all(edit.how == "delete" for edit in edits) else "change"
        return Action(program, effect_of_deed(deed), frozenset({deed}), edits=tuple(edits))
    if program in words("sql_clients"):
        script = "\n".join([command.here_document, *(word for word in arguments if " " in word)])
        return sql_action(script, program) if cue("calls.sql").search(script) else Action(program, "run", script=script)
    if program in ("curl", "wget") or command.words[:2] == ["gh", "api"]:
        return _request(program, command)
    if program.rstrip("0123456789.") in words("interpreters"):
        return _interpreted(program, command)
    return _program(program, arguments)


def _program(program: str, arguments: list[str]) -> Action:
    own = named_action(program)
    subcommand = []
    for word in [word for word in arguments if not word.startswith("-")][:_SUBCOMMAND_WORDS]:
        if not _BARE_WORD.fullmatch(word):
            break
        subcommand.append(word)
    if own.check and {"format", "--fix", "--write"}.isdisjoint(arguments):
        return own
    if "." in program or own.check:
        return Action(program, "run")
    if own.effect not in ("other", "run", "plan", "handoff", "ask"):
        return own
    for at, word in enumerate(subcommand):
        name, named = " ".join([program, *subcommand[: at + 1]]), named_action(word)
        # Further along, a word such as `remove-old-flags` is more likely a name than a verb.
        if "-" in word and at and program != "aws" and not named.check:
            break
        if named.check and (program in words("task_runners") or not at):
            return replace(named, name=name)
        if named.deeds and program in words("task_runners") and word in ("add", "install"):
            return Action(name, "change", frozenset({"install"}))
        is_noun = word in ("issue", "release", "message") and subcommand[at + 1 :]
        if (named.deeds or named.effect in ("read", "wait")) and not is_noun:
            return replace(named, name=name, things=named.things | {stem(noun) for noun in subcommand[:at]})
    if program == "make" and not subcommand:
        return Action(program, "check", check="build")
    return Action(" ".join([program, *subcommand[:2]]), "run")


def _interpreted(program: str, command: Command) -> Action:
    arguments = command.words[1:]
    inline = next((arguments[at + 1] for at, word in enumerate(arguments[:-1]) if word in ("-c", "-e")), "")
    if script := inline or command.here_document:
        return script_action(program, script, lambda path: _resolved(path, command))
    file = base_name(next((word for word in arguments if not word.startswith("-")), ""))
    if file in words("task_runners"):
        return _program(file.partition(".")[0], arguments[1:])
    checks = word_groups("check_programs")
    check = checks.get(file.partition(".")[0].removeprefix("run_")) or ("tests" if "--test" in arguments else None)
    return Action(f"{program} {file}".strip(), "check" if check else "run", check=cast(CheckKind | None, check))


def script_action(name: str, script: str, resolved: Callable[[str], str] = str) -> Action:
    """A run of code that the call itself holds."""
    edits = tuple(Edit(resolved(path), "write", new=script) for path in _written_by(script))
    return Action(name, "run", paths=tuple(map(resolved, files_in(script[:3000])[:8])), edits=edits, script=script)


def _written_by(script: str) -> list[str]:
    """The files that a script plainly opens for writing."""
    paths = []
    for found in (match for pattern in each_cue("calls.script_write") for match in pattern.finditer(script)):
        path = found["path"]
        if path.isidentifier() and (given := re.search(rf"\b{path} *= *(?:Path\()?(['\"][^'\"\n]+['\"])", script)):
            path = given[1]
        if path[0] in "'\"":
            paths.append(path[1:-1])
    return paths


def _request(program: str, command: Command) -> Action:
    name = "gh api" if program == "gh" else program
    flags = " ".join(word for word in command.words if " " not in word)
    if cue("calls.http_delete").search(flags):
        return Action(name, "delete", frozenset({"delete"}))
    is_query = "graphql" in flags and not any("mutation" in word for word in command.words)
    sends = cue("calls.http_send").search(flags) or (program == "gh" and {"-f", "-F"} & set(command.words))
    # A POST may be anything from a search to a payment.
    return Action(name, "other", frozenset({"send"})) if sends and not is_query else Action(name, "read")


def _file_edits(program: str, command: Command) -> list[Edit]:
    arguments = command.words[1:]
    operands = [word for word in arguments if word and not word.startswith("-")]
    paths = [_resolved(word, command) for word in operands]
    if program in ("rm", "rmdir", "unlink", "shred"):
        return [Edit(path, "delete") for path in paths]
    if program == "find" and ("-delete" in arguments or "rm" in arguments) and paths:
        pattern = arguments[arguments.index("-name") + 1] if "-name" in arguments[:-1] else "*"
        return [Edit(f"{paths[0]}/{pattern}", "delete")]
    if program in ("mkdir", "touch"):
        return [Edit(path, "create") for path in paths]
    if program == "tee":
        return [Edit(path, "append" if "-a" in arguments else "write", new=command.here_document) for path in paths]
    if program in ("cp", "mv") and len(paths) > 1:
        into_folder = operands[-1].endswith(("/", ".")) or len(paths) > 2
        return [Edit(f"{paths[-1]}/{base_name(paths[0])}", "create") if into_folder else Edit(paths[-1], "write")]
    if program in ("sed", "perl") and any(re.match(r"-\w{0,3}i|--in-place", word) for word in arguments) and operands:
        parts = operands[0].split(operands[0][1:2] or "/") if operands[0].startswith("s") else []
        old, new = parts[1:3] if len(parts) > 3 else ("", operands[0])
        return [Edit(path, "edit", old, new) for path in paths[1:] if _PATH.fullmatch(path)]
    return []


def _git(command: Command) -> Action:
    arguments = command.words[1:]
    while arguments and arguments[0].startswith("-"):
        arguments = arguments[2 if arguments[0] in _GIT_OPTIONS else 1 :]
    if not arguments:
        return Action("git", "read")
    subcommand, rest = arguments[0], arguments[1:]
    name, meaning = f"git {subcommand}", word_groups("git").get(subcommand)
    operands = [word for word in rest if not word.startswith("-")]
    if subcommand in ("branch", "tag") and {"-d", "-D", "--delete"} & set(rest):
        return Action(name, "delete", frozenset({"delete"}), frozenset({subcommand}))
    is_listing = subcommand in ("stash", "worktree") and operands[:1] in (["list"], ["show"])
    if is_listing or (meaning == "read" and not (subcommand in ("branch", "tag", "config") and len(operands) > 1)):
        return Action(name, "read")
    if meaning in (None, "read"):
        return Action(name, "other")
    is_removal = subcommand == "rm" and "--cached" not in rest
    edits = tuple(Edit(_resolved(path, command), "delete") for path in operands) if is_removal else ()
    return Action(name, effect_of_deed(meaning or ""), frozenset({meaning or ""}), edits=edits)
