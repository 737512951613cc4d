"""Send requests through the cache and within the budget. Retry only a reply that is not JSON."""

import hashlib
import json
import threading
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from agentlens.llm.endpoint import Completion, Endpoint, Messages, Unanswered
from agentlens.llm.prompts import Prompts
from agentlens.llm.replies import Reply, Shape, parse, schema_of
from agentlens.llm.shown_steps import tokens_in
from agentlens.types.findings import sentence
from agentlens.types.opinions import Flaw

OVER_BUDGET = sentence("model.over_budget")
USUAL_REPLY_TOKENS = 400


class Unusable(Exception):
    def __init__(self, flaw: Flaw) -> None:
        self.flaw = flaw


class Answer(Struct):
    """A cached reply. Invalid replies are cached too, or a cron job would pay for them on every run."""

    text: str = ""
    flaw: Flaw | None = None


class Budget:
    """Reserve each request's maximum cost first, so that concurrent requests cannot overspend."""

    def __init__(self, tokens: int) -> None:
        self.limit = tokens
        self.spent = 0
        self.requests = 0
        self._set_aside = 0
        self._settled = threading.Condition()

    def spend(self, prompt_tokens: int, reply_tokens: int, request: Callable[[], Completion]) -> Completion:
        most = prompt_tokens + reply_tokens
        with self._settled:
            self._settled.wait_for(lambda: not self._set_aside or self.spent + self._set_aside + most <= self.limit)
            if self.spent + most > self.limit:
                raise Unanswered(OVER_BUDGET)
            self._set_aside += most
        completion = None
        try:
            completion = request()
            return completion
        finally:
            with self._settled:
                self._set_aside -= most
                if completion:
                    self.requests += 1
                    guess = most if completion.flaw == "cut_off" else prompt_tokens + tokens_in(completion.text)
                    self.spent += guess if completion.tokens is None else completion.tokens
                self._settled.notify_all()


class Asker:
    """For one session. `cache` holds its earlier answers, and `keep` is told of each new one."""

    def __init__(
        self,
        endpoint: Endpoint,
        prompts: Prompts,
        reply_tokens: int,
        budget: Budget,
        cache: dict[str, Answer],
        keep: Callable[[str, Answer], None] = lambda request, answer: None,
    ) -> None:
        self._endpoint, self._prompts, self._reply_tokens = endpoint, prompts, reply_tokens
        self._budget, self._cache, self._keep = budget, cache, keep

    def ask(self, shape: Shape, data: dict[str, Any]) -> Reply:
        """Raises Unusable or Unanswered."""
        messages = self._prompts.messages(shape, data)
        request = hashlib.sha256(json.dumps([self._endpoint.model, messages]).encode()).hexdigest()
        answer = self._cache.get(request)
        # A longer limit may mend a reply that was cut off, so that flaw is kept under the limit that caused it.
        answer = answer or self._cache.get(f"{request}:{self._reply_tokens}") or self._fresh(request, messages, shape)
        reply = None if answer.flaw else parse(answer.text, shape)
        if reply is None:
            raise Unusable(answer.flaw or "invalid")
        return reply

    def _fresh(self, request: str, messages: Messages, shape: Shape) -> Answer:
        answer = self._attempt(messages, shape)
        if answer.flaw == "invalid":
            # At temperature 0 the same words would bring the same reply.
            instructions, *rest = messages
            reminded = instructions | {"content": f"{instructions['content']}\n\n{self._prompts.reminder}"}
            answer = self._attempt([reminded, *rest], shape)
        self._keep(f"{request}:{self._reply_tokens}" if answer.flaw else request, answer)
        return answer

    def _attempt(self, messages: Messages, shape: Shape) -> Answer:
        completion = self._budget.spend(
            size_of(messages), self._reply_tokens, lambda: self._endpoint.complete(messages, schema_of(shape))
        )
        if completion.flaw != "refused" and parse(completion.text, shape):
            return Answer(completion.text)
        return Answer(flaw=completion.flaw or "invalid")


class Estimator(Asker):
    """Use cached replies where they exist, and count the other requests without sending them."""

    requests = 0
    tokens = 0

    def _fresh(self, request: str, messages: Messages, shape: Shape) -> Answer:
        self.requests += 1
        self.tokens += size_of(messages) + min(USUAL_REPLY_TOKENS, self._reply_tokens)
        return Answer(json.dumps({name: [] for name, _, _ in shape.lists}))


def size_of(messages: Messages) -> int:
    return sum(tokens_in(message["content"]) for message in messages)
