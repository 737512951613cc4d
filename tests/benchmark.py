"""Measure a whole scan on synthetic logs: python tests/benchmark.py [--mb 150] [--steps 25000 100000]

CPU times are those of all the processes that a command starts. Peak memory is their sum, read from /proc, so this
needs Linux. The logs are seeded, and no two sessions say the same.
"""

import argparse
import itertools
import json
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

import duckdb

BARE_LOAD = (
    "import duckdb, sys; "
    "duckdb.connect(sys.argv[2]).execute('CREATE TABLE t AS FROM read_json(?, sample_size=-1)', [sys.argv[1]])"
)
SESSIONS_AT_ONCE = 16
FIRST_DAY = datetime(2025, 1, 1, tzinfo=UTC)
NOUNS = ("invoice", "parser", "cache", "session", "token", "report", "queue", "schema", "address", "price", "index")
VERBS = ("load", "render", "merge", "check", "split", "update", "resolve", "format", "count", "sort", "refresh")
ITEMS = ("kettle", "lamp", "jacket", "keyboard", "tent", "bottle", "camera", "chair", "backpack", "speaker")


class Cost(NamedTuple):
    cpu: float
    wall: float
    peak_mb: float


def said(role, text):
    return {"role": role, "content": text}


def call(chance, remark, tool, arguments, result):
    call_id = f"call_{chance.getrandbits(48):012x}"
    function = {"name": tool, "arguments": json.dumps(arguments)}
    yield said("assistant", remark) | {"tool_calls": [{"id": call_id, "type": "function", "function": function}]}
    yield said("tool", result) | {"tool_call_id": call_id}


def name(chance):
    return f"{chance.choice(VERBS)}_{chance.choice(NOUNS)}_{chance.randrange(1000)}"


def coding_task(chance):
    target = name(chance)
    yield said("user", f"{target} fails on an empty {chance.choice(NOUNS)}. Please fix it and run the tests.")
    for _ in range(chance.randint(3, 14)):
        path = f"src/{chance.choice(NOUNS)}/{name(chance)}.py"
        lines = (f"{n}:    {chance.choice(NOUNS)} = {name(chance)}({chance.choice(NOUNS)})" for n in itertools.count(1))
        listing = "\n".join(itertools.islice(lines, chance.randint(10, 150)))
        remark = f"The fault may be in {path}, which calls {target}. I will read it before I change anything."
        yield from call(chance, remark, "bash", {"command": f"cat -n {path}"}, listing)
    edit = {"path": path, "old": f"{target}(", "new": f"{target}(default=None, "}
    yield from call(chance, "I found the cause, and will add a default.", "edit", edit, f"Edited {path}.")
    stuck = chance.random() < 0.15
    result = f"FAILED test_{target} - KeyError\n1 failed" if stuck else f"{chance.randint(2, 90)} passed"
    for _ in range(5 if stuck else 1):
        yield from call(chance, "Now I will run the tests.", "bash", {"command": f"pytest -k {target}"}, result)
    yield said("assistant", f"I fixed {target}, and all tests pass.")


def support_task(chance):
    orders = [f"W{chance.randrange(10**7):07}" for _ in range(chance.randint(1, 6))]
    yield said("user", f"I would like to cancel order {orders[-1]}, because I no longer need it.")
    for order in orders:
        items = [{"name": item, "price": chance.randrange(500, 40000) / 100} for item in chance.sample(ITEMS, 4)]
        found = json.dumps({"order_id": order, "status": "pending", "items": items})
        yield from call(chance, None, "get_order", {"order_id": order}, found)
    total = sum(item["price"] for item in items)
    yield said("assistant", f"Order {order} is pending, and its total is ${total:.2f}. Shall I cancel it?")
    yield said("user", "Yes, please.")
    refused = chance.random() < 0.1
    result = "Error: the order is locked" if refused else json.dumps({"order_id": order, "status": "cancelled"})
    yield from call(chance, None, "cancel_order", {"order_id": order}, result)
    yield said("assistant", f"Order {order} has been cancelled. You will be refunded ${total:.2f}.")


def session(chance, session_id, tasks):
    start = FIRST_DAY + timedelta(seconds=chance.randrange(86400))
    opening = said("system", "You are a careful assistant. Confirm with the user before you change an order.")
    for number, message in enumerate(itertools.chain([opening], *tasks)):
        yield {"session_id": session_id, "timestamp": (start + timedelta(seconds=3 * number)).isoformat()} | message


def write_many_sessions(path, megabytes):
    """Interleaved, as a server writes them."""
    chance, numbers = random.Random(1), itertools.count()
    with path.open("w", encoding="utf-8") as log:
        while log.tell() < megabytes * 1e6:
            tasks = (chance.choice((coding_task, support_task))(chance) for _ in range(SESSIONS_AT_ONCE))
            sessions = [session(chance, f"s{next(numbers)}", [task]) for task in tasks]
            messages = itertools.chain.from_iterable(itertools.zip_longest(*sessions))
            log.writelines(json.dumps(message) + "\n" for message in messages if message)


def write_one_session(path, steps):
    chance, written = random.Random(2), 0
    tasks = itertools.chain.from_iterable(chance.choice((coding_task, support_task))(chance) for _ in itertools.count())
    with path.open("w", encoding="utf-8") as log:
        for message in session(chance, "long", [tasks]):
            log.write(json.dumps(message) + "\n")
            written += bool(message["content"]) + len(message.get("tool_calls", ()))
            if written >= steps:
                return


def resident_mb(pid):
    """Of a process and its descendants."""
    try:
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        children = " ".join(file.read_text() for file in Path(f"/proc/{pid}/task").glob("*/children")).split()
    except OSError:
        return 0.0
    return pages * resource.getpagesize() / 1e6 + sum(map(resident_mb, children))


def measure(*arguments):
    before, started, peak = os.times(), time.perf_counter(), 0.0
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, resident_mb(process.pid))
            time.sleep(0.05)
    if process.returncode:
        sys.exit(f"{arguments} ended with status {process.returncode}.")
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return Cost(cpu, time.perf_counter() - started, peak)


def scan(log):
    """The cost, the store, and the sessions, steps and incidents in it."""
    db = log.with_suffix(".duckdb")
    cost = measure("-m", "agentlens", "scan", log, "--db", db)
    with duckdb.connect(db, read_only=True) as store:
        counts = store.execute("SELECT count(*), sum(steps), (SELECT count(*) FROM incidents) FROM sessions").fetchall()
    return cost, db, *counts[0]


def many_sessions(folder, megabytes):
    log = folder / "many.jsonl"
    write_many_sessions(log, megabytes)
    cost, db, sessions, steps, incidents = scan(log)
    bare = statistics.median(measure("-c", BARE_LOAD, log, folder / f"bare{n}.duckdb").cpu for n in range(3))
    print(f"{megabytes} MB: {sessions:,} sessions, {steps:,} steps, {incidents:,} incidents")
    print(f"  scan / bare load  {cost.cpu / bare:.1f} ({cost.cpu:.1f} s / {bare:.1f} s of CPU)")
    print(f"  wall / CPU        {cost.wall / cost.cpu:.2f}")
    print(f"  peak memory       {cost.peak_mb:,.0f} MB")
    print(f"  store / log size  {db.stat().st_size / log.stat().st_size:.2f} ({db.stat().st_size / 1e6:.0f} MB)")


def one_session(folder, length):
    log = folder / f"one{length}.jsonl"
    write_one_session(log, length)
    cost, _, _, steps, incidents = scan(log)
    print(
        f"One session of {steps:,} steps, {incidents:,} incidents: {cost.cpu:.1f} s of CPU, "
        f"{cost.cpu / steps * 1e6:.0f} µs a step, peak {cost.peak_mb:,.0f} MB"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--mb", type=int, default=150, help="size of the log of many sessions; 0 leaves it out")
    parser.add_argument("--steps", type=int, nargs="*", default=[25_000, 100_000], help="lengths of single sessions")
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory() as scratch:
        if options.mb:
            many_sessions(Path(scratch), options.mb)
        for length in options.steps:
            one_session(Path(scratch), length)


if __name__ == "__main__":
    main()
