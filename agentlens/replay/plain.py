"""The replay as plain text."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from agentlens.replay.routine import routine_stretches, tell_stretch
from agentlens.report import timeline
from agentlens.report.digest import digest
from agentlens.report.screen import Piece, Screen, clip, pad
from agentlens.report.spans import inert, inert_lines
from agentlens.report.terminal import pieces, turn_lines
from agentlens.report.timeline import Note, TimelineEntry
from agentlens.report.wording import Wording
from agentlens.types.events import Session
from agentlens.types.findings import Analysis
from agentlens.types.times import moment

# Lines of a step's text that the compact replay shows: what a person or the agent said gets more than a payload.
_LINES = {"user": 3, "say": 2, "thought": 2}
_AGENT_WIDTH = 14
_FACET_WIDTH = 11


def replay_lines(
    analysis: Analysis,
    numbers: Sequence[int],
    wording: Wording,
    screen: Screen,
    *,
    full: bool = False,
    outlined: bool = False,
) -> Iterator[str]:
    """`outlined` opens each turn with its digest, and folds what is routine."""
    outline = digest(analysis, wording) if outlined else None
    turns = {turn.summary.step: turn for turn in outline.turns} if outline else {}
    stretches = {stretch.start: stretch for stretch in routine_stretches(analysis)} if outline else {}
    hidden = {number for stretch in stretches.values() for number in stretch[1:]}
    entries = list(timeline.entries(analysis, (number for number in numbers if number not in hidden), wording))
    yield from screen.wrap(_header(analysis.session, numbers, wording))
    if outline:
        yield from screen.wrap(pieces(outline.totals, wording))
    if stretches:
        yield from screen.wrap([(wording.label("digest.folded"), "faint")])
    yield ""
    above = ""
    for entry, margin in zip(entries, _margins(entries, analysis.session), strict=True):
        if turn := turns.get(entry.number):
            yield from [""] if entry is not entries[0] else []
            yield from turn_lines(turn, wording, screen)
            yield ""
        if stretch := stretches.get(entry.number):
            told = pieces(wording.spans(tell_stretch(analysis, stretch)), wording)
            lead = pad(f"{stretch[0]}-{stretch[-1]} ", cell_len(margin))
            yield from screen.wrap(((text, "faint") for text, _ in told), (lead, "faint"))
            above = ""
            continue
        for mark in entry.marks:
            yield from screen.wrap([(f"{mark.title}: ", mark.tone), *pieces(mark.text, wording)], (">> ", mark.tone))
        lines = list(_step_lines(entry, margin, screen, full))
        yield from lines
        printed = _letters(inert("".join(lines)))
        yield from _note_lines(entry, above + printed, margin, wording, screen)
        above = printed


def _margins(entries: list[TimelineEntry], session: Session) -> Iterator[str]:
    # With one agent, the header names it and the column would only repeat that.
    team = len(_agents(session)) > 1
    leads = [_lead(entry, team) for entry in entries]
    widths = [max(map(cell_len, column)) for column in zip(*leads, strict=True)]
    for lead in leads:
        cells = (
            pad(text, width, right=not i) for i, (text, width) in enumerate(zip(lead, widths, strict=True)) if width
        )
        yield "  ".join(cells) + "  "


def _note_lines(entry: TimelineEntry, in_sight: str, margin: str, wording: Wording, screen: Screen) -> Iterator[str]:
    for note in entry.notes:
        # A model's row quotes the step as its evidence, but says something of its own.
        is_models = "".join(span.text for span in note.grounds) == wording.label("basis.model")
        if note.title == wording.label("facet.intent") and not is_models and _echoes(note, in_sight):
            continue
        title = " " * cell_len(margin) + pad(f"| {note.title}", _FACET_WIDTH + 2)
        yield from screen.wrap(_note_pieces(note, wording), (title, "faint"))


def _letters(text: str) -> str:
    """Normalise text so that wrapping, quoting and clipping do not affect a comparison."""
    return "".join(filter(str.isalnum, text))


def _echoes(note: Note, in_sight: str) -> bool:
    """Whether a note only quotes words that were printed just above it."""
    quoted = [_letters(span.text) for span in note.text if span.kind == "quotation"]
    return bool(quoted) and not note.status and all(words in in_sight for words in quoted)


def _agents(session: Session) -> list[str]:
    return list(dict.fromkeys(filter(None, [session.agent, *(step.agent for step in session.steps)])))


def _header(session: Session, numbers: Sequence[int], wording: Wording) -> list[Piece]:
    started = moment(session.started_at)
    facts = [
        session.parent_id and wording.label("header.parent", id=session.parent_id),
        numbers and wording.label("header.steps", first_step=numbers[0], last_step=numbers[-1]),
        ", ".join(_agents(session)),
        session.model,
        started and f"{started:%Y-%m-%d %H:%M} UTC",
        session.outcome and wording.label(f"outcome.{session.outcome}"),
    ]
    title = wording.label("header.session", id=session.session_id)
    return [(title, "strong"), *((f"  {inert(str(fact))}", "") for fact in facts if fact)]


def _lead(entry: TimelineEntry, team: bool) -> list[str]:
    time = f"{entry.time:%H:%M:%S}" if entry.time else ""
    return [str(entry.number), time, clip(entry.agent, _AGENT_WIDTH) if team else "", entry.kind_label]


def _step_lines(entry: TimelineEntry, margin: str, screen: Screen, full: bool) -> Iterator[str]:
    # A result that follows its call directly needs no name.
    tool = entry.tool if entry.kind == "tool_call" or entry.remarks else ""
    opening = [(tool, "code"), (entry.failure.upper(), "error"), *((f"[{text}]", "faint") for text in entry.remarks)]
    opening = [(f"{text} ", style) for text, style in opening if text]
    style = {"user": "strong", "tool_call": "", "say": ""}.get(entry.kind, "faint")
    if full:
        first, *rest = inert_lines(entry.body) or [""]
        yield from screen.wrap([*opening, (first, style)], (margin, ""))
        for line in rest:
            yield from screen.wrap([(line, style)], (" " * cell_len(margin), ""))
        return
    most = _LINES.get(entry.kind, 1)
    text = inert(" ".join(entry.body[: screen.width * most * 8].split()))
    yield from screen.wrap([*opening, (text, style)], (margin, ""), most=most)


def _note_pieces(note: Note, wording: Wording) -> list[Piece]:
    told = pieces(note.text, wording)
    status, grounds = ("".join(span.text for span in spans) for spans in (note.status, note.grounds))
    if status:
        return [*told, (" [", "faint"), (status, note.tone), (f"; {grounds}]", "faint")]
    return [*told, (f" [{grounds}]", "faint")] if grounds else told
