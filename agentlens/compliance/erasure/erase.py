"""Erase sessions by rebuilding the store without them."""

from collections.abc import Callable, Iterable
from pathlib import Path

from agentlens.compliance.integrity import checkpoint, keys
from agentlens.compliance.integrity.verification import Trust, verify_store
from agentlens.errors import AgentlensError
from agentlens.store import ledger
from agentlens.store.database import open_for_reading, restore_views, sole_writer
from agentlens.store.erasure.copying import ERASED, copy_the_rest, emptied_days
from agentlens.store.erasure.plan import ErasurePlan, names_to_bury, plan_erasure
from agentlens.store.erasure.rebuild import rebuilding
from agentlens.store.erasure.selection import Selection
from agentlens.store.kept_replies import forget_kept_replies
from agentlens.store.queries import column
from agentlens.store.tombstones import Tombstones, bury, graveyard_digest


def erase(
    db: Path,
    selection: Selection,
    key_file: Path | None,
    by: str,
    reason: str | None,
    agreed: Callable[[ErasurePlan], bool],
    *,
    force: bool,
) -> ErasurePlan:
    """Replace the store atomically. `agreed` is shown the plan once scans are locked out."""
    with sole_writer(db) as work:
        restore_views(db)
        plan = plan_erasure(db, selection)
        if not agreed(plan):
            raise AgentlensError(f"{db} changed before you confirmed. Nothing was erased: run this again.")
        forget_kept_replies(db)
        if not plan:
            return plan
        key = keys.signing_key(db, key_file)
        with open_for_reading(db) as connection:
            marks = Tombstones(connection).marks_for(connection, names_to_bury(connection, plan.reach), ledger.now())
            if reason and selection.pattern:
                [reason] = column(
                    connection, f"SELECT regexp_replace(?, ?, ' {ERASED} ', 'g')", reason, selection.pattern
                )
            changes = verify_store(connection, Trust()).changes
        if changes and not force:
            raise AgentlensError(
                f"{db} differs from its ledger, and erasing could hide the change. Nothing was erased. "
                "See `agentlens verify`, then restore the store or add --force."
            )
        detail: dict[str, object] = {
            "by": by,
            "selected": ", ".join(selection.kinds),
            "reason": reason and " ".join(reason.split()),
            "unexplained_changes": len(changes),
            "sessions": len(plan.sessions),
            "incidents": sum(int(str(incidents)) for *_, incidents in plan.sessions),
            "open_serious_incidents": len(plan.reach.serious_erased),
            "entries": _ranges(plan.entries),
        }
        with rebuilding(db, work) as connection:
            copy_the_rest(connection, plan, selection.pattern)
            bury(connection, marks)
            detail["emptied_days"] = emptied_days(connection)
            detail["tombstones"] = graveyard_digest(connection)
            ledger.extend(connection, [ledger.Entry("erasure", None, detail)])
            statement = checkpoint.state(connection, key, "erasure")
            checkpoint.keep(connection, statement, checkpoint.sign(statement, {}, key))
    return plan


def _ranges(positions: Iterable[int]) -> list[list[int]]:
    ranges: list[list[int]] = []
    for position in positions:
        if ranges and ranges[-1][1] == position - 1:
            ranges[-1][1] = position
        else:
            ranges.append([position, position])
    return ranges
