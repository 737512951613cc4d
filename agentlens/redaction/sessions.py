"""Redact a session, and what analysis says of it."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import fields, replace

from agentlens.redaction.redactor import Redactor, as_text
from agentlens.types.events import Session, Step
from agentlens.types.findings import Analysis, Sentence

Told = TypeVar("Told")

# The program's own words and digests, on which templates and look-ups depend.
_KEYWORDS = frozenset(
    ("kind", "pattern", "severity", "facet", "basis", "status", "component", "category", "stance", "outcome", "effect")
)
_OWN_FIELDS = _KEYWORDS | {"incident_id", "anchor_key", "signature", "opinion", "first_opinion", "reaction"}
_NUMBERS = (int, float, bool, int | None, float | None, bool | None)


def texts_of(steps: Iterable[Step], final_state: Any = None) -> Iterator[str]:
    for step in steps:
        yield from filter(None, (step.text, step.arguments))
        yield from map(as_text, filter(None, (step.true_state, step.annotated)))
    if final_state:
        yield as_text(final_state)


def tools_of(steps: Iterable[Step], offered: Iterable[str] = ()) -> set[str]:
    return {*offered, *(step.tool for step in steps if step.tool)}


class SessionRedactor:
    """`shared` knows what holds beyond this session. `identifier` redacts ids, which must agree between sessions."""

    def __init__(
        self,
        shared: Redactor,
        texts: Iterable[str],
        *,
        revealed: Iterable[tuple[str, str]] = (),
        tools: Iterable[str] = (),
        identifier: Callable[[str], str] | None = None,
    ) -> None:
        self._own = shared.within(texts, revealed, tools)
        self._identifier = identifier or shared.identifier
        self._text = cache(self._own.text)
        self.excerpt = cache(self._own.excerpt)

    def analysis(self, analysis: Analysis) -> Analysis:
        told = {name: self.told(getattr(analysis, name)) for name in analysis.__struct_fields__ if name != "session"}
        return Analysis(self.session(analysis.session), **told)

    def session(self, session: Session) -> Session:
        return replace(
            session,
            session_id=self._identifier(session.session_id),
            parent_id=_unless_none(self._identifier, session.parent_id),
            steps=[self._step(step) for step in session.steps],
            agent=_unless_none(self._text, session.agent),
            model=_unless_none(self._text, session.model),
            prompt_version=_unless_none(self._text, session.prompt_version),
            directory=_unless_none(self._text, session.directory),
            offered_tools=[self._text(tool) for tool in session.offered_tools],
            final_state=self._own.value(session.final_state),
        )

    def own_identifier(self, name: str) -> str:
        """An id, without what this session reveals."""
        return self._own.identifier(name)

    def told(self, told: Told) -> Told:
        """An incident, a sentence or any other result. A field that is added to one is redacted unless exempted."""
        redacted: Told = self._walk(told)
        return redacted

    def _step(self, step: Step) -> Step:
        return replace(
            step,
            text=_unless_none(self._text, step.text),
            agent=_unless_none(self._text, step.agent),
            tool=_unless_none(self._text, step.tool),
            arguments=_unless_none(self._text, step.arguments),
            true_state=self._own.value(step.true_state),
            annotated=self._own.value(step.annotated),
            child_id=_unless_none(self._identifier, step.child_id),
            source_path=self._text(step.source_path),
            source_pointer=self._text(step.source_pointer),
        )

    def _walk(self, value: Any, name: str = "") -> Any:
        if isinstance(value, str):
            return self.excerpt(value)
        if value is None:
            return None
        if isinstance(value, Sentence):
            # A parameter that is named like one of the program's own fields may still quote the log.
            params = {
                key: item if key in _KEYWORDS and _is_keyword(item) else self._walk(item, key)
                for key, item in value.params.items()
            }
            return Sentence(value.key, params)
        if isinstance(value, Struct):
            worded = _worded_fields(type(value))
            return replace(value, **{field: self._walk(getattr(value, field), field) for field in worded})
        if isinstance(value, (list, tuple)):
            return type(value)([self._walk(item, name) for item in value])
        if isinstance(value, dict):
            return {key if name == "story" else self._walk(key): self._walk(item) for key, item in value.items()}
        if isinstance(value, int) and name in ("value", "values") and self.excerpt(str(value)) != str(value):
            return self.excerpt(str(value))
        return value


@cache
def _worded_fields(kind: type[Struct]) -> list[str]:
    """Those that can hold the log's text."""
    return [one.name for one in fields(kind) if one.name not in _OWN_FIELDS and one.type not in _NUMBERS]


def _is_keyword(value: Any) -> bool:
    return isinstance(value, str) and value.islower() and value.replace("_", "").isalpha()


def _unless_none(redact: Callable[[str], str], text: str | None) -> str | None:
    return redact(text) if text else text
