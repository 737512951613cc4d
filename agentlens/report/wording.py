"""Turn the keys and parameters that analysis yields into words."""

import re
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from agentlens.errors import UsageError
from agentlens.report import catalogue
from agentlens.report.filters import Filters
from agentlens.report.spans import Spans, TextSpan, inert, split
from agentlens.types.findings import Sentence

if TYPE_CHECKING:
    from jinja2 import Environment

Render = Callable[[dict[str, Any]], str]

_LABEL = "label."
_SIMPLE_FIELD = re.compile(r"\{\{\s*([A-Za-z_]\w*)\s*(?:\|\s*(\w+)\s*)?\}\}")
_JINJA_SYNTAX = re.compile(r"\{[{%#]")


class WordingError(LookupError):
    """A sentence has no template, or lacks a parameter that its template needs."""


class _Renderer:
    """Compiles each template when it is first needed."""

    def __init__(self, language: str, overrides: Path | None, *, marked: bool, names_kinds: bool = False) -> None:
        self._language = language
        self._overrides = overrides
        filters = Filters(catalogue.labels(language, overrides), marked=marked, names_kinds=names_kinds)
        self._text: Callable[..., str] = filters.text
        self._filters = filters.by_name()
        self._compiled: dict[str, Render] = {}

    def render(self, key: str, params: dict[str, Any]) -> str:
        try:
            return (self._compiled.get(key) or self._compile(key))(params)
        except UsageError:
            raise
        except Exception as problem:
            if not self._overrides:
                raise
            from agentlens.report.overrides import blame_key

            group = "labels" if key.startswith(_LABEL) else "sentences"
            cause = (
                str(problem).removeprefix(f"sentence {key!r}: ") + f" (it is given: {', '.join(params) or 'nothing'})"
            )
            raise (
                blame_key(self._overrides, group, self._language, key.removeprefix(_LABEL), cause) or problem
            ) from None

    def _prepare(self, value: Any) -> Any:
        """Make log text inert and put nested sentences into words, so that templates see only safe values."""
        if isinstance(value, str):
            return inert(value)
        if isinstance(value, Sentence):
            return self.render(value.key, value.params)
        if isinstance(value, (list, tuple)):
            return [self._prepare(item) for item in value]
        if isinstance(value, dict):
            if value.keys() == {"key", "params"}:
                return self.render(value["key"], value["params"])
            return {self._prepare(name): self._prepare(item) for name, item in value.items()}
        return value

    def _compile(self, key: str) -> Render:
        if key.startswith(_LABEL):
            source = catalogue.labels(self._language, self._overrides).get(key.removeprefix(_LABEL))
        else:
            source = catalogue.sentences(self._language, self._overrides).get(key)
        if source is None:
            raise WordingError(f"no template for the sentence {key!r}")
        source = source.strip()
        compiled = self._compiled[key] = self._direct(key, source) or self._with_jinja(key, source)
        return compiled

    def _direct(self, key: str, source: str) -> Render | None:
        """Most templates only fill in fields, which a join does twice as fast as Jinja, and without importing it."""
        head, *rest = _SIMPLE_FIELD.split(source)
        names, filters, tails = rest[::3], rest[1::3], rest[2::3]
        if any(map(_JINJA_SYNTAX.search, [head, *tails])) or not {*filters} <= {None, *self._filters}:
            return None
        fields = list(zip(names, [self._filters.get(name, self._text) for name in filters], tails, strict=True))
        prepare = self._prepare

        def render(params: dict[str, Any]) -> str:
            text: str = head
            for name, show, tail in fields:
                if name not in params:
                    raise WordingError(f"sentence {key!r}: {name!r} is undefined")
                value = params[name]
                text += show(value if type(value) is str and value.isprintable() else prepare(value)) + tail
            return text

        return render

    def _with_jinja(self, key: str, source: str) -> Render:
        from jinja2 import UndefinedError

        template = self._environment.from_string(source)
        # Jinja copies its globals into every call, which costs more than a short template does.
        template.globals = {}

        def render(params: dict[str, Any]) -> str:
            try:
                return template.render({name: self._prepare(value) for name, value in params.items()}).strip()
            except UndefinedError as problem:
                raise WordingError(f"sentence {key!r}: {problem}") from None

        return render

    @cached_property
    def _environment(self) -> "Environment":
        from jinja2 import Environment, StrictUndefined

        environment = Environment(undefined=StrictUndefined, finalize=self._text)
        environment.filters.update(self._filters)
        return environment


class Wording:
    """One language's sentences and labels. The folder `overrides` replaces any of them, and any page."""

    def __init__(
        self, language: str = catalogue.FALLBACK, overrides: Path | None = None, *, names_kinds: bool = False
    ) -> None:
        if overrides:
            from agentlens.report.overrides import check

            overrides = overrides.absolute()
            check(overrides)
        self.language = language
        self.overrides = overrides
        self.names_kinds = names_kinds
        # Where to look for a page, a stylesheet or a script, in order.
        self.page_folders = [root / "pages" for root in (overrides, catalogue.TEMPLATES) if root]
        self.labels = catalogue.labels(language, overrides)
        self.filters = Filters(self.labels, marked=False, names_kinds=names_kinds)
        self._plain = _Renderer(language, overrides, marked=False, names_kinds=names_kinds)
        self._marked = _Renderer(language, overrides, marked=True, names_kinds=names_kinds)
        self._fixed_labels: dict[str, str] = {}

    def text(self, sentence: Sentence) -> str:
        return self._plain.render(sentence.key, sentence.params)

    def spans(self, *sentences: Sentence) -> Spans:
        return split(self.filters.text([self._marked.render(told.key, told.params) for told in sentences]))

    def punctuate(self, span: TextSpan) -> str:
        """A span as plain text shows it: names in backticks, quotations in the language's marks."""
        if span.kind in ("code", "quotation"):
            return self.labels[span.kind].format(span.text)
        return span.text

    def label(self, key: str, /, **params: Any) -> str:
        if params:
            return self.text(label(key, **params))
        if key not in self._fixed_labels:
            self._fixed_labels[key] = self.text(label(key))
        return self._fixed_labels[key]


def label(key: str, /, **params: Any) -> Sentence:
    """A sentence of the presentation's own, from the labels file."""
    return Sentence(_LABEL + key, params)


@cache
def _english() -> _Renderer:
    return _Renderer(catalogue.FALLBACK, None, marked=False)


def english(sentence: Sentence) -> str:
    """The sentence as plain English text, on one line."""
    return _english().render(sentence.key, sentence.params)
