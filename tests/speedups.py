"""Share the set-up that every command would repeat. A command in a new process still does it all."""

import os
import shutil
from contextlib import contextmanager
from functools import partial
from unittest import mock

import jinja2

from agentlens.store import database, engines


@contextmanager
def warm_engines():
    """No store stays attached to a kept engine. One thread each, since the test workers already fill the cores."""
    with mock.patch.object(engines, "new_engine", partial(engines.new_engine, threads="1")), engines.keeping_engines():
        yield


@contextmanager
def ready_stores(folder):
    """A new store is a copy of one that the real code made, with an identity of its own."""
    bring_up_to_date, empty = database._bring_up_to_date, folder / "empty.duckdb"
    bring_up_to_date(empty, folder)

    def copy_if_new(db, work):
        if db.exists():
            bring_up_to_date(db, work)
            return
        copy = shutil.copy(empty, work / "new.duckdb")
        with database.transaction(copy) as connection:
            connection.execute("DELETE FROM stored_identity")
            connection.execute("INSERT INTO stored_identity VALUES (?, ?)", [os.urandom(8).hex(), os.urandom(32)])
        database.put_in_place(copy, db)

    with mock.patch.object(database, "_bring_up_to_date", copy_if_new):
        yield


@contextmanager
def compiled_pages():
    """Each command makes a new Jinja environment, which would compile the same template files again."""
    compile_anew, compiled = jinja2.Environment.compile, {}

    def compile_once(environment, source, name=None, filename=None, **options):
        if filename is None or options:
            return compile_anew(environment, source, name, filename, **options)
        key = source, name, filename, environment.autoescape, environment.finalize
        if key not in compiled:
            compiled[key] = compile_anew(environment, source, name, filename)
        return compiled[key]

    with mock.patch.object(jinja2.Environment, "compile", compile_once):
        yield
