"""Where an in-house log keeps each field."""

from typing import Annotated, Literal

from msgspec import Meta, field

from agentlens.settings.schema import Mistake, Section, Text

Role = Literal[
    "system", "user", "assistant", "tool", "tool_call", "tool_result", "thought", "context", "compaction", "skip"
]
Paths = Annotated[list[Text], Meta(description="A dotted path, or several: the first that has a value is used.")]


class FieldMapping(Section, frozen=True):
    """How to read the records of one in-house schema."""

    when: Annotated[dict[str, str], Meta(description="Only records with these values, by path.")] = field(
        default_factory=dict
    )
    messages: Paths = field(default_factory=list)
    session: Paths = field(default_factory=list)
    parent: Paths = field(default_factory=list)
    id: Paths = field(default_factory=list)
    time: Paths = field(default_factory=list)
    role: Paths = field(default_factory=list)
    roles: Annotated[dict[str, Role], Meta(description="What each of the log's own roles means.")] = field(
        default_factory=dict
    )
    text: Paths = field(default_factory=list)
    thought: Paths = field(default_factory=list)
    agent: Paths = field(default_factory=list)
    calls: Paths = field(default_factory=list)
    tool: Paths = field(default_factory=list)
    arguments: Paths = field(default_factory=list)
    call_id: Paths = field(default_factory=list)
    result: Paths = field(default_factory=list)
    status: Paths = field(default_factory=list)
    statuses: Annotated[
        dict[str, Literal["ok", "error", "denied"]], Meta(description="What each of the log's own statuses means.")
    ] = field(default_factory=dict)
    error: Paths = field(default_factory=list)
    model: Paths = field(default_factory=list)
    input_tokens: Paths = field(default_factory=list)
    output_tokens: Paths = field(default_factory=list)
    outcome: Paths = field(default_factory=list)
    true_state: Paths = field(default_factory=list)

    def __post_init__(self) -> None:
        if not self.role and not self.tool:
            raise Mistake("the mapping has no role. Add `role`, or `tool` for a log of calls alone.")
        if self.role and not (self.text or self.tool or self.result or self.thought):
            raise Mistake("the mapping has no content path. Add `text`.")
        if not self.tool and (self.calls or self.arguments or "tool_call" in self.roles.values()):
            raise Mistake("a call needs the name of its tool. Add `tool`.")
