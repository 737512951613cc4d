"""Decide what one scan tells its webhooks, its output and its exit status."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from agentlens.alerts.delivery import Announcer, Delivery, Unheard
from agentlens.alerts.health import Concern
from agentlens.report.wording import Wording
from agentlens.settings.alerts import Alerts
from agentlens.store.database import sole_writer
from agentlens.store.redacted import RedactedStore
from agentlens.store.store import Store
from agentlens.types.findings import Severity


class Channels(NamedTuple):
    """Who is to be told."""

    webhooks: Sequence[str] = ()
    fail_on: Severity | None = None
    fail_unhealthy: bool = False
    quiet: bool = False
    as_json: bool = False

    @property
    def unattended(self) -> bool:
        """Whether the output, too, holds only what is new."""
        return self.quiet or self.as_json


class Announcement(NamedTuple):
    deliveries: list[Delivery]
    # A run that is unfinished raises no alarm, and leaves it to the next.
    unfinished: bool
    alarm: bool
    # The incidents that are due for an alarm, and those for unattended output. Worst first.
    alarming_ids: list[str]
    new_ids: list[str]
    concerns: list[Concern]
    concerns_to_print: list[Concern]
    has_news: bool


@contextmanager
def announcing(
    store: Store, alerts: Alerts, channels: Channels, wording: Wording, *, unfinished: bool
) -> Iterator[Announcement]:
    """Post to the webhooks, and let the block print the rest. That counts as told only if the block ends well.

    Other scans wait meanwhile, or both would announce an incident, or one mark a severity that it never told.
    """
    lock = ExitStack()
    lock.enter_context(sole_writer(store.db))
    # Not `with`, which would blame the store for a closed pipe or an unwritable report.
    try:
        yield from _announce(Announcer(store, alerts), channels, wording, unfinished=unfinished)
    finally:
        lock.close()


def _announce(
    announcer: Announcer, channels: Channels, wording: Wording, *, unfinished: bool
) -> Iterator[Announcement]:
    store, concerns = announcer.store, announcer.concerns
    deliveries = [announcer.post(url, wording) for url in dict.fromkeys(channels.webhooks)]
    unfinished = unfinished or any(delivery.error for delivery in deliveries)
    alarming_ids = store.unannounced("exit", channels.fail_on) if channels.fail_on else []
    alarm = not unfinished and bool(alarming_ids or (channels.fail_unhealthy and concerns))
    news = announcer.news("output", "low") if channels.unattended else Unheard("output", [], [])
    # A failing status always comes with its reason.
    new_ids = list(dict.fromkeys([*alarming_ids, *news.incident_ids])) if alarm else news.incident_ids
    to_print = news.concerns if channels.quiet and not channels.fail_unhealthy else concerns

    yield Announcement(deliveries, unfinished, alarm, alarming_ids, new_ids, concerns, to_print, bool(news))

    announcer.delivered(news)
    if isinstance(store, RedactedStore):
        store.keep_what_was_learnt()
    if alarm:
        # Last, so that a run which fails earlier leaves the alarm for the next one.
        store.mark_announced("exit", alarming_ids)
