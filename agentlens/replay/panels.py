"""What the debugger says about the selected row: the step itself and its incident."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from agentlens.replay.folding import Fold, Variation, arguments_of
from agentlens.replay.navigation import Walk
from agentlens.replay.styles import STYLES, one_line, styled
from agentlens.report import narrative
from agentlens.report.digest import DigestTurn
from agentlens.report.opinion_badge import standing
from agentlens.report.spans import inert, inert_lines
from agentlens.report.wording import Wording

_EXCERPT = 160
_VALUE = 60
_TURN_TITLE = 10
_VALUES_SHOWN = 12


def title(walk: Walk, wording: Wording) -> Text:
    session = walk.session
    facts = [
        session.parent_id and wording.label("header.parent", id=session.parent_id),
        session.outcome and wording.label(f"outcome.{session.outcome}"),
        wording.label("replay.incidents", incidents=len(walk.incidents)),
        session.agent,
        session.model,
    ]
    return Text.assemble(
        (inert(session.session_id), "bold"), *(f" · {inert(fact)}" for fact in facts if fact), no_wrap=True
    )


def banner(walk: Walk, wording: Wording) -> Text:
    """Describe why the selected row matters, or else summarise the session."""
    row = walk.row
    tone: str
    if incident := walk.incident_in_view():
        at_cause = not row.heads and row.first == incident.cause.step
        severity = wording.label(f"severity.{incident.severity}").upper()
        place = wording.label("header.steps", first_step=incident.first_step, last_step=incident.last_step)
        facts = [f"{severity} {incident.kind}", standing(incident, wording), place]
        lead = f"◆ {wording.label('section.cause')}" if at_cause else " · ".join(filter(None, facts))
        told, tone = incident.cause.reason if at_cause else incident.summary, incident.severity
    else:
        tone = "failed" if walk.session.outcome == "failed" else "healthy"
        lead, told = wording.label(f"header.{tone}"), walk.analysis.summary
        if suspect := next((found for found in walk.analysis.suspects if found.step == row.first), None):
            lead, told = wording.label("replay.suspect"), suspect.reason
    return Text.assemble((lead, STYLES[tone]), "  ", styled(wording.spans(told), wording))


def explanation(walk: Walk, wording: Wording) -> RenderableType:
    incident = walk.incident_in_view()
    analysis = walk.analysis
    told = (
        narrative.of_incident(analysis, incident, 0, wording) if incident else narrative.of_session(analysis, wording)
    )
    sections = Table.grid(padding=(0, 2))
    sections.add_column(style="bold", no_wrap=True)
    sections.add_column(overflow="fold")
    for part in [*told.parts, *narrative.appendix(analysis, [], wording)]:
        sections.add_row(Text(part.title), Text("\n").join(styled(spans, wording) for spans in part.paragraphs))
    heading = Text.assemble((told.verdict, STYLES[told.tone]), "  ", "  ".join(filter(None, [told.kind, *told.place])))
    return Group(heading, Text(), styled(told.summary, wording), Text(), sections)


def turn_outline(turn: DigestTurn, wording: Wording) -> RenderableType:
    outline = Table.grid(padding=(0, 1))
    outline.add_column(width=_TURN_TITLE, no_wrap=True)
    outline.add_column(overflow="fold")
    request = Text.assemble((inert(turn.summary.request), "bold"), "  ", styled(turn.place, wording))
    outline.add_row(Text(wording.label("digest.turn", number=turn.number), "bold"), request)
    for line in turn.lines:
        outline.add_row(Text(f"  {line.title}", STYLES.get(line.tone, "dim")), styled(line.text, wording))
    return outline


def step_title(walk: Walk, wording: Wording) -> Text:
    row = walk.row
    place = wording.label("header.steps", first_step=row.first, last_step=row.last)
    if row.heads and row.fold:
        return Text(f"{place} · {wording.label('replay.rounds', rounds=len(row.fold.rounds))}")
    entry = walk.history.entry(row.first)
    time = f"{entry.time:%H:%M:%S}" if entry.time else ""
    facts = [place, entry.kind_label, entry.agent if walk.history.team else "", time]
    return Text(" · ".join(filter(None, facts)))


def step_text(walk: Walk, wording: Wording, wanted: str, most: int) -> Text:
    """Up to `most` characters of the selected step or, for a fold, what varied in it."""
    row = walk.row
    if row.heads and row.fold:
        return _fold_text(row.fold, wording)
    entry, step = walk.history.entry(row.first), walk.session.step(row.first)
    body = entry.body.strip("\n")
    if step.kind == "tool_call":
        body = "\n".join(f"{name}: {value}" if name else value for name, value in arguments_of(step).items())
    # A match far down a long text would never be seen.
    found = body.casefold().find(wanted.casefold())
    start = max(found - _VALUE, 0) if found > most // 8 and len(body) > most // 4 else 0
    opening = [(entry.tool, STYLES["code"]), (entry.failure.upper(), "red"), *((text, "dim") for text in entry.remarks)]
    lines = [Text(" ").join(Text(text, style) for text, style in opening if text)]
    lines.append(Text("…" * bool(start) + "\n".join(inert_lines(body[start : start + most]))))
    if len(body) > start + most:
        lines.append(Text(wording.label("step.clipped", characters=len(body) - start - most), "dim"))
    text = Text("\n").join([*filter(None, lines), Text(entry.source, "dim")])
    if wanted:
        text.highlight_words([wanted], "black on yellow", case_sensitive=False)
    return text


def _fold_text(fold: Fold, wording: Wording) -> Text:
    lines = [_variation(variation, wording) for variation in fold.variations]
    if all(variation.field.kind != "tool_call" for variation in fold.variations):
        calls = [step for step in fold.rounds[0] if step.kind == "tool_call"]
        same = "replay.same_calls" if fold.variations else "replay.nothing_varied"
        if calls or not lines:
            lines.insert(0, Text(wording.label(same), "bold"))
    lines.append(Text(wording.label("replay.first_round"), "bold"))
    for step in fold.rounds[0]:
        said = " ".join([step.tool or "", *arguments_of(step).values()]) if step.kind == "tool_call" else step.text
        lines.append(Text.assemble((f"{wording.label(f'step.{step.kind}')} ", "dim"), one_line(said or "", _EXCERPT)))
    return Text("\n").join(lines)


def _variation(variation: Variation, wording: Wording) -> Text:
    field, values = variation
    name = one_line(f"{field.tool} {field.argument or wording.label(f'step.{field.kind}')}", _VALUE)
    shown = [
        Text.assemble("∅" if value is None else one_line(value, _VALUE), (f" ×{count}" if count > 1 else "", "magenta"))
        for value, count in values[:_VALUES_SHOWN]
    ]
    if len(values) > _VALUES_SHOWN:
        shown.append(Text(wording.label("replay.more", count=len(values) - _VALUES_SHOWN), "dim"))
    return Text.assemble((f"{name}: ", STYLES["code"]), Text.assemble((" → ", "magenta")).join(shown))


def sub_agent(child: narrative.SubAgent, walk: Walk, wording: Wording) -> Text:
    call = next((step for step in walk.session.steps if step.child_id == child.session_id), None)
    facts = [
        call and wording.label("header.steps", first_step=call.number, last_step=call.number),
        wording.label("replay.incidents", incidents=child.incidents),
    ]
    task = " ".join(arguments_of(call).values()) if call else child.session_id
    name = one_line(child.agent or child.session_id, _VALUE)
    return Text.assemble((name, "bold"), *(f" · {fact}" for fact in facts if fact), f"\n  {one_line(task, _VALUE)}")
