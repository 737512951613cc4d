"""Run the mind and the detectors over a batch of sessions, and put their conclusions together."""

from collections.abc import Mapping, Sequence

from agentlens.detectors import DETECTORS
from agentlens.detectors.base import Cleared
from agentlens.incidents.account import session_account
from agentlens.incidents.grouping import group_findings
from agentlens.incidents.narration import make_incident
from agentlens.incidents.opinions import Opinions
from agentlens.incidents.risk import assess_risk
from agentlens.incidents.suspects import rank_suspects
from agentlens.mind.fold import reconstruct
from agentlens.mind.signals import read_signals
from agentlens.mind.state import Mind
from agentlens.settings import Settings
from agentlens.types.events import Session
from agentlens.types.findings import Analysis, Finding, MindRow, SkippedCheck, Suspect
from agentlens.types.opinions import Opinion


def analyse(
    units: list[list[Session]], settings: Settings, opinions: Mapping[str, list[Opinion]] | None = None
) -> list[Analysis]:
    """Analyse a batch of units, each a root session with its sub-agents. `opinions` go by session id."""
    opinions = opinions or {}
    signals = read_signals([step for unit in units for session in unit for step in session.steps])
    analyses, start = [], 0
    for unit in units:
        minds = []
        for session in unit:
            end = start + len(session.steps)
            minds.append(reconstruct(session, signals[start:end], settings))
            start = end
        analyses += [conclude(mind, minds, settings, opinions.get(mind.session.session_id, ())) for mind in minds]
    return analyses


def conclude(mind: Mind, team: list[Mind], settings: Settings, opinions: Sequence[Opinion] = ()) -> Analysis:
    findings: list[Finding] = []
    cleared: list[Cleared] = []
    skipped: list[SkippedCheck] = []
    for detect in DETECTORS.values():
        for conclusion in detect(mind, settings):
            if isinstance(conclusion, Cleared):
                cleared.append(conclusion)
            elif isinstance(conclusion, SkippedCheck):
                skipped.append(conclusion)
            elif not mind.session.step(conclusion.last_step).copied:
                findings.append(conclusion)
    incidents = [make_incident(group, mind, team) for group in group_findings(findings)]
    suspects = rank_suspects(mind, incidents, team)
    rows = mind.rows + [MindRow(item.step, "knowledge", item.reason, "inferred", 0.8) for item in cleared]
    # Only now, so that nothing a model says can sway the rules.
    said = Opinions(opinions, mind) if opinions else None
    if said:
        incidents, rows = said.incidents(incidents), [*said.rows(), *rows]
    risk_items = assess_risk(mind, incidents, settings.weights)
    summary, story = session_account(mind, incidents, cleared, suspects[0] if suspects else None)
    if said and (remarks := said.remarks()):
        story["opinion"] = remarks
    return Analysis(
        mind.session,
        sorted(rows, key=lambda row: row.step) if cleared or said else rows,
        mind.gauges,
        incidents,
        [Suspect(cause.step, cause.reason) for cause, _ in suspects],
        skipped,
        round(sum(item.points for item in risk_items), 2),
        risk_items,
        summary,
        story,
    )
