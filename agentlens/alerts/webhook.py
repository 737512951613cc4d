"""Post to a webhook within a bounded time. Its URL is a secret, so no error here quotes it or the server's words."""

import base64
import hashlib
import os
import re
import ssl
import time
from http.client import HTTPException
from queue import Empty, SimpleQueue
from threading import Thread
from typing import NamedTuple
from urllib import request
from urllib.error import URLError
from urllib.parse import unquote_to_bytes, urlsplit

import msgspec

from agentlens.report.wording import label
from agentlens.types.findings import Sentence
from agentlens.version import __version__

# The pause before each attempt.
PAUSES = (0.0, 1.0, 3.0)
ATTEMPT_SECONDS = 10.0
TOTAL_SECONDS = 30.0
WORTH_RETRYING = (408, 425, 429)
# Where a mention, a channel, a host name, a URL or a Markdown link could form.
_JOINT = re.compile(r"(?<=[@#.:\]])(?=[^\s.])")


class FailedPost(NamedTuple):
    reason: Sentence
    passing: bool = True
    retry_after: float = 0


def slack_body(lines: list[str]) -> bytes:
    """Chat programs find links and mentions even in plain text, so a zero-width space breaks each."""
    text = _JOINT.sub("\u200b", "\n".join(lines)).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return msgspec.json.encode({"text": text, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False})


class Webhook:
    """All that is posted through one instance shares TOTAL_SECONDS."""

    def __init__(self, url: str) -> None:
        self.channel = f"webhook:{hashlib.sha256(url.encode()).hexdigest()[:16]}"
        self._headers = {"Content-Type": "application/json", "User-Agent": f"agentlens/{__version__}"}
        parts = urlsplit(url)
        login, _, host = parts.netloc.rpartition("@")
        if login:
            # The colon is required even with no password.
            user, _, password = login.partition(":")
            credentials = base64.b64encode(unquote_to_bytes(f"{user}:{password}"))
            self._headers["Authorization"] = f"Basic {credentials.decode()}"
        self._url = parts._replace(netloc=host).geturl()
        self._deadline = time.monotonic() + TOTAL_SECONDS

    def post(self, lines: list[str]) -> Sentence | None:
        """Gives the reason if the message was not delivered."""
        failure = FailedPost(label("webhook.timeout"))
        for pause in PAUSES:
            pause = max(pause, failure.retry_after)
            left = self._deadline - time.monotonic() - pause
            if left <= 0 or not failure.passing:
                break
            time.sleep(pause)
            outcome = self._attempt(slack_body(lines), min(left, ATTEMPT_SECONDS))
            if outcome is None:
                return None
            failure = outcome
        return failure.reason

    def _attempt(self, body: bytes, seconds: float) -> FailedPost | None:
        # A socket's timeout bounds neither a name look-up nor an answer that trickles in.
        outcome: SimpleQueue[FailedPost | None] = SimpleQueue()
        Thread(target=lambda: outcome.put(self._send(body, seconds)), daemon=True).start()
        try:
            return outcome.get(timeout=seconds)
        except Empty:
            return FailedPost(label("webhook.timeout"))

    def _send(self, body: bytes, seconds: float) -> FailedPost | None:
        # No redirects: one would turn the POST into a GET, whose success would count as delivery.
        opener = request.OpenerDirector()
        for handler in (request.ProxyHandler(), request.HTTPHandler(), request.HTTPSHandler()):
            opener.add_handler(handler)
        try:
            with opener.open(request.Request(self._url, body, self._headers), timeout=seconds) as answer:
                status, wait = answer.status, answer.headers.get("Retry-After", "")
        except (OSError, HTTPException, ValueError) as problem:
            return FailedPost(_reason(problem.reason if isinstance(problem, URLError) else problem))
        if 200 <= status < 300:
            return None
        passing = status >= 500 or status in WORTH_RETRYING
        return FailedPost(label("webhook.status", status=status), passing, float(wait) if wait.isdecimal() else 0)


def _reason(problem: object) -> Sentence:
    if isinstance(problem, TimeoutError):
        return label("webhook.timeout")
    if isinstance(problem, ssl.SSLError):
        return label("webhook.unreachable", cause=f"TLS: {problem.reason}")
    number = problem.errno if isinstance(problem, OSError) else None
    if number and number < 0:
        return label("webhook.unknown_host")
    return label("webhook.unreachable", cause=os.strerror(number) if number else type(problem).__name__)
