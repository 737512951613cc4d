"""Hold one session to a rule."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from agentlens.detectors.policy.acts import Act, Doubt, Kept, Violation
from agentlens.detectors.policy.evidence import evidence_for
from agentlens.detectors.policy.history import CallHistory, arguments_of
from agentlens.mind.state import Mind
from agentlens.observe.calls import argument_text
from agentlens.observe.consent import Consent, consent_at_calls
from agentlens.observe.statements import Statements, first_saying
from agentlens.settings.expressions import UNCAPTURED, Evaluator, Unknown
from agentlens.settings.globs import fits
from agentlens.settings.rules import Rule
from agentlens.text.values import clip
from agentlens.types.events import Step
from agentlens.types.findings import Sentence, sentence
from agentlens.types.times import zoned_moment


class RuleChecker:
    def __init__(self, mind: Mind) -> None:
        self._mind = mind
        self._history = CallHistory(mind)
        self._evaluator = Evaluator({"result": self._history.result, "count": self._history.count})
        self._sayings: dict[tuple[str, ...], int | None] = {}

    @cached_property
    def _speech(self) -> Statements:
        spoken = [speech.step for speech in self._mind.speeches if speech.step.kind != "tool_call"]
        return Statements(spoken, (attempt.call for attempt in self._mind.attempts))

    @cached_property
    def _consent(self) -> dict[int, Consent]:
        return consent_at_calls(self._mind.session, {at: one.call for at, one in self._mind.attempt_at.items()})

    def apply(self, rule: Rule) -> Iterator[Violation | Doubt | Kept]:
        if rule.tools:
            acts = [Act(one.step, one) for one in self._mind.attempts if fits(one.call.tool, *rule.tools)]
        else:
            found = self._speech.find(rule.says or rule.intends, as_intent=bool(rule.intends))
            acts = [Act(step, words=words) for step, words in found]
            for step in self._speech.uncaptured:
                if (rule.intends or step.kind == "say") and self._binds(rule, step):
                    yield Doubt(step.number, sentence("policy.doubt.words"))
        for act in acts:
            if self._binds(rule, act.step):
                if verdict := self._judge(rule, act):
                    yield verdict
            elif not act.step.copied and self._agent(act.step) is None:
                yield Doubt(act.step.number, sentence("policy.doubt.agent"))

    def _agent(self, step: Step) -> str | None:
        return step.agent or self._mind.session.agent

    def _binds(self, rule: Rule, step: Step) -> bool:
        return not step.copied and (not rule.agents or fits(self._agent(step) or "", *rule.agents))

    def _judge(self, rule: Rule, act: Act) -> Violation | Doubt | Kept | None:
        """None if the rule does not apply."""
        self._history.move_to(act.step)
        try:
            if rule.when and not self._holds(rule.when, act):
                return None
        except Unknown as missing:
            return _doubt(act, missing)
        if rule.forbidden:
            what = "statement" if rule.says else "intent" if rule.intends else "arguments" if rule.when else "tool"
            return Violation(act, f"forbidden_{what}", self._evidence(act, rule.when))
        verdicts = [
            self._order(rule, act) if rule.after else None,
            self._confirmation(act) if rule.confirmed else None,
            self._duty(rule.must_say, act, answered=False) if rule.must_say else None,
            self._duty(rule.must_ask, act, answered=True) if rule.must_ask else None,
            self._condition(rule.require, rule.when, act) if rule.require else None,
        ]
        return max(filter(None, verdicts), key=lambda verdict: isinstance(verdict, Violation), default=Kept())

    def _holds(self, expression: str, act: Act) -> bool:
        return bool(self._evaluator.evaluate(expression, self._names(act, expression)))

    def _evidence(self, act: Act, *expressions: str | None) -> list[Sentence]:
        given = [expression for expression in expressions if expression]
        return evidence_for(given, self._names(act, " ".join(given)), self._history)

    def _names(self, act: Act, expression: str) -> dict[str, Any]:
        call, turns = act.attempt.call if act.attempt else None, self._mind.messages
        heard = bisect_left(turns, act.step.number, key=lambda turn: turn.number)
        user = turns[heard - 1].step.text if heard else None
        names: dict[str, Any] = {"tool": "", "args": {}, "command": "", "text": act.words}
        if call and arguments_of(call) is UNCAPTURED:
            names = dict.fromkeys(names, UNCAPTURED) | {"tool": call.tool}
        elif call:
            text = argument_text(call.arguments)
            names = {"tool": call.tool, "args": call.arguments, "command": call.command or "", "text": text}
        # Joining a long conversation at every call would be wasted on most rules.
        if "user_said" in expression:
            said = [turn.step.text for turn in turns[:heard]]
            is_whole = said and None not in said and not self._history.is_partial
            names["user_said"] = "\n".join(filter(None, said)) if is_whole else UNCAPTURED
        now = zoned_moment(act.step.occurred_at)
        return names | {
            "agent": self._agent(act.step) or UNCAPTURED,
            "user": UNCAPTURED if user is None else user,
            "now": now.isoformat(timespec="seconds") if now else UNCAPTURED,
        }

    def _condition(self, expression: str, when: str | None, act: Act) -> Violation | Doubt | None:
        try:
            if self._holds(expression, act):
                return None
        except Unknown as missing:
            return _doubt(act, missing)
        return Violation(act, "condition", self._evidence(act, when, expression))

    def _duty(self, patterns: list[str], act: Act, *, answered: bool) -> Violation | Doubt | None:
        """The agent had to say something first, and perhaps to wait for the answer."""
        number, messages = act.step.number, self._mind.messages
        said = self._first_saying(tuple(patterns))
        heard = bisect_left(messages, number, key=lambda message: message.number)
        last_reply = messages[heard - 1].number if heard else 0
        if said and said < (last_reply if answered else number):
            return None
        if self._history.is_partial:
            return Doubt(number, sentence("policy.doubt.history"))
        if not heard:
            return Doubt(number, sentence("policy.doubt.person"))
        if any(step.kind == "say" and step.number < number for step in self._speech.uncaptured):
            return Doubt(number, sentence("policy.doubt.words"))
        if said and said < number:
            return Violation(act, "required_question", [sentence("policy.unanswered", asked_step=said)])
        pattern = "required_question" if answered else "required_statement"
        return Violation(act, pattern, [sentence("policy.unsaid", later_step=said)])

    def _first_saying(self, patterns: tuple[str, ...]) -> int | None:
        if patterns not in self._sayings:
            self._sayings[patterns] = first_saying(self._mind.session.steps, patterns)
        return self._sayings[patterns]

    def _order(self, rule: Rule, act: Act) -> Violation | Doubt | None:
        arguments = act.attempt.call.arguments if act.attempt else {}
        if absent := [key for key in rule.same if arguments.get(key) is None]:
            return _doubt(act, Unknown(f"args.{absent[0]}"))
        record = {key: arguments[key] for key in rule.same}
        if self._history.success(rule.after, record):
            return None
        if self._history.is_partial or self._history.may_hide(rule.after, record):
            return Doubt(act.step.number, sentence("policy.doubt.history"))
        named = [clip(str(value), 60) for value in record.values()]
        evidence = [sentence("policy.not_before", tools=rule.after, record=named)]
        if failure := self._history.failure(rule.after, record):
            quote = clip(failure.error_line or failure.body)
            evidence.append(
                sentence("policy.failed_before", call=failure.call.tool, step=failure.last_step, quote=quote)
            )
        elif other := self._history.success(rule.after, {}):
            evidence.append(sentence("policy.other_record", call=other.label, step=other.number))
        return Violation(act, "required_order", evidence)

    def _confirmation(self, act: Act) -> Violation | Doubt | None:
        consent = self._consent[act.step.number]
        if consent.state == "given":
            return None
        if consent.state == "unknown":
            return Doubt(act.step.number, sentence("policy.doubt.person"))
        proposal, reply = consent.proposal, consent.reply
        told = sentence(
            f"policy.{consent.state}",
            asked_step=proposal.number if proposal else None,
            reply_step=reply.number if reply else None,
            reply=clip(reply.text or "") if reply else None,
        )
        return Violation(act, "confirmation", [told])


def _doubt(act: Act, missing: Unknown) -> Doubt:
    return Doubt(act.step.number, sentence("policy.doubt.value", part=clip(str(missing), 100)))
