"""Exports of true state, as people and spreadsheets save them."""

import gzip

import pytest

from agentlens.ingest.truth.reading import read_export
from agentlens.types.times import parse_time

HEADER = "session_id,timestamp,order_id,status,total,paid,zip,note\n"
CLEAN = HEADER + "007,2026-03-14T10:00:00Z,1042,livré,1234.5,false,01234,\n"
STATE = {"order_id": "1042", "status": "livré", "total": 1234.5, "paid": False, "zip": "01234"}


@pytest.fixture
def read(tmp_path):
    def run(content):
        path = tmp_path / "export"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_export(path)

    return run


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r"),
        gzip.compress(CLEAN.encode()),
        "Orders, March\n,,,\n" + CLEAN + ",,,,,,,\n",
        "sep=;\nSession ID;Time;Order ID;Status;Total;Paid;Zip\n007;14.03.2026 10:00;1042;livré;1.234,50;FALSE;01234\n",
        'sessionId,ts,orderId,status,total,paid,zip,note\n007,3/14/26 10:00 AM,1042,livré,"$1,234.50",no,01234,NULL\n',
    ],
)
def test_every_way_of_saving_reads_alike(read, content):
    export = read(content)
    assert not export.rejects
    assert [(r.session_id, r.occurred_at, r.state) for r in export.rows] == [
        ("007", parse_time("2026-03-14T10:00:00Z"), STATE)
    ]


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("s2;01/02/2026 10:00;1", "day-first or month-first"),
        ("s2;46082.5;1", "not a time"),
        ("s2;;1.234", "may be 1.234 or 1234"),
        ('s2;;"1', "quotation mark"),
        ("s2;;1;2", "more cells"),
        (";;1", "no session id"),
    ],
)
def test_a_doubtful_row_costs_only_itself(read, row, reason):
    export = read(f"session;time;total\ns1;;1\n{row}\ns3;;1\n")
    assert [row.session_id for row in export.rows] == ["s1", "s3"]
    assert [(reject.line, reason in reject.reason) for reject in export.rejects] == [(3, True)]


@pytest.mark.parametrize("cell", ["(5.25)", "5.25-", "−5.25", "-$5.25", "-5.25E+00", "-５．２５"])
def test_every_spelling_of_a_number(read, cell):
    assert read(f"session,total\ns1,{cell}\n").rows[0].state == {"total": -5.25}


def test_the_rest_of_a_column_settles_a_doubt(read):
    first, _ = read("session;time;total\ns1;01/02/2026 10:00;1.234\ns2;13/02/2026 10:00;0,5\n").rows
    assert (first.occurred_at, first.state) == (parse_time("2026-02-01T10:00"), {"total": 1234})


def test_a_date_alone_holds_from_the_end_of_its_day(read):
    [row] = read("session,time,paid\ns1,2026-03-01,true\n").rows
    assert row.occurred_at == parse_time("2026-03-02") - 1


def test_beside_a_state_object_only_the_record_id_is_kept(read):
    [row] = read('session,order_id,exporter,true_state\ns1,A-1,nightly,"{""paid"": true}"\n').rows
    assert row.state == {"order_id": "A-1", "paid": True}


def test_simultaneous_rows_without_an_id_are_named_by_their_first_column(read):
    rows = read("session,product,stock\ns1,kettle,0\ns1,teapot,3\n").rows
    assert [list(row.state) for row in rows] == [["kettle"], ["teapot"]]


def test_a_file_without_a_session_column_says_so(read):
    [reject] = read("order,status\nA-1,lost\n").rejects
    assert "session_id" in reject.reason
