"""How a session's prompt differs from the one before, where a problem goes with that change."""

from difflib import SequenceMatcher

from agentlens.rates.chance import Rate
from agentlens.rates.links import Link, is_beyond_chance
from agentlens.report.rate_text import rate_label
from agentlens.report.wording import label
from agentlens.store.queries import sql_file
from agentlens.store.store import Store
from agentlens.types.events import Session
from agentlens.types.findings import Sentence

LINES_SHOWN = 20
LONGEST_LINE = 400


def prompt_change(store: Store, stored_id: str, session: Session, signature: str) -> list[Sentence]:
    """`session` is the one stored as `stored_id`, as this store shows it."""
    if not session.prompt_version:
        return []
    rows = store.select(sql_file("alerts/prompt_before"), [stored_id, signature])[1]
    if not rows:
        return []
    earlier_version, earlier_id, *counts = rows[0]
    before, after = Rate(*counts[:2]), Rate(*counts[2:])
    if not is_beyond_chance(Link("prompt_version", session.prompt_version, after, before)):
        return []
    versions = {"version": session.prompt_version, "earlier": store.clean(earlier_version)}
    told = label("prompt.goes_with", **versions, rate=rate_label(after), before=rate_label(before))
    old, new = _prompt_lines(next(store.sessions([earlier_id]))), _prompt_lines(session)
    if not (old and new):
        return [told, label("prompt.not_logged")]
    changes = _changed_lines(old, new)
    more = [label("scan.more", incidents=len(changes) - LINES_SHOWN)] if len(changes) > LINES_SHOWN else []
    return [told, *(changes[:LINES_SHOWN] or [label("prompt.same")]), *more]


def _prompt_lines(session: Session) -> list[str]:
    prompt = next((step.text for step in session.steps if step.kind == "system" and step.text), "")
    return [line.strip() for line in prompt.splitlines() if line.strip()]


def _changed_lines(old: list[str], new: list[str]) -> list[Sentence]:
    changes = []
    for tag, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag != "equal":
            changes += [label("prompt.removed", line=_clipped(line)) for line in old[old_start:old_end]]
            changes += [label("prompt.added", line=_clipped(line)) for line in new[new_start:new_end]]
    return changes


def _clipped(line: str) -> str:
    return line if len(line) <= LONGEST_LINE else f"{line[:LONGEST_LINE]}…"
