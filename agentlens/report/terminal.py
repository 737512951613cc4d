"""A narrative as lines for a terminal."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from agentlens.report.narrative import Narrative, NarrativePart
from agentlens.report.screen import Piece, Screen, pad
from agentlens.report.spans import Spans
from agentlens.report.wording import Wording

_LABEL_WIDTH = 8


def pieces(spans: Spans, wording: Wording) -> list[Piece]:
    return [(wording.punctuate(span), span.kind) for span in spans]


def narrative_lines(narrative: Narrative, wording: Wording, screen: Screen) -> Iterator[str]:
    kind = [(f"  {narrative.kind}", "strong")] if narrative.kind else []
    yield from screen.wrap([(narrative.verdict, narrative.tone), *kind, ("  ".join(["", *narrative.place]), "")])
    yield ""
    yield from screen.wrap((text, "strong") for text, _ in pieces(narrative.summary, wording))
    yield ""
    yield from part_lines(narrative.parts, wording, screen)


def part_lines(parts: Sequence[NarrativePart], wording: Wording, screen: Screen) -> Iterator[str]:
    width = max([_LABEL_WIDTH, *(cell_len(part.title) for part in parts)]) + 2
    for part in parts:
        for index, paragraph in enumerate(part.paragraphs):
            lead = (pad("", width), "") if index else (pad(part.title, width), "strong")
            if part.name == "evidence":
                # Left whole and bare, so that it can be copied or clicked.
                yield screen.paint(*lead) + "".join(span.text for span in paragraph)
            else:
                yield from screen.wrap(pieces(paragraph, wording), lead)
