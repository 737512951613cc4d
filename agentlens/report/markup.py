"""Spans as HTML and as Markdown. Every value that a page prints is escaped on its way out."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Any, NoReturn

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from agentlens.errors import UsageError
from agentlens.report.links import StepLinks
from agentlens.report.overrides import blame_page
from agentlens.report.spans import Spans, TextSpan, inert
from agentlens.report.wording import Wording

# Markup, and what hosts turn into links, mentions or formulas. An underscore inside a word is harmless.
_MARKDOWN_ACTIVE = re.compile(r"[\\`*\[\]<>|~&#$@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")
_MARKDOWN_BLOCK_START = re.compile(r"^(\d*)([-+=.)])(?=\s|$|[-=])")
_TAGS = {"code": "code", "quotation": "q"}


class _Markdown(str):
    """Text that is Markdown already."""


class _Pages(Environment):
    overrides: Path | None = None

    def handle_exception(self, source: str | None = None) -> NoReturn:
        try:
            super().handle_exception(source)
        except UsageError:
            raise
        except Exception as problem:
            if self.overrides and (blamed := blame_page(self.overrides, problem)):
                raise blamed from None
            raise


def environment(suffix: str, wording: Wording) -> Environment:
    """For the templates of the pages that end in `suffix`: "html" or "md"."""
    html = suffix == "html"
    pages = _Pages(
        loader=FileSystemLoader(wording.page_folders, encoding="utf-8-sig"),
        autoescape=html,
        finalize=_finish_html if html else _finish_markdown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    pages.overrides = wording.overrides
    pages.globals.update(label=wording.label, language=wording.language, redacted=False)
    if html:
        pages.filters["spans"] = _html
        pages.filters["lines"] = _html_lines
    else:
        pages.filters["spans"] = lambda spans: as_markdown(spans, wording)
    return pages


def _finish_html(value: Any) -> Any:
    return inert(value) if type(value) is str else value


def _html(spans: Spans, links: StepLinks | None = None) -> Markup:
    """With `links`, a citation leads to its step."""
    return Markup("".join([_html_span(span, links.to(span.step) if links and span.step else "") for span in spans]))


@lru_cache(maxsize=4096)
def _html_span(span: TextSpan, href: str) -> str:
    if href:
        return f'<a href="{escape(href)}">{escape(inert(span.text))}</a>'
    tag = _TAGS.get(span.kind)
    return f"<{tag}>{escape(span.text)}</{tag}>" if tag else escape(span.text)


def _html_lines(lines: list[str]) -> Markup:
    return escape("\n".join([*map(inert, lines), ""]))


def _finish_markdown(value: Any) -> str:
    return value if isinstance(value, _Markdown) else _outside_blocks(_escape_markdown(inert(str(value))))


def as_markdown(spans: Spans, wording: Wording) -> _Markdown:
    texts = (_code(span.text) if span.kind == "code" else _escape_markdown(wording.punctuate(span)) for span in spans)
    return _Markdown(_outside_blocks("".join(texts)))


def _escape_markdown(text: str) -> str:
    return _MARKDOWN_ACTIVE.sub(r"\\\g<0>", text)


def _outside_blocks(text: str) -> str:
    """Keep the start of the text from opening a list, a rule or a code block."""
    return _MARKDOWN_BLOCK_START.sub(r"\1\\\2", text.strip())


def _code(text: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if "`" in text else f"{fence}{text}{fence}"
