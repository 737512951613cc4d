"""Take records through the reader and the assembler, as a scan does."""

import hashlib
import itertools
import json
from dataclasses import dataclass, field

from agentlens.ingest.assemble import assemble
from agentlens.ingest.formats import RecordReader
from agentlens.live.assembly import Reassembled
from agentlens.settings import Settings
from agentlens.types.events import Event, Link, Record, Reject


@dataclass
class Reading:
    sessions: list = field(default_factory=list)
    rejects: list = field(default_factory=list)
    units: int = 0

    @property
    def session(self):
        assert self.rejects == []
        (only,) = self.sessions
        return only


def read(*records):
    return read_files({"log.jsonl": records})


def read_files(files):
    items, paths, event_ids = [], dict(enumerate(files)), itertools.count(1)
    for source_id, (path, values) in enumerate(files.items()):
        reader = RecordReader(hashlib.sha256(repr(values[0]).encode()).hexdigest()[:16], path)
        own = [item for line, value in enumerate(values, 1) for item in reader.read(Record(value, line))]
        for item in own + reader.finish():
            if isinstance(item, Event):
                item.source_id, item.event_id = source_id, next(event_ids)
                item.details = json.loads(json.dumps(item.details))
            items.append(item)
    units = _units(items)
    # The store promises no order.
    sessions = [session for unit in units for session in assemble(unit[::-1], paths)]
    return Reading(sessions, [item for item in items if isinstance(item, Reject)], len(units))


def live(*records):
    """The steps that a monitor holds once it has seen the records one by one."""
    reader, threads, session = RecordReader("key", "log.jsonl"), Reassembled(Settings()), None
    events = (item for line, value in enumerate(records, 1) for item in reader.read(Record(value, line)))
    for event_id, event in enumerate(item for item in events if isinstance(item, Event)):
        event.event_id = event_id
        threads.waiting.append(event)
        for session, addition in threads.additions():
            session.steps.extend(addition.steps)
    return session


def _units(items):
    leaders = {}

    def leader(thread):
        while thread in leaders:
            thread = leaders[thread]
        return thread

    for link in items:
        if isinstance(link, Link) and leader(link.thread) != leader(link.other):
            leaders[leader(link.thread)] = leader(link.other)
    units = {}
    for event in items:
        if isinstance(event, Event):
            units.setdefault(leader(event.thread), []).append(event)
    return list(units.values())


def outline(session):
    return [(step.kind, step.tool if step.kind == "tool_call" else step.text) for step in session.steps]


def user(text, **more):
    return {"role": "user", "content": text, **more}


def assistant(text, *calls, **more):
    return {"role": "assistant", "content": text, **({"tool_calls": list(calls)} if calls else {}), **more}


def call(name, call_id=None, arguments="{}"):
    return {"id": call_id, "type": "function", "function": {"name": name, "arguments": arguments}}


def result(text, call_id=None, **more):
    return {"role": "tool", "tool_call_id": call_id, "content": text, **more}


def logged(*messages, session="s1"):
    return [{"session_id": session, **message} for message in messages]


def results(session):
    return [(step.status, step.text) for step in session.steps if step.kind == "tool_result"]


def typed(session):
    return [step.text for step in session.steps if step.kind == "user"]


def kinds(session):
    return [step.kind for step in session.steps]


def texts(*words):
    return [{"type": "text", "text": text} for text in words]
