"""Tell the person from the harness in a Gemini CLI chat, and take the wrappers off results."""

from agentlens.ingest.formats.cleaning.edits import (
    Ending,
    by_author,
    by_standing,
    edited,
    ended,
    exited,
    noted,
    offshoot,
    with_words,
)
from agentlens.ingest.formats.cleaning.phrases import Phrases, phrases_of
from agentlens.ingest.formats.harness import detail
from agentlens.types.events import Event

_SHELL = "run_shell_command"


def clean(events: list[Event]) -> list[Event]:
    phrases = phrases_of("gemini_cli")
    return [part for event in events for part in _cleaned(event, phrases)]


def _cleaned(event: Event, phrases: Phrases) -> list[Event]:
    text = event.text or ""
    if event.kind == "tool_result":
        result = ended(event, _ending(event, phrases))
        refusal = phrases["refusal_with_words"].match(result.text or "") if result.status == "denied" else None
        return with_words(result, refusal["notice"], refusal["words"]) if refusal else [result]
    if event.kind == "user":
        if command := detail(event, "command"):
            return [edited(event, text=command), edited(offshoot(event, "expansion"), kind="context")]
        return by_author(event, phrases.injections)
    if event.kind != "context":
        return [event]
    if phrases["interruption"].match(text):
        return [noted(event, interrupts=True)]
    if directory := phrases["directory"].search(text):
        event = noted(event, directory=directory[1])
    return by_standing(event, phrases["standing"])


def _ending(result: Event, phrases: Phrases) -> Ending:
    inner = phrases["untrusted"].match(result.text or "")
    text = inner[1] if inner else result.text
    if result.tool == _SHELL and text:
        header = phrases["shell_header"].match(text)
        # A long output is replaced by a notice and its two ends.
        if header or phrases["shell_footer"].match(text.rstrip().rpartition("\n")[2]):
            return _shell_ending(text[header.end() if header else 0 :], result, phrases)
    # The reader gives `denied` for every call that the log calls cancelled, whoever stopped it.
    recorded = "cancelled" if result.status == "denied" else result.status
    # What a tool only read may open with any words.
    own_words = recorded != "ok" or result.tool in (_SHELL, "exit_plan_mode")
    return Ending(text, (phrases.status(text or "") if own_words else None) or recorded)


def _shell_ending(body: str, result: Event, phrases: Phrases) -> Ending:
    """The status `success` means only that the command ran. Newer versions leave out an exit code of 0."""
    lines = body.rstrip("\n").split("\n")
    facts: dict[str, str] = {}
    while len(lines) > 1 and (footer := phrases["shell_footer"].match(lines[-1])) and footer[1] not in facts:
        # The command's own last line may begin with "Error:" too.
        if footer[1] == "Error" and not phrases["nothing"].match(footer[2]):
            break
        facts[footer[1]] = footer[2]
        lines.pop()
    output = "\n".join(lines)
    output = "" if phrases["nothing"].match(output) else output
    code, signal = facts.get("Exit Code", ""), facts.get("Signal", "0")
    if code.removeprefix("-").isdecimal() and len(code) < 12 and (int(code) or signal in ("0", "(none)")):
        return exited(int(code), output)
    if signal not in ("0", "(none)"):
        return Ending(f"{output}\nSignal: {signal}".lstrip(), "error")
    return Ending(output, "cancelled" if result.status == "denied" else result.status)
