"""The one way from steps to an analysis, for a scan, a live stream and a simulated run alike."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from agentlens.detectors import DETECTORS
from agentlens.detectors.base import Cleared, Detection
from agentlens.incidents.account import session_account
from agentlens.incidents.doubts import withhold_doubted
from agentlens.incidents.friction import command_runs, failures
from agentlens.incidents.grouping import group_findings
from agentlens.incidents.narration import make_incidents
from agentlens.incidents.opinions import Opinions
from agentlens.incidents.risk import assess_risk
from agentlens.incidents.stories import tell
from agentlens.incidents.suspects import rank_suspects
from agentlens.ingest.doubts import doubt_about
from agentlens.mind.fold import advance
from agentlens.mind.state import Mind
from agentlens.mind.statements import judge_reply
from agentlens.mind.timeline import timeline_rows
from agentlens.observe.results import Outcome
from agentlens.observe.scanning import Scanned, scan_steps
from agentlens.settings import Settings
from agentlens.types.events import Session, Status, Step
from agentlens.types.findings import Analysis, Finding, Incident, MindRow, RuleCheck, SkippedCheck, Suspect
from agentlens.types.opinions import Opinion

_STATUSES: dict[Outcome, Status] = {"succeeded": "ok", "failed": "error"}


def analyse(
    units: list[list[Session]], settings: Settings, opinions: Mapping[str, list[Opinion]] | None = None
) -> list[Analysis]:
    """Analyse a batch of units, each a root session with its sub-agents. `opinions` go by session id."""
    scanned = iter(scan_steps([step for unit in units for session in unit for step in session.steps]))
    analyses = []
    for unit in units:
        analysers = [Analyser(session, settings) for session in unit]
        for analyser, session in zip(analysers, unit, strict=True):
            analyser.take(session, zip(session.steps, scanned, strict=False))
        team = [analyser.mind for analyser in analysers]
        analyses += [one.analysis(team, (opinions or {}).get(one.mind.session.session_id, ())) for one in analysers]
    return analyses


class Analyser:
    """One session's mind, which can be asked for its conclusions after any step."""

    def __init__(self, session: Session, settings: Settings) -> None:
        self.mind = Mind(replace(session, steps=[]), settings)
        self._settings = settings

    def take(self, session: Session, steps: Iterable[tuple[Step, Scanned]]) -> None:
        """Go on with more steps. `session` gives what is now known of the whole."""
        mind, arriving = self.mind, list(steps)
        mind.session = replace(session, steps=mind.session.steps)
        # A true state for the whole record holds at its end, so it can judge only what was said last.
        last_said = next((step for step, _ in reversed(arriving) if step.kind == "say"), None)
        for step, scanned in arriving:
            mind.session.steps.append(step)
            if step is last_said and session.final_state:
                mind.facts.learn_truth(step.number, session.final_state)
            advance(mind, step, scanned)

    def incidents(self, since: int = 0) -> list[Incident]:
        """Those that the steps after `since` show."""
        view = self._view(since)
        return self._conclude(view, [view])[0]

    def analysis(self, team: Sequence[Mind] = (), opinions: Sequence[Opinion] = ()) -> Analysis:
        mind = self._view(0)
        team = [mind, *(other for other in team if other is not self.mind)]
        incidents, cleared, skipped, rule_checks = self._conclude(mind, team)
        suspects = rank_suspects(mind, incidents, team)
        rows = timeline_rows(mind) + [MindRow(item.step, "knowledge", item.reason, "inferred", 0.8) for item in cleared]
        # Only now, so that nothing a model says can sway the rules.
        said = Opinions(opinions, mind) if opinions else None
        if said:
            incidents, rows = said.incidents(incidents), [*said.rows(), *rows]
        risk_items = assess_risk(mind, incidents, self._settings.weights)
        summary, story = session_account(mind, incidents, cleared, suspects[0] if suspects else None)
        if said and (remarks := said.remarks()):
            story["opinion"] = remarks
        return Analysis(
            _settled(mind),
            sorted(rows, key=lambda row: row.step),
            mind.gauges,
            incidents,
            [Suspect(cause.step, cause.reason) for cause, _ in suspects],
            skipped,
            round(sum(item.points for item in risk_items), 2),
            risk_items,
            summary,
            story,
            [turn.summary() for turn in mind.turns if turn.messages],
            rule_checks,
            failures=failures(mind),
            command_runs=command_runs(mind),
        )

    def _view(self, since: int) -> Mind:
        """The last turn ends in the view alone, since a call may yet follow."""
        view = self.mind.since(since)
        judge_reply(view.beliefs, self.mind)
        return view

    def _conclude(
        self, mind: Mind, team: list[Mind]
    ) -> tuple[list[Incident], list[Cleared], list[SkippedCheck], list[RuleCheck]]:
        findings: list[Finding] = []
        cleared: list[Cleared] = []
        skipped: list[SkippedCheck] = []
        rule_checks: list[RuleCheck] = []
        for conclusion in (found for detect in DETECTORS for found in detect(mind, self._settings)):
            if isinstance(conclusion, Cleared):
                cleared.append(conclusion)
            elif isinstance(conclusion, SkippedCheck):
                skipped.append(conclusion)
            elif isinstance(conclusion, RuleCheck):
                rule_checks.append(conclusion)
            else:
                findings.append(tell(conclusion, mind, team) if isinstance(conclusion, Detection) else conclusion)
        own = [finding for finding in findings if not mind.session.step(finding.last_step).copied]
        own, skipped = withhold_doubted(mind.session, own, skipped)
        if rule_checks and doubt_about(mind.session):
            # Its breaches were withheld, so it must not count as having kept the rules.
            rule_checks = [RuleCheck(check.rule, 0, check.applied + check.unchecked) for check in rule_checks]
        return make_incidents(group_findings(own), mind), cleared, skipped, rule_checks


def _settled(mind: Mind) -> Session:
    """A copy of the session in which each result has the status that its text shows."""
    steps = list(mind.session.steps)
    for result in (*(attempt.result for attempt in mind.attempts if attempt.result), *mind.stray_results):
        step = steps[result.step.number - 1]
        status = _STATUSES.get(result.outcome, "ok" if result.outcome == "pending" and not step.status else step.status)
        # A look at a running command has no outcome of its own.
        if status != step.status and not mind.session.step(step.call_step or step.number).continues:
            steps[step.number - 1] = replace(step, status=status)
    return replace(mind.session, steps=steps)
