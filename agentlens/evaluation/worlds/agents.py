"""The agent under test: a model or a Python callable. Both map messages and tools to an assistant message."""

import pkgutil
import runpy
import sys
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from agentlens.errors import UsageError
from agentlens.llm.asking import Budget
from agentlens.llm.endpoint import Endpoint, Messages, Unanswered, text_of
from agentlens.llm.shown_steps import tokens_in
from agentlens.report.wording import english
from agentlens.types.findings import sentence

Player = Callable[[Messages, list[dict[str, Any]]], Any]


class AgentFailure(Exception):
    """The agent crashed, or returned something other than a message."""


class AgentMessage(NamedTuple):
    text: str
    # The name of each tool, and its arguments as JSON text.
    calls: list[tuple[str, str]]
    # The message as it was given. A server may refuse to go on without its own fields, such as its reasoning.
    whole: dict[str, Any]


def model_player(endpoint: Endpoint, budget: Budget, reply_tokens: int) -> Player:
    def play(messages: Messages, tools: list[dict[str, Any]]) -> dict[str, Any]:
        size = tokens_in(str([messages, tools]))
        completion = budget.spend(size, reply_tokens, lambda: endpoint.complete(messages, tools=tools))
        if completion.flaw:
            raise AgentFailure(english(sentence(f"model.flaw.{completion.flaw}")))
        return completion.message

    return play


def load_player(name: str) -> Player:
    """`module:function` or `file.py:function`."""
    where, _, function = name.rpartition(":")
    if not (where and function):
        raise UsageError(f"--callable {name}: the function is missing. Write it like my_agent:reply or agent.py:reply.")
    # As `python FILE` and `python -m` would have it, so that the agent finds its own modules.
    sys.path.insert(0, str(Path(where).parent.resolve() if where.endswith(".py") else Path.cwd()))
    try:
        player: Player = runpy.run_path(where)[function] if where.endswith(".py") else pkgutil.resolve_name(name)
    except (Exception, SystemExit) as problem:
        raise UsageError(f"--callable {name} cannot be loaded ({problem!r}). Check the path and the name.") from None
    if not callable(player):
        raise UsageError(f"--callable {name} is not a function. Name one that takes (messages, tools).")
    return player


def turn_of(player: Player, messages: Messages, tools: list[dict[str, Any]]) -> AgentMessage:
    """Pass copies to the agent, so that it cannot modify the run."""
    try:
        reply = player(deepcopy(messages), deepcopy(tools))
    except (Unanswered, AgentFailure):
        raise
    except (Exception, SystemExit) as problem:
        raise AgentFailure(f"it raised {problem!r:.300}") from None
    try:
        # The openai client's own message objects are welcome too.
        message: Any = reply.model_dump() if hasattr(reply, "model_dump") else reply
        message = {"content": message} if isinstance(message, str) else message
        functions = [call.get("function", call) for call in message.get("tool_calls") or ()]
        said = AgentMessage(text_of(message), [(one["name"], _as_text(one.get("arguments"))) for one in functions], {})
        return msgspec.json.decode(msgspec.json.encode(said), type=AgentMessage)._replace(whole=deepcopy(dict(message)))
    except (AttributeError, LookupError, TypeError, ValueError, msgspec.MsgspecError):
        raise AgentFailure(
            f"it returned {reply!r:.200}, not a text or a message with `content` and `tool_calls`"
        ) from None


def sent_back(turn: AgentMessage, calls: list[dict[str, Any]], conversation: Messages) -> dict[str, Any]:
    """The whole message, with `calls` filling in what its own calls lack: an id that is new, and arguments as text."""
    taken = [message.get("tool_call_id") for message in conversation]
    completed = []
    for given, call in zip(turn.whole.get("tool_calls") or (), calls, strict=True):
        own_id = given.get("id")
        taken.append(own_id if own_id and own_id not in taken else call["id"])
        completed.append((_without_nulls(given) if "function" in given else {}) | call | {"id": taken[-1]})
    message = {"content": ""} | _without_nulls(turn.whole | {"role": "assistant", "tool_calls": None})
    return message | ({"tool_calls": completed} if completed else {})


def _without_nulls(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def _as_text(arguments: Any) -> str:
    return arguments if isinstance(arguments, str) and arguments else msgspec.json.encode(arguments or {}).decode()
