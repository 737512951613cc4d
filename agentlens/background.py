"""Run a call that may block for long, such as a request, without making the program wait for it."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

Result = TypeVar("Result")


def in_background(call: Callable[[], Result]) -> Future[Result]:
    """Not a ThreadPoolExecutor, since Python waits for its threads at exit, even after Ctrl-C or a deadline."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(call())
        except Exception as problem:
            future.set_exception(problem)

    Thread(target=run, daemon=True).start()
    return future
