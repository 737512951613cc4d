"""Scans on a real cluster of two worker processes, on loopback."""

import io
import os
import re
import signal
import socket
import subprocess
import sys
import threading
from pathlib import Path

import duckdb
import pytest
from distributed import Client, LocalCluster

from agentlens.batch import analyse, cluster, ranges, read
from agentlens.batch.scan import scan
from agentlens.errors import AgentlensError, UsageError
from agentlens.settings import Settings


def local_cluster(workers):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=2,
        processes=True,
        host="127.0.0.1",
        dashboard_address=None,
        # Dask serves health routes even with no dashboard.
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )


@pytest.fixture(scope="module")
def client():
    with local_cluster(2) as running, Client(running, set_as_default=False) as client:
        yield client


@pytest.fixture
def address(client):
    client.wait_for_workers(2, timeout=60)
    return client.scheduler.address


@pytest.fixture
def lines(logs, log, monkeypatch):
    monkeypatch.setattr(ranges, "RANGE_BYTES", 3000)
    monkeypatch.setattr(read, "PROBE_BYTES", 500)
    monkeypatch.setattr(analyse, "BYTES_PER_TASK", 1)
    lines = [log(f"s{n}").stuck().jsonl().encode() for n in range(10)]
    logs.write("a.jsonl", lines)
    return lines


def test_a_cluster_gives_what_one_process_does(logs, log, lines, client, address, monkeypatch):
    piped = log("piped").stuck().jsonl().encode()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped)))
    logs.scan(logs.folder, "-", scheduler=address)
    executed = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert [count > 0 for count in executed.values()] == [True, True]
    logs.assert_equals_one_scan_of([*lines, piped])


def test_the_command_takes_relative_paths_and_truth(agentlens, log, address):
    agentlens.write("logs/a.jsonl", log("a").user("Has B-20 shipped?").say("Order B-20 has shipped."), log("b").stuck())
    (agentlens.folder / "truth.csv").write_text("session_id,order_id,status\na,B-20,cancelled\n")
    agentlens("scan", "logs", "--truth", "truth.csv", "--scheduler", address)
    agentlens("scan", "logs", "--truth", "truth.csv", "--db", "here.duckdb")
    assert len(found := agentlens.rows("incidents")) == 2
    assert found == agentlens.rows("incidents", "--db", "here.duckdb")


@pytest.mark.parametrize("phase", ["read", "analyse"])
def test_a_scan_survives_a_lost_worker(logs, lines, client, address, phase):
    victims = [next(iter(client.run(os.getpid).values()))]

    def kill(now, done, total):
        if now == phase and total > done > total // 5 and victims:
            os.kill(victims.pop(), signal.SIGKILL)

    logs.scan(scheduler=address, progress=kill)
    assert not victims
    logs.assert_equals_one_scan_of(lines)


def test_a_worker_of_another_version_is_refused(logs, lines, address, monkeypatch):
    monkeypatch.setattr(cluster, "RELEASE", "0.0")
    with pytest.raises(AgentlensError, match="one version everywhere"):
        logs.scan(scheduler=address)


def test_a_folder_that_workers_lack_is_named(address, tmp_path):
    with cluster.Cluster(address, tmp_path / "absent") as workers, pytest.raises(AgentlensError, match="absent: a w"):
        list(workers.map(str, [1]))


def test_a_log_that_workers_cannot_see_is_not_passed_over(logs, lines, address, monkeypatch):
    # A relative path leads elsewhere for the workers, as a missing mount would.
    monkeypatch.chdir(logs.folder)
    run = read.ReadPhase.run
    hidden = lambda file: type(file)(Path(file.path.name), file.name, file.named)  # noqa: E731
    monkeypatch.setattr(read.ReadPhase, "run", lambda self, files: run(self, list(map(hidden, files))))
    with pytest.raises(AgentlensError, match="mount the logs"):
        logs.scan(scheduler=address)


def test_a_cluster_without_workers_is_given_up(logs, lines, monkeypatch):
    monkeypatch.setattr(cluster, "WORKER_WAIT_SECONDS", 0.2)
    with local_cluster(0) as empty, pytest.raises(AgentlensError, match="had no worker"):
        logs.scan(scheduler=empty.scheduler_address)


def test_a_lost_scheduler_is_told_without_a_traceback(agentlens, log):
    options = ["--host", "127.0.0.1", "--port", "0", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with subprocess.Popen([sys.executable, "-m", "dask", "scheduler", *options], stderr=subprocess.PIPE) as scheduler:

        def await_line(words):
            return next(line for line in scheduler.stderr if words in line)

        def kill_once_connected():
            await_line(b"Starting established connection")
            threading.Timer(1, scheduler.kill).start()

        try:
            address = await_line(b"Scheduler at").split()[-1].decode()
            threading.Thread(target=kill_once_connected, daemon=True).start()
            told = agentlens("scan", agentlens.write("a.jsonl", log().stuck()), "--scheduler", address, status=4)
        finally:
            scheduler.kill()
    assert told.stderr.startswith(f"Error: {address}")


def test_a_scheduler_that_cannot_be_reached_is_named(logs, lines, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as closed, pytest.raises(AgentlensError, match="no Dask scheduler could be reached"):
        closed.bind(("127.0.0.1", 0))
        logs.scan(scheduler=f"tcp://127.0.0.1:{closed.getsockname()[1]}")


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"scheduler": "tcp://127.0.0.1:1"}, r"pip install '.\[cluster\]'"),
        ({"scheduler": ""}, "tcp://HOST:PORT"),
        ({"scheduler": "tcp://127.0.0.1:1", "jobs": 2}, "Give one of them"),
    ],
)
def test_wrong_usage_and_a_missing_dask_are_explained(logs, lines, monkeypatch, options, said):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(UsageError, match=said):
        logs.scan(**options)


def test_the_manual_queries_several_stores_as_one(agentlens, log, monkeypatch):
    for name in ("eu", "us"):
        scan(
            [str(agentlens.write(f"{name}.jsonl", log(name).stuck()))], agentlens.folder / f"{name}.duckdb", Settings()
        )
    manual = (Path(__file__).parents[2] / "docs" / "operating.md").read_text(encoding="utf-8")
    monkeypatch.chdir(agentlens.folder)
    with duckdb.connect() as connection:
        rows = connection.execute(re.search(r"```sql\n(.*?)```", manual, re.DOTALL)[1]).fetchall()
    assert rows == [("loop", 2, ["eu", "us"])]
