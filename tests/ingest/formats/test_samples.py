import json

import pyarrow.parquet as pq
import pytest
from reading import read
from sample_parquet import TARGET, source_records


def test_the_parquet_sample_reads_like_its_source():
    from_table = read(*pq.read_table(TARGET).to_pylist())
    assert len(from_table.sessions) == 4
    assert from_table == read(*source_records())


@pytest.mark.parametrize("path", sorted(TARGET.parent.glob("*.jsonl")), ids=lambda path: path.name)
def test_each_sample_reads_cleanly_and_has_both_outcomes(path):
    reading = read(*map(json.loads, path.read_bytes().splitlines()))
    assert reading.rejects == []
    assert {session.outcome for session in reading.sessions} == {"succeeded", "failed"}
    assert all(step.call_step for s in reading.sessions for step in s.steps if step.kind == "tool_result")
