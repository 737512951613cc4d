"""Tell each channel what it has not heard, and record that only once it has."""

import time
from collections.abc import Iterator

from msgspec import Struct

from agentlens.alerts.health import HOUR, Concern, concerns
from agentlens.report.wording import Wording
from agentlens.settings.alerts import Alerts
from agentlens.store import runs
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
        for _ in range(MESSAGES_PER_RUN):
            if not news:
                break
            part = Unheard(news.channel, news.incident_ids[:INCIDENTS_PER_MESSAGE], news.concerns)
            news = Unheard(news.channel, news.incident_ids[INCIDENTS_PER_MESSAGE:], [])
            if reason := webhook.post(list(self._message(part, len(news.incident_ids), wording))):
                delivery.error = wording.text(reason)
                break
            self.delivered(part)
            delivery.delivered += len(part.incident_ids)
            delivery.waiting = len(news.incident_ids)
        return delivery

    def _message(self, news: Unheard, following: int, wording: Wording) -> Iterator[str]:
        yield wording.label("webhook.title", store=self.store.db.name)
        for concern in news.concerns:
            yield wording.label("scan.warning", warning=concern.sentence)
        for session_id, incident in self.store.incidents(news.incident_ids):
            severity = wording.label(f"severity.{incident.severity}").upper()
            place = wording.label("header.session", id=session_id)
            heading = f"{severity}  {incident.kind}  {incident.incident_id}  {place}"
            for line in ("", heading, wording.text(incident.summary)):
                yield line if len(line) <= LONGEST_LINE else f"{line[:LONGEST_LINE]}…"
        if following:
            yield from ("", wording.label("scan.more", incidents=following))
