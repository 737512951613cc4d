"""Parse a shell line into its simple commands, with wrappers peeled off and variables filled in."""

import posixpath
import re
from functools import cache

import tree_sitter_bash
from msgspec import Struct, field
from tree_sitter import Language, Node, Parser

from agentlens.observe.phrases import words
from agentlens.text.values import base_name

TEMPORARY = "/tmp/(mktemp)"
_LONGEST = 20_000
_DEEPEST = 60
_JOINTS = frozenset({"&&", "||", "|", "|&", ";", "&"})
_VARIABLE = re.compile(r"\$\{?(\w+)\}?")
_ESCAPE = re.compile(r'\\(["$`\\ ])')
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=")
_DURATION = re.compile(r"\d+[smh]?|\{\}")
_SHELLS = ("bash", "sh", "zsh", "dash")


class Command(Struct):
    words: list[str]
    # The operator between it and the command before.
    joint: str = ";"
    environment: list[str] = field(default_factory=list)
    directory: str = ""
    # The files that its output replaces, and those that it is added to.
    overwrites: list[str] = field(default_factory=list)
    appends: list[str] = field(default_factory=list)
    here_document: str = ""


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_bash.language()))


def parse_shell(line: str, directory: str = "") -> list[Command]:
    walk = _Walk(directory)
    walk.line(line, 0)
    return [command for command in walk.commands if command.words or command.overwrites]


def _source(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


class _Walk:
    def __init__(self, directory: str) -> None:
        self.commands: list[Command] = []
        self._directory = directory
        self._variables: dict[str, str] = {}
        self._joint = ";"

    def line(self, text: str, depth: int) -> None:
        self._visit(_parser().parse(text[:_LONGEST].encode(errors="replace")).root_node, depth)

    def _visit(self, node: Node, depth: int) -> None:
        kind = node.type
        if kind == "command":
            self._command(node, depth)
        elif kind in _JOINTS:
            self._joint = kind
        elif kind == "variable_assignment":
            self._assign(node, depth)
        elif kind == "file_redirect":
            self._redirect(node)
        elif kind == "heredoc_redirect":
            self._here_document(node, depth)
        elif kind != "function_definition" and depth < _DEEPEST:
            if kind == "redirected_statement" and node.child_by_field_name("body") is None:
                self._add([], [])
            for child in node.children:
                self._visit(child, depth + 1)

    def _add(self, argv: list[str], environment: list[str]) -> None:
        self.commands.append(Command(argv, self._joint, environment, self._directory))
        self._joint = ";"

    def _command(self, node: Node, depth: int) -> None:
        parts = [child for child in node.children if not child.type.endswith("redirect")]
        argv, environment = _peeled([self._word(part) for part in parts])
        if argv[:1] == ["cd"] and len(argv) > 1:
            self._directory = posixpath.normpath(posixpath.join(self._directory, argv[-1]))
        if len(argv) > 2 and argv[0] in _SHELLS and argv[1].startswith("-") and argv[1].endswith("c"):
            self.line(argv[2], depth + 10)
        else:
            self._add(argv, environment)
        for child in node.children:
            if child.type == "file_redirect":
                self._redirect(child)

    def _word(self, node: Node) -> str:
        text = _source(node)
        if node.type == "raw_string":
            return text[1:-1]
        if node.type in ("concatenation", "command_name"):
            return "".join(map(self._word, node.children))
        if node.type == "string":
            text = text[1:-1]
        if "$" in text:
            text = _VARIABLE.sub(lambda name: self._variables.get(name[1], name[0]), text)
        return _ESCAPE.sub(r"\1", text) if "\\" in text else text

    def _assign(self, node: Node, depth: int) -> None:
        name, value = node.child_by_field_name("name"), node.child_by_field_name("value")
        if name and value:
            text = self._word(value)
            if "$(" not in text:
                self._variables[_source(name)] = text
            elif "mktemp" in text:
                self._variables[_source(name)] = TEMPORARY
            else:
                self._visit(value, depth + 1)

    def _redirect(self, node: Node) -> None:
        destination = node.child_by_field_name("destination")
        operator = next((child.type for child in node.children if ">" in child.type), ">&")
        if not destination or operator == ">&" or not self.commands:
            return
        path = self._word(destination)
        if not path.startswith("/dev/"):
            command = self.commands[-1]
            (command.appends if operator.endswith(">>") else command.overwrites).append(path)

    def _here_document(self, node: Node, depth: int) -> None:
        body = next((child for child in node.children if child.type == "heredoc_body"), None)
        if body and self.commands:
            self.commands[-1].here_document = _source(body)
        # The grammar hangs the rest of the line under the redirection.
        for child in node.children:
            if not child.type.startswith("heredoc"):
                self._visit(child, depth + 1)


def _peeled(argv: list[str]) -> tuple[list[str], list[str]]:
    """The command that really runs, and the variables that are set for it."""
    environment: list[str] = []
    is_wrapped = False
    while argv:
        program = base_name(argv[0])
        if _ASSIGNMENT.match(argv[0]):
            environment.append(argv[0])
        elif argv[:2] == ["command", "-v"]:
            return ["which", *argv[2:]], environment
        elif ".".join([program, *argv[1:2]]) in words("launchers") or (
            program.startswith("python") and argv[1:2] == ["-m"]
        ):
            argv, is_wrapped = argv[1:], True
        elif program in words("wrappers"):
            is_wrapped = True
        elif not (is_wrapped and (argv[0].startswith("-") or _DURATION.fullmatch(argv[0]))):
            break
        argv = argv[1:]
    return argv, environment
