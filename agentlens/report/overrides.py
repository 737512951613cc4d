"""Check a user's folder of templates before any work is done, and say where it is wrong."""

import traceback
from difflib import get_close_matches
from pathlib import Path

import yaml
from jinja2 import Environment, TemplateSyntaxError

from agentlens.errors import UsageError
from agentlens.report import catalogue
from agentlens.report.filters import Filters

_REMEDY = "Correct it, or delete it to use the shipped one. `agentlens templates DIR` copies the shipped templates."
_GROUPS = ("sentences", "labels")


def check(folder: Path) -> None:
    found = [path for group in (*_GROUPS, "pages", "prompts") for path in sorted(folder.glob(f"{group}/**/*"))]
    # Editors and file managers leave hidden files and backups behind.
    paths = [path for path in found if path.is_file() and not path.name.startswith(".") and path.name[-1] != "~"]
    if not paths:
        raise UsageError(
            f"{folder} holds no template. They go in pages/, prompts/, sentences/LANG/ and labels/LANG/, "
            "as `agentlens templates DIR` lays them out."
        )
    for path in paths:
        group, *rest = path.relative_to(folder).parts
        if group in ("pages", "prompts"):
            _check_page(path)
        elif len(rest) == 2 and path.suffix == ".yaml" and (catalogue.TEMPLATES / group / rest[0]).is_dir():
            _check_keys(path, group)
        else:
            raise UsageError(f"{path} is in the wrong place. Move it to {folder / group / 'en' / path.stem}.yaml.")


def _check_page(path: Path) -> None:
    try:
        source = path.read_text(encoding="utf-8")
        if path.suffix == ".j2":
            Environment().parse(source)
    except UnicodeDecodeError:
        raise UsageError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except TemplateSyntaxError as problem:
        raise _broken(f"{path}:{problem.lineno}", problem.message) from None


def _check_keys(path: Path, group: str) -> None:
    try:
        entries = catalogue.read(path)
    except yaml.YAMLError as problem:
        mark = getattr(problem, "problem_mark", None)
        raise UsageError(
            f"{path}{f':{mark.line + 1}' if mark else ''}: not YAML: {getattr(problem, 'problem', 'not UTF-8')}. "
            "Write `key: 'text'` on each line, with the text in quotes, and save it as UTF-8."
        ) from None
    if not isinstance(entries, dict):
        raise UsageError(f"{path} holds no keys. Write `key: 'text'` on each line.")
    shipped = (catalogue.labels if group == "labels" else catalogue.sentences)(catalogue.FALLBACK)
    environment = Environment()
    environment.filters.update(Filters({}, marked=False).by_name())
    for key, source in entries.items():
        # A user's own page may need labels of its own.
        if key not in shipped and not (group == "labels" and key.startswith("custom.")):
            near = get_close_matches(key, shipped, 1)
            remedy = f"Did you mean {near[0]}?" if near else "`agentlens templates DIR` copies all of them."
            raise UsageError(f"{path}: {key}: there is no such key among the {group}. {remedy}")
        if not isinstance(source, str):
            raise UsageError(f"{path}: {key}: the value is not text. Put it in quotes.")
        try:
            if slots := shipped.get(key, "").count("{}"):
                source.format(*[""] * slots)
            else:
                environment.compile(source)
        except TemplateSyntaxError as problem:
            raise _broken(f"{path}: {key}", problem.message) from None
        except (LookupError, ValueError, AttributeError):
            raise _broken(f"{path}: {key}", f"write {{}} for each value, as in {shipped[key]!r}") from None


def blame_key(folder: Path, group: str, language: str, key: str, cause: str) -> UsageError | None:
    """The error to raise if the template that failed is the user's."""
    holders = [path for path in catalogue.sources(group, language, folder) if key in catalogue.read(path)]
    return _broken(f"{holders[-1]}: {key}", cause) if holders and holders[-1].is_relative_to(folder) else None


def blame_page(folder: Path, problem: Exception) -> UsageError | None:
    """The same for a page. Jinja puts each template's file and line in the traceback."""
    frames = traceback.extract_tb(problem.__traceback__)
    theirs = [frame for frame in frames if Path(frame.filename).is_relative_to(folder / "pages")]
    if not theirs:
        return None
    return _broken(f"{theirs[-1].filename}:{theirs[-1].lineno}", getattr(problem, "message", None) or str(problem))


def _broken(place: str, cause: str | None) -> UsageError:
    return UsageError(f"{place}: {(cause or '').rstrip('.')}. {_REMEDY}")
