from datetime import datetime

import pytest

from agentlens.compliance.audit.period import Period


@pytest.mark.parametrize(
    ("since", "until", "earlier"),
    [
        ("2026-07-01", "2026-10-01", "2026-04-01"),
        ("2026-01-01", "2026-04-01", "2025-10-01"),
        ("2026-03-01", "2026-04-01", "2026-02-01"),
        ("2025-01-01", "2026-01-01", "2024-01-01"),
        ("2026-06-30T16:00", "2026-09-30T16:00", "2026-03-31T16:00"),  # Q3 in Beijing
        ("2026-03-01", "2026-03-31", "2026-01-30"),
        ("2026-03-10", "2026-04-10", "2026-02-07"),
        ("0001-02-01", "9999-12-01", "0001-01-01"),
    ],
)
def test_whole_months_are_compared_with_whole_months(since, until, earlier):
    since, until, earlier = map(datetime.fromisoformat, (since, until, earlier))
    assert Period(since, until).previous(now=datetime(2027, 1, 5)) == Period(earlier, since)
