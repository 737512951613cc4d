"""Rebuild sample_logs/back_office.parquet from its readable source: python tests/ingest/formats/sample_parquet.py"""

import json
from datetime import datetime
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

SOURCE = Path(__file__).with_name("back_office.jsonl")
TARGET = Path(__file__).parents[3] / "sample_logs" / "back_office.parquet"


def source_records():
    return [json.loads(line) for line in SOURCE.read_bytes().splitlines()]


if __name__ == "__main__":
    rows = [row | {"timestamp": datetime.fromisoformat(row["timestamp"])} for row in source_records()]
    columns = dict.fromkeys(key for row in rows for key in row)
    pq.write_table(pa.table({key: [row.get(key) for row in rows] for key in columns}), TARGET, compression="zstd")
