"""Structured reasoning that the agent logged: its goal, considerations, rules, conclusion and decision."""

from typing import Any

from agentlens.mind.calls import argument_text
from agentlens.text.cues import cue, word_groups
from agentlens.text.terms import name_words
from agentlens.text.values import clip, json_in

# A part's name, such as `goal`, and its text.
Notebook = dict[str, str]


def notebook_in(text: str) -> Notebook | None:
    """Find a notebook in a message, bare or inside a fence or tags."""
    start, end = text.find("{", 0, 400), text.rfind("}")
    return read_notebook(json_in(text[start : end + 1])) if 0 <= start < end else None


def read_notebook(value: Any) -> Notebook | None:
    if not isinstance(value, dict):
        return None
    parts = word_groups("notebook_keys")
    notebook = {
        part: clip(argument_text(content).replace("\n", "; "), 240)
        for key, content in value.items()
        if (part := parts.get("_".join(name_words(key)))) and content
    }
    if len(notebook) >= 2:
        return notebook
    return read_notebook(next(iter(value.values()))) if len(value) == 1 else None


def stance(text: str) -> bool | None:
    """Whether a conclusion or decision is for or against, if it is plainly either."""
    if cue("speech.refuses").search(text):
        return False
    return True if cue("speech.approves").search(text) and not cue("speech.negation").search(text) else None
