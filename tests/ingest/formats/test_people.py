import json

import pytest
from reading import assistant, user

from agentlens.ingest.formats import RecordReader
from agentlens.types.events import Event, Record

REPLY = {"choices": [{"message": assistant("Hello")}]}
TRACE = {"id": "t1", "timestamp": "2026-03-01T10:00:00Z", "bookmarked": False, "input": "Hi"}


def events(*records):
    reader = RecordReader("key", "log.jsonl")
    return [item for record in records for item in reader.read(Record(record, 1)) if isinstance(item, Event)]


def people(*records):
    return {event.thread: event.details["person"] for event in events(*records) if "person" in (event.details or {})}


def otlp(*spans):
    return {"resourceSpans": [{"scopeSpans": [{"spans": list(spans)}]}]}


def span(digit, key, value):
    return {"traceId": digit * 32, "spanId": digit * 16, "attributes": [{"key": key, "value": {"stringValue": value}}]}


@pytest.mark.parametrize(
    ("record", "added", "kept"),
    [
        (user("Hi", session_id="s"), {"user_id": 778812}, {"user_id": "778812"}),
        (user("Hi", session_id="s"), {"metadata": '{"email": "a@example.com"}'}, {"email": "a@example.com"}),
        (user("Hi", session_id="s"), {"user": {"id": "u-17", "plan": "free"}}, {"user": {"id": "u-17"}}),
        (TRACE, {"userId": "u-17"}, {"userId": "u-17"}),
        ({"messages": [user("Hi")], "response": REPLY}, {"user": "u-17"}, {"user": "u-17"}),
        (
            {"call_type": "completion", "startTime": 1772359200, "messages": [user("Hi")], "response": REPLY},
            {"metadata": {"user_api_key_end_user_id": "u-17"}},
            {"user_api_key_end_user_id": "u-17"},
        ),
    ],
)
def test_a_user_is_kept_and_changes_no_key(record, added, kept):
    assert list(people(record | added).values()) == [[kept]]
    assert [event.key for event in events(record | added)] == [event.key for event in events(record)]


def test_each_trace_of_a_batch_gets_only_its_own_user():
    one, other = span("a", "user.id", "u-17"), span("b", "enduser.id", "u-18")
    expected = {"a" * 32: [{"user.id": "u-17"}], "b" * 32: [{"enduser.id": "u-18"}]}
    assert people(otlp(one, other)) == people(otlp(one), otlp(one, other)) == expected
    page = {"meta": {}, "data": [TRACE | {"userId": "u-17"}, TRACE | {"id": "t2"}]}
    assert people(page) == {"t1": [{"userId": "u-17"}]}


def test_a_user_in_metadata_is_redacted_before_storing_too(agentlens, log):
    agentlens.write("a.jsonl", log().user("Hi", metadata={"first_name": "Zorana"}).say("Hello Zorana"))
    agentlens("scan", "a.jsonl", "--redact-store")
    assert "Zorana" not in json.dumps(agentlens.query("SELECT text, details FROM stored_events"))
