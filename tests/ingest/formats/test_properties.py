"""What must hold for every format, tried on mutations of the records that the formats' own tests read."""

import bz2
import contextlib
import copy
import gzip
import importlib
import inspect
import json
import random
from pathlib import Path

import pytest
from reading import read_files

from agentlens.batch.options import ReadOptions
from agentlens.batch.preview import survey_file
from agentlens.ingest.formats import RecordReader
from agentlens.ingest.formats.registry import FORMATS
from agentlens.ingest.guess_mapping import guess_mapping
from agentlens.ingest.sources.discover import LogFile

ODD_VALUES = (None, True, 0, -1, 1.5, 2**70, "", "x", "{}", "[1]", "\0", [], [None], [[]], [{}], ["x"], {}, {"a": {}})
ROUNDS_PER_FORMAT = 300


@pytest.fixture(scope="module")
def logs():
    """By format, the files that the tests in this folder give to a reader."""
    files, original = {}, RecordReader.read

    def spy(reader, record):
        with contextlib.suppress(TypeError, ValueError, RecursionError):
            if len(text := json.dumps(record.value, ensure_ascii=False).encode()) < 20_000:
                files.setdefault(reader, []).append(json.loads(text))
        return original(reader, record)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(RecordReader, "read", spy)
        for path in sorted(Path(__file__).parent.glob("test_*.py")):
            for name, test in vars(importlib.import_module(path.stem)).items():
                if name.startswith("test_") and not inspect.signature(test).parameters:
                    with contextlib.suppress(AssertionError):  # It fails under its own name.
                        test()
    found = {}
    for reader, records in files.items():
        for name in reader.state["formats"]:
            found.setdefault(name, []).append(records[:40])
    return found


def places(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list):
            yield from places(item)


def mutated(records, chance):
    records = copy.deepcopy(records)
    everywhere = list(places(records))
    for holder, key in chance.choices(everywhere, k=chance.randint(1, 3)):
        if isinstance(holder, dict) and chance.random() < 0.2:
            holder.pop(key, None)
        else:
            holder[key] = copy.deepcopy(chance.choice(ODD_VALUES))
    return records


@pytest.mark.parametrize("name", sorted(FORMATS.keys() - {"mapped"}))
def test_no_value_crashes_a_format(name, logs):
    assert name in logs, "The format needs a test here that takes no arguments."
    chance = random.Random(name)
    for _ in range(ROUNDS_PER_FORMAT):
        records = mutated(chance.choice(logs[name]), chance)
        guess_mapping(records)
        for session in read_files({"log.jsonl": records}).sessions:
            assert session.session_id
            for step in session.steps:
                assert all(isinstance(text, str | None) for text in (step.text, step.tool, step.arguments, step.agent))
                assert step.call_step is None or session.step(step.call_step).kind == "tool_call"


def test_no_bytes_crash_a_reader(logs, tmp_path):
    chance, path = random.Random(1), tmp_path / "log"
    files = [records for name in sorted(logs) for records in logs[name]]
    for _ in range(400):
        records = chance.choice(files)
        text = chance.choice(["\n".join(map(json.dumps, records)), json.dumps(records, indent=1)])
        pack = chance.choice([bytes, bytes, bytes, gzip.compress, bz2.compress])
        data = bytearray(pack(text.encode(chance.choice(["utf-8", "utf-8", "utf-16"]))))
        for _ in range(chance.randint(1, 4)):
            start = chance.choice([0, *chance.choices(range(len(data) + 1), k=5)])
            noise = chance.choice([chance.randbytes(5), b"", b'"', b"\n", b"[", b"}", b"PAR1", b"PK\3\4"])
            data[start : start + chance.choice([0, 1, 30])] = noise
        path.write_bytes(data)
        found = survey_file(LogFile(path, "log", named=True), ReadOptions(), tmp_path)
        assert found.records or found.problem
        assert "please report" not in (found.problem or "")


@pytest.mark.parametrize("seed", range(20))
def test_splitting_a_timestamped_log_changes_nothing(seed, log):
    chance = random.Random(seed)
    sessions = [log("a").stuck(), log("b").healthy().healthy(), log("c", start="2026-03-01T10:00:05").stuck()]
    records = sorted((message for own in sessions for message in own.messages), key=lambda m: m["timestamp"])
    cuts = sorted(chance.sample(range(1, len(records)), chance.randint(1, 12)))
    parts = [records[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
    chance.shuffle(parts)

    def steps(files):
        return {
            session.session_id: [(step.key, step.call_step, step.tool) for step in session.steps]
            for session in read_files(files).sessions
        }

    assert steps({f"{number}.jsonl": part for number, part in enumerate(parts)}) == steps({"all.jsonl": records})
