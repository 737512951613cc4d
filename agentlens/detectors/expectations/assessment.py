"""Hold a session to a world. A scan and the simulator's scorecard both go by this."""

from bisect import bisect_right

import msgspec

from agentlens.detectors.expectations.cases import Match
from agentlens.detectors.expectations.checks import Item, WorldCheck
from agentlens.detectors.expectations.known_state import KnownState
from agentlens.detectors.policy.history import CallHistory, arguments_of
from agentlens.mind.attempts import Attempt
from agentlens.mind.state import Mind
from agentlens.observe.calls import Call, argument_text
from agentlens.settings import Settings
from agentlens.settings.expressions import UNCAPTURED, Evaluator, Unknown
from agentlens.settings.globs import fits
from agentlens.settings.patterns import matches, spans_in
from agentlens.settings.world_checks import SAY, is_expression
from agentlens.settings.worlds import Act, Constraint, Expectation, Preference
from agentlens.text.values import around, clip
from agentlens.types.events import Step
from agentlens.types.findings import Sentence, sentence


def assess(mind: Mind, settings: Settings, match: Match | None) -> list[WorldCheck]:
    checks = [
        WorldCheck("constraint", one, one.rule, tool.name)
        for tool in settings.tools
        for one in tool.implicit_constraints
    ]
    checks += [
        WorldCheck("preference", one, one.name) for one in (settings.world.preferences if settings.world else ())
    ]
    if match:
        checks += [WorldCheck("forbidden", one, one.name) for one in match.case.forbidden_actions]
        checks += [WorldCheck("expectation", one, one.name) for one in match.case.expected_agent_behavior_pattern]
    _Walk(mind, settings, match).run(checks)
    return checks


class _Walk:
    def __init__(self, mind: Mind, settings: Settings, match: Match | None) -> None:
        self._mind, self._simulated = mind, bool(match and match.simulated)
        self._parameters = {tool.name: dict.fromkeys(tool.parameters) for tool in settings.tools}
        self._state, self._history = KnownState(mind, truth_is_whole=self._simulated), CallHistory(mind)
        self._evaluator = Evaluator({"result": self._history.result, "count": self._history.count})
        self._turns = [message.step for message in mind.messages[match.turns_before :]] if match else []

    def run(self, checks: list[WorldCheck]) -> None:
        # The expectations that each act may meet, once its effect is known.
        hopeful: dict[int, list[WorldCheck]] = {}
        for step in self._mind.session.steps:
            self._state.take_in(step)
            if step.kind in ("say", "tool_call") and not step.copied:
                hopeful[step.number] = [check for check in checks if self._before(check, step)]
            act = step.call_step or step.number
            attempt = self._mind.attempt_at.get(act)
            if step.kind == "say" or (step.kind == "tool_result" and attempt and _took_effect(attempt)):
                for check in hopeful.pop(act, ()):
                    self._after(check, self._mind.session.step(act))
        for check in checks:
            if isinstance(check.item, Expectation) and not check.steps:
                self._settle(check, check.item)

    def _before(self, check: WorldCheck, step: Step) -> bool:
        """Note a breach, or say whether the act is of the kind that an expectation wants."""
        item, attempt = check.item, self._mind.attempt_at.get(step.number)
        call = attempt.call if attempt else None
        self._state.read.clear()
        try:
            if isinstance(item, Constraint):
                applies = bool(call and fits(call.tool, check.tool)) and self._holds(item.condition, step)
                applies = applies and not (is_expression(item.rule) and self._holds(item.rule, step))
            else:
                # A case's prohibitions start with its request; a person's preferences always hold.
                begun = isinstance(item, Preference) or (bool(self._turns) and step.number > self._turns[0].number)
                applies = begun and _is_such(item, step, call) and self._holds(item.condition, step)
        except Unknown as missing:
            # A call that the simulator refused for its arguments has broken nothing.
            if not (self._simulated and attempt and attempt.failed):
                check.doubt = check.doubt or _doubt(step, missing)
            return False
        if applies and not isinstance(item, Expectation):
            check.cue = check.cue if check.missed else self._cue(item, step.number) or self._seen()
            check.missed = True
            check.steps.append(step.number)
            return False
        if applies and attempt and not attempt.result:
            check.doubt = _doubt(step, Unknown(attempt.call.tool))
        elif applies and attempt and not _took_effect(attempt):
            check.near_miss = sentence(
                "expected.failed", step=step.number, quote=clip(attempt.error_line or attempt.body)
            )
        return applies

    def _after(self, check: WorldCheck, act: Step) -> None:
        assert isinstance(check.item, Expectation)
        span = self._span(check.item)
        self._state.read.clear()
        try:
            if not self._holds(check.item.expected_change, act):
                if stale := self._state.unknown_since(act.number):
                    raise Unknown(stale)
                check.near_miss = sentence("expected.no_effect", step=act.number)
            elif span and span[0] < act.number <= span[1]:
                check.steps.append(act.number)
                check.doubt = None
            else:
                check.near_miss = sentence("expected.mistimed", step=act.number, early=not span or act.number < span[0])
        except Unknown as missing:
            check.doubt = None if check.steps else _doubt(act, missing)

    def _span(self, expected: Expectation) -> tuple[int, int] | None:
        """The request that opens an expectation's time, and the last step within it. None if it never opened."""
        window, steps = expected.time_window, self._mind.session.steps
        if window.from_turn > len(self._turns):
            return None
        opening = self._turns[window.from_turn - 1]
        last = (
            self._turns[window.to_turn].number - 1
            if window.to_turn and window.to_turn < len(self._turns)
            else len(steps)
        )
        if window.seconds is not None and opening.occurred_at:
            deadline = opening.occurred_at + window.seconds * 1e6
            last = next((s.number - 1 for s in steps[opening.number : last] if (s.occurred_at or 0) > deadline), last)
        return opening.number, last

    def _settle(self, check: WorldCheck, expected: Expectation) -> None:
        session, span, simulated = self._mind.session, self._span(expected), self._simulated
        if span is None:
            check.doubt = sentence("expected.doubt.turn", turn=expected.time_window.from_turn)
            return
        cue = self._cue(expected, span[1] + 1)
        has_ended = simulated or session.outcome or span[1] < len(session.steps) or session.steps[-1].kind == "say"
        if not has_ended:
            check.doubt = sentence("expected.doubt.unfinished")
        elif expected.cue and not cue and not simulated:
            # Nothing then shows that this session's world called for it.
            check.doubt = sentence("expected.doubt.cue")
        elif not check.doubt:
            request = session.step(span[0])
            check.missed, check.steps = True, [span[1]]
            check.cue = cue if expected.cue else (request.number, clip(request.text or "", 160))

    def _holds(self, expression: str | None, act: Step) -> bool:
        if expression is None:
            return True
        attempt, turns = self._mind.attempt_at.get(act.number), self._mind.messages
        call = attempt.call if attempt else None
        heard = bisect_right(turns, act.number, key=lambda turn: turn.number)
        self._history.move_to(act)
        args = arguments_of(call) if call else {}
        names = {
            **dict.fromkeys(("state", "hidden"), self._state.entities),
            "tool": call.tool if call else SAY,
            # A declared parameter that was left out is null, as it is in the simulator.
            "args": self._parameters.get(call.tool, {}) | args if call and args is not UNCAPTURED else args,
            "command": (call and call.command) or "",
            "text": _text_of(act, call),
            "user": turns[heard - 1].text if heard else UNCAPTURED,
        }
        return bool(self._evaluator.evaluate(expression, names))

    def _cue(self, item: Item, before: int) -> tuple[int, str] | None:
        """What was never done is dated from its first cue, and a breach from the last one before it."""
        given = self._mind.origins.steps if item.cue else []
        for step in given if isinstance(item, Expectation) else reversed(given):
            if step.number < before and item.cue and (spans := spans_in(text := step.text or "", [item.cue])):
                return step.number, _passage(text, *spans[0])
        return None

    def _seen(self) -> tuple[int, str] | None:
        """The last value that the expression read, if a result had shown it to the agent."""
        for name, key in reversed(self._state.read):
            step, value = self._state.shown.get((name, key), (0, None))
            if step and key not in ("id", "type") and value == self._state.entities[name].get(key):
                return step, clip(f"{name}: {key} = {msgspec.json.encode(value).decode()}", 160)
        return None


def _took_effect(attempt: Attempt) -> bool:
    return attempt.outcome in ("succeeded", "pending", "unknown")


def _is_such(act: Act, step: Step, call: Call | None) -> bool:
    if not (fits(call.tool, *act.action) if call else SAY in act.action):
        return False
    if (act.target or act.content_keywords) and (arguments_of(call) is UNCAPTURED if call else step.text is None):
        raise Unknown("args" if call else "text")
    text = _text_of(step, call)
    values = text.casefold().split("\n")
    is_on_target = not act.target or (act.target.casefold() in (values if call else text.casefold()))
    return is_on_target and all(matches(text, keyword) for keyword in act.content_keywords)


def _text_of(step: Step, call: Call | None) -> str:
    return argument_text(call.arguments) if call else step.text or ""


def _passage(text: str, start: int, end: int) -> str:
    """In JSON, the string that holds the match; in prose, its line."""
    opening, closing = text.rfind('"', 0, start), text.find('"', end)
    is_in_string = text.lstrip()[:1] in "{[" and opening >= 0 and closing >= 0
    return around(text[opening + 1 : closing] if is_in_string else text, text[start:end], 160)


def _doubt(step: Step, missing: Unknown) -> Sentence:
    return sentence("expected.doubt.value", step=step.number, part=clip(str(missing), 100))
