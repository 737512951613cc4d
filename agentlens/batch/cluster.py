"""Run a scan's tasks on a Dask cluster whose workers share its file system."""

import logging
import os
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from agentlens.batch.read_worker import ReadResult, ReadTask
from agentlens.batch.workers import Result, Task, Workers
from agentlens.errors import AgentlensError, UsageError
from agentlens.version import ANALYSIS_VERSION, __version__

CONNECT_SECONDS = 15.0
# Long enough for a lost worker to be replaced.
WORKER_WAIT_SECONDS = 60.0
POLL_SECONDS = 1.0
# Each task ahead holds its input or its result in the scan's memory.
MOST_TASKS_AHEAD = 64
RELEASE = f"{__version__} (analysis {ANALYSIS_VERSION})"
INTACT = "What was stored is intact"

# Tasks are written for a process of their own, and a Dask worker may have several threads.
_one_at_a_time = threading.Lock()


class Cluster(Workers):
    """Tasks never touch the store, so Dask may run again those of a lost worker."""

    def __init__(self, address: str, spool: Path) -> None:
        super().__init__(jobs=1)
        self._address = address
        self._spool = spool
        self._client: Any = _connect(address)

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def map(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[tuple[Task, Result]]:
        running: deque[tuple[Task, Any]] = deque()
        for task in tasks:
            if not running:
                ahead = min(2 * self._count_workers(), MOST_TASKS_AHEAD)
            running.append((task, self._submit(function, task)))
            if len(running) > ahead:
                yield self._take(function, *running.popleft())
        while running:
            yield self._take(function, *running.popleft())

    def _submit(self, function: Callable[[Task], Result], task: Task) -> Any:
        try:
            with warnings.catch_warnings():
                # Dask advises scattering large inputs, but those would be lost with their worker.
                warnings.filterwarnings("ignore", "Sending large graph")
                return self._client.submit(_run, function, task, RELEASE, self._spool, pure=False)
        except Exception as problem:
            raise self._failed(problem) from problem

    def _take(self, function: Callable[[Task], Result], task: Task, future: Any) -> tuple[Task, Result]:
        result: Result = self._wait(future)
        if isinstance(task, ReadTask) and _missed(result):
            # To a worker, a file that it cannot see looks like one that was rotated away.
            result = function(task)
            if not _missed(result):
                raise AgentlensError(
                    f"{task.file.name}: a worker of {self._address} cannot read this file, or sees another file. "
                    f"{INTACT}: mount the logs at the same path on every worker, and run the scan again."
                )
        return task, result

    def _wait(self, future: Any) -> Any:
        while True:
            try:
                return future.result(timeout=POLL_SECONDS)
            except AgentlensError:
                raise
            except Exception as problem:
                if not isinstance(problem, TimeoutError) or future.status == "error":
                    raise self._failed(problem) from problem
            self._count_workers()

    def _count_workers(self) -> int:
        """Waits for at least one, since Dask would keep a task waiting for ever."""
        deadline = time.monotonic() + WORKER_WAIT_SECONDS
        while time.monotonic() < deadline:
            try:
                if count := len(self._client.nthreads()):
                    return count
            except Exception as problem:
                raise self._failed(problem) from problem
            time.sleep(POLL_SECONDS / 10)
        raise AgentlensError(
            f"{self._address} had no worker for {WORKER_WAIT_SECONDS:.0f} s. "
            f"{INTACT}: start workers with `dask worker {self._address}`, and run the scan again."
        )

    def _failed(self, problem: Exception) -> AgentlensError:
        return AgentlensError(
            f"{self._address} could not finish a task ({type(problem).__name__}: {problem!s:.300}). {INTACT}. "
            f"Check that the scheduler and workers are running, have agentlens {__version__} and enough memory, "
            "then run the scan again."
        )


def _connect(address: str) -> Any:
    scheme, separator, _ = address.partition("://")
    if not address.rpartition(":")[2].isdigit() or (separator and scheme not in ("tcp", "tls")):
        raise UsageError(f"--scheduler {address}: not a valid scheduler address. Write it as tcp://HOST:PORT.")
    try:
        from distributed import Client
    except ImportError:
        raise UsageError(
            "--scheduler needs Dask, which is not installed. In the agentlens clone, run `pip install '.[cluster]'`."
        ) from None
    # Whatever Dask would log with a traceback also reaches us as an error, and is told once.
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, TypeError, ValueError) as problem:
        raise AgentlensError(
            f"{address}: no Dask scheduler could be reached ({problem}). Nothing was read. "
            "Check the address, or leave out --scheduler to scan on this machine."
        ) from problem


def _missed(result: object) -> bool:
    return isinstance(result, ReadResult) and bool(result.overtaken or result.unreadable)


def _run(function: Callable[[Task], Result], task: Task, release: str, spool: Path) -> Result:
    """On a worker. Checked with each task, because workers may join at any time."""
    if release != RELEASE:
        raise AgentlensError(
            f"A worker has agentlens {RELEASE}, but this scan has {release}. "
            f"{INTACT}: install one version everywhere, restart the workers, and run the scan again."
        )
    if not os.access(spool, os.R_OK | os.W_OK | os.X_OK):
        raise AgentlensError(
            f"{spool}: a worker cannot use this folder. {INTACT}: mount the store's folder at the same path "
            "on every worker, run them as the user who scans, and run the scan again."
        )
    with _one_at_a_time:
        return function(task)
