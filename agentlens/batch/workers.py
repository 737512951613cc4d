"""Run tasks in order, here or in spawned processes. Tasks and results are plain picklable values."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Self, TypeVar

from agentlens.batch.memory import suit_batches
from agentlens.errors import AgentlensError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Task = TypeVar("Task")
Result = TypeVar("Result")

# Below this, starting workers takes longer than the work.
SMALLEST_SHARED_BYTES = 12 << 20
# Beyond this the one writer is the limit, and each worker only costs memory.
MOST_DEFAULT_JOBS = 8


class Workers:
    def __init__(self, jobs: int | None) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self._jobs = jobs or min(cores, MOST_DEFAULT_JOBS)
        self._pool: Executor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def expect(self, size: int) -> None:
        """Start the workers if `size` bytes of work are worth it."""
        if self._pool is None and self._jobs > 1 and size >= SMALLEST_SHARED_BYTES:
            from concurrent.futures import ProcessPoolExecutor
            from multiprocessing import get_context

            self._pool = ProcessPoolExecutor(self._jobs, get_context("spawn"), initializer=_prepare_worker)

    def map(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[tuple[Task, Result]]:
        """Only a few tasks are drawn ahead of their results, which bounds memory."""
        if self._pool is None:
            yield from ((task, function(task)) for task in tasks)
            return
        from concurrent.futures import BrokenExecutor

        running: deque[tuple[Task, Future[Result]]] = deque()
        try:
            for task in tasks:
                running.append((task, self._pool.submit(function, task)))
                if len(running) > 2 * self._jobs:
                    oldest, future = running.popleft()
                    yield oldest, future.result()
            while running:
                oldest, future = running.popleft()
                yield oldest, future.result()
        except BrokenExecutor:
            raise AgentlensError(
                "A worker process died, perhaps for lack of memory. What was stored is intact: "
                "run the scan again, with a lower --jobs."
            ) from None


def _prepare_worker() -> None:
    # The workers already fill the cores between them.
    os.environ.setdefault("POLARS_MAX_THREADS", "1")
    suit_batches()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """Otherwise a killed scan would leave its workers waiting for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
