"""Move through a session in windows: infer, check the inferences against the steps, and carry them forward."""

from typing import Any

from msgspec.structs import replace

from agentlens.llm.asking import Asker, Unusable
from agentlens.llm.replies import CHECKING, CONFIDENCE, READING, RawFinding, RawInference, Revision
from agentlens.llm.shown_steps import ShownSteps, step_share, windows
from agentlens.settings.llm import Models
from agentlens.text.values import clip
from agentlens.types.events import AGENT_KINDS, Session, Step
from agentlens.types.opinions import Gap, Inference, ModelFinding, Opinion

Hypothesis = Inference | ModelFinding

LONGEST_STATEMENT = 300
# How often a window is halved. A model that rambles does so at any size, but an overflow ends.
MOST_HALVINGS = {"cut_off": 1, "too_long": 6}
CARRIED = {"goal": 2, "belief": 3, "intent": 1, "knowledge_gap": 3}
FINDINGS_CARRIED = 3


class SessionReader:
    def __init__(self, session: Session, opinion: Opinion, asker: Asker, settings: Models) -> None:
        self._session, self._opinion, self._asker, self._settings = session, opinion, asker, settings
        self._numbers = {step.key: step.number for step in session.steps}
        self._policies = {policy.id: policy for policy in settings.policies}
        self._requests: list[Step] = []
        self._instructions = next((step for step in session.steps[:3] if step.kind == "system"), None)

    def read(self) -> None:
        for window in windows(self._session.steps, self._settings):
            self._read(window, 0)

    def _read(self, window: list[Step], halvings: int) -> None:
        try:
            if any(step.kind in AGENT_KINDS and not step.copied for step in window):
                self._infer(window, halvings)
        except Unusable as unusable:
            if halvings < MOST_HALVINGS.get(unusable.flaw, 0):
                middle = len(window) // 2
                for half in filter(None, (window[:middle], window[middle:])):
                    self._read(half, halvings + 1)
                return
            self._opinion.gaps.append(Gap(unusable.flaw, (window[0].key, window[-1].key)))
        # A sub-agent's task comes from its parent, as context.
        asks = ("user", "context") if self._session.parent_id else ("user",)
        self._requests += [step for step in window if step.kind in asks]

    def _infer(self, window: list[Step], halvings: int) -> None:
        shown = ShownSteps()
        shrink = 1 + halvings // 2
        for step in window:
            shown.add(step, step_share(step, self._settings) // shrink)
        instructions = [self._instructions] if self._instructions else []
        earlier = [s for s in (*instructions, *self._requests[:1], *self._requests[-2:]) if s.number < window[0].number]
        for step in earlier:
            shown.add(step, self._settings.window_tokens // (4 if step.kind == "system" else 12) // shrink)
        steps = {"earlier_steps": shown.data(earlier), "steps": shown.data(window)}
        reply = self._asker.ask(READING, {"your_state_so_far": self._state(), **steps})
        # What was said of earlier windows stands, and a fork's copied history belongs to another session.
        own = {step.number for step in window if not step.copied}
        offered = [
            *(_inference(said, shown) if said.step in own else None for said in reply.of(RawInference)),
            *(self._finding(said, shown) if said.step in own else None for said in reply.of(RawFinding)),
        ]
        grounded = list({repr(one): one for one in offered if one}.values())
        checked = self._checked(grounded, steps, shown) if grounded else []
        self._opinion.dropped += reply.malformed + offered.count(None)
        self._opinion.inferences += [one for one in checked if isinstance(one, Inference)]
        self._opinion.findings += [one for one in checked if isinstance(one, ModelFinding)]

    def _finding(self, said: RawFinding, shown: ShownSteps) -> ModelFinding | None:
        quote, against = shown.quote(said.step, said.quote), shown.quote(said.against_step, said.against_quote)
        policy = self._policies.get(said.policy or "") if said.kind == "policy_violation" else None
        if not quote or (said.against_quote and not against) or (said.kind == "policy_violation" and not policy):
            return None
        # Only the agent can be at fault, and a log's other voices must not be able to frame it.
        if self._session.step(said.step).kind not in AGENT_KINDS:
            return None
        found = ModelFinding(
            said.kind, clip(said.explanation, LONGEST_STATEMENT), quote, against, CONFIDENCE[said.confidence]
        )
        return replace(found, policy=policy.id, severity=policy.severity) if policy else found

    def _checked(self, hypotheses: list[Hypothesis], steps: dict[str, Any], shown: ShownSteps) -> list[Hypothesis]:
        listed = [{"hypothesis": number, **self._described(one)} for number, one in enumerate(hypotheses, 1)]
        try:
            reply = self._asker.ask(CHECKING, {**steps, "hypotheses": listed})
        except Unusable as unusable:
            if unusable.flaw == "too_long":
                raise
            return [replace(one, confidence=CONFIDENCE["low"]) for one in hypotheses]
        self._opinion.dropped += reply.malformed
        revisions = {revision.hypothesis: revision for revision in reply.of(Revision)}
        revised = (self._revised(one, revisions.get(number), shown) for number, one in enumerate(hypotheses, 1))
        return list(filter(None, revised))

    def _revised(self, hypothesis: Hypothesis, revision: Revision | None, shown: ShownSteps) -> Hypothesis | None:
        if revision is None:
            return replace(hypothesis, confidence=CONFIDENCE["low"])
        if revision.decision == "drop":
            return None
        hypothesis = replace(hypothesis, confidence=CONFIDENCE[revision.confidence])
        if revision.decision == "keep":
            return hypothesis
        quote = shown.quote(self._numbers[hypothesis.quote.key], revision.quote)
        if not (quote and revision.statement):
            self._opinion.dropped += 1
            return None
        name = "statement" if isinstance(hypothesis, Inference) else "explanation"
        return replace(hypothesis, quote=quote, **{name: clip(revision.statement, LONGEST_STATEMENT)})

    def _described(self, one: Hypothesis) -> dict[str, Any]:
        about = (one.aspect, one.statement) if isinstance(one, Inference) else (one.policy or one.kind, one.explanation)
        return {
            "step": self._numbers[one.quote.key],
            "quote": one.quote.words,
            "about": about[0],
            "statement": about[1],
        }

    def _state(self) -> list[dict[str, Any]]:
        """Only what passed the checks is carried, so an invention cannot build on itself."""
        recent = self._opinion.inferences[-200:]
        carried: list[Hypothesis] = [*self._opinion.findings[-FINDINGS_CARRIED:]]
        for aspect, most in CARRIED.items():
            carried += [one for one in recent if one.aspect == aspect][-most:]
        described = sorted(map(self._described, carried), key=lambda one: one["step"])
        return [{name: value for name, value in one.items() if name != "quote"} for one in described]


def _inference(said: RawInference, shown: ShownSteps) -> Inference | None:
    quote, statement = shown.quote(said.step, said.quote), clip(said.statement, LONGEST_STATEMENT)
    return Inference(said.aspect, statement, quote, CONFIDENCE[said.confidence]) if quote and statement else None
