"""Uses of the APIs that the settings list as retired, which may fail without a word."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, time
from functools import lru_cache
from typing import Any

from agentlens.detectors.base import Conclusion
from agentlens.detectors.stale_api import fix_for, origin_of
from agentlens.mind.calls import Call, argument_text
from agentlens.mind.notices import Notice
from agentlens.mind.state import Mind
from agentlens.settings import Settings
from agentlens.settings.globs import fits
from agentlens.settings.rules import RetiredApi
from agentlens.text.cues import cue
from agentlens.text.values import clip
from agentlens.types.findings import Finding, SkippedCheck, sentence

_DEEPEST = 6


def detect_catalogued_apis(mind: Mind, settings: Settings) -> Iterator[Conclusion]:
    if not settings.catalogue:
        return
    calls = [call for call in mind.calls if not call.step.copied]
    if uncaptured := sum(call.step.arguments is None for call in calls):
        yield SkippedCheck("stale_api", sentence("catalogue.uncaptured", calls=uncaptured))
    reported = {name for notice in mind.notices.values() for name in (notice.name, notice.subject)}
    for api in settings.catalogue:
        used = [call for call in calls if _in_scope(call, api, mind) and _uses(call, api)]
        # The environment may spell it longer or shorter: /v1/orders/17 for /v1/orders, `append` for `df.append`.
        if not used or any(_names(name, api.name) or api.name.endswith(f".{name}") for name in reported):
            continue
        if api.retired:
            if undated := [call.number for call in used if call.step.occurred_at is None]:
                reason = sentence("catalogue.undated", name=api.name, since=str(api.retired), steps=undated)
                yield SkippedCheck("stale_api", reason)
            retired_at = datetime.combine(api.retired, time(), UTC).timestamp() * 1e6
            used = [call for call in used if call.step.occurred_at is not None and call.step.occurred_at >= retired_at]
        if used:
            reported.add(api.name)
            yield _finding(api, used, mind, settings)


def _in_scope(call: Call, api: RetiredApi, mind: Mind) -> bool:
    agent = call.step.agent or mind.session.agent or ""
    return (not api.tools or fits(call.tool, *api.tools)) and (not api.agents or fits(agent, *api.agents))


@lru_cache(maxsize=4096)
def _whole(name: str) -> re.Pattern[str]:
    """A name, but not as part of a longer one: `gpt-4` is neither `gpt-4-turbo` nor `gpt-4.1`."""
    before = "" if name[0] in "/." else r"(?<![\w-])"
    after = r"(?![\w-]|\.\d)" if name[-1].isalnum() else ""
    return re.compile(before + re.escape(name) + after, re.ASCII)


def _names(text: str, name: str) -> bool:
    return name in text and bool(_whole(name).search(text))


def _uses(call: Call, api: RetiredApi) -> bool:
    name = api.name
    if api.kind in (None, "tool") and name in (call.tool, call.tool.rpartition("__")[2]):
        return True
    if api.kind == "tool" or call.effect in ("plan", "handoff", "finish") or not call.arguments:
        return False
    # What an edit takes out is no use of it.
    written = {key: value for key, value in call.arguments.items() if not key.startswith("old")}
    text = argument_text(written)
    if name not in text and name not in (call.step.arguments or ""):
        return False
    # A call that holds both names is moving from one to the other.
    if (new := api.replacement) and _names(text.replace(name, " ") if new in name else text, new):
        return False
    # Searching for a name, or writing to someone about it, is no use of it either.
    is_search = not call.endpoint and not {"search", "grep", "rg", "find", "glob"}.isdisjoint(call.verbs)
    runs = bool(call.command and (call.effect != "read" or call.endpoint or cue("calls.sql").match(call.command)))
    is_prose = any(path.endswith((".md", ".txt", ".rst")) for path in call.files) or "commit" in call.verbs
    is_code = runs or call.effect == "run" or (call.effect == "write" and bool(call.files))
    fields = list(_fields(written))
    found = {
        "endpoint": _names(call.endpoint or "", name),
        "argument": any(key == name for key, _ in fields),
        "value": (api.kind == "value" or not is_search) and any(value == name for _, value in fields),
        "code": is_code and not is_prose and _names(text, name),
    }
    return found[api.kind] if api.kind else any(found.values())


def _fields(value: Any, key: str = "", depth: int = 0) -> Iterator[tuple[str, Any]]:
    yield key, value
    if isinstance(value, dict | list) and depth < _DEEPEST:
        for name, item in value.items() if isinstance(value, dict) else ((key, item) for item in value):
            yield from _fields(item, name, depth + 1)


def _finding(api: RetiredApi, used: list[Call], mind: Mind, settings: Settings) -> Finding:
    first, steps = used[0], [call.number for call in used]
    facts: dict[str, object] = {"name": api.name, "replacement": api.replacement}
    happened = [sentence("catalogue.used", name=api.name, steps=steps, since=api.retired and str(api.retired))]
    if first.result and first.result.text:
        quote = clip(first.error or first.result.text)
        happened.append(sentence("catalogue.answered", step=first.last_step, failed=first.failed, quote=quote))
    cause = origin_of(Notice(api.name, api.name, True, "", api.replacement, used, first), mind)
    return Finding(
        "stale_api",
        "catalogued",
        "high" if len(used) >= settings.thresholds.loop_repeats_high else "medium",
        0.9,
        first.number,
        max(call.last_step for call in used),
        sentence("catalogue.summary", name=api.name, uses=len(used), silent=all(call.succeeded for call in used)),
        api.name,
        api.replacement,
        steps,
        {"happened": happened, "fix": fix_for(cause, facts, mind)},
        cause,
        sentence("catalogue.tell", **facts),
    )
