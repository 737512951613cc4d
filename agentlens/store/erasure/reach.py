"""Work out all that an erasure takes: sub-agents, forks that copy the text, and the records behind them."""

from collections import defaultdict
from collections.abc import Iterable

import msgspec
from duckdb import DuckDBPyConnection as Connection
from msgspec import Struct, field

from agentlens.store.backlog import units_of
from agentlens.store.erasure import keeping
from agentlens.store.erasure.selection import Selection, named, older
from agentlens.store.inventory import REPLACED
from agentlens.store.queries import LIST, column, listed
from agentlens.store.units import Unit

MEMBERS = f"SELECT session_id, parent_id, unit FROM stored_sessions WHERE unit IN {LIST}"
THREADS = f"""
    SELECT DISTINCT session_id, thread FROM stored_steps JOIN stored_events USING (event_id) WHERE unit IN {LIST}"""
OWN_THREADS = f"SELECT DISTINCT thread FROM stored_steps JOIN stored_events USING (event_id) WHERE session_id IN {LIST}"
COPIES = f"""
    WITH own AS (
        SELECT unit, session_id, copied, hash(text, arguments) AS content
        FROM stored_steps s JOIN stored_events USING (event_id)
        WHERE s.kind <> 'system' AND unit IN (SELECT unit FROM stored_steps WHERE copied AND unit IN {LIST})
    )
    SELECT DISTINCT origin.session_id, fork.session_id
    FROM own origin JOIN own fork USING (unit, content) WHERE fork.copied AND NOT origin.copied"""
# A file that was read again, say with a mapping, left the same lines behind under other names.
EARLIER_READINGS = f"""
    WITH lines AS (SELECT thread, source_id, path, source_line FROM stored_events JOIN stored_sources USING (source_id))
    SELECT DISTINCT old.thread FROM lines old JOIN lines new USING (path, source_line)
    WHERE old.source_id IN {REPLACED} AND new.thread IN {LIST}
    EXCEPT SELECT thread FROM stored_events WHERE source_id NOT IN {REPLACED}"""
FORMER = "SELECT session_id, detail ->> 'heirs' FROM ledger WHERE action = 'analysis' AND contains(detail, '\"heirs\"')"


class Reach(Struct):
    sessions: set[str] = field(default_factory=set)
    threads: set[str] = field(default_factory=set)
    # Sessions that were selected, but that a hold keeps.
    held: set[str] = field(default_factory=set)
    # The open serious incidents that keep a selected session, and those that go all the same.
    serious_kept: list[keeping.SeriousIncident] = field(default_factory=list)
    serious_erased: list[keeping.SeriousIncident] = field(default_factory=list)
    # Whether a session stays that was named by id or by person.
    refused: bool = False
    # Earlier readings of the same lines. They go too, but their names may yet be used for other lines.
    leftovers: set[str] = field(default_factory=set)
    # For a unit that loses only some of its sessions: the threads that stay, by the unit's name.
    survivors: dict[str, list[str]] = field(default_factory=dict)


def reach_of(connection: Connection, selection: Selection) -> Reach:
    sessions, threads = named(connection, selection)
    old_sessions, old_threads = older(connection, selection.before)
    starts = column(connection, f"SELECT unit FROM stored_sessions WHERE session_id IN {LIST}", sessions | old_sessions)
    units = units_of(connection, sorted(starts | threads | old_threads))
    ties = _Ties(connection, {thread for unit in units for thread in unit.threads})
    heirs = {name: set(msgspec.json.decode(own)) for name, own in connection.execute(FORMER).fetchall() if own}
    of_people = keeping.person_holds(connection)
    holds = _with_heirs({hold.session_id for hold in keeping.holds_in_force(connection, of_people)}, heirs)
    serious = {one: _with_heirs({one.session_id}, heirs) for one in keeping.open_serious_incidents(connection)}
    reach = _reach_sessions(sessions, old_sessions, ties, holds, serious, include_serious=selection.include_serious)

    held_threads = {thread for held in of_people for thread in held.threads}
    with_events = column(connection, f"SELECT thread FROM stored_extents WHERE thread IN {LIST}", ties.threads)
    for unit in units:
        if members := ties.members(unit.threads):
            _reach_threads(reach, unit, members, ties, with_events)
            continue
        # These records never became a session, so they are selected and held by their threads.
        own = with_events.intersection(unit.threads)
        if own.isdisjoint(held_threads) and (not threads.isdisjoint(own) or own <= old_threads):
            reach.threads.update(unit.threads)
    reach.threads |= column(connection, OWN_THREADS, reach.sessions)
    reach.leftovers = column(connection, EARLIER_READINGS, reach.threads) - reach.threads
    reach.sessions |= _former_names(connection, heirs, reach.sessions) - holds
    reach.sessions |= keeping.lifted_holds(connection, of_people, selection, reach.sessions)
    return reach


def _reach_sessions(
    sessions: set[str],
    old_sessions: set[str],
    ties: "_Ties",
    holds: set[str],
    serious: dict[keeping.SeriousIncident, set[str]],
    *,
    include_serious: bool,
) -> Reach:
    """Sessions that are tied together go as one, unless a hold or an open serious incident keeps any of them."""
    reach, in_the_way = Reach(), set()
    for name in sessions | old_sessions:
        family = set() if name in reach.sessions else ties.closure(name)
        if name not in sessions and not family <= old_sessions and family.isdisjoint(holds):
            continue
        overridden = include_serious and name in sessions
        incidents = set() if overridden else {one for one, own in serious.items() if not family.isdisjoint(own)}
        in_the_way |= incidents
        if not family.isdisjoint(holds):
            reach.held.add(name)
        elif not incidents:
            reach.sessions |= family
    reach.refused = not sessions <= reach.sessions
    reach.serious_erased = [one for one, own in serious.items() if not own.isdisjoint(reach.sessions)]
    reach.serious_kept = [one for one in serious if one in in_the_way and one not in reach.serious_erased]
    return reach


def _reach_threads(reach: Reach, unit: Unit, members: set[str], ties: "_Ties", with_events: set[str]) -> None:
    """Add the unit's threads that no remaining session needs."""
    kept = members - reach.sessions
    if not kept:
        reach.threads.update(unit.threads)
    elif kept != members:
        staying = {thread for name in kept for thread in ties.threads_of[name]} | (kept & set(unit.threads))
        reach.threads |= {name for name in unit.threads if name in with_events or name in reach.sessions} - staying
        reach.survivors |= dict.fromkeys((ties.unit_of[name] for name in kept), sorted(staying))


def _with_heirs(sessions: Iterable[str | None], heirs: dict[str, set[str]]) -> set[str]:
    """Later records may have renamed or merged a session since someone decided about it."""
    found = set(filter(None, sessions))
    while renamed := {heir for name in found for heir in heirs.get(name, ())} - found:
        found |= renamed
    return found


class _Ties:
    """Which sessions cannot be erased without which others."""

    def __init__(self, connection: Connection, threads: set[str]) -> None:
        self.threads = threads
        self.unit_of: dict[str, str] = {}
        self.threads_of: dict[str, set[str]] = defaultdict(set)
        self.sessions_in: dict[str, set[str]] = {}
        self._members: dict[str, set[str]] = defaultdict(set)
        self._takes: dict[str, set[str]] = defaultdict(set)
        members = connection.execute(MEMBERS, [listed(threads)]).fetchall()
        for name, _, unit in members:
            self.unit_of[name] = unit
            self._members[unit].add(name)
        for name, parent, _ in members:
            if parent in self.unit_of:
                self._takes[name].add(parent)
                self._takes[parent].add(name)
        for name, thread in connection.execute(THREADS, [listed(threads)]).fetchall():
            self.threads_of[name].add(thread)
            self.sessions_in.setdefault(thread, set()).add(name)
        for origin, fork in connection.execute(COPIES, [listed(threads)]).fetchall():
            self._takes[origin].add(fork)

    def members(self, threads: Iterable[str]) -> set[str]:
        return {name for thread in threads for name in self._members.get(thread, ())}

    def closure(self, session_id: str) -> set[str]:
        found, waiting = {session_id}, [session_id]
        visited: set[str] = set()
        for name in waiting:
            threads = self.threads_of[name] - visited
            visited |= threads
            fresh = self._takes[name].union(*(self.sessions_in[thread] for thread in threads)) - found
            found |= fresh
            waiting += fresh
        return found


def _former_names(connection: Connection, heirs: dict[str, set[str]], sessions: set[str]) -> set[str]:
    """Ids that these sessions had before later records renamed or merged them. Reviews may still bear them."""
    present = column(connection, "SELECT session_id FROM stored_sessions")
    found: set[str] = set()
    while fresh := {name for name, own in heirs.items() if own & (sessions | found)} - found - present:
        found |= fresh
    return found
