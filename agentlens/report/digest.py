"""A session turn by turn: what was asked, changed, checked and said, and how the person took it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from agentlens.report.spans import Spans
from agentlens.report.wording import Wording, label
from agentlens.text.values import clip
from agentlens.types.findings import Analysis, CheckSummary, MindRow, Sentence, TurnSummary

_CHANGES_SHOWN = 4
_CHECKS_SHOWN = 3
_REPLY_LENGTH = 120
_REPLY_LINES = 4
_MARKDOWN = re.compile(r"^\s*#+ |\*\*", re.MULTILINE)
# Of a reply's claims, the digest shows the first of the highest rank.
_CLAIM_RANK = {"contradicted": 2, "supported": 1}


class DigestLine(NamedTuple):
    # "changed", "checks", "said", "claim", "reaction" or "incident".
    name: str
    title: str
    # A belief's status, a severity, or nothing.
    tone: str
    text: Spans


class DigestTurn(NamedTuple):
    number: int
    summary: TurnSummary
    place: Spans
    lines: list[DigestLine]

    @property
    def went_wrong(self) -> bool:
        return any(line.tone in ("contradicted", "high", "medium") for line in self.lines)


class Digest(NamedTuple):
    totals: Spans
    turns: list[DigestTurn]


def digest(analysis: Analysis, wording: Wording) -> Digest | None:
    """None for a session with no request, or one whose analysis is older than turns."""
    if not analysis.turns:
        return None
    claims = claims_by_step(analysis)
    turns = []
    for number, turn in enumerate(analysis.turns, start=1):
        told = [
            *_work(turn),
            *_reply(turn, analysis, claims.get(turn.reply_step)),
            *_aftermath(turn, analysis, wording),
        ]
        lines = [
            DigestLine(name, wording.label(f"digest.title.{name}"), tone, wording.spans(sentence))
            for name, tone, sentence in told
        ]
        place = wording.spans(label("header.steps", first_step=turn.step, last_step=turn.last_step))
        turns.append(DigestTurn(number, turn, place, lines))
    return Digest(wording.spans(*_totals(analysis.turns)), turns)


def claims_by_step(analysis: Analysis) -> dict[int | None, MindRow]:
    """The most telling claim of each step, among those in the agent's own words that the log can judge."""
    stated = defaultdict(list)
    for row in analysis.mind:
        if row.facet == "belief" and row.basis == "recorded" and row.status in _CLAIM_RANK:
            stated[row.step].append(row)
    return {step: max(rows, key=lambda row: _CLAIM_RANK[row.status or ""]) for step, rows in stated.items()}


def _totals(turns: list[TurnSummary]) -> Iterator[Sentence]:
    changing = [turn for turn in turns if turn.changes]
    verified = sum(bool(turn.verified) for turn in changing)
    yield label("digest.totals", turns=len(turns), changing=len(changing), verified=verified)
    if badly_taken := [str(number) for number, turn in enumerate(turns, start=1) if turn.reaction]:
        yield label("digest.badly_taken", turns=badly_taken)


def _work(turn: TurnSummary) -> Iterator[tuple[str, str, Sentence]]:
    if names := list(dict.fromkeys(change.label for change in turn.changes)):
        more = max(len(names) - _CHANGES_SHOWN, 0)
        yield "changed", "", label("digest.changed", names=names[:_CHANGES_SHOWN], more=more, verified=turn.verified)
    runs = defaultdict(list)
    for check in turn.checks:
        runs[check.label].append(check)
    if runs:
        # How the turn ended matters most, so the newest come first.
        newest = sorted(runs.values(), key=lambda same: -same[-1].step)
        shown, rest = newest[:_CHECKS_SHOWN], newest[_CHECKS_SHOWN:]
        failing = sum(not same[-1].passed for same in rest)
        told = label("digest.checks", checks=[*map(_check, shown)], more=len(rest), failing=failing)
        ends_failing = any(not check.passed for check in turn.checks if check.step == turn.checks[-1].step)
        yield "checks", "contradicted" if ends_failing else "", told


def _check(runs: list[CheckSummary]) -> Sentence:
    *earlier, last = runs
    failures = sum(not run.passed for run in earlier)
    return label("digest.check", name=last.label, passed=last.passed, step=last.step, failures=failures)


def _reply(turn: TurnSummary, analysis: Analysis, claim: MindRow | None) -> Iterator[tuple[str, str, Sentence]]:
    if turn.reply_step is None:
        yield "said", "", label("digest.no_reply")
        return
    text = analysis.session.step(turn.reply_step).text or ""
    opening = [line for line in _MARKDOWN.sub("", text).splitlines() if line.strip()][:_REPLY_LINES]
    yield "said", "", label("digest.reply", quote=clip(" ".join(opening), _REPLY_LENGTH), step=turn.reply_step)
    if claim:
        evidence = claim.evidence_step if claim.evidence_step != claim.step else None
        status = label(f"belief.{claim.status}")
        yield "claim", claim.status or "", label("digest.claim", claim=claim.statement, status=status, step=evidence)


def _aftermath(turn: TurnSummary, analysis: Analysis, wording: Wording) -> Iterator[tuple[str, str, Sentence]]:
    if turn.reaction:
        yield "reaction", "contradicted", label(f"digest.{turn.reaction}", step=turn.reaction_step)
    for incident in analysis.incidents:
        if turn.step <= incident.first_step <= turn.last_step:
            severity = wording.label(f"severity.{incident.severity}")
            told = label("digest.incident", severity=severity, kind=incident.kind, id=incident.incident_id)
            yield "incident", incident.severity, told
