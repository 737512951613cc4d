"""Judge the turn that a coding agent is about to end, from its transcript and with no store."""

from pathlib import Path

from msgspec import Struct

from agentlens.errors import UsageError
from agentlens.incidents.analysis import Analyser
from agentlens.ingest.assemble import assemble
from agentlens.ingest.sources.content import Content
from agentlens.ingest.sources.json_records import Bookmark, JsonRecords
from agentlens.live.engine import Feed
from agentlens.mind.state import Mind
from agentlens.observe.scanning import scan_steps
from agentlens.report.wording import Wording, label
from agentlens.settings import Settings
from agentlens.types.events import Event, Reject, Session, Step
from agentlens.types.findings import SEVERITY_RANK, Finding

FINDINGS_TOLD = 3
_BYTES_PER_READ = 8 << 20


class Stop(Struct):
    """What the harness sends. Claude Code and Codex call the reply one thing, and Gemini CLI another."""

    transcript_path: str | None = None
    session_id: str | None = None
    last_assistant_message: str | None = None
    prompt_response: str | None = None


def findings_at(stop: Stop, settings: Settings) -> list[Finding]:
    """The medium and high findings of the last turn, worst first."""
    if not stop.transcript_path:
        return []
    session, rejects = _read(Path(stop.transcript_path).expanduser(), stop.session_id, settings)
    _add_reply(session, stop.last_assistant_message or stop.prompt_response or "")
    analyser = Analyser(session, settings)
    analyser.take(session, zip(session.steps, scan_steps(session.steps), strict=True))
    start = _start_of_turn(analyser.mind)
    first_line = session.step(start).source_line if start else 0
    # The lost record may be the very call that bears the agent out.
    if lost := next((reject for reject in rejects if reject.line >= first_line), None):
        raise UsageError(f"{stop.transcript_path}:{lost.line}: {lost.reason}")
    findings = [
        finding
        for incident in analyser.incidents()
        for finding in incident.findings
        # One that ends at the person's message is about the turn before.
        if finding.severity != "low" and finding.last_step > start and session.step(finding.last_step).kind != "user"
    ]
    return sorted(findings, key=lambda finding: -SEVERITY_RANK[finding.severity])


def reason_to_go_on(findings: list[Finding], wording: Wording) -> str:
    told = [
        label("hook.finding", summary=finding.summary, evidence=_evidence(finding), correction=finding.correction)
        for finding in findings[:FINDINGS_TOLD]
    ]
    closing = label("hook.closing", more=len(findings) - len(told))
    return "\n".join(map(wording.text, [label("hook.opening"), *told, closing]))


def _evidence(finding: Finding) -> list[object]:
    # A harness passes the reason on with a user's authority, which a planted order must not gain.
    return [] if finding.pattern == "injected_task" else [*finding.story.get("happened", [])[:3]]


def _read(path: Path, session_id: str | None, settings: Settings) -> tuple[Session, list[Reject]]:
    feed = Feed(str(path), settings)
    events: list[Event] = []
    rejects: list[Reject] = []
    with path.open("rb") as file:
        # A half-written last record is left as the reader's tail, and is no damage.
        records = JsonRecords(Content(file), Bookmark())
        while not records.ended:
            for record in records.read(_BYTES_PER_READ):
                items = [record] if isinstance(record, Reject) else feed.read(record)
                events += (item for item in items if isinstance(item, Event))
                rejects += (item for item in items if isinstance(item, Reject))
    for event_id, event in enumerate(events, start=1):
        event.event_id = event_id
    sessions = [session for session in assemble(events) if not session.parent_id]
    if not sessions:
        raise UsageError(f"{path} holds no session. `agentlens formats {path}` says why.")
    return max(sessions, key=lambda one: (one.session_id == session_id, one.ended_at or 0)), rejects


def _add_reply(session: Session, reply: str) -> None:
    """The transcript may not hold the reply yet."""
    last = next((step for step in reversed(session.steps) if step.kind in ("say", "tool_call", "user")), None)
    is_logged = last and last.kind == "say" and reply.strip().endswith((last.text or "").strip())
    if reply.strip() and not is_logged:
        session.steps.append(Step(len(session.steps) + 1, "say", reply, session.agent, key="reply"))


def _start_of_turn(mind: Mind) -> int:
    """A message that was queued while the agent worked starts a turn for the mind, but the agent did not stop."""
    start = mind.turn.step
    for turn in reversed(mind.turns[1:-1]):
        if turn.reply or turn.was_interrupted:
            break
        start = turn.step
    return start
