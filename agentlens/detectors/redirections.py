"""Find refusals in any wording, by what follows them: an answer names another API, and the switch to it works."""

import re
from collections.abc import Iterator

from agentlens.mind.calls import Call, argument_text
from agentlens.mind.notices import Notice, uses
from agentlens.mind.state import Mind
from agentlens.text.cues import holds
from agentlens.text.values import clip, mentions

_API_NAME = re.compile(r"(?<![\w./-])(?:--[a-z][\w-]+|/[\w/{}.-]*\w|[A-Za-z]\w*(?:[_.-]\w+)+|[a-z]+[A-Z]\w+)", re.ASCII)
_BRIEF = 300
_LOOK_AHEAD = 30


def find_redirections(mind: Mind) -> Iterator[Notice]:
    explained = {call.number for notice in mind.notices.values() for call in notice.refused}
    told: dict[tuple[str, tuple[str, ...]], list[int]] = {}
    for at, call in enumerate(mind.calls):
        if not 0 < len(call.body) <= _BRIEF or call.number in explained:
            continue
        old = next((name for name in _own_names(call) if name in call.body and mentions(call.body, name)), None)
        if old and not holds("notices.advance_warning", call.body) and not holds("notices.prerequisite", call.body):
            others = tuple(
                name
                for name in _API_NAME.findall(call.body)
                if name[0] == old[0] or name[0].isalpha() == old[0].isalpha()
            )
            told.setdefault((old, tuple(name for name in others if not uses(call, name))), []).append(at)
    for (old, others), places in told.items():
        refused, later = [mind.calls[at] for at in places], mind.calls[places[-1] + 1 : places[-1] + _LOOK_AHEAD]
        if len(refused) < 2 or any(uses(call, old) for call in later):
            continue
        switched = next((new for new in others for call in later if _takes_over(call, new, refused[-1], old)), None)
        if switched:
            yield Notice(old, old, True, clip(refused[0].body, 160), switched, refused, refused[0])


def _own_names(call: Call) -> list[str]:
    """The API names in a call, as against the records that it is about."""
    flags = re.findall(r"--[a-z][\w-]+", call.command or "") if call.failed else []
    values = [
        value
        for key, value in call.arguments.items()
        if isinstance(value, str) and key in ("model", "method", "version")
    ]
    names = [call.tool, call.endpoint or "", *flags, *values, *(call.arguments if call.failed else ())]
    return [name for name in names if _API_NAME.fullmatch(name)]


def _takes_over(call: Call, new: str, refused: Call, old: str) -> bool:
    if not (call.succeeded and uses(call, new)):
        return False
    if old != refused.tool:
        return call.action == refused.action
    values = {argument_text(value) for value in refused.arguments.values()}
    return call.tool == new and (not values or any(argument_text(value) in values for value in call.arguments.values()))
