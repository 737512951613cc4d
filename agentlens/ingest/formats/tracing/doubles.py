"""One model call or tool run that two layers of instrumentation have each recorded."""

from agentlens.ingest.formats.envelope import wording
from agentlens.ingest.formats.tracing.calls import name_parts
from agentlens.ingest.formats.tracing.tree import Chains, Node, Placed

_REQUEST = ("system", "input")
_REPLY = ("output", "input_tokens", "output_tokens", "model", "offered")


def merge_nested(spans: list[Placed], chains: Chains) -> None:
    """Keep the innermost model span and the outermost tool span. `spans` has parents first."""
    enclosing: dict[Placed | None, Placed | None] = {None: None}
    inner: dict[Placed, list[Node]] = {}
    for span in spans:
        outer, own = enclosing[span.above], span.facts
        if outer and outer.facts.role == own.role == "model":
            inner.setdefault(outer, []).append(own)
        elif outer and outer.facts.role == own.role == "tool" and _same_run(outer.facts, own, chains):
            _absorb(outer.facts, own, ("result",))
        enclosing[span] = span if own.role in ("model", "tool", "agent") else outer
    for wrapper, calls in inner.items():
        calls.sort(key=lambda call: call.start or 0)
        for names, heir in ((_REQUEST, calls[0]), (_REPLY, calls[-1])):
            _absorb(heir, wrapper.facts, tuple(n for n in names if not any(getattr(call, n) for call in calls)))


def merge_overlapping(spans: list[Placed], chains: Chains) -> None:
    """Instrumentors that do not know of each other write siblings. `spans` is in order of time."""
    latest: dict[str | None, Node] = {}
    for own in (span.facts for span in spans if span.facts.role in ("model", "tool")):
        other = latest.get(own.role)
        # Parallel work by one instrumentor has one name, and is no double.
        overlaps = other and other.name != own.name and own.start and own.start < (other.end or 0)
        if other and overlaps and _same_content(other, own, chains):
            _absorb(other, own, (*_REQUEST, *_REPLY, "result"))
        else:
            latest[own.role] = own


def _absorb(heir: Node, double: Node, names: tuple[str, ...]) -> None:
    for name in names:
        if getattr(heir, name) in (None, []):
            setattr(heir, name, getattr(double, name))
    double.role = "double"


def _same_run(outer: Node, inner: Node, chains: Chains) -> bool:
    one, other = chains.last(outer.call), chains.last(inner.call)
    if one is None or other is None:
        return False
    if one.call_id and one.call_id == other.call_id:
        return True
    return name_parts(one.tool)[-1:] == name_parts(other.tool)[-1:]


def _same_content(one: Node, other: Node, chains: Chains) -> bool:
    if one.role == "tool":
        first, second = chains.last(one.call), chains.last(other.call)
        return bool(first and second and first.call_id and first.call_id == second.call_id)
    if one.agent != other.agent:
        return False
    if one.output and other.output:
        replies = [[wording(e) for e in chains.ending(n.output)[1] if e.kind != "thought"] for n in (one, other)]
        return replies[0] == replies[1]
    return bool(one.input_tokens) and (one.input_tokens, one.output_tokens) == (other.input_tokens, other.output_tokens)
