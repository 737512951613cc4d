"""Redaction settings: extra patterns and fields, allowed values, and redaction before storing."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta, field

from agentlens.settings.patterns import spans_in
from agentlens.settings.rules import Pattern
from agentlens.settings.schema import Mistake, Section, Text, Validate

if TYPE_CHECKING:
    from agentlens.redaction.redactor import Redactor


def _check_field(name: str) -> None:
    if len(name) < 2 or not name.replace("_", "").replace("-", "").isalnum():
        raise Mistake("not a valid field name. Write one key, such as member_number, without spaces or a path.")


class Redaction(Section, frozen=True):
    patterns: Annotated[list[Pattern], Meta(description="Regular expressions whose matches are hidden.")] = field(
        default_factory=list
    )
    fields: Annotated[
        list[Annotated[str, Validate(_check_field)]],
        Meta(description="Fields whose values are hidden wherever they recur."),
    ] = field(default_factory=list)
    allow: Annotated[list[Text], Meta(description="Values, or email domains after an @, that are never hidden.")] = (
        field(default_factory=list)
    )
    before_storing: Annotated[bool, Meta(description="Redact logs as they are read, as --redact-store does.")] = False

    def redactor(self, secret: bytes) -> "Redactor":
        from agentlens.redaction.redactor import Redactor

        custom = partial(spans_in, patterns=self.patterns) if self.patterns else None
        return Redactor(secret, custom=custom, fields=self.fields, allow=self.allow)
