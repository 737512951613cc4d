"""Hold one session to a rule."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import msgspec

from agentlens.detectors.policy.acts import Act, Doubt, Violation
from agentlens.detectors.policy.history import CallHistory, arguments_of
from agentlens.mind.state import Mind
from agentlens.observe.calls import argument_text
from agentlens.observe.consent import Consent, consent_at_calls
from agentlens.observe.statements import Statements
from agentlens.settings.expressions import UNCAPTURED, Evaluator, Unknown
from agentlens.settings.globs import fits
from agentlens.settings.rules import Rule
from agentlens.text.values import clip
from agentlens.types.events import Step
from agentlens.types.findings import Sentence, sentence


class RuleChecker:
    def __init__(self, mind: Mind) -> None:
        self._mind = mind
        self._history = CallHistory(mind)
        self._evaluator = Evaluator({"result": self._history.result, "count": self._history.count})

    @cached_property
    def _speech(self) -> Statements:
        spoken = [speech.step for speech in self._mind.speeches if speech.step.kind != "tool_call"]
        return Statements(spoken, (attempt.call for attempt in self._mind.attempts))

    @cached_property
    def _consent(self) -> dict[int, Consent]:
        return consent_at_calls(self._mind.session, {at: one.call for at, one in self._mind.attempt_at.items()})

    def apply(self, rule: Rule) -> Iterator[Violation | Doubt]:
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

    def _judge(self, rule: Rule, act: Act) -> Violation | Doubt | None:
        self._history.move_to(act.step)
        try:
            if rule.when and not self._holds(rule.when, act):
                return None
        except Unknown as missing:
            return _doubt(act, missing)
        if rule.forbidden:
            what = "statement" if rule.says else "intent" if rule.intends else "arguments" if rule.when else "tool"
            evidence = self._shown("policy.applies", rule.when) if rule.when else []
            return Violation(act, f"forbidden_{what}", evidence)
        verdicts = [
            self._order(rule, act) if rule.after else None,
            self._confirmation(act) if rule.confirmed else None,
            self._condition(rule.require, act) if rule.require else None,
        ]
        return max(filter(None, verdicts), key=lambda verdict: isinstance(verdict, Violation), default=None)

    def _holds(self, expression: str, act: Act) -> bool:
        call, turns = act.attempt.call if act.attempt else None, self._mind.messages
        heard = bisect_left(turns, act.step.number, key=lambda turn: turn.number)
        user = turns[heard - 1].step.text if heard else None
        names: dict[str, Any] = {"tool": "", "args": {}, "command": "", "text": act.words}
        if call and arguments_of(call) is UNCAPTURED:
            names = dict.fromkeys(names, UNCAPTURED) | {"tool": call.tool}
        elif call:
            text = argument_text(call.arguments)
            names = {"tool": call.tool, "args": call.arguments, "command": call.command or "", "text": text}
        names |= {"agent": self._agent(act.step) or UNCAPTURED, "user": UNCAPTURED if user is None else user}
        return bool(self._evaluator.evaluate(expression, names))

    def _shown(self, key: str, expression: str) -> list[Sentence]:
        values = [
            sentence("policy.value", name=clip(name, 90), value=clip(msgspec.json.encode(value).decode(), 90))
            for name, value in list(self._evaluator.evidence().items())[:4]
        ]
        steps = sorted(set(self._history.consulted))
        return [sentence(key, expression=clip(expression, 200), values=values, steps=steps)]

    def _condition(self, expression: str, act: Act) -> Violation | Doubt | None:
        try:
            if self._holds(expression, act):
                return None
        except Unknown as missing:
            return _doubt(act, missing)
        return Violation(act, "condition", self._shown("policy.unmet", expression))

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
