import json

import zstandard
from scanning import scanned
from spans import otlp, run

REQUESTS = [json.dumps(otlp(run(number, "lookup", "{}", f"row {number}"))).encode() for number in (1, 2)]
CALLS = "SELECT count(*) FROM steps WHERE kind = 'tool_call'"


def test_messages_compressed_one_by_one_behind_their_lengths(tmp_path):
    frames = [zstandard.compress(request) for request in REQUESTS]
    (tmp_path / "traces.json").write_bytes(b"".join(len(frame).to_bytes(4, "big") + frame for frame in frames))
    assert scanned(tmp_path, CALLS) == [(2,)]


def test_a_rotated_file_that_opens_with_nuls_and_ends_in_mid_record(tmp_path):
    (tmp_path / "traces.json").write_bytes(b"\0\0" + REQUESTS[0] + b"\n" + REQUESTS[1][:12])
    assert scanned(tmp_path, CALLS) == [(1,)]
