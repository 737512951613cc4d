"""The view `turns`."""

import pytest

from agentlens.settings.redaction import Redaction
from agentlens.store.redacted import RedactedStore

ADDRESS = "zelda.vorn@example.com"


@pytest.fixture
def corrected(agentlens, log):
    session = log().user(f"Fix the crash when {ADDRESS} signs in.")
    session.call("edit_file", {"path": "src/osprey-7.py", "old": "a", "new": "b"}, "File updated.").say("Fixed.")
    session.user("It still crashes.")
    session.call("edit_file", {"path": "src/osprey-7.py", "old": "b", "new": "c"}, "File updated.")
    session.call("bash", {"command": "pytest tests/osprey-7"}, "3 passed in 0.12s").say("The tests pass.")
    session.user("What does the retry setting do?").say("It sets the number of attempts.")
    agentlens("scan", "-", stdin=session.jsonl() + log("unasked").say("Hello.").jsonl())
    return agentlens


def test_each_request_has_a_row(corrected):
    rows = corrected.query("FROM turns ORDER BY turn")
    assert [row.pop("request").rstrip(".?") for row in rows] == [
        f"Fix the crash when {ADDRESS} signs in",
        "It still crashes",
        "What does the retry setting do",
    ]
    columns = "session_id turn step last_step changes checks reply_step verified reaction reaction_step"
    assert list(rows[0]) == columns.split()
    assert [tuple(row.values()) for row in rows] == [
        ("s1", 1, 1, 4, 1, 0, 4, False, "refutes", 5),
        ("s1", 2, 5, 10, 1, 1, 10, True, None, 11),
        ("s1", 3, 11, 12, 0, 0, 12, None, None, None),
    ]


def test_redaction_covers_what_quotes_the_log_and_spares_our_own_words(corrected):
    rules = Redaction(patterns=[r"osprey-\d+", "refutes", "tests"])
    first, second, _ = RedactedStore(corrected.folder / "agentlens.duckdb", rules).analysis("s1").turns
    assert "[EMAIL-" in first.request and "zelda" not in first.request
    for label in (first.changes[0].label, second.checks[0].label):
        assert "[CUSTOM-" in label and "osprey" not in label
    assert (first.reaction, second.checks[0].kind) == ("refutes", "tests")
