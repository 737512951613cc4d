"""What a narrative needs from the store beyond its own session."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from agentlens.report.narrative import SubAgent
from agentlens.report.wording import label
from agentlens.store import withdrawals
from agentlens.store.queries import LIST, listed
from agentlens.store.store import Store
from agentlens.types.findings import Analysis, Sentence

_SUB_AGENTS = f"""
SELECT s.parent_id, s.session_id, s.agent, s.risk, (SELECT count(*) FROM incidents i WHERE i.session_id = s.session_id)
FROM sessions s
WHERE s.parent_id IN {LIST}
ORDER BY s.started_at, s.session_id
"""


def sub_agents(store: Store, session_ids: list[str]) -> defaultdict[str, list[SubAgent]]:
    """By the parent's id as it is stored."""
    children = defaultdict(list)
    for parent_id, child_id, agent, *measures in store.select(_SUB_AGENTS, [listed(session_ids)])[1]:
        children[parent_id].append(SubAgent(store.clean(child_id), agent and store.clean(agent), *measures))
    return children


def session_and_incident(store: Store, prefix: str) -> tuple[str, str | None]:
    """The session that a shortened id leads to and, if it names an incident, that incident."""
    what, full_id = store.resolve(prefix)
    if what == "session":
        return full_id, None
    _, [(session_id,)] = store.select("SELECT session_id FROM incidents WHERE incident_id = ?", [full_id])
    return session_id, full_id


def sessions_by_signature(store: Store) -> dict[str, int]:
    """How many sessions have each problem."""
    return dict(store.select("SELECT signature, count(DISTINCT session_id) FROM incidents GROUP BY signature")[1])


def confirmed_withdrawals(store: Store, session_id: str | None = None) -> list[Sentence]:
    """A sentence for each incident that a person confirmed and a later analysis withdrew."""
    return [
        label("withdrawn.mention", id=one.incident.incident_id, session=one.session_id, summary=one.incident.summary)
        for one in withdrawals.load(store, withdrawals.confirmed(store, session_id))
    ]


def analysis(store: Store, prefix: str) -> Analysis:
    """The analysis of the session that a shortened session or incident id leads to."""
    return store.analysis(session_and_incident(store, prefix)[0])


def analyses(store: Store, session_ids: Iterable[str]) -> Iterator[Analysis]:
    return store.analyses(session_ids)
