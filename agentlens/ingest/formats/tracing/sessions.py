"""Sort spans into sessions: one for each conversation or lone trace, and one for each agent that a tool ran."""

from agentlens.ingest.formats.format import Draft
from agentlens.ingest.formats.tracing.doubles import merge_nested, merge_overlapping
from agentlens.ingest.formats.tracing.span import RESPONSE_PREFIX
from agentlens.ingest.formats.tracing.timeline import Timeline
from agentlens.ingest.formats.tracing.tree import Chains, Placed, from_the_top, place_spans
from agentlens.ingest.ordering import Paths, in_order
from agentlens.types.events import Event


def arrange(events: list[Event], paths: Paths) -> list[Draft]:
    events = in_order(events, paths)
    chains = Chains(events)
    spans = place_spans(events, chains)
    merge_nested(spans, chains)
    spans = _with_agents_adopted(spans)
    homes, callers = _homes(spans)
    members: dict[str, list[Placed]] = {}
    for span in sorted(spans, key=_moment):
        members.setdefault(homes[span], []).append(span)
    drafts: dict[str, Draft] = {}
    calls: dict[Placed, int] = {}
    for name, own in members.items():
        merge_overlapping(own, chains)
        timeline = Timeline(own, chains)
        drafts[name] = Draft(name, timeline.events)
        calls |= timeline.call_events()
    for name, caller in callers.items():
        drafts[name].parent_id = homes[caller]
        if caller in calls and any(event.kind != "meta" for event in drafts[name].events):
            drafts[homes[caller]].children[calls[caller]] = name
    return list(drafts.values())


def _moment(span: Placed) -> tuple[int, bool, int, int]:
    """Clocks are coarse: of spans that start together, wrappers come first, then whichever ends first."""
    facts = span.facts
    is_work = facts.role in ("model", "tool")
    return facts.start or facts.end or 0, is_work, (facts.end or 0) if is_work else span.depth, span.depth


def _with_agents_adopted(spans: list[Placed]) -> list[Placed]:
    """Some instrumentors do not put an agent below the tool span that ran it. Only the times show whose it is."""
    running: dict[str, list[Placed]] = {}
    for span in sorted(spans, key=lambda span: (span.facts.start or 0, span.facts.role != "tool")):
        start, end = span.facts.start, span.facts.end
        if span.facts.role in ("tool", "agent") and span.above and start and end:
            tools = running[span.trace] = [t for t in running.get(span.trace, ()) if (t.facts.end or 0) > start]
            if span.facts.role == "tool":
                tools.append(span)
            elif caller := next((tool for tool in tools if (tool.facts.end or 0) >= end and _ran(tool, span)), None):
                span.above.below.remove(span)
                caller.below.append(span)
    return from_the_top(sorted(spans, key=lambda span: span.depth))


def _ran(tool: Placed, agent: Placed) -> bool:
    """An agent elsewhere in the trace may just be working in parallel, so there the tool must bear its name."""
    if tool.below or agent.facts.agent == tool.facts.agent:
        return False
    name = (agent.facts.agent or "").lower().replace(" ", "_")
    return tool.above is agent.above or (bool(name) and name in tool.facts.name.lower())


def _homes(spans: list[Placed]) -> tuple[dict[Placed, str], dict[str, Placed]]:
    """The session of each span, and the tool span that started each sub-agent."""
    of_trace = _conversations(spans)
    delegating = _delegating(spans)
    # The outermost id wins: some frameworks give every nested run a conversation id of its own.
    named: dict[Placed | None, str | None] = {None: None}
    homes: dict[Placed, str] = {}
    callers: dict[str, Placed] = {}
    for span in spans:
        name = named[span.above] or _conversation(span)
        if span.above and span.above in delegating:
            name = f"{homes[span.above]}/{span.above.facts.span}"
            callers[name] = span.above
        named[span] = name
        homes[span] = name or of_trace.get(span.trace, span.trace)
    return homes, callers


def _conversation(span: Placed) -> str | None:
    """Some frameworks give the previous response's id as the conversation's, so that it changes with each response."""
    return None if (span.facts.session or "").startswith(RESPONSE_PREFIX) else span.facts.session


def _conversations(spans: list[Placed]) -> dict[str, str]:
    """By trace, the conversation that it names, or else that of the response which it continues."""
    of_trace: dict[str, str] = {}
    for span in sorted(spans, key=lambda span: (span.depth, span.facts.start or 0, span.facts.span)):
        if name := _conversation(span):
            of_trace.setdefault(span.trace, name)
    answered_in: dict[str | None, str] = {}
    for span in sorted(spans, key=_moment):
        if (earlier := answered_in.get(span.facts.session, span.trace)) != span.trace:
            of_trace.setdefault(span.trace, of_trace.get(earlier, earlier))
        if span.facts.response:
            answered_in[span.facts.response] = span.trace
    return of_trace


def _delegating(spans: list[Placed]) -> set[Placed]:
    """The tool spans inside which a model or an agent was at work."""
    thinking: set[Placed | None] = set()
    for span in reversed(spans):
        if span.facts.role in ("model", "agent") or (span in thinking and span.facts.role != "tool"):
            thinking.add(span.above)
    return {span for span in thinking if span and span.facts.role == "tool"}
