"""Tell each channel what it has not heard, and record that only once it has."""

import time
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from agentlens.alerts.health import HOUR, Concern, concerns
from agentlens.alerts.problem_text import problem_lines
from agentlens.alerts.problems import survey
from agentlens.alerts.trend import ProblemNews
from agentlens.report.wording import Wording
from agentlens.settings.alerts import Alerts
from agentlens.store import channels, runs
from agentlens.store.rises import ToldRise, mark_rises
from agentlens.store.store import Store
from agentlens.types.findings import Severity

# A health warning that still holds is repeated daily.
REMINDER_SECONDS = 23 * HOUR
INCIDENTS_PER_MESSAGE = 10
MESSAGES_PER_RUN = 10
LONGEST_LINE = 350


class Unheard(Struct):
    channel: str
    # Worst first.
    incident_ids: list[str] = []
    concerns: list[Concern] = []
    # When alerts go by problem: the news, and the incidents and rises that count as told with it.
    problems: list[ProblemNews] = []
    covered_ids: list[str] = []
    rises: list[ToldRise] = []

    def __bool__(self) -> bool:
        return bool(self.incident_ids or self.concerns or self.problems)


class Delivery(Struct):
    """What became of one webhook's incidents, or problems, in this run."""

    delivered: int = 0
    waiting: int = 0
    error: str | None = None


class Announcer:
    def __init__(self, store: Store, alerts: Alerts) -> None:
        self.store = store
        self._alerts = alerts
        self.least_printed: Severity = "low" if alerts.alert_by == "incident" else "medium"
        self._now = time.time()
        self._last_event_before = runs.last_event_noted(store)
        self.concerns = concerns(runs.record_run(store, self._now), alerts, self._now)
        self._told = runs.warnings_told(store)
        # What has recovered is news again when it returns.
        runs.forget_warnings(store, {name for _, name in self._told} - {concern.check for concern in self.concerns})

    def news(self, channel: str, minimum: Severity) -> Unheard:
        due = [c for c in self.concerns if self._now - self._told.get((channel, c.check), 0) >= REMINDER_SECONDS]
        return replace(self.findings(channel, minimum), concerns=due)

    def findings(self, channel: str, minimum: Severity) -> Unheard:
        incident_ids = self.store.unannounced(channel, minimum)
        if self._alerts.alert_by == "incident":
            return Unheard(channel, incident_ids)
        fresh, _ = self._fresh_and_old(channel, incident_ids)
        problems, rises = survey(self.store, channel, minimum, fresh)
        return Unheard(channel, problems=problems, covered_ids=incident_ids, rises=rises)

    def delivered(self, news: Unheard) -> None:
        mark_rises(self.store, news.channel, news.rises)
        self.store.mark_announced(news.channel, [*news.incident_ids, *news.covered_ids])
        runs.mark_warned(self.store, news.channel, [concern.check for concern in news.concerns], self._now)

    def post(self, url: str, wording: Wording) -> Delivery:
        from agentlens.alerts.webhook import Webhook

        webhook = Webhook(url)
        news = self.news(webhook.channel, self._alerts.webhook_severity)
        delivery = Delivery(waiting=len(news.incident_ids) + len(news.problems))
        by_problem = self._alerts.alert_by == "problem"
        messages = [self._problem_message(news, wording)] if by_problem else self._messages(news, wording)
        title = wording.label("webhook.title", store=self.store.db.name)
        for lines, told in islice(messages, MESSAGES_PER_RUN):
            if lines and (reason := webhook.post([title, *lines])):
                delivery.error = wording.text(reason)
                break
            self.delivered(told)
            delivered = len(told.incident_ids) + len(told.problems)
            delivery.delivered += delivered
            delivery.waiting -= delivered
        return delivery

    def _fresh_and_old(self, channel: str, incident_ids: list[str]) -> tuple[list[str], list[str]]:
        started = channels.first_seen(self.store, channel, self._last_event_before)
        old = channels.old_news(self.store, incident_ids, started) if incident_ids else set()
        return [one for one in incident_ids if one not in old], [one for one in incident_ids if one in old]

    def _problem_message(self, news: Unheard, wording: Wording) -> tuple[list[str], Unheard]:
        """One for the whole run, since one bad deploy can bring many problems."""
        shown, rest = news.problems[:INCIDENTS_PER_MESSAGE], news.problems[INCIDENTS_PER_MESSAGE:]
        lines = [*_warnings(news.concerns, wording), *map(_clipped, problem_lines(self.store, shown, wording))]
        return lines + (["", wording.label("scan.more", incidents=len(rest))] if rest else []), news

    def _messages(self, news: Unheard, wording: Wording) -> Iterator[tuple[list[str], Unheard]]:
        """Each message's lines, and what it counts as telling. All old news shares one message, the last."""
        fresh, old = self._fresh_and_old(news.channel, news.incident_ids)
        parts = [fresh[at : at + INCIDENTS_PER_MESSAGE] for at in range(0, len(fresh), INCIDENTS_PER_MESSAGE)]
        due, following = news.concerns, len(fresh)
        for part in parts or ([[]] if due and not old else []):
            following -= len(part)
            lines = [*_warnings(due, wording), *self._entries(part, following, wording)]
            yield lines, Unheard(news.channel, part, due)
            due = []
        if old:
            shown = old[:INCIDENTS_PER_MESSAGE]
            lines = [*_warnings(due, wording), wording.label("webhook.old_news", incidents=len(old))]
            yield [*lines, *self._entries(shown, len(old) - len(shown), wording)], Unheard(news.channel, old, due)

    def _entries(self, incident_ids: list[str], following: int, wording: Wording) -> Iterator[str]:
        for session_id, incident in self.store.incidents(incident_ids, brief=True):
            severity = wording.label(f"severity.{incident.severity}").upper()
            place = wording.label("header.session", id=session_id)
            heading = f"{severity}  {incident.kind}  {incident.incident_id}  {place}"
            yield from map(_clipped, ("", heading, wording.text(incident.summary)))
        if following:
            yield from ("", wording.label("scan.more", incidents=following))


def _warnings(due: list[Concern], wording: Wording) -> list[str]:
    return [wording.label("scan.warning", warning=concern.sentence) for concern in due]


def _clipped(line: str) -> str:
    return line if len(line) <= LONGEST_LINE else f"{line[:LONGEST_LINE]}…"
