"""Render a page that extends formal.html.j2: a document to be printed, filed or handed over."""

from typing import Any

from agentlens.report import markup
from agentlens.report.html.assets import Assets
from agentlens.report.wording import Wording
from agentlens.version import __version__


def render_formal(template: str, values: dict[str, Any], wording: Wording) -> str:
    pages = markup.environment("html", wording)
    pages.globals.update(assets=Assets(pages), number=wording.filters.number, duration=wording.filters.duration)
    return pages.get_template(template).render(values, version=__version__)
