import stat
import subprocess
import sys
from datetime import UTC, datetime

import duckdb
import pytest
from filelock import FileLock

from agentlens.errors import AgentlensError, UsageError
from agentlens.report.standing import standing_steps
from agentlens.store import database, engines, schema
from agentlens.store.backlog import waiting_units
from agentlens.store.batches import events_table, pack
from agentlens.store.derived import DerivedRows
from agentlens.store.intake import Intake
from agentlens.store.inventory import StoredSource
from agentlens.store.queries import named_queries
from agentlens.store.results import save
from agentlens.store.store import Store
from agentlens.store.units import Results, Unit
from agentlens.types.events import Event, Link, Session, Step
from agentlens.types.findings import (
    Analysis,
    Cause,
    Cost,
    Finding,
    Gauge,
    Incident,
    MindRow,
    RiskItem,
    Suspect,
    sentence,
)

NESTED = sentence("outer", inner=sentence("inner", step=2), many=[sentence("inner")], value={"key": 1})
START = 1772359200_000000


def add_events(db, events, links=()):
    intake = Intake(db)
    intake.add(StoredSource(1, "log.jsonl"), pack(events_table(events)), {}, list(links), [])
    intake.commit()


@pytest.fixture
def store(tmp_path):
    db = tmp_path / "it's.duckdb"
    with database.sole_writer(db):
        add_events(db, [Event("s1", "say", f"text {n}", source_line=n) for n in range(1, 9)])
    return Store(db)


def incident(name, first, last, severity="medium"):
    finding = Finding("loop", "repeat", severity, 0.9, first, last, NESTED, story={"fix": [NESTED]})
    cause = Cause(first, NESTED)
    return Incident(name, f"k{first}", "loop", severity, first, last, NESTED, [finding], {}, cause, Cost(2), "same")


def analyse(store, *incidents, mind=(), session_id="s1", threads=("s1",), shapes=()):
    steps = [
        Step(n, "say", f"text {n}", key=f"k{n}", event_id=n, source_path="log.jsonl", source_line=n)
        for n in range(1, 9)
    ]
    for step, shape in zip(steps, shapes, strict=False):
        step.kind, step.agent, step.call_step = shape
    steps[0].true_state, steps[0].annotated, steps[0].occurred_at = {"paid": False}, {"goal": "refund"}, START
    session = Session(session_id, steps, started_at=START, offered_tools=["pay"])
    gauges, suspects = [Gauge(2, 0.5, 0.25, [("pay", 0.75)])], [Suspect(1, NESTED)]
    analysis = Analysis(
        session, list(mind), gauges, list(incidents), suspects, [], 0.5, [RiskItem(NESTED, 0.5)], NESTED, {}
    )
    rows = DerivedRows(lambda said: said.key, "1")
    rows.add(threads[0], analysis)
    save(store.db, [Results([Unit(list(threads), 1, 8, 0)], rows.packed(), [])])
    return analysis


def test_an_analysis_comes_back_whole(store):
    saved = analyse(
        store, incident("inc-a", 2, 5), mind=[MindRow(2, "belief", NESTED, "recorded", 0.5, "supported", 1)]
    )
    assert store.analysis("s1") == saved


def test_the_timeline_carries_each_facets_headline_forward(store):
    rows = [(2, "goal", "first", "recorded"), (2, "goal", "headline", "inferred"), (2, "goal", "label", "annotated")]
    rows += [(3, "belief", "paid", "recorded"), (4, "goal", "later", "recorded")]
    analyse(store, mind=[MindRow(step, facet, sentence(key), basis, 1.0) for step, facet, key, basis in rows])
    assert store.query("SELECT goal, belief, alignment FROM timeline WHERE step < 5 ORDER BY step")[1] == [
        (None, None, None),
        ("headline", None, 0.5),
        ("headline", "paid", None),
        ("later", "paid", None),
    ]


def carried(store, facet, stated_at, shapes):
    """The step whose row holds at each step, by the view and by the pages, which must agree."""
    rows = [MindRow(step, facet, sentence(str(step)), "inferred", 1.0) for step in stated_at]
    standing = standing_steps(analyse(store, mind=rows, shapes=shapes))[facet]
    in_view = store.query(f"SELECT step, coalesce({facet}::INTEGER, 0) FROM timeline")[1]
    assert dict(in_view) == {step: standing[step - 1] for step in range(1, 9) if shapes[step - 1][0] != "tool_result"}
    return standing


def test_an_intent_reaches_neither_a_later_call_nor_past_a_result(store):
    say, call = ("say", None, None), ("tool_call", None, None)
    shapes = [say, say, call, call, ("tool_result", None, 4), ("tool_result", None, 3), say, call]
    assert carried(store, "intent", [1, 3], shapes) == [1, 1, 3, 0, 0, 3, 0, 0]
    assert carried(store, "intent", [1, 6], shapes) == [1, 1, 0, 0, 0, 6, 0, 0]


def test_each_agent_of_a_team_keeps_its_own_belief_and_intent(store):
    lead, helper = ("say", "lead", None), ("say", "helper", None)
    shapes = [("say", None, None), lead, helper, ("tool_call", "lead", None), helper, ("tool_result", None, 4)]
    shapes += [lead, helper]
    assert carried(store, "belief", [1, 5], shapes) == [1, 1, 0, 1, 5, 1, 1, 5]
    assert carried(store, "intent", [3, 4], shapes) == [0, 0, 3, 4, 3, 4, 0, 3]


def test_old_ids_follow_an_incident_whose_anchor_moves(store):
    for name, first in [("inc-a", 4), ("inc-b", 3), ("inc-c", 2)]:
        analyse(store, incident("inc-other", 7, 8), incident(name, first, 6))
    assert store.resolve("inc-a") == store.resolve("b") == ("incident", "inc-c")
    analyse(store, incident("inc-a", 4, 6))
    assert store.query("FROM incident_aliases ORDER BY 1")[1] == [("inc-b", "inc-a"), ("inc-c", "inc-a")]


def finding_of(kind, first, last, **fields):
    return Finding(kind, "pattern", "low", 0.9, first, last, NESTED, **fields)


@pytest.mark.parametrize(
    ("old", "new", "inherits"),
    [
        (finding_of("loop", 4, 5), finding_of("belief_mismatch", 3, 5), False),
        (finding_of("belief_mismatch", 4, 5), finding_of("belief_mismatch", 1, 8), False),
        (finding_of("belief_mismatch", 4, 5), finding_of("belief_mismatch", 5, 8), True),
        (finding_of("loop", 4, 5, wasted_steps=[4]), finding_of("loop", 1, 8, wasted_steps=[2, 4, 6]), True),
        (finding_of("loop", 3, 6, wasted_steps=[3, 5]), finding_of("stale_api", 1, 6, wasted_steps=[1, 3, 5]), True),
        (finding_of("loop", 3, 8, wasted_steps=[3, 5, 7]), finding_of("stale_api", 1, 4, wasted_steps=[1, 3]), False),
        (finding_of("policy_violation", 4, 5, subject="a"), finding_of("policy_violation", 3, 5, subject="b"), False),
        (finding_of("policy_violation", 4, 5, subject="a"), finding_of("policy_violation", 3, 5, subject="a"), True),
    ],
)
def test_only_the_same_problem_inherits_an_id(store, old, new, inherits):
    for name, finding in (("inc-old", old), ("inc-new", new)):
        found = incident(name, finding.first_step, finding.last_step)
        found.kind, found.findings = finding.kind, [finding]
        analyse(store, found)
    assert store.query("SELECT old_id FROM incident_aliases")[1] == [("inc-old",)] * inherits
    assert store.query("SELECT incident_id FROM withdrawn_incidents")[1] == [("inc-old",)] * (not inherits)


def test_a_cleared_incident_is_withdrawn_until_it_returns(store):
    analyse(store, incident("inc-a", 2, 5))
    analyse(store)
    assert store.query("FROM incidents")[1] == []
    with pytest.raises(UsageError, match="withdrawn"):
        store.resolve("inc-a")
    analyse(store, incident("inc-a", 2, 5))
    assert store.resolve("inc-a") == ("incident", "inc-a")


def test_an_incident_is_announced_once_per_severity_and_channel(store):
    analyse(store, incident("inc-a", 3, 5))
    assert (store.unannounced("exit", "high"), store.unannounced("exit", "low")) == ([], ["inc-a"])
    store.mark_announced("exit", ["inc-a"])
    analyse(store, incident("inc-b", 2, 5))
    assert (store.unannounced("exit", "low"), store.unannounced("mail", "low")) == ([], ["inc-b"])
    analyse(store, incident("inc-b", 2, 8, "high"))
    assert store.unannounced("exit", "low") == ["inc-b"]


def test_late_links_merge_units_and_replace_their_rows(store):
    analyse(store)
    add_events(store.db, [Event("parent", "user")], [Link("parent", "no events")])
    add_events(store.db, [], [Link("s1", "no events")])
    with database.open_for_reading(store.db) as connection:
        (unit,) = waiting_units(connection, "1")
    assert (unit.threads, unit.first_event, unit.last_event) == (["no events", "parent", "s1"], 1, 9)
    analyse(store, session_id="renamed", threads=unit.threads)
    assert store.query("SELECT DISTINCT session_id FROM steps")[1] == [("renamed",)]


def test_an_exact_id_beats_a_prefix_and_doubt_is_explained(store):
    analyse(store, incident("inc-a", 1, 2), incident("inc-ab", 3, 4))
    assert (store.resolve("inc-a"), store.resolve("s")) == (("incident", "inc-a"), ("session", "s1"))
    with pytest.raises(UsageError, match="inc-a, inc-ab"):
        store.resolve("inc")


def test_times_come_back_in_utc_and_compare_across_zones(store):
    analyse(store)
    moment = datetime(2026, 3, 1, 10, tzinfo=UTC)
    sql = "SELECT started_at, [started_at] FROM sessions WHERE started_at = '2026-03-01 18:00:00+08:00'"
    assert store.query(sql)[1] == [(moment, [moment])]


def test_every_named_analysis_is_described_and_runs(store):
    analyse(store, incident("inc-a", 2, 5))
    assert all(description.endswith(".") and store.query(name)[0] for name, description in named_queries().items())
    assert store.query("worst_sessions")[1][0][:3] == ("s1", 0.5, 1)


@pytest.mark.parametrize(
    "sql",
    [
        "DELETE FROM stored_events",
        "SELECT 1; SELECT 2",
        "COPY (SELECT 1) TO '{folder}/out.csv'",
        "FROM read_text('{folder}/notes.txt')",
        "SET enable_external_access = true",
        "SELECT nothing FROM steps",
        "worst_session",
        "",
    ],
)
def test_a_query_can_only_select_from_the_store(store, tmp_path, sql):
    (tmp_path / "notes.txt").write_text("private")
    with pytest.raises(UsageError):
        store.query(sql.format(folder=tmp_path))
    assert not (tmp_path / "out.csv").exists()


def test_a_missing_store_is_explained_and_not_made(tmp_path):
    with pytest.raises(UsageError, match="agentlens scan"):
        Store(tmp_path / "none.duckdb").query("SELECT 1")
    assert list(tmp_path.iterdir()) == []


def test_only_its_owner_can_read_the_store(store):
    assert stat.S_IMODE(store.db.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("change", "message"),
    [("INSERT INTO schema_version VALUES (999)", "newer agentlens"), ("DROP TABLE schema_version", "not an agentlens")],
)
def test_a_newer_or_foreign_database_is_refused_untouched(store, change, message):
    with duckdb.connect(store.db) as connection:
        connection.execute(change)
    before = store.db.read_bytes()
    with pytest.raises(AgentlensError, match=message):
        store.query("SELECT 1")
    with pytest.raises(AgentlensError, match=message), database.sole_writer(store.db):
        pass
    assert store.db.read_bytes() == before


def test_an_older_store_is_migrated_when_opened(store, tmp_path, monkeypatch):
    analyse(store)
    (script := tmp_path / "next.sql").write_text("ALTER TABLE stored_sessions ADD COLUMN added INTEGER DEFAULT 7")
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, script])
    assert store.select("SELECT added FROM stored_sessions JOIN sessions USING (session_id)")[1] == [(7,)]


def test_a_reader_waits_a_bounded_time_for_another_program(store, monkeypatch):
    code = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    with subprocess.Popen(
        [sys.executable, "-c", code, store.db], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as other:
        other.stdout.readline()
        with monkeypatch.context() as impatient, pytest.raises(AgentlensError, match="another program"):
            impatient.setattr(engines, "FILE_WAIT_SECONDS", 0.1)
            store.query("SELECT 1")
        other.stdin.close()
        assert store.query("SELECT 1")[1] == [(1,)]


def test_a_scan_waits_a_bounded_time_for_another(store, monkeypatch):
    monkeypatch.setattr(database, "SCAN_WAIT_SECONDS", 0.1)
    with (
        FileLock(database.side_file(store.db, ".lock")),
        pytest.raises(AgentlensError, match="another scan"),
        database.sole_writer(store.db),
    ):
        pass


def test_a_writer_frees_the_file_between_transactions_and_keeps_nothing_of_a_failed_one(store):
    note = "INSERT INTO stored_links (thread, other) VALUES (?, 'other')"
    look = "import duckdb, sys; print(duckdb.connect(sys.argv[1]).sql('FROM stored_links ORDER BY 1').fetchall())"
    with database.sole_writer(store.db):
        with database.transaction(store.db) as connection:
            connection.execute("DELETE FROM stored_links").execute(note, ["first"])
        with pytest.raises(ZeroDivisionError), database.transaction(store.db) as connection:
            connection.execute(note, ["failed"])
            raise ZeroDivisionError
        with database.transaction(store.db) as connection:
            connection.execute(note, ["second"])
        with database.reading_as_writer(store.db) as connection:
            connection.execute("FROM stored_links")
        seen = subprocess.run([sys.executable, "-c", look, store.db], capture_output=True, text=True)
    assert seen.stdout.strip() == "[('first', 'other', 0), ('second', 'other', 0)]", seen.stderr


def test_a_reader_that_is_used_again_is_still_confined_and_sees_what_is_new(store, tmp_path):
    (tmp_path / "notes.txt").write_text("private")
    links = "SELECT count(*), current_setting('TimeZone') FROM stored_links"
    with engines.keeping_engines():
        [(before, _)] = store.query(links)[1]
        with database.transaction(store.db) as connection:
            connection.execute("INSERT INTO stored_links (thread, other) VALUES ('new', 'other')")
        assert store.query(links)[1] == [(before + 1, "UTC")]
        with pytest.raises(UsageError, match="cannot reach files"):
            store.query(f"FROM read_text('{tmp_path}/notes.txt')")


def test_each_new_store_has_an_identity_of_its_own(tmp_path):
    identities = []
    for name in ("one", "other"):
        with database.transaction(tmp_path / name) as connection:
            schema.migrate(connection, 0)
            identities += connection.execute("SELECT store_id, secret FROM stored_identity").fetchall()
    assert [len(set(column)) for column in zip(*identities, strict=True)] == [2, 2]
