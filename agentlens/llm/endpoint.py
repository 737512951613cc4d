"""A model on an OpenAI-compatible server, and its failure modes."""

import os
import re
import threading
from typing import Any
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct

from agentlens.errors import UsageError
from agentlens.settings.llm import Address, Models
from agentlens.text.values import clip
from agentlens.types.findings import Sentence, sentence
from agentlens.types.opinions import Flaw

Messages = list[dict[str, Any]]

FAILURES_THAT_STOP = 3
_TOO_LONG = re.compile(
    r"context.{0,20}(length|size|window)|too (long|large|many tokens)|maximum.{0,30}(tokens|length)|reduce the length"
)
_REPLY_LIMIT = re.compile(r"max_(completion_)?tokens.{0,30}(too large|at most|less than|exceed)")
_CUT_OFF = re.compile(r"max_(completion_|output_)?tokens.{0,40}(reached|was hit)|(reached|hit) .{0,20}max_\w*tokens")
_FILTERED = re.compile(r"content.?(filter|policy|management)|invalid_prompt|safety")
_ABOUT_FORMAT = re.compile(r"response.?format|json.?(schema|object)|schema|grammar|structured|guided")


class Unanswered(Exception):
    """No answer now, though a later run may get one."""

    def __init__(self, reason: Sentence) -> None:
        self.reason = reason


class Completion(Struct):
    text: str = ""
    # The assistant message as the server gave it.
    message: dict[str, Any] = {}
    flaw: Flaw | None = None
    # None where the server does not say.
    tokens: int | None = None


class Endpoint:
    """Shared between threads. It learns what its server does not support, and stops asking one that stays down."""

    def __init__(self, address: Address, settings: Models) -> None:
        self.model = address.model
        self.stopped: Sentence | None = None
        self._address, self._settings = address, settings
        self._base_url = address.base_url or os.environ.get("OPENAI_BASE_URL") or None
        self._key = next(filter(None, (os.environ.get(name, "").strip() for name in address.key_variables)), None)
        self._client: Any = None
        self._unsupported: set[str] = set()
        self._failures = 0
        self._lock = threading.Lock()
        if self._base_url and not _is_url(self._base_url):
            raise UsageError("The model's base URL is not valid. Write it like http://localhost:11434/v1.")

    def require_key(self) -> None:
        if not (self._key or self._base_url):
            raise UsageError(
                f"{self.model} needs a key in ${self._address.key_variables[0]}, or a server of your own in --base-url."
            )

    def complete(self, messages: Messages, schema: dict[str, Any] | None = None, tools: Any = None) -> Completion:
        """Raises Unanswered. The client itself retries rate limits, timeouts and server errors, as Retry-After asks."""
        import openai

        while not self.stopped:
            options = self._options(schema) | ({"tools": tools} if tools else {})
            try:
                answer = self._chat().with_raw_response.create(model=self.model, messages=messages, **options)
            except openai.APIStatusError as problem:
                said = f"{problem.code or ''} {problem.param or ''} {problem.message}".lower()
                if problem.status_code == 400 and _CUT_OFF.search(said):
                    return Completion(flaw="cut_off")
                if _REPLY_LIMIT.search(said) and "context" not in said:
                    raise self._failed(sentence("model.reply_limit"), lasting=True) from None
                if problem.status_code == 413 or (problem.status_code in (400, 422, 500) and _TOO_LONG.search(said)):
                    return Completion(flaw="too_long", tokens=0)
                if problem.status_code == 400 and _FILTERED.search(said):
                    return Completion(flaw="refused", tokens=0)
                if problem.status_code in (400, 422, 500, 501) and (option := _blamed(said, options)):
                    self._unsupported.add(option)
                    continue
                raise self._failed(*self._status_reason(problem)) from None
            except openai.APITimeoutError:
                raise self._failed(sentence("model.timeout", seconds=self._settings.timeout_seconds)) from None
            except openai.APIError:
                raise self._failed(sentence("model.unreachable"), lasting=True) from None
            try:
                completion = _completion(msgspec.json.decode(answer.content))
            except (msgspec.DecodeError, LookupError, TypeError, AttributeError):
                raise self._failed(sentence("model.no_completion")) from None
            self._failures = 0
            return completion
        raise Unanswered(self.stopped)

    def _chat(self) -> Any:
        import openai

        with self._lock:
            self._client = self._client or openai.OpenAI(
                # The client refuses to start with no key, though most local servers want none.
                api_key=self._key or "none",
                base_url=self._base_url,
                timeout=self._settings.timeout_seconds,
                max_retries=self._settings.retries,
            )
            return self._client.chat.completions

    def _options(self, schema: dict[str, Any] | None) -> dict[str, Any]:
        # Local servers may ignore the newer name for the limit, and reasoning models refuse the older.
        limit = "max_completion_tokens" if "max_tokens" in self._unsupported else "max_tokens"
        options: dict[str, Any] = {limit: self._settings.reply_tokens}
        if "temperature" not in self._unsupported:
            options["temperature"] = 0
        if schema and "json_schema" not in self._unsupported:
            described = {"name": schema["title"], "schema": schema, "strict": True}
            options["response_format"] = {"type": "json_schema", "json_schema": described}
        elif schema and "json_object" not in self._unsupported:
            options["response_format"] = {"type": "json_object"}
        return options

    def _status_reason(self, problem: Any) -> tuple[Sentence, bool]:
        status = problem.status_code
        if status in (401, 403):
            # Such a message may quote the key.
            return sentence("model.key_refused", status=status, variable=self._address.key_variables[0]), True
        body = problem.body.get("message", problem.body) if isinstance(problem.body, dict) else problem.body
        message = str(body or "").replace(self._key, "…") if self._key else str(body or "")
        lasting = status == 404 or problem.code == "insufficient_quota"
        return sentence("model.status", status=status, message=clip(message, 160)), lasting

    def _failed(self, reason: Sentence, lasting: bool = False) -> Unanswered:
        self._failures += 1
        if lasting or self._failures >= FAILURES_THAT_STOP:
            self.stopped = reason
        return Unanswered(reason)


def _is_url(text: str) -> bool:
    try:
        parts = urlsplit(text)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0 and text.isprintable()
    except ValueError:
        return False


def _blamed(complaint: str, options: dict[str, Any]) -> str | None:
    """Return the optional parameter that the server rejected, if any."""
    if "max_tokens" in options and "max_tokens" in complaint:
        return "max_tokens"
    if "temperature" in options and "temperature" in complaint:
        return "temperature"
    if "response_format" in options and _ABOUT_FORMAT.search(complaint):
        return str(options["response_format"]["type"])
    return None


def text_of(message: dict[str, Any]) -> str:
    content = message.get("content") or ""
    return content if isinstance(content, str) else "".join(part.get("text") or "" for part in content)


def _completion(body: Any) -> Completion:
    """Validate the body: the client does not, and compatible servers omit fields."""
    choice, usage = body["choices"][0], body.get("usage") or {}
    message, ending = choice["message"], choice.get("finish_reason")
    counts = [usage.get("prompt_tokens"), usage.get("completion_tokens")]
    flaw: Flaw | None = "cut_off" if ending == "length" else None
    if message.get("refusal") or ending == "content_filter":
        flaw = "refused"
    tokens = sum(count for count in counts if isinstance(count, int) and count > 0) or None
    return Completion(text_of(message), message, flaw, tokens)
