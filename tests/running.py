"""Run the command: in the test's own process, which is quick, or in a new one."""

import json
import logging
import os
import signal
import subprocess
import sys
import tempfile
import threading
import warnings
from contextlib import chdir, contextmanager
from unittest import mock

import pytest

from agentlens.cli import main


class Command:
    """Runs `agentlens` in a folder of its own, so its default store is the test's. `status=None` accepts any."""

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *args, status=0, stdin="", env=None):
        """Runs the real entry point in this process, so it sees whatever the test has patched."""
        assert threading.current_thread() is threading.main_thread(), "In a thread, use `process`."
        with (
            chdir(self.folder),
            mock.patch.dict(os.environ, _environment(env), clear=True),
            _redirected("stdin", 0, stdin),
            _redirected("stdout", 1) as stdout,
            _redirected("stderr", 2) as stderr,
        ):
            with _like_a_new_process(args), pytest.raises(SystemExit) as ending:
                main()
            done = subprocess.CompletedProcess(args, ending.value.code, _text(stdout), _text(stderr))
        return _checked(done, status)

    def process(self, *args, status=0, stdin="", env=None, stdout=subprocess.PIPE):
        """Costs about a second. For pipes, terminals, locks, start-up, and results that must not vary by process."""
        done = subprocess.run(
            [sys.executable, "-m", "agentlens", *map(str, args)],
            cwd=self.folder,
            env=_environment(env),
            input=stdin,
            stdout=stdout,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        return _checked(done, status)

    def rows(self, *args):
        """The rows of `query`, `sessions` or `incidents`, as dicts."""
        return json.loads(self(*args, "--format", "json").stdout)

    def query(self, sql):
        return self.rows("query", sql)

    def write(self, name, *logs):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(log.jsonl() for log in logs), encoding="utf-8")
        return path


def _environment(own):
    return {**os.environ, "COLUMNS": "120", **(own or {})}


def _checked(done, status):
    assert "Traceback" not in done.stderr, done.stderr
    assert status in (None, done.returncode), done.stderr
    return done


@contextmanager
def _redirected(name, descriptor, text=""):
    """A file stands in for the descriptor too, which libraries and child processes use directly."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as file, mock.patch.object(sys, name, file):
        file.buffer.write(text.encode())
        file.buffer.seek(0)
        original = os.dup(descriptor)
        os.dup2(file.fileno(), descriptor)
        try:
            yield file
        finally:
            os.dup2(original, descriptor)
            os.close(original)


def _text(file):
    file.seek(0)
    return file.read()


@contextmanager
def _like_a_new_process(args):
    """Warnings, log records and stray exceptions go to stderr, not to pytest, and nothing outlasts the command."""
    on_interrupt = signal.getsignal(signal.SIGINT)
    with (
        mock.patch.multiple(sys, argv=["__main__.py", *map(str, args)], path=list(sys.path)),
        mock.patch.object(sys, "unraisablehook", sys.__unraisablehook__),
        mock.patch.object(threading, "excepthook", threading.__excepthook__),
        mock.patch.object(logging.root, "handlers", []),
        warnings.catch_warnings(record=True) as warned,
    ):
        for hidden_by_default in (DeprecationWarning, PendingDeprecationWarning, ResourceWarning):
            warnings.simplefilter("ignore", hidden_by_default)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, on_interrupt)
            sys.stderr.writelines(f"{warning.category.__name__}: {warning.message}\n" for warning in warned)
