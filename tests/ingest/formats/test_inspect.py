import io
import json
import random
import struct
import zipfile
import zlib

import pytest
import zstandard
from reading import assistant, outline, read, result, user

from agentlens.ingest.sources.content import Content
from agentlens.ingest.sources.decoding import decode

HEADER = {"version": 2, "eval": {"task": "sums", "model": "m", "run_id": "r"}}
ASK = user("Divide.", id="u")


def calling(tool, call_id):
    return assistant("", {"id": call_id, "function": tool, "arguments": {}}, id=f"m-{call_id}")


def generated(message, *history, **more):
    usage = {"input_tokens": 4, "input_tokens_cache_read": 6, "output_tokens": 1, "total_tokens": 11}
    output = {"choices": [{"message": message}], "usage": usage}
    return {"event": "model", "timestamp": "2026-01-01T00:00:00Z", "input": list(history), "output": output, **more}


def log(**sample):
    return HEADER | {"samples": [{"id": 1, "epoch": 1, **sample}]}


def test_a_sample_with_its_events_first():
    reply = calling("divide", "a")
    session = read(
        log(
            events=[generated(reply, tools=[{"name": "divide"}])],
            messages=[user("attachment://x"), reply, result("", "a", error={"message": "by zero"})],
            attachments={"x": "Divide."},
            scores={"match": {"value": "I"}},
        )
    ).session
    assert outline(session) == [("user", "Divide."), ("tool_call", "divide"), ("tool_result", "by zero")]
    assert (session.outcome, session.offered_tools, session.step(3).status) == ("failed", ["divide"], "error")
    assert (session.step(2).input_tokens, session.started_at) == (10, 1767225600_000000)


def test_work_that_a_compaction_dropped():
    done = assistant("Done.", id="d")
    events = [
        generated(calling("divide", "a"), input_refs=[[0, 1]]),
        {"event": "tool", "id": "a", "result": "2"},
        {"event": "compaction"},
        generated(done, ASK),
    ]
    session = read(log(events=events, messages=[ASK, done], events_data={"messages": [ASK]})).session
    assert [step.kind for step in session.steps] == ["user", "tool_call", "tool_result", "compaction", "say"]


def test_a_sub_agent_is_a_session_and_a_grader_is_not():
    reply = calling("research", "a")
    events = [
        generated(reply, ASK),
        {"event": "span_begin", "id": "t", "type": "tool", "name": "research"},
        {"event": "tool", "id": "a", "function": "research", "span_id": "t", "result": "2"},
        generated(assistant("It is 2."), user("Look it up."), span_id="t"),
        {"event": "span_begin", "id": "g", "type": "scorer"},
        generated(calling("grade", "b"), span_id="g"),
    ]
    parent, child = read(log(events=events, messages=[ASK, reply, result("2", "a")])).sessions
    assert outline(child) == [("user", "Look it up."), ("say", "It is 2.")]
    assert (len(parent.steps), parent.step(2).child_id, child.parent_id) == (3, child.session_id, parent.session_id)


def test_an_index_is_not_a_log():
    reading = read({"a.eval": HEADER})
    assert (reading.sessions, len(reading.rejects)) == ([], 1)


def sample(number, text):
    body = {"id": number, "epoch": 1, "messages": [user(text)], "scores": {"s": {"value": float("nan")}}}
    return f"samples/{number}_epoch_1.json", json.dumps(body, indent=1).encode()


START = ("_journal/start.json", json.dumps(HEADER).encode())


def deflated(*members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members:
            archive.writestr(name, data)
    return file.getvalue()


def zstd_member(name, data, size=None):
    packed = zstandard.compress(data)
    sizes = zlib.crc32(data), len(packed), size or len(data)
    return struct.pack("<4s4xH4xIIIHH", b"PK\x03\x04", 93, *sizes, len(name), 0) + name.encode() + packed


def read_archive(data):
    return read(*(decode(line)[0] for line in b"".join(Content(io.BytesIO(data)).chunks()).splitlines()))


def test_the_last_member_of_a_name_wins():
    with pytest.warns(UserWarning, match="Duplicate name"):
        data = deflated(START, sample(1, "Old."), sample(1, "New."))
    assert outline(read_archive(data).session) == [("user", "New.")]


def test_zstandard_members_of_a_log_that_was_cut_off():
    reading = read_archive(b"".join(zstd_member(*m) for m in (START, sample(1, "Whole."), sample(2, "Cut.")))[:-9])
    assert [outline(session) for session in reading.sessions] == [[("user", "Whole.")]]
    assert "samples/2_epoch_1.json" in reading.rejects[0].reason


@pytest.mark.parametrize("declared", [10, 2**31])
def test_a_member_is_never_unpacked_beyond_its_declared_size_or_the_limit(declared):
    data = zstd_member(*START) + zstd_member(*sample(1, "x" * 9999), declared) + zstd_member(*sample(2, "Fine."))
    reading = read_archive(data)
    assert (len(reading.sessions), len(reading.rejects)) == (1, 1)


def test_another_zip_is_left_alone():
    assert not Content(io.BytesIO(deflated(("notes.txt", b"hello")))).compressed


def test_a_changed_byte_never_yields_changed_text():
    chance, data = random.Random(1), deflated(START, sample(1, "Whole."))
    outlines = []
    for _ in range(300):
        damaged = bytearray(data)
        damaged[chance.randrange(len(data))] = chance.randrange(256)
        content = Content(io.BytesIO(damaged))
        if content.compressed and b"".join(content.chunks()):
            outlines += map(outline, read_archive(damaged).sessions)
    assert all(found == [("user", "Whole.")] for found in outlines)
    # Most changes miss the sample, which must then be read.
    assert len(outlines) > 100


def test_a_large_archive_is_judged_by_its_own_size(monkeypatch):
    monkeypatch.setattr("agentlens.ingest.sources.limits.FREE_UNPACKED_BYTES", 10)
    assert len(read_archive(deflated(START, sample(1, "One."), sample(2, "Two."))).sessions) == 2
