"""The short cut for plain lines must be indistinguishable from the general reader."""

import random

from agentlens.ingest.formats import RecordReader, reader
from agentlens.ingest.formats.plain_lines import read_plain
from agentlens.types.events import Record

ODD = (None, "", " \n", 7, 7.0, float("nan"), True, [], {}, ["x"], {"a": 1}, "[REDACTED]")
TEXTS = (
    *("Done.", " padded ", '[{"type": "text", "text": "hi"}]', "data:image/png;base64," + "A" * 400, "<redacted>"),
    *("<system-reminder>x</system-reminder>", "<system-reminder>x</system-reminder> Go on.", None),
    *('<tool_call>{"name": "a", "arguments": {}}</tool_call>', "<tool_response>ok</tool_response>"),
    *("Action: look\nAction Input: here", "Observation: nothing"),
)


def record(chance):
    def some(**usual):
        chosen = {key: chance.choice(ODD if chance.random() < 0.06 else values) for key, values in usual.items()}
        return {key: value for key, value in chosen.items() if chance.random() < 0.9}

    def call():
        function = some(name=["look"], arguments=['{"a": 1}', "{}", "{'a': 1}", '"{}"', "ls"])
        return some(id=["c1", "c2"], type=["function"], function=[function])

    fields = some(session_id=["a", "b"], role=["user", "assistant", "assistant", "tool", "system"], content=TEXTS)
    rarer = some(
        name=["look"],
        tool_calls=[[call()], [call(), call()]],
        tool_call_id=["c1"],
        timestamp=["2025-03-01T10:00:00Z", 1740823200],
        model=["m"],
        usage=[{"prompt_tokens": 3, "completion_tokens": 4}],
    )
    return fields | {key: value for key, value in rarer.items() if chance.random() < 0.5}


def test_the_short_cut_changes_nothing(monkeypatch):
    chance = random.Random(1)
    records = [Record(record(chance), line) for line in range(1, 8001)]
    assert sum(read_plain(each.value) is not None for each in records) > 1000

    def read_all():
        source = RecordReader("key", "log.jsonl")
        return [source.read(each) for each in records], source.state

    short = read_all()
    monkeypatch.setattr(reader, "read_plain", lambda _: None)
    assert short == read_all()
