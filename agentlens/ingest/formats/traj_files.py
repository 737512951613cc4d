"""What SWE-agent and mini-swe-agent share: a run with no id, in a file named for its task and saved at each step."""

from pathlib import PurePath

from agentlens.ingest.formats.format import Fields, Source
from agentlens.ingest.formats.values import as_name, as_object, digest
from agentlens.types.events import Outcome

_CUT_SHORT = ("exit_", "exceeded", "timeout", "error", "exception")


def run_id(source: Source) -> str | None:
    """The file's name, and a digest of its path: every run of one task has the same name."""
    task, suffix, _ = PurePath(source.path).name.partition(".traj")
    return f"{task}-{digest(source.path)[:6]}" if task and suffix else None


def outcome_of(fields: Fields) -> Outcome | None:
    """Submitting proves nothing, nor does a patch handed in at a limit. Stopping with no patch is a failure."""
    info = as_object(fields.get("info"))
    resolved = fields.get("resolved", info.get("resolved"))
    if isinstance(resolved, bool):
        return "succeeded" if resolved else "failed"
    status = (as_name(info.get("exit_status")) or "").lower()
    return "failed" if not status.startswith("submitted") and any(word in status for word in _CUT_SHORT) else None
