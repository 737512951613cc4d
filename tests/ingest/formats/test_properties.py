"""What must hold for every format, tried on mutations of its seed logs."""

import bz2
import copy
import gzip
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
from agentlens.types.events import Record

ODD_VALUES = (None, True, 0, -1, 1.5, 2**70, "", "x", "{}", "[1]", "\0", [], [None], [[]], [{}], ["x"], {}, {"a": {}})
ROUNDS_PER_FORMAT = 300
# For each format, a file of sound logs. A line is one log, as the list of its records.
SEEDS = Path(__file__).with_name("seeds")
NAMES = sorted(FORMATS.keys() - {"mapped"})


def seeds(name):
    return [json.loads(line) for line in (SEEDS / f"{name}.jsonl").read_bytes().splitlines()]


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


@pytest.mark.parametrize("name", NAMES)
def test_each_seed_is_a_log_of_its_format(name):
    assert seeds(name)
    for records in seeds(name):
        reader = RecordReader("key", "log.jsonl")
        for line, value in enumerate(records, 1):
            reader.read(Record(value, line))
        reader.finish()
        assert name in reader.state["formats"]
        assert read_files({"log.jsonl": records}).sessions


@pytest.mark.parametrize("name", NAMES)
def test_no_value_crashes_a_format(name):
    chance, logs = random.Random(name), seeds(name)
    for _ in range(ROUNDS_PER_FORMAT):
        records = mutated(chance.choice(logs), chance)
        guess_mapping(records)
        for session in read_files({"log.jsonl": records}).sessions:
            assert session.session_id
            for step in session.steps:
                assert all(isinstance(text, str | None) for text in (step.text, step.tool, step.arguments, step.agent))
                assert step.call_step is None or session.step(step.call_step).kind == "tool_call"


def test_no_bytes_crash_a_reader(tmp_path):
    chance, path = random.Random(1), tmp_path / "log"
    files = [records for name in NAMES for records in seeds(name)]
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
