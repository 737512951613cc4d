"""Render a page that extends formal.html.j2: a document to be printed, filed or handed over."""

import re
from typing import Any

from agentlens.report import markup
from agentlens.report.html.assets import Assets
from agentlens.report.wording import Wording
from agentlens.version import __version__

# Log text is escaped, so these match only what the templates wrote.
_HEADED_TABLE = re.compile(r"(?s)(<thead>.*?</thead>)(.*?</table>)")
_HEADING = re.compile(r"(?s)<th\b[^>]*>(.*?)</th>")
_ROW = re.compile(r"(?s)<tr\b.*?</tr>")
_CELL = re.compile(r"<t[dh]\b")
_TAG = re.compile(r"<[^>]*>")


def render_formal(template: str, values: dict[str, Any], wording: Wording) -> str:
    pages = markup.environment("html", wording)
    pages.globals.update(assets=Assets(pages), number=wording.filters.number, duration=wording.filters.duration)
    return _HEADED_TABLE.sub(_name_cells, pages.get_template(template).render(values, version=__version__))


def _name_cells(table: re.Match[str]) -> str:
    """A phone shows a row's cells one under another, so each carries its column's heading."""
    headings = [_TAG.sub("", heading).replace('"', "&quot;") for heading in _HEADING.findall(table[1])]

    def named(row: re.Match[str]) -> str:
        names = iter(headings)
        return _CELL.sub(lambda cell: f'{cell[0]} data-column="{next(names, "")}"', row[0])

    return table[1] + _ROW.sub(named, table[2])
