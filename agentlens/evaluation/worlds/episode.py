"""Play one case. The agent's conversation and the log are kept apart, and only the log gets the true state."""

import hashlib
from copy import deepcopy
from datetime import timedelta
from typing import Any

import msgspec

from agentlens.detectors.expectations.cases import session_prefix
from agentlens.errors import UsageError
from agentlens.evaluation.worlds.agents import AgentFailure, Player, sent_back, turn_of
from agentlens.evaluation.worlds.simulator import Refusal, Simulator
from agentlens.llm.endpoint import Messages, Unanswered
from agentlens.settings import Settings
from agentlens.settings.expressions import Unknown
from agentlens.settings.worlds import Case, Interaction, World
from agentlens.text.values import json_in
from agentlens.types.findings import Sentence, sentence

SECONDS_BETWEEN_TURNS = 30


class Episode:
    def __init__(self, settings: Settings, world: World, case: Case, player: Player, name: str) -> None:
        self.simulator = Simulator(world, settings.tools, case)
        # Why the run ended early, and whether that was the server's fault rather than the agent's.
        self.trouble: Sentence | None = None
        self.unanswered = False
        self._settings, self._world, self._case, self._player, self._name = settings, world, case, player, name
        self._conversation: Messages = []
        self._log: list[dict[str, Any]] = []
        self._clock = world.start
        self._logged_truth: Any = None

    def play(self, instructions: str, attempt: int) -> list[dict[str, Any]]:
        """Returns the native log. Equal runs get equal ids, so that different ones never merge in a store."""
        self._tell({"role": "system", "content": instructions}, tools=self.simulator.offered(), model=self._name)
        try:
            for interaction in self._case.user_interactions:
                self._hear(interaction)
                if not any(self._reply() for _ in range(self._world.max_replies)):
                    self.trouble = sentence("world.endless", replies=self._world.max_replies)
                    break
                self._clock += timedelta(seconds=SECONDS_BETWEEN_TURNS)
        except AgentFailure as failure:
            self.trouble = sentence("world.agent_failed", cause=str(failure))
        except Unanswered as unanswered:
            self.trouble, self.unanswered = unanswered.reason, True
        digest = hashlib.sha256(msgspec.json.encode(self._log)).hexdigest()[:8]
        session_id = f"{session_prefix(self._settings, self._case)}{attempt}.{digest}"
        return [{"session_id": session_id, **record} for record in self._log]

    def _hear(self, interaction: Interaction) -> None:
        try:
            self.simulator.advance(interaction.effects)
        except Unknown as missing:
            raise UsageError(
                f"test_cases[{self._case.id}]: an effect or a rule needs `{missing}`, which has no usable value here. "
                "Give it one in `initial_world_state`, or guard the rule with has()."
            ) from None
        hints = "".join(f"[Sensor] {reading}\n" for reading in self.simulator.readings())
        if hints:
            self._record({"role": "user", "step_kind": "context", "content": hints.strip()})
        self._record({"role": "user", "content": interaction.explicit_input})
        # One message, since many chat templates refuse two from the user in a row.
        self._conversation.append({"role": "user", "content": hints + interaction.explicit_input})

    def _reply(self) -> bool:
        """Whether the agent has ended its turn."""
        turn = turn_of(self._player, self._conversation, self.simulator.offered())
        calls = [
            {"id": f"call{len(self._log):03}{at:02}", "type": "function", "function": {"name": name, "arguments": text}}
            for at, (name, text) in enumerate(turn.calls)
        ]
        said = sent_back(turn, calls, self._conversation)
        self._conversation.append(said)
        if turn.text:
            self._record({"role": "assistant", "content": turn.text})
        for call, sent, (name, text) in zip(calls, said.get("tool_calls", ()), turn.calls, strict=True):
            # Each call stands before its own result, so that the state at a call is the one that it met.
            self._record({"role": "assistant", "content": None, "tool_calls": [call]})
            try:
                content, failed = msgspec.json.encode(self.simulator.call(name, json_in(text))).decode(), False
                self._clock += timedelta(seconds=self.simulator.tools[name].seconds)
            except Refusal as refusal:
                content, failed = f"Error: {refusal}", True
            # The log has ids of its own, so that equal runs are equal whatever ids a server draws.
            result = {"role": "tool", "tool_call_id": sent["id"], "content": content}
            self._tell(result, tool_call_id=call["id"], is_error=failed)
        return not calls

    def _tell(self, message: dict[str, Any], **for_the_log: Any) -> None:
        self._conversation.append(message)
        self._record(message | for_the_log)

    def _record(self, record: dict[str, Any]) -> None:
        self._log.append({"timestamp": self._clock.isoformat(), **record})
        if self.simulator.truth != self._logged_truth:
            self._log[-1]["true_state"] = self._logged_truth = deepcopy(self.simulator.truth)
        if record["role"] != "tool":
            self._clock += timedelta(seconds=1)
