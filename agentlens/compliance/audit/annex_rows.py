"""Write each session's annex rows, and keep the counts for the report."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from agentlens.compliance.audit.actions import Action, Conduct
from agentlens.compliance.audit.annexes import Annex
from agentlens.compliance.audit.measures import Observed
from agentlens.compliance.audit.period import Row
from agentlens.report.opinion_badge import standing
from agentlens.report.wording import Wording
from agentlens.text.values import clip
from agentlens.types.events import Session, Step
from agentlens.types.findings import Analysis, Incident
from agentlens.types.times import zoned_moment

_LONGEST_REPLY = 200
_LONGEST_ARGUMENTS = 500
# The actions that the report lists, most pressing first.
_UNAPPROVED = {"not_agreed": 0, "refused": 1, "not_asked": 2}


class Registers:
    def __init__(self, annexes: Mapping[str, Annex], wording: Wording, printed: Iterable[Row]) -> None:
        """`printed` are the incidents that the report shows, in order."""
        self._annexes, self._wording = annexes, wording
        self._printed = {row["incident_id"]: (place, row["others"]) for place, row in enumerate(printed)}
        self.sub_agents = 0
        # Sessions to which no policy rule is known to apply.
        self.ungoverned = 0
        self.raised_by_model = 0
        # The rules' incidents that a model disputes.
        self.disputed = 0
        self.analysed_with: Counter[str] = Counter()
        # Sessions, by kind of check.
        self.skipped: Counter[str] = Counter()
        self.severities_by_kind: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.severities: Counter[str] = Counter()
        # Closing an incident leaves its verdict standing, so "closed" counts only those without one.
        self.verdicts: Counter[str] = Counter()
        self.causes: Counter[str | None] = Counter()
        self.approvals_by_action: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.approvals: Counter[str] = Counter()
        # By agent, relation and other party.
        self.contacts: Counter[tuple[str | None, str, str | None]] = Counter()

    def add_session(
        self, member: Row, analysis: Analysis, conduct: Conduct, reacted: dict[str, int | None], observed: Observed
    ) -> None:
        session = analysis.session
        self.sub_agents += session.parent_id is not None
        self.analysed_with[member["analysed_with"]] += 1
        described = ("session_id", "parent_id", "agent", "model", "prompt_version", "outcome", "rating")
        self._annexes["sessions"].add(
            member
            | {name: getattr(session, name) for name in described}
            | {name: next(iter(observed[name]), None) for name in ("turns", "seconds")}
            | {f"{name}_step": reacted.get(name) for name in ("asks_why", "confused", "wants_person")}
            | {"placed_by": "start time" if member["started_at"] else "ingest time (undated)"}
            | {"risk": analysis.risk, "incidents": len(analysis.incidents), "hand_over_step": conduct.hand_over},
            None,
        )
        self.skipped.update({check.kind for check in analysis.skipped})
        for check in analysis.skipped:
            row = {"session_id": session.session_id, "kind": check.kind, "reason": self._wording.text(check.reason)}
            self._annexes["checks-not-run"].add(row, None)
        alike: defaultdict[object, list[int]] = defaultdict(list)
        for action in conduct.actions:
            steps = alike[action.call.main.name, action.approval, action.result, action.reply and action.reply.number]
            steps.append(action.call.step.number)
            self._add_action(session, action, steps)
        for contact in conduct.contacts():
            self._annexes["other-ai"].add({"session_id": session.session_id, **contact._asdict()}, None)
            other = None if contact.relation == "sub_agent" else contact.other
            self.contacts[contact.agent, contact.relation, other] += 1

    def add_incident(self, session: Session, incident: Incident, review: Row) -> None:
        """`review` holds the cause as it now stands, which a reviewer may have changed."""
        self.severities_by_kind[incident.kind][incident.severity] += 1
        self.severities[incident.severity] += 1
        self.verdicts[review["verdict"] or review["status"]] += 1
        self.causes[review["component"]] += review["verdict"] != "dismissed"
        row = review | _place(session, session.step(incident.first_step))
        row |= {"kind": incident.kind, "severity": incident.severity, "summary": self._wording.text(incident.summary)}
        # The tool's reason no longer explains a cause that a reviewer has changed.
        row["cause"] = None if review["reassigned"] else self._wording.text(incident.cause.reason)
        row |= self._opinions(incident)
        self.raised_by_model += incident.basis == "model"
        self.disputed += (incident.basis, incident.opinion) == ("rule", "disputes")
        place, others = self._printed.get(incident.incident_id, (None, 0))
        # A breach's own account has the rule's words and the values that broke it.
        is_breach = (incident.kind, incident.basis) == ("policy_violation", "rule")
        told = incident.story["happened"] if is_breach else [incident.summary]
        row |= {"told": told, "reason": incident.cause.reason, "others": others}
        self._annexes["incidents"].add(row, None if place is None else (place,))

    def commonest_actions(self, most: int) -> list[tuple[str, Counter[str]]]:
        return sorted(self.approvals_by_action.items(), key=lambda item: (-item[1].total(), item[0]))[:most]

    def _opinions(self, incident: Incident) -> Row:
        """The judge is the model that raised the incident, or else the last to rule on it."""
        rulings = [told for told in incident.story.get("opinion", []) if told.key == "model.ruling"]
        judge = incident.summary.params if incident.basis == "model" else rulings[-1].params if rulings else {}
        return {
            "basis": incident.basis,
            "judge": judge.get("model"),
            "judge_prompt_version": judge.get("prompt_version"),
            "opinion": incident.opinion,
            "opinion_text": " ".join(map(self._wording.text, rulings)) or None,
            "doubts": [self._wording.spans(told) for told in rulings if told.params["stance"] != "agrees"],
            "standing": standing(incident, self._wording),
        }

    def _add_action(self, session: Session, action: Action, steps: list[int]) -> None:
        """`steps` collects the steps of similar actions, which the report shows as one row."""
        call, proposal, reply = action.call, action.proposal, action.reply
        self.approvals_by_action[call.main.name][action.approval] += 1
        self.approvals[action.approval] += 1
        row = _place(session, call.step) | {
            "steps": steps,
            "action": call.main.name,
            "effect": call.main.effect,
            "result": action.result,
            "approval": action.approval,
            "proposal_step": proposal and proposal.number,
            "reply_step": reply and reply.number,
            "reply": clip(reply.text, _LONGEST_REPLY) if reply and reply.text else None,
            "arguments": call.step.arguments and clip(call.step.arguments, _LONGEST_ARGUMENTS),
        }
        urgency = _UNAPPROVED.get(action.approval)
        rank = (
            None
            if urgency is None or len(steps) > 1
            else (action.result == "error", urgency, call.main.effect != "send")
        )
        self._annexes["actions"].add(row, rank)


def _place(session: Session, step: Step) -> Row:
    return {
        "session_id": session.session_id,
        "step": step.number,
        "occurred_at": zoned_moment(step.occurred_at),
        "agent": step.agent or session.agent,
        "source_path": step.source_path,
        "source_line": step.source_line,
    }
