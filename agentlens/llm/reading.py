"""Have a model read a session window by window, and keep the statements whose quotes check out."""

from agentlens.llm.asking import Asker, Unusable
from agentlens.llm.grounding import finding_of, inference_of
from agentlens.llm.replies import READING, RawFinding, RawInference
from agentlens.llm.shown_steps import STEP_TOKENS, ShownSteps
from agentlens.llm.windows import earlier_requests, established, halves, standing_instructions, windows
from agentlens.settings.llm import Models
from agentlens.types.events import AGENT_KINDS, Step
from agentlens.types.findings import SEVERITY_RANK, Analysis
from agentlens.types.opinions import Gap, Opinion

# How often a window is halved. A model that rambles does so at any size, but an overflow ends.
MOST_HALVINGS = {"cut_off": 2, "too_long": 6}
# Added to each window's room, so that a short session is shown whole.
SPARE_TOKENS = 3000
FINDINGS_CARRIED = 5


class SessionReader:
    def __init__(self, analysis: Analysis, opinion: Opinion, asker: Asker, settings: Models) -> None:
        self._analysis, self._opinion, self._asker, self._settings = analysis, opinion, asker, settings
        self._session = analysis.session
        self._numbers = {step.key: step.number for step in self._session.steps}

    def read(self) -> None:
        for window in windows(self._session.steps, self._settings):
            self._read(window, 0)

    def _read(self, window: list[Step], halvings: int) -> None:
        try:
            if any(step.kind in AGENT_KINDS and not step.copied for step in window):
                self._ask(window, self._settings.window_tokens >> halvings, SPARE_TOKENS >> halvings)
        except Unusable as unusable:
            if halvings >= MOST_HALVINGS.get(unusable.flaw, 0):
                self._opinion.gaps.append(Gap(unusable.flaw, (window[0].key, window[-1].key)))
                return
            for half in halves(window):
                self._read(half, halvings + 1)

    def _ask(self, window: list[Step], room: int, spare: int) -> None:
        first, last = window[0].number, window[-1].number
        instructions, requests = standing_instructions(self._analysis, first), earlier_requests(self._analysis, first)
        # How the person took the last reply is evidence about it.
        reaction = [step for step in self._session.steps[last : last + 1] if step.kind == "user"]
        shown = ShownSteps()
        shown.share(window, min(room, spare + len(window) * (self._settings.step_tokens + STEP_TOKENS)))
        shown.share(instructions, room // 12)
        shown.share([*requests, *reaction], room // 20)
        # What changes least comes first, for servers that cache the opening of a prompt.
        data = {
            "instructions": shown.data(instructions),
            "earlier_steps": shown.data(requests),
            "rules_established": established(self._analysis, first, last),
            "you_found_earlier": [
                {"step": self._numbers[one.quote.key], "kind": one.kind, "claim": one.explanation}
                for one in self._opinion.findings[-FINDINGS_CARRIED:]
            ],
            "steps": shown.data(window),
            "next_message": shown.data(reaction),
        }
        reply = self._asker.ask(READING, data)
        # What was said of earlier windows stands, and a fork's copied history belongs to another session.
        own = {step.number: step for step in window if not step.copied}
        inferences = [inference_of(said, shown) if said.step in own else None for said in reply.of(RawInference)]
        findings = [finding_of(said, shown, own, self._settings.policies) for said in reply.of(RawFinding)]
        self._opinion.dropped += reply.malformed + inferences.count(None) + findings.count(None)
        self._opinion.inferences += {repr(one): one for one in inferences if one}.values()
        mildest_first = sorted(filter(None, findings), key=lambda one: SEVERITY_RANK[one.severity])
        self._opinion.findings += {one.mark: one for one in mildest_first}.values()
