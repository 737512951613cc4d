"""Describe a comparison, for output as text or JSON."""

from collections.abc import Iterator
from typing import Any, get_args

from msgspec import Struct

from agentlens.replay.diff.divergence import Comparison, Parting, Side, failed
from agentlens.replay.diff.moves import Move
from agentlens.report.narrative import short_path
from agentlens.report.standing import standing_steps
from agentlens.report.wording import Wording, label
from agentlens.text.values import clip
from agentlens.types.findings import Analysis, Facet, MindRow, Sentence

FACETS: tuple[Facet, ...] = get_args(Facet)
NEXT_MOVES = 4
_LOOKUPS_SHOWN = 3
_LONGEST_TEXT = 240


class Course(Struct):
    """One session from the divergence onwards."""

    analysis: Analysis
    move: Move | None
    following: list[Move]
    moves_left: int
    mind: dict[Facet, MindRow]


class Account(Struct):
    comparison: Comparison
    summary: Sentence
    # What led up to the parting.
    before: list[Sentence]
    courses: dict[str, Course]


def failed_first(one: Analysis, other: Analysis) -> tuple[Analysis, Analysis, bool]:
    """The failed session, the good one, and whether the logs show which is which. If not, the order given stands."""
    mine, theirs = ({"failed": 2, None: 1, "succeeded": 0}[a.session.outcome] for a in (one, other))
    if theirs > mine:
        return other, one, True
    # A good session may have an incident too, so incidents confirm the order but never change it.
    return one, other, mine > theirs or (bool(one.incidents) and not other.incidents)


def account_of(comparison: Comparison) -> Account:
    parting = comparison.parting
    courses = {
        "failed": _course(comparison.failed, parting.failed if parting else None, parting),
        "good": _course(comparison.good, parting.good if parting else None, parting),
    }
    if not parting:
        return Account(comparison, label("diff.none"), [], courses)
    named = {role: _name(course.move) for role, course in courses.items()}
    summary = label(f"diff.parting.{parting.kind}", **named, **parting.details, reason=parting.reason)
    return Account(comparison, summary, list(_before(comparison, parting)), courses)


def _before(comparison: Comparison, parting: Parting) -> Iterator[Sentence]:
    theirs = {move.key for move in comparison.good.calls()}
    last = parting.failed.step.number if parting.failed else 0
    earlier = [move for move in comparison.failed.calls() if move.step.number < last]
    if earlier:
        yield label("diff.shared", calls=len(earlier), shared=sum(move.key in theirs for move in earlier))
    if parting.good and parting.kind != "unread" and (unread := comparison.unread(parting.good)):
        shown = unread[-_LOOKUPS_SHOWN:]
        yield label("diff.unread", calls=[_name(m) for m in shown], steps=[m.step.number for m in shown])


def _name(move: Move | None) -> str:
    if not move or not move.call:
        return ""
    if move.call.label() == move.action and move.terms:
        return f"{move.action} {clip(next(iter(move.terms.values())), 40)}"
    return move.call.label()


def _course(side: Side, move: Move | None, parting: Parting | None) -> Course:
    if not move or not parting:
        return Course(side.analysis, None, [], 0, {})
    rest = side.moves[side.moves.index(move) + 1 :]
    # Where the answers differed, what counts is the mind that has heard them.
    last = move.result.number if move.result and parting.kind in ("failure", "result") else move.step.number
    since = {facet: steps[last - 1] for facet, steps in standing_steps(side.analysis).items()}
    mind = {
        row.facet: row for row in side.analysis.mind if row.step <= last and row.step == since.get(row.facet, row.step)
    }
    return Course(side.analysis, move, rest[:NEXT_MOVES], len(rest[NEXT_MOVES:]), mind)


def text_of(move: Move) -> str:
    return clip((move.step.arguments if move.call else move.step.text) or "", _LONGEST_TEXT)


def source_of(move: Move) -> str:
    return f"{short_path(move.step.source_path)}:{move.step.source_line}"


def as_json(account: Account, warnings: list[str], wording: Wording) -> dict[str, Any]:
    parting = account.comparison.parting
    return {
        "same_task": account.comparison.same_task,
        "warnings": warnings,
        "summary": wording.text(account.summary),
        "parting": {"kind": parting.kind, **parting.details} if parting else None,
        "before": [wording.text(told) for told in account.before],
        **{role: _course_json(course, wording) for role, course in account.courses.items()},
        "alignment": [[move.step.number if move else None for move in row] for row in account.comparison.rows],
    }


def _course_json(course: Course, wording: Wording) -> dict[str, Any]:
    mind = {
        facet: {"step": row.step, "statement": wording.text(row.statement), "status": row.status, "basis": row.basis}
        for facet, row in course.mind.items()
    }
    return {
        "session_id": course.analysis.session.session_id,
        "outcome": course.analysis.session.outcome,
        "incident_ids": [incident.incident_id for incident in course.analysis.incidents],
        "at": _move_json(course.move) if course.move else None,
        "next": [_move_json(move) for move in course.following],
        "mind": {facet: mind.get(facet) for facet in FACETS},
    }


def _move_json(move: Move) -> dict[str, Any]:
    step = move.step
    return {
        "step": step.number,
        "kind": step.kind,
        "tool": step.tool,
        "arguments": step.arguments,
        "text": step.text,
        "failed": failed(move),
        "source_path": step.source_path,
        "source_line": step.source_line,
    }
