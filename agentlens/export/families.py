"""The sessions that an export holds: those chosen, each with its sub-agents."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from agentlens.store.store import Store
from agentlens.types.events import AGENT_KINDS, Session

# A session, then its sub-agents at any depth, parents first.
Family = list[Session]


def families(store: Store, chosen: Sequence[str]) -> Iterator[Family]:
    """Each session once, however many of its ancestors were chosen too."""
    root_of = roots_of(store, chosen)
    shown_root_of = {store.clean(member): root for member, root in root_of.items()}
    for _, family in groupby(store.sessions(root_of), lambda session: shown_root_of[session.session_id]):
        yield list(family)


def roots_of(store: Store, chosen: Sequence[str]) -> dict[str, str]:
    """The chosen sessions and their sub-agents, a family at a time, each with its topmost chosen ancestor."""
    parents: dict[str, str | None] = dict(store.select("SELECT session_id, parent_id FROM sessions ORDER BY 1")[1])
    children = defaultdict(list)
    for session_id, parent_id in parents.items():
        children[parent_id].append(session_id)
    wanted = set(chosen)
    root_of = {}
    for root in dict.fromkeys(chosen):
        ancestor = parents.get(root)
        while ancestor and ancestor not in wanted:
            ancestor = parents.get(ancestor)
        members = [] if ancestor else [root]
        for member in members:
            root_of[member] = root
            members += children[member]
    return root_of


def stated_agent(session: Session) -> str | None:
    """Return the session's agent, unless its steps already imply it."""
    first = next((step.agent for step in session.steps if step.agent and step.kind in AGENT_KINDS), None)
    return None if session.agent == first else session.agent
