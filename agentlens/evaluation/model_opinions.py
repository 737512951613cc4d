"""Who is scored: the rules alone, or the rules as models amend them."""

from collections.abc import Collection
from pathlib import Path

from agentlens.store.database import sole_writer, transaction
from agentlens.store.store import Store

RULES = "rules"
_READ = "SELECT session_id, tier, len(gaps) FROM model_opinions"


def forget_opinions(copy: Path) -> None:
    """Earlier opinions may be another model's, or guided by the very reviews that are now the labels.

    Cached replies stay: they answer only a request that is the same in every word.
    """
    with sole_writer(copy), transaction(copy) as connection:
        connection.execute(
            "INSERT INTO stored_backlog (thread) "
            "SELECT DISTINCT unit FROM stored_sessions SEMI JOIN stored_opinions USING (session_id)"
        )
        connection.execute("DELETE FROM stored_opinions")


def judged_in_full(store: Store, first_tier: str, waiting: Collection[str]) -> set[str]:
    """A refusal disputes nothing, so to score it would credit the model with the rules' work.

    `waiting` holds the ids, as the store shows them, of the sessions that some tier did not reach.
    """
    rows = store.select(_READ)[1]
    read = {session_id for session_id, tier, _ in rows if tier == first_tier and store.clean(session_id) not in waiting}
    return read - {session_id for session_id, _, gaps in rows if gaps}
