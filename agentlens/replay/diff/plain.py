"""A comparison as lines for a terminal."""

from collections.abc import Iterator

from rich.cells import cell_len

from agentlens.replay.diff.account import FACETS, Account, Course, source_of, text_of
from agentlens.replay.diff.divergence import failed
from agentlens.replay.diff.moves import Move
from agentlens.report.screen import Piece, Screen, pad
from agentlens.report.spans import inert
from agentlens.report.terminal import pieces
from agentlens.report.wording import Wording
from agentlens.types.findings import MindRow

_TONES = {"failed": "failed", "good": "healthy"}


def diff_lines(account: Account, wording: Wording, screen: Screen) -> Iterator[str]:
    names = {role: wording.label(f"diff.role.{role}") for role in (*_TONES, "both")}
    width = max(map(cell_len, names.values())) + 2
    leads = {role: ("  " + pad(name, width), _TONES.get(role, "faint")) for role, name in names.items()}
    blank = (" " * (width + 2), "")

    for role, course in account.courses.items():
        yield from screen.wrap(_header(course, wording), (pad(names[role], width), _TONES[role]))
    yield ""
    yield from screen.wrap((text, "strong") for text, _ in pieces(wording.spans(account.summary), wording))
    if account.before:
        yield from screen.wrap(pieces(wording.spans(*account.before), wording))
    parted = {role: (course, course.move) for role, course in account.courses.items() if course.move}
    if not parted:
        return

    yield from ("", screen.paint(wording.label("diff.parted"), "strong"))
    for role, (_, move) in parted.items():
        yield from screen.wrap(_move(move, wording), leads[role], most=3)
        yield blank[0] + screen.paint(inert(source_of(move)), "faint")
    yield from ("", screen.paint(wording.label("diff.next"), "strong"))
    for role, (course, _) in parted.items():
        lines = [_move(move, wording) for move in course.following]
        lines.append([(wording.label("diff.more", moves=course.moves_left), "faint")])
        for index, line in enumerate(lines):
            yield from screen.wrap(line, blank if index else leads[role], most=1)
    yield ""
    for facet in FACETS:
        rows = {role: course.mind.get(facet) for role, course in account.courses.items()}
        mine, theirs = (row and (wording.text(row.statement), row.status) for row in rows.values())
        if mine or theirs:
            yield screen.paint(wording.label(f"facet.{facet}").capitalize(), "strong")
            for role, row in ({"both": rows["failed"]} if mine == theirs else rows).items():
                yield from screen.wrap(_mind(row, wording, cited=role != "both"), leads[role])


def _header(course: Course, wording: Wording) -> list[Piece]:
    session = course.analysis.session
    facts = [
        wording.label("diff.size", size=len(session.steps)),
        *([wording.label(f"outcome.{session.outcome}")] if session.outcome else []),
        *(f"{incident.kind} {incident.incident_id}" for incident in course.analysis.incidents[:2]),
    ]
    return [(inert(session.session_id), "strong"), *((f"  {fact}", "") for fact in facts)]


def _move(move: Move, wording: Wording) -> list[Piece]:
    what = (inert(move.step.tool or ""), "code") if move.call else (wording.label(f"step.{move.action}") + ":", "faint")
    failure = [(" " + wording.label("step.error").upper(), "error")] if failed(move) else []
    number = wording.filters.step(move.step.number)
    return [(number, "citation"), ("  ", ""), what, *failure, (" " + inert(text_of(move)), "")]


def _mind(row: MindRow | None, wording: Wording, *, cited: bool) -> list[Piece]:
    if not row:
        return [(wording.label("diff.nothing_held"), "faint")]
    grounds = [
        *([wording.label(f"belief.{row.status}")] if row.status else []),
        wording.label(f"basis.{row.basis}"),
        *([wording.filters.step(row.step)] if cited else []),
    ]
    tone = "contradicted" if row.status == "contradicted" else "faint"
    return [*pieces(wording.spans(row.statement), wording), (f" [{'; '.join(grounds)}]", tone)]
