"""Post to a webhook within a bounded time. Its URL is a secret, so no error here quotes it or the server's words."""

import hashlib
import os
import re
import ssl
import time
from typing import NamedTuple
from urllib.parse import unquote_to_bytes, urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx2
import msgspec

from agentlens.background import in_background
from agentlens.report.wording import label
from agentlens.types.findings import Sentence
from agentlens.version import __version__

# The pause before each attempt.
PAUSES = (0.0, 1.0, 3.0)
# Slack takes one message a second.
SECONDS_APART = 1.0
ATTEMPT_SECONDS = 10.0
TOTAL_SECONDS = 30.0
WORTH_RETRYING = (408, 425, 429)
HEADERS = {"Content-Type": "application/json", "User-Agent": f"agentlens/{__version__}"}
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
    """All that is posted through one instance shares TOTAL_SECONDS, from the first post on."""

    def __init__(self, url: str) -> None:
        self.channel = f"webhook:{hashlib.sha256(url.encode()).hexdigest()[:16]}"
        self._url = url
        self._deadline: float | None = None
        self._free_at = time.monotonic()

    def post(self, lines: list[str]) -> Sentence | None:
        """Gives the reason if the message was not delivered."""
        self._deadline = self._deadline or time.monotonic() + TOTAL_SECONDS
        failure = FailedPost(label("webhook.timeout"))
        for pause in PAUSES:
            pause = max(pause, failure.retry_after, self._free_at - time.monotonic())
            left = self._deadline - time.monotonic() - pause
            if left <= 0 or not failure.passing:
                break
            time.sleep(pause)
            outcome = self._attempt(slack_body(lines), min(left, ATTEMPT_SECONDS))
            self._free_at = time.monotonic() + SECONDS_APART
            if outcome is None:
                return None
            failure = outcome
        return failure.reason

    def _attempt(self, body: bytes, seconds: float) -> FailedPost | None:
        # A socket's timeout bounds neither a name look-up nor an answer that trickles in.
        try:
            status, wait = in_background(lambda: _send(self._url, body, seconds)).result(seconds)
        except (OSError, ValueError, httpx2.HTTPError, httpx2.InvalidURL) as problem:
            return FailedPost(_reason(problem))
        if 200 <= status < 300:
            return None
        passing = status >= 500 or status in WORTH_RETRYING
        return FailedPost(label("webhook.status", status=status), passing, float(wait) if wait.isdecimal() else 0)


def _send(url: str, body: bytes, seconds: float) -> tuple[int, str]:
    """The status and Retry-After. A redirect is not followed: it would turn the POST into a GET."""
    parts = urlsplit(url)
    login, _, host = parts.netloc.rpartition("@")
    # As bytes, since a password need not be UTF-8.
    user, _, password = map(unquote_to_bytes, login.partition(":"))
    # The client would also take $all_proxy, and fail if that names a SOCKS server.
    proxy = None if proxy_bypass(host) else getproxies().get(parts.scheme)
    with httpx2.stream(
        "POST",
        parts._replace(netloc=host).geturl(),
        content=body,
        headers=HEADERS,
        auth=(user, password) if login else None,
        proxy=f"http://{proxy}" if proxy and "://" not in proxy else proxy,
        trust_env=False,
        timeout=seconds,
    ) as answer:
        return answer.status_code, answer.headers.get("Retry-After", "")


def _reason(problem: BaseException) -> Sentence:
    # The client wraps the system's error, which says most.
    while not isinstance(problem, OSError) and (cause := problem.__cause__ or problem.__context__):
        problem = cause
    if isinstance(problem, TimeoutError):
        return label("webhook.timeout")
    if isinstance(problem, ssl.SSLError):
        return label("webhook.unreachable", cause=f"TLS: {problem.reason}")
    number = problem.errno if isinstance(problem, OSError) else None
    if number and number < 0:
        return label("webhook.unknown_host")
    return label("webhook.unreachable", cause=os.strerror(number) if number else type(problem).__name__)
