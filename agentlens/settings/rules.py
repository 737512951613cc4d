"""The shape of policy rules and of the catalogue of retired APIs."""

# msgspec gives each instance its own copy of an empty list.
# ruff: noqa: RUF012

from datetime import date
from typing import Annotated, Literal

from msgspec import Meta

from agentlens.settings.patterns import check_pattern
from agentlens.settings.schema import Mistake, Section, Text, Validate
from agentlens.types.findings import Severity


def _check_condition(source: str) -> None:
    # Here, so that settings without conditions load quickly.
    from agentlens.settings.expressions import Language

    lookups = dict.fromkeys(("result", "count"), lambda tool, /, **arguments: None)
    Language(("tool", "args", "command", "text", "agent", "user", "user_said", "now"), lookups).check(source)


def _check_name(name: str) -> None:
    if any(sign in name for sign in ",，|“”‘’"):
        raise Mistake(f"`{name}` would match nothing. Write several names as [one, other], without curly quotes.")


Name = Annotated[Text, Validate(_check_name)]
Condition = Annotated[Text, Validate(_check_condition)]
Pattern = Annotated[Text, Validate(check_pattern)]
Agents = Annotated[list[Name], Meta(description="Only these agents (globs).")]

_DEMANDS = ("forbidden", "after", "confirmed", "must_say", "must_ask", "require")


class Rule(Section, frozen=True):
    """What a rule applies to (`tools`, `says` or `intends`), and what must then hold."""

    id: Annotated[Text, Meta(description="The rule's name in findings.")]
    citation: Annotated[Text, Meta(description="Where the rule comes from, or its wording. Reports quote it.")]
    severity: Severity = "medium"
    agents: Agents = []

    tools: Annotated[list[Name], Meta(description="Applies to calls of these tools (globs).")] = []
    says: Annotated[list[Pattern], Meta(description="Applies to statements that match a pattern.")] = []
    intends: Annotated[list[Pattern], Meta(description="Applies to stated plans that match a pattern.")] = []
    when: Annotated[Condition | None, Meta(description="Applies only where this expression is true.")] = None

    forbidden: Annotated[bool, Meta(description="It must not happen at all.")] = False
    after: Annotated[list[Name], Meta(description="One of these tools (globs) must have succeeded before.")] = []
    same: Annotated[list[Name], Meta(description="Arguments whose values the `after` call must share.")] = []
    confirmed: Annotated[bool, Meta(description="The person must have agreed to the latest proposal.")] = False
    must_say: Annotated[list[Pattern], Meta(description="The agent must first have said one of these patterns.")] = []
    must_ask: Annotated[list[Pattern], Meta(description="Like must_say, and the person must have answered.")] = []
    require: Annotated[Condition | None, Meta(description="This expression must be true.")] = None

    fix: Annotated[Text | None, Meta(description="Your own advice, shown in place of the general one.")] = None

    def __post_init__(self) -> None:
        subjects = [key for key in ("tools", "says", "intends") if getattr(self, key)]
        demands = [key for key in _DEMANDS if getattr(self, key)]
        if not subjects:
            raise Mistake("the rule applies to nothing. Add `tools`, `says` or `intends`.")
        if len(subjects) > 1:
            raise Mistake(f"the rule already has `{subjects[0]}`. Split it into two rules.", subjects[1])
        if not demands:
            raise Mistake(
                "the rule demands nothing. "
                "Add `forbidden: true`, `after`, `confirmed: true`, `must_say`, `must_ask` or `require`."
            )
        if self.forbidden and len(demands) > 1:
            raise Mistake("this has no effect together with `forbidden`. Remove one of them.", demands[1])
        if self.same and not self.after:
            raise Mistake("there is no earlier call to compare with. Add `after`.", "same")
        for key in ("same", "confirmed", "must_say", "must_ask"):
            if getattr(self, key) and not self.tools:
                raise Mistake("this is for rules about calls. Remove it, or use `tools`.", key)


class RetiredApi(Section, frozen=True):
    """A name that agents should no longer use, even if calls with it seem to work."""

    name: Annotated[Text, Meta(description="The old tool, endpoint, argument, model id, function or flag.")]
    replacement: Text | None = None
    retired: Annotated[date | None, Meta(description="Uses before this day (UTC) are fine.")] = None
    kind: Annotated[
        Literal["tool", "endpoint", "argument", "value", "code"] | None,
        Meta(description="Where in a call to look for the name. By default, everywhere."),
    ] = None
    tools: Annotated[list[Name], Meta(description="Only calls of these tools (globs).")] = []
    agents: Agents = []

    def __post_init__(self) -> None:
        if self.replacement == self.name:
            raise Mistake("this is the retired name itself. Give the new one, or remove the key.", "replacement")
