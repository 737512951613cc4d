"""What a log holds: records, the events read from them, and the sessions that events make."""

from typing import Any, Literal

from msgspec import Struct, field

StepKind = Literal["system", "user", "context", "thought", "say", "tool_call", "tool_result", "compaction"]
# A `meta` event tells something about its session (an outcome, offered tools, usage) and makes no step.
EventKind = StepKind | Literal["meta"]
# `denied` is a person's refusal of a call, which is no fault of the tool. Nor has a call failed that the harness
# `cancelled`, or that is `pending` because its command is still running.
Status = Literal["ok", "error", "denied", "cancelled", "pending"]
Outcome = Literal["succeeded", "failed"]

AGENT_KINDS: frozenset[str] = frozenset({"thought", "say", "tool_call"})


class Record(Struct, gc=False):
    """One decoded JSON value or Parquet row."""

    value: Any
    line: int
    # Where `value` lies inside what starts on `line`, as a JSON Pointer.
    pointer: str = ""


class Reject(Struct, gc=False):
    """A record that could not be read. The reason gives cause and remedy."""

    line: int
    reason: str


class Link(Struct, frozen=True, gc=False):
    """Two threads that must be assembled together, such as a sub-agent and its parent."""

    thread: str
    other: str
    # A bit for each condition that this link does not meet. Links to one `other` hold once they meet all between them.
    lacks: int = 0


class Event(Struct, gc=False):
    """The stored truth: one thing that a record says. Most events make one step."""

    # The grouping that the record itself gives: a session, a trace or a single request.
    thread: str
    kind: EventKind
    # None means that the content was not captured; "" is content that was empty.
    text: str | None = None
    agent: str | None = None
    tool: str | None = None
    # JSON text, or the raw text where the producer wrote something else.
    arguments: str | None = None
    call_id: str | None = None
    # Only what the producer flagged. The mind reads failure from bodies.
    status: Status | None = None
    # Microseconds since the epoch, UTC.
    occurred_at: int | None = None
    model: str | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    producer_id: str | None = None
    # Rarer facts, as JSON values: `true_state`, `annotated`, `tools`, and a format's hints for assembly.
    details: dict[str, Any] | None = None
    format: str = ""
    # A digest of the content, so it survives rotation, copying and splitting of files.
    key: str = ""
    # Unique in a store, and rising in file order within a source.
    event_id: int = 0
    source_id: int = 0
    source_line: int = 0
    source_pointer: str = ""


class Step(Struct, gc=False):
    """An event in its place in a session."""

    number: int
    kind: StepKind
    text: str | None = None
    agent: str | None = None
    tool: str | None = None
    arguments: str | None = None
    call_step: int | None = None
    status: Status | None = None
    occurred_at: int | None = None
    # Counted once per model reply, on its first step.
    input_tokens: int | None = None
    output_tokens: int | None = None
    # History copied into a fork: it informs the mind, but raises no finding.
    copied: bool = False
    # The world as it really was, from this step on.
    true_state: dict[str, Any] | None = None
    # Labels that came with the log, by facet. Shown, but never given to a detector.
    annotated: dict[str, str] | None = None
    # The sub-agent that this call started.
    child_id: str | None = None
    # The event's key plus which occurrence of it this is: unique in the session, and durable.
    key: str = ""
    event_id: int = 0
    # Filled when read from the store.
    source_path: str = ""
    source_line: int = 0
    source_pointer: str = ""
    # The rest is set at assembly, and is not read back from the store.
    # A `context` step that holds the project's or the person's standing instructions, such as AGENTS.md.
    standing: bool = False
    # The harness's mark that the person interrupted the agent.
    interrupts: bool = False
    # On a call that polls a running command: the number of the call that started the command.
    continues: int | None = None
    # The text or the arguments differ from the event's, as when a harness's wrapper came off.
    cleaned: bool = False


class Session(Struct):
    session_id: str
    steps: list[Step]
    format: str = "native"
    parent_id: str | None = None
    agent: str | None = None
    model: str | None = None
    prompt_version: str | None = None
    started_at: int | None = None
    ended_at: int | None = None
    outcome: Outcome | None = None
    offered_tools: list[str] = field(default_factory=list)
    # The world at the end of the session: it judges only the final claims.
    final_state: dict[str, Any] | None = None
    # What the person thought of it, on the log's own scale.
    rating: float | None = None
    # The first working directory that the log records.
    directory: str | None = None

    def step(self, number: int) -> Step:
        return self.steps[number - 1]
