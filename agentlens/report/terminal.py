"""A narrative or a digest as lines for a terminal."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.cells import cell_len

from agentlens.report.digest import Digest, DigestTurn
from agentlens.report.narrative import Narrative, NarrativePart
from agentlens.report.screen import Piece, Screen, clip, pad
from agentlens.report.spans import Spans, inert
from agentlens.report.wording import Wording

_LABEL_WIDTH = 8
_TURN_WIDTH = 12
_TURNS_IN_FULL = 12
_SHORTEST_REQUEST = 20


def pieces(spans: Spans, wording: Wording) -> list[Piece]:
    return [(wording.punctuate(span), span.kind) for span in spans]


def narrative_lines(narrative: Narrative, wording: Wording, screen: Screen) -> Iterator[str]:
    kind = [(f"  {narrative.kind}", "strong")] if narrative.kind else []
    yield from screen.wrap(
        [
            (narrative.verdict, narrative.tone),
            *kind,
            ("  ".join(["", *narrative.place, *filter(None, [narrative.standing])]), ""),
        ]
    )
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


def digest_lines(digest: Digest, wording: Wording, screen: Screen) -> Iterator[str]:
    yield from screen.wrap(pieces(digest.totals, wording), (wording.label("digest.title") + "  ", "strong"))
    is_long = len(digest.turns) > _TURNS_IN_FULL
    if is_long:
        yield from screen.wrap([(wording.label("digest.shortened"), "faint")])
    for is_brief, turns in groupby(
        digest.turns, lambda one: is_long and not one.went_wrong and one != digest.turns[-1]
    ):
        if is_brief:
            yield from ["", *(_brief_line(turn, wording, screen) for turn in turns)]
        else:
            yield from (line for turn in turns for line in ["", *turn_lines(turn, wording, screen)])


def _brief_line(turn: DigestTurn, wording: Wording, screen: Screen) -> str:
    name = pad(wording.label("digest.turn", number=turn.number), _TURN_WIDTH)
    changes = len({change.label for change in turn.summary.changes})
    work = wording.label("digest.brief", changes=changes, verified=turn.summary.verified) if changes else ""
    facts = "  ".join(filter(None, [work, "".join(span.text for span in turn.place)]))
    room = max(screen.width - cell_len(name + facts) - 2, _SHORTEST_REQUEST)
    return f"{name}{pad(clip(inert(turn.summary.request), room), room)}  {screen.paint(facts, 'faint')}"


def turn_lines(turn: DigestTurn, wording: Wording, screen: Screen) -> Iterator[str]:
    name = wording.label("digest.turn", number=turn.number)
    request = [(inert(turn.summary.request), "strong"), ("  ", ""), *pieces(turn.place, wording)]
    yield from screen.wrap(request, (pad(name, _TURN_WIDTH), "strong"))
    for line in turn.lines:
        yield from screen.wrap(pieces(line.text, wording), (pad(f"  {line.title}", _TURN_WIDTH), line.tone or "faint"))
