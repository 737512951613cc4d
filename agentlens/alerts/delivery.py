"""Tell each channel what it has not heard, and record that only once it has."""

import time
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from agentlens.alerts.health import HOUR, Concern, concerns
from agentlens.report.wording import Wording
from agentlens.settings.alerts import Alerts
from agentlens.store import channels, runs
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
    incident_ids: list[str]
    concerns: list[Concern]

    def __bool__(self) -> bool:
        return bool(self.incident_ids or self.concerns)


class Delivery(Struct):
    """What became of one webhook's incidents in this run."""

    delivered: int = 0
    waiting: int = 0
    error: str | None = None


class Announcer:
    def __init__(self, store: Store, alerts: Alerts) -> None:
        self.store = store
        self._alerts = alerts
        self._now = time.time()
        self._last_event_before = runs.last_event_noted(store)
        self.concerns = concerns(runs.record_run(store, self._now), alerts, self._now)
        self._told = runs.warnings_told(store)
        # What has recovered is news again when it returns.
        runs.forget_warnings(store, {name for _, name in self._told} - {concern.check for concern in self.concerns})

    def news(self, channel: str, minimum: Severity) -> Unheard:
        due = [c for c in self.concerns if self._now - self._told.get((channel, c.check), 0) >= REMINDER_SECONDS]
        return Unheard(channel, self.store.unannounced(channel, minimum), due)

    def delivered(self, news: Unheard) -> None:
        self.store.mark_announced(news.channel, news.incident_ids)
        runs.mark_warned(self.store, news.channel, [concern.check for concern in news.concerns], self._now)

    def post(self, url: str, wording: Wording) -> Delivery:
        from agentlens.alerts.webhook import Webhook

        webhook = Webhook(url)
        news = self.news(webhook.channel, self._alerts.webhook_severity)
        delivery = Delivery(waiting=len(news.incident_ids))
        for lines, told in islice(self._messages(news, wording), MESSAGES_PER_RUN):
            if reason := webhook.post([wording.label("webhook.title", store=self.store.db.name), *lines]):
                delivery.error = wording.text(reason)
                break
            self.delivered(told)
            delivery.delivered += len(told.incident_ids)
            delivery.waiting -= len(told.incident_ids)
        return delivery

    def _messages(self, news: Unheard, wording: Wording) -> Iterator[tuple[list[str], Unheard]]:
        """Each message's lines, and what it counts as telling. All old news shares one message, the last."""
        started = channels.first_seen(self.store, news.channel, self._last_event_before)
        old_ids = channels.old_news(self.store, news.incident_ids, started) if news.incident_ids else set()
        fresh = [incident_id for incident_id in news.incident_ids if incident_id not in old_ids]
        old = [incident_id for incident_id in news.incident_ids if incident_id in old_ids]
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
        for session_id, incident in self.store.incidents(incident_ids):
            severity = wording.label(f"severity.{incident.severity}").upper()
            place = wording.label("header.session", id=session_id)
            heading = f"{severity}  {incident.kind}  {incident.incident_id}  {place}"
            for line in ("", heading, wording.text(incident.summary)):
                yield line if len(line) <= LONGEST_LINE else f"{line[:LONGEST_LINE]}…"
        if following:
            yield from ("", wording.label("scan.more", incidents=following))


def _warnings(due: list[Concern], wording: Wording) -> list[str]:
    return [wording.label("scan.warning", warning=concern.sentence) for concern in due]
