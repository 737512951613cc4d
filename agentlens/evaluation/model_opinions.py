"""The judges to score: the rules alone, or the rules with the models' changes."""

from collections.abc import Collection

from agentlens.store.store import Store

RULES = "rules"
_READ = "SELECT session_id, tier, len(gaps) FROM model_opinions"


def judged_in_full(store: Store, first_tier: str, waiting: Collection[str]) -> set[str]:
    """A refusal disputes nothing, so to score it would credit the model with the rules' work.

    `waiting` holds the ids, as the store shows them, of the sessions that some tier did not reach.
    """
    rows = store.select(_READ)[1]
    read = {session_id for session_id, tier, _ in rows if tier == first_tier and store.clean(session_id) not in waiting}
    return read - {session_id for session_id, _, gaps in rows if gaps}
