"""The fold's part for calls: what each one intends and presupposes."""

import re
from typing import Any

from agentlens.mind.arguments import read_call
from agentlens.mind.calls import Call
from agentlens.mind.limits import breaks
from agentlens.mind.notebook import read_notebook
from agentlens.mind.notices import uses
from agentlens.mind.prediction import Predictor
from agentlens.mind.speech import check_decision, read_notebook_rows, set_aim
from agentlens.mind.state import Mind
from agentlens.text.cues import cue, holds, words
from agentlens.text.values import base_name, clip, files_in, identifiers_in, same_file, same_shape
from agentlens.types.events import Step
from agentlens.types.findings import Gauge, sentence

# No date, path, time or phrase.
_ONE_WORD = re.compile(r"(?!\d{4}-)[^ /:]{2,}")
_ID_MARK = re.compile(r"@|^(?=.{4}).*\d")
_MOST_IDS = 8
_RECENT_NOTICES = 8
_SOURCED = {"user": "belief.from_user", "tool_result": "belief.from_result"}


def see_call(mind: Mind, step: Step) -> None:
    call = read_call(step)
    call.turn = len(mind.goals.turns)
    call.narration = " ".join([utterance.step.text or "" for utterance in mind.narration[-2:]])
    call.sources = {value: mind.sources.find(value, value.lstrip("#")) for value in _ids(call.arguments)[:_MOST_IDS]}
    if call.signature:
        call.previous = mind.latest_by_signature.get(call.signature)
        mind.latest_by_signature[call.signature] = call
    mind.calls.append(call)
    mind.call_at[step.number] = call

    if call.effect == "plan":
        _read_plan(mind, call)
    else:
        mind.goals.align(call)
    if call.alignment is not None:
        mind.alignment = call.alignment if mind.alignment is None else (mind.alignment + call.alignment) / 2
    if step.agent not in mind.predictors:
        mind.predictors[step.agent] = Predictor()
    predicted, surprise = mind.predictors[step.agent].observe(call)
    mind.gauges.append(Gauge(step.number, mind.alignment, surprise, predicted))

    _note_intent(mind, call)
    _note_presupposition(mind, call)
    if call.narration and call.effect not in ("read", "plan"):
        check_decision(mind, call)
    for limit in mind.goals.limits:
        if breaks(call, limit):
            mind.breaches.append((call, limit))
            broken = sentence("goal.limit_broken", quote=limit.quote, call=call.label)
            mind.note(step.number, "goal", broken, evidence=limit.step)
            break


def _ids(arguments: dict[str, Any]) -> list[str]:
    """The arguments that name records."""
    found = []
    skipped = words("incidental_keys")
    for key, value in arguments.items():
        is_key = key[-3:].lower().endswith(("id", "ids"))
        for item in value[:_MOST_IDS] if isinstance(value, list) else (value,):
            if isinstance(item, str):
                is_word = len(item) < 65 and key not in skipped and _ONE_WORD.fullmatch(item)
                if is_word and (is_key or _ID_MARK.search(item)) and not files_in(item):
                    found.append(item)
            elif is_key and type(item) is int:
                found.append(str(item))
    return found


def _read_plan(mind: Mind, call: Call) -> None:
    if notebook := read_notebook(call.arguments):
        read_notebook_rows(mind, call.step, notebook)
        return
    for items in call.arguments.values():
        for item in items if isinstance(items, list) else ():
            if isinstance(item, dict) and item.get("status") == "in_progress":
                texts = [value for key, value in item.items() if isinstance(value, str) and key not in ("status", "id")]
                set_aim(mind, call.step, texts[0] if texts else call.tool)
                return


def _note_intent(mind: Mind, call: Call) -> None:
    stated = next(
        (
            line.text
            for utterance in reversed(mind.narration)
            for line in reversed(utterance.lines)
            if "intent" in line.cues
        ),
        None,
    )
    if call.changes and not call.command and call.narration:
        call.meant = (_file_to_edit(mind) if call.effect == "write" else None) or _record_named(call, mind)
    if stated:
        mind.note(call.number, "intent", sentence("intent.acts", quote=clip(stated), call=call.label), "recorded", 0.9)
    elif isinstance(purpose := call.arguments.get("description"), str) and (call.command or "prompt" in call.arguments):
        mind.note(
            call.number, "intent", sentence("intent.described", quote=clip(purpose), call=call.label), "recorded", 0.9
        )
    else:
        mind.note(call.number, "intent", sentence(f"intent.{call.effect}", call=call.label))


def _file_to_edit(mind: Mind) -> str | None:
    """The one file that the agent has just said it will change."""
    for utterance in reversed(mind.narration):
        for line in reversed(utterance.lines):
            if line.cues.isdisjoint(("intent", "aim")):
                continue
            verb = cue("speech.edit_verb").search(line.text)
            if not verb:
                continue
            rest = line.text[verb.end() :]
            later_verb = cue("speech.run_verb").search(rest.replace("_", "x"))
            named = set(files_in(rest[: later_verb.start()] if later_verb else rest))
            # Only the last thing said counts, and only when it names one file.
            return named.pop() if len(named) == 1 else None
    return None


def _record_named(call: Call, mind: Mind) -> str | None:
    """The one record that the agent has just said it will act on, if this is the call that follows."""
    said = mind.narration[-1]
    if (
        not said.lines
        or not call.sources
        or said.calls_before != len(mind.calls) - 1
        or "intent" not in said.lines[-1].cues
    ):
        return None
    named = {name for name in identifiers_in(call.narration) if any(same_shape(name, value) for value in call.sources)}
    name = named.pop() if len(named) == 1 else None
    return (
        name if name and name in said.lines[-1].text and name.lstrip("#") not in (call.step.arguments or "") else None
    )


def _note_presupposition(mind: Mind, call: Call) -> None:
    """Say what the call takes for granted, choosing what the facts so far speak against most."""
    number, previous, open_file = call.number, call.previous, mind.facts.open_file
    for notice in mind.recent_notices(_RECENT_NOTICES):
        may_use_it = (call.action == notice.refused[0].action or call.changes) and "install" not in call.verbs
        if may_use_it and uses(call, notice.name):
            exists = sentence("belief.name_exists", name=notice.subject, told_step=notice.told_step)
            mind.note(number, "belief", exists, status="contradicted", evidence=notice.told_step)
            return
    if call.meant and files_in(call.meant) and not call.files and open_file and not same_file(open_file[0], call.meant):
        editing = sentence("belief.editing", meant=call.meant, file=base_name(open_file[0]))
        mind.note(number, "belief", editing, status="contradicted", evidence=open_file[1])
    elif previous and previous.failed:
        writes = mind.facts.writes
        change = writes[-1] if writes and writes[-1].number > previous.number and writes[-1].succeeded else None
        if change:
            cured = sentence(
                "belief.cured", change=change.label, change_step=change.number, quote=clip(previous.error, 80)
            )
            mind.note(number, "belief", cured, status="unverified", evidence=previous.last_step)
        else:
            is_transient = holds("results.transient", previous.error) or call.turn > previous.turn
            retry = sentence("belief.retry", call=call.label, quote=clip(previous.error, 80))
            mind.note(
                number,
                "belief",
                retry,
                status="unverified" if is_transient else "contradicted",
                evidence=previous.last_step,
            )
    elif unsourced := [value for value, source in call.sources.items() if source is None]:
        mind.note(number, "belief", sentence("belief.unsourced", value=unsourced[0]), status="unverified")
    elif sourced := [(value, source) for value, source in call.sources.items() if source]:
        value, source = sourced[0]
        given = sentence(_SOURCED.get(mind.session.step(source).kind, "belief.from_context"), value=value)
        mind.note(number, "belief", given, status="supported", evidence=source)
    elif call.endpoint:
        mind.note(
            number, "belief", sentence("belief.endpoint", path=clip(call.endpoint, 80)), "inferred", 0.6, "unverified"
        )
    elif call.files and not call.changes:
        source_step = mind.sources.find(base_name(call.files[0])) or None
        if source_step and mind.session.step(source_step).kind != "tool_result":
            source_step = None
        path = sentence("belief.path", path=clip(call.files[0], 80))
        mind.note(number, "belief", path, "inferred", 0.6, "supported" if source_step else "unverified", source_step)
