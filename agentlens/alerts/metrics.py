"""The state of a store and of its latest scan, as a Prometheus text file."""

import time
from collections.abc import Mapping
from itertools import product
from pathlib import Path
from typing import get_args

from prometheus_client import CollectorRegistry, Gauge, write_to_textfile

from agentlens.alerts.announcement import Announcement
from agentlens.alerts.health import CHECKS
from agentlens.errors import AgentlensError
from agentlens.store.store import Store
from agentlens.types.findings import Kind, Severity

# Every one is a gauge: an erasure or a later analysis can lower any count.
TOTALS = {
    "sessions": ("Sessions in the store.", "SELECT count(*) FROM sessions"),
    "sessions_failed": ("Sessions whose outcome is failed.", "SELECT count(*) FROM sessions WHERE outcome = 'failed'"),
    "rejected_records": ("Records that could not be read.", "SELECT count(*) FROM rejects"),
    "review_queue_incidents": ("Incidents that await review.", "SELECT count(*) FROM review_queue"),
}
INCIDENTS = """
    SELECT kind, severity, count(*) FROM incidents
    WHERE incident_id NOT IN (SELECT incident_id FROM review_decisions WHERE verdict = 'dismissed') GROUP BY ALL"""
UNCHECKED = "SELECT kind, count(DISTINCT session_id) FROM skipped_checks GROUP BY kind"


def write_metrics(path: Path, store: Store, announcement: Announcement, scan: Mapping[str, int]) -> None:
    """`scan` holds the counts and the status of this run. No label holds text from a log."""
    registry = CollectorRegistry()

    def gauge(name: str, meaning: str, *labels: str) -> Gauge:
        return Gauge(name, meaning, labels, namespace="agentlens", registry=registry)

    with store:
        for name, (meaning, sql) in TOTALS.items():
            gauge(name, meaning).set(store.select(sql)[1][0][0])
        counts = {(kind, severity): count for kind, severity, count in store.select(INCIDENTS)[1]}
        skipped: dict[str, int] = dict(store.select(UNCHECKED)[1])
    # A series that starts at 0 lets a rule see its first rise.
    incidents = gauge("incidents", "Incidents in the store that no reviewer dismissed.", "kind", "severity")
    for labels in product(get_args(Kind), get_args(Severity)):
        incidents.labels(*labels).set(counts.get(labels, 0))
    unchecked = gauge("sessions_unchecked", "Sessions in which a check could not run.", "kind")
    for kind in get_args(Kind):
        unchecked.labels(kind).set(skipped.get(kind, 0))
    health = gauge("health_warning", "1 while this health check warns.", "check")
    for check in CHECKS:
        health.labels(check).set(any(concern.check == check for concern in announcement.concerns))
    for name, value in scan.items():
        gauge(f"last_scan_{name}", f"The field {name} of the latest scan's summary.").set(value)
    failed = sum(delivery.error is not None for delivery in announcement.deliveries)
    gauge("last_scan_failed_webhooks", "Webhooks to which the latest scan could not deliver.").set(failed)
    gauge("last_scan_timestamp_seconds", "When the latest scan ended.").set(time.time())
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_to_textfile(str(path), registry)
    except OSError as problem:
        raise AgentlensError(
            f"--metrics {path} could not be written: {problem.strerror}. Check its folder and the permissions."
        ) from None
