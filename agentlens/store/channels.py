"""Which incidents are old news to a channel."""

from collections.abc import Iterable

from agentlens.store.database import transaction
from agentlens.store.queries import LIST, listed
from agentlens.store.store import Store

OLD_NEWS = f"""
    SELECT incident_id FROM stored_incidents i
    JOIN stored_steps s ON s.session_id = i.session_id AND s.step = i.last_step
    LEFT JOIN stored_hindsight USING (incident_id)
    WHERE incident_id IN {LIST} AND (cause = 'settings' OR event_id <= ?)"""


def first_seen(store: Store, channel: str, last_event: int) -> int:
    """The last event from before the channel's first scan. If this scan is its first, that is `last_event`."""
    if rows := store.select("SELECT last_event FROM stored_channels WHERE channel = ?", [channel])[1]:
        return int(rows[0][0])
    with transaction(store.db) as connection:
        connection.execute("INSERT INTO stored_channels VALUES (?, ?)", [channel, last_event])
    return last_event


def old_news(store: Store, incident_ids: Iterable[str], last_event: int) -> set[str]:
    """Those that new settings found in old steps, and those that had ended by `last_event`."""
    return {row[0] for row in store.select(OLD_NEWS, [listed(incident_ids), last_event])[1]}


def found_by_upgrade(store: Store) -> set[str]:
    return {row[0] for row in store.select("SELECT incident_id FROM stored_hindsight WHERE cause = 'upgrade'")[1]}
