"""Read a YAML file and those that it includes into one tree, whose nodes remember their file and line."""

import io
from pathlib import Path

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from agentlens.errors import UsageError
from agentlens.text.encoding import wide_encoding

_MAP = "tag:yaml.org,2002:map"
# Each key's name, with its own node and its value's.
Entries = dict[str, tuple[Node, Node]]


def place(node: Node) -> str:
    return f"{node.start_mark.name}:{node.start_mark.line + 1}"


def error_at(node: Node, key: str, message: str) -> UsageError:
    return UsageError(f"{place(node)}: {key}: {message}" if key else f"{place(node)}: {message}")


def is_blank(node: Node) -> bool:
    return node.tag == "tag:yaml.org,2002:null"


def items_of(node: Node) -> list[Node]:
    """A single value stands for a list of one."""
    return node.value if isinstance(node, SequenceNode) else [] if is_blank(node) else [node]


def entries_of(node: Node, key: str = "") -> Entries:
    if is_blank(node):
        return {}
    if not isinstance(node, MappingNode):
        raise error_at(
            node, key, "expected keys with values. Write `key: value`, with an ordinary space after the colon."
        )
    inherited: Entries = {}
    own: Entries = {}
    for name, value in node.value:
        if not isinstance(name, ScalarNode):
            raise error_at(name, key, "a key must be a plain word. Put text that starts with [ or { in single quotes.")
        if name.tag == "tag:yaml.org,2002:merge":
            for base in items_of(value):
                inherited = entries_of(base, key) | inherited
        elif name.value in own:
            first = place(own[name.value][0])
            raise error_at(name, key, f"`{name.value}` is already given at {first}. Join the two, or remove one.")
        else:
            own[name.value] = (name, value)
    return inherited | own


def shipped_suites() -> dict[str, Path]:
    return {path.stem: path for path in sorted(Path(__file__).with_name("suites").glob("*.yaml"))}


def _or_shipped(path: Path, name: str) -> Path:
    """Resolve a bare name to a shipped suite, unless a file has that name."""
    return path if path.is_file() else shipped_suites().get(name, path)


def read_tree(path: Path) -> Node:
    try:
        return _with_includes(_or_shipped(path, str(path)), (), set())
    except OSError as problem:
        others = "" if path.suffix else f", or name one of: {', '.join(shipped_suites())}"
        raise UsageError(f"{path}: {problem.strerror}. Check the path and its permissions{others}.") from None


def _with_includes(path: Path, including: tuple[Path, ...], seen: set[Path]) -> Node:
    own = _parse(path)
    entries = entries_of(own)
    included = items_of(entries.pop("include")[1]) if "include" in entries else []
    including = (*including, path.resolve())
    tree: Node = MappingNode(_MAP, [], own.start_mark)
    for name in included:
        if not isinstance(name, ScalarNode) or not name.value.strip():
            raise error_at(name, "include", "expected the path of a file, as in `include: [rules.yaml]`.")
        other = _or_shipped(path.parent / name.value.replace("\\", "/"), name.value)
        try:
            real = other.resolve()
            if real in including:
                circle = " -> ".join(file.name for file in (*including[including.index(real) :], real))
                raise error_at(name, "include", f"the files include each other ({circle}). Remove one include.")
            # Two files may both include a third, whose lists must not be doubled.
            if real not in seen:
                seen.add(real)
                tree = _merge(tree, _with_includes(other, including, seen))
        except OSError as problem:
            remedy = "Give the path relative to the file that includes it."
            raise error_at(name, "include", f"cannot read {other}: {problem.strerror}. {remedy}") from None
    return _merge(tree, MappingNode(_MAP, list(entries.values()), own.start_mark))


def _merge(earlier: Node, later: Node, key: str = "") -> Node:
    if is_blank(later):
        return earlier
    if isinstance(earlier, SequenceNode) or isinstance(later, SequenceNode):
        return SequenceNode("tag:yaml.org,2002:seq", items_of(earlier) + items_of(later), later.start_mark)
    if isinstance(earlier, MappingNode) and isinstance(later, MappingNode):
        merged = entries_of(earlier, key)
        for word, (name, value) in entries_of(later, key).items():
            merged[word] = (name, _merge(merged[word][1], value, word) if word in merged else value)
        return MappingNode(_MAP, list(merged.values()), later.start_mark)
    if isinstance(earlier, MappingNode) or isinstance(later, MappingNode):
        if is_blank(earlier):
            return later
        raise error_at(
            later, key, f"this cannot be merged with the value at {place(earlier)}. Give both the same shape."
        )
    return later


def _decode(path: Path) -> str:
    content = path.read_bytes()
    try:
        return content.decode(wide_encoding(content) or "utf-8").removeprefix("\ufeff")
    except UnicodeDecodeError as problem:
        line = content.count(b"\n", 0, problem.start) + 1
        raise UsageError(f"{path}:{line}: this is not UTF-8 text. Save the file as UTF-8.") from None


def _parse(path: Path) -> Node:
    text = _decode(path)
    stream = io.StringIO(text)
    stream.name = str(path)
    try:
        # The C parser also takes tabs between words and at the ends of lines.
        found = yaml.compose_all(stream, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        documents: list[Node] = [document for document in found if not is_blank(document)]
    except yaml.MarkedYAMLError as problem:
        raise _syntax_error(path, text, problem) from None
    except yaml.reader.ReaderError as problem:
        line = text.count("\n", 0, max(text.find(chr(max(problem.character, 0))), 0)) + 1
        raise UsageError(f"{path}:{line}: found a control character. Remove it, and save as UTF-8.") from None
    if len(documents) > 1:
        raise error_at(documents[1], "", "a second YAML document starts here. Remove the `---` before it.")
    return documents[0] if documents else MappingNode(_MAP, [], yaml.Mark(str(path), 0, 0, 0, None, 0))


def _syntax_error(path: Path, text: str, problem: yaml.MarkedYAMLError) -> UsageError:
    number = problem.problem_mark.line if problem.problem_mark else 0
    line = "".join(text.split("\n")[number : number + 1])
    indent = line[: len(line) - len(line.lstrip())]
    if indent.strip(" \r"):
        remedy = "Indent with ordinary spaces, not tabs."
    elif "escape" in (problem.problem or ""):
        remedy = "Put text that holds a backslash in single quotes."
    else:
        remedy = "Check the indentation and brackets, and quote text that holds `: ` or starts with *, [, { or a quote."
    opened = problem.context_mark
    context = f" ({problem.context} from line {opened.line + 1})" if opened and opened.line != number else ""
    shown = f" in `{line.strip()[:60]}`" if line.strip() else ""
    return UsageError(f"{path}:{number + 1}: not valid YAML{shown}: {problem.problem}{context}. {remedy}")
