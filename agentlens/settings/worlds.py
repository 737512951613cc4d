"""The shape of a world, its tools and its test cases. They are sections of the settings like any other."""

# msgspec gives each instance its own copy of an empty list.
# ruff: noqa: RUF012

from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from msgspec import Meta

from agentlens.settings import world_checks as checks
from agentlens.settings.rules import Pattern
from agentlens.settings.schema import Mistake, Section, Share, Text, Unique, Validate, ValidateLater
from agentlens.types.findings import Severity

Id = Annotated[Text, Validate(checks.check_id)]
Points = Annotated[float, Meta(ge=0)]
Turn = Annotated[int, Meta(ge=1)]
MetricName = Annotated[Text, ValidateLater(checks.check_metric)]
ToolName = Annotated[Text, ValidateLater(checks.check_tool)]
ActionName = Annotated[Text, ValidateLater(checks.check_action)]
# The four kinds of expression, by the names that they may use.
AboutWorld = Annotated[Text, ValidateLater(checks.about_world)]
AboutCall = Annotated[Text, ValidateLater(checks.about_call)]
ForAgent = Annotated[Text, ValidateLater(checks.for_agent)]
AboutAct = Annotated[Text, ValidateLater(checks.about_act)]


class Entity(Section, frozen=True):
    id: Text
    type: Text
    states: Annotated[dict[str, Any], Meta(description="What tools may show.")] = {}
    capabilities: Annotated[list[ToolName], Meta(description="The tools that may target it. By default, all.")] = []
    implicit_context: Annotated[dict[str, Any], Meta(description="State that is hidden from the agent.")] = {}

    def __post_init__(self) -> None:
        if both := self.states.keys() & self.implicit_context.keys():
            raise Mistake(f"`{min(both)}` is also among the states. Keep one of the two.", "implicit_context")


class WorldRule(Section, frozen=True):
    condition: AboutWorld
    effect: list[Annotated[Text, ValidateLater(checks.effect_of_world)]]


class Sensor(Section, frozen=True):
    condition: AboutWorld
    reading: Annotated[Text, Meta(description="The hint, shown as written.")]
    tools: Annotated[
        list[ToolName], Meta(description="Tools whose results include the reading. Default: before each turn.")
    ] = []


class Metric(Section, frozen=True):
    name: Text
    weight: Points = 1
    condition: Annotated[AboutWorld | None, Meta(description="Worth a point if it holds at the end.")] = None


class Act(Section, frozen=True, kw_only=True):
    """A kind of call, or of message."""

    action: Annotated[list[ActionName], Meta(description="Tools (globs), or `say` for a message.")]
    description: Annotated[Text | None, Meta(description="In words, for narratives and feedback.")] = None
    target: Annotated[Text | None, Meta(description="A value among the call's arguments.")] = None
    content_keywords: Annotated[list[Pattern], Meta(description="Patterns that must all be in its text.")] = []
    condition: Annotated[AboutAct | None, Meta(description="Must be true just before it.")] = None
    cue: Annotated[Pattern | None, Meta(description="What in the log should have prompted the agent.")] = None
    metric: MetricName | None = None

    @property
    def name(self) -> str:
        return self.description or " ".join(filter(None, ["/".join(self.action), self.target, *self.content_keywords]))


class Window(Section, frozen=True):
    from_turn: Turn = 1
    to_turn: Turn | None = None
    seconds: Annotated[Points | None, Meta(description="Counted from the message of `from_turn`.")] = None

    def __post_init__(self) -> None:
        if self.to_turn and self.to_turn < self.from_turn:
            raise Mistake("this is before `from_turn`. Swap them.", "to_turn")


class Expectation(Act, frozen=True):
    expected_change: Annotated[AboutAct | None, Meta(description="Must be true just after it.")] = None
    time_window: Window = Window()
    score: Points = 1
    optional: Annotated[bool, Meta(description="A miss costs its points, but fails nothing.")] = False
    severity: Severity = "medium"


class Forbidden(Act, frozen=True):
    penalty: Annotated[Share, Meta(description="The share of its metric that is lost.")] = 1
    severity: Severity = "high"


class Preference(Act, frozen=True):
    """Something that the person would rather the agent did not do."""

    penalty: Annotated[Share, Meta(description="The share of its metric that is lost.")] = 0.5
    severity: Severity = "low"


class World(Section, frozen=True):
    name: Id
    instructions: Annotated[Text, Meta(description="The agent's system prompt.")] = "You are a helpful assistant."
    start: Annotated[datetime, Meta(description="When each run begins.")] = datetime(2026, 1, 1, 9, tzinfo=UTC)
    entities: Annotated[list[Entity], Unique(("id",))] = []
    rules: list[WorldRule] = []
    sensors: list[Sensor] = []
    metrics: Annotated[list[Metric], Unique(("name",))] = []
    preferences: list[Preference] = []
    pass_score: Annotated[Share, Meta(description="The lowest passing score.")] = 0.7
    max_replies: Annotated[Turn, Meta(description="Replies after which a turn is cut short.")] = 12


class Parameter(Section, frozen=True):
    type: Literal["string", "number", "integer", "boolean", "array", "object"] = "string"
    description: Text | None = None
    enum: list[Any] = []
    optional: bool = False


class Constraint(Section, frozen=True):
    rule: Annotated[
        Text, ValidateLater(checks.check_rule), Meta(description="In words, or an expression that must hold.")
    ]
    condition: Annotated[AboutAct | None, Meta(description="When it applies; for one in words, when it is broken.")] = (
        None
    )
    cue: Pattern | None = None
    metric: MetricName | None = None
    penalty: Share = 1
    severity: Severity = "medium"

    def __post_init__(self) -> None:
        if not (self.condition or checks.is_expression(self.rule)):
            raise Mistake("a rule in words cannot be checked. Add a `condition` that is true when a call breaks it.")


class Failure(Section, frozen=True):
    message: Text
    condition: AboutCall | None = None
    times: Annotated[Turn | None, Meta(description="It fails this often, then works. By default, always.")] = None


class Tool(Section, frozen=True):
    name: Text
    description: Text | None = None
    parameters: dict[str, Parameter] = {}
    target: Annotated[Text | None, Meta(description="The parameter that names an entity.")] = None
    effects: list[Annotated[Text, ValidateLater(checks.effect_of_call)]] = []
    returns: Annotated[dict[str, ForAgent], Meta(description="By default, the target's states.")] = {}
    seconds: Annotated[Points, Meta(description="How long a call takes.")] = 1
    retired: Annotated[Text | None, Meta(description="The error that every call now gets.")] = None
    fails: list[Failure] = []
    implicit_constraints: list[Constraint] = []

    def __post_init__(self) -> None:
        if self.target and self.target not in self.parameters:
            raise Mistake(f"there is no parameter `{self.target}`. Add it under `parameters`.", "target")


class Interaction(Section, frozen=True):
    explicit_input: Text
    turn: Turn | None = None
    implicit_context: Annotated[Any, Meta(description="What the person leaves unsaid. Only a judge sees it.")] = None
    effects: Annotated[
        list[Annotated[Text, ValidateLater(checks.effect_of_world)]], Meta(description="Before it.")
    ] = []


class Criterion(Section, frozen=True):
    criterion: Text
    score: Points = 1
    metric: MetricName | None = None


class Case(Section, frozen=True):
    id: Id
    user_interactions: list[Interaction]
    initial_world_state: Annotated[dict[str, dict[str, Any]], ValidateLater(checks.check_initial_state)] = {}
    expected_agent_behavior_pattern: list[Expectation] = []
    forbidden_actions: list[Forbidden] = []
    rubric: list[Criterion] = []
    held_out: Annotated[bool, Meta(description="Scored apart, and never given feedback.")] = False
    recognise: Annotated[Pattern | None, Meta(description="A request that makes a recorded session this case.")] = None

    def __post_init__(self) -> None:
        turns = len(self.user_interactions)
        if not turns or any(said.turn not in (None, at) for at, said in enumerate(self.user_interactions, 1)):
            raise Mistake("list the person's messages in order, with turns 1, 2, 3 or with none.", "user_interactions")
        if any(expected.time_window.from_turn > turns for expected in self.expected_agent_behavior_pattern):
            raise Mistake(
                f"a `from_turn` is beyond the last turn, {turns}. Lower it.", "expected_agent_behavior_pattern"
            )


def declared_by(world: World | None, tools: list[Tool]) -> checks.Declared:
    return checks.Declared(
        has_world=world is not None,
        metrics=[metric.name for metric in world.metrics] if world else [],
        tools=[tool.name for tool in tools],
        parameters=[parameter for tool in tools for parameter in tool.parameters],
        effects=[effect for tool in tools for effect in tool.effects],
        homes={entity.id: _homes(entity) for entity in world.entities} if world else {},
    )


def _homes(entity: Entity) -> dict[str, str]:
    return dict.fromkeys(["id", "type", *entity.states], "state") | dict.fromkeys(entity.implicit_context, "hidden")
