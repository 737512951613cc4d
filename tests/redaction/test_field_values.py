"""What fields reveal is searched for once, and kept for as long as it holds."""

import pytest

from agentlens.redaction.fields import Fields
from agentlens.settings.redaction import Redaction
from agentlens.store.field_search import search_fields
from agentlens.store.redacted import RedactedStore
from agentlens.store.store import Store


@pytest.fixture
def db(agentlens, log):
    profile = {"full_name": "Zorana Vorn", "member_number": "QX-99120"}
    agentlens.write("logs/monday.jsonl", log("monday").user("Hi", metadata=profile).stuck())
    agentlens("scan", "logs", "--quiet")
    return agentlens.folder / "agentlens.duckdb"


def test_a_later_search_reads_only_newer_events_and_still_hides_older_names(agentlens, log, db, monkeypatch):
    agentlens.write("logs/tuesday.jsonl", log("tuesday").user("Hi", metadata={"full_name": "Ida Kwiatkowski"}))
    agentlens("scan", "logs")
    read, revealed = [], Fields.revealed
    monkeypatch.setattr(Fields, "revealed", lambda self, texts: revealed(self, [read.append(t) or t for t in texts]))
    cleaned = RedactedStore(db, Redaction()).clean("Ask Zorana Vorn or Ida Kwiatkowski.")
    assert "Zorana" not in cleaned and "Kwiatkowski" not in cleaned
    assert "Kwiatkowski" in str(read) and "Zorana" not in str(read)


def test_each_scan_with_news_adds_to_what_is_kept(agentlens, log, db):
    agentlens.write("logs/tuesday.jsonl", log("tuesday").user("Hi", metadata={"full_name": "Ida Kwiatkowski"}).stuck())
    agentlens("scan", "logs", "--quiet")
    search = search_fields(Store(db), Fields())
    assert {("NAME", "Zorana"), ("NAME", "Kwiatkowski")} <= search.values and not search.unkept


def test_other_fields_in_the_settings_apply_to_old_events_and_end_with_the_setting(db):
    wider = RedactedStore(db, Redaction(fields=["member_number"]))
    assert "QX-99120" not in wider.clean("It is QX-99120.")
    wider.keep_what_was_learnt()
    assert RedactedStore(db, Redaction()).clean("It is QX-99120.") == "It is QX-99120."


def test_an_erasure_empties_what_was_kept_and_an_overlapping_scan_does_not_write_it_back(agentlens, log, db):
    agentlens("erase", "--session", "monday", "--yes")
    assert not search_fields(Store(db), Fields()).values
    agentlens("scan", agentlens.write("late.jsonl", log("late").user("Hi", metadata={"full_name": "Ida Kwiatkowski"})))
    overlapping = RedactedStore(db, Redaction())
    assert "Kwiatkowski" not in overlapping.clean("Ask Ida Kwiatkowski.")
    agentlens("erase", "--session", "late", "--yes")
    overlapping.keep_what_was_learnt()
    assert not search_fields(Store(db), Fields()).values
