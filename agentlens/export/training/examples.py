"""Pair each target with its input, in the chat fine-tuning format."""

from collections.abc import Iterator
from typing import Any

import msgspec

from agentlens.export.training.inputs import Past
from agentlens.export.training.targets import FACETS, Target, Targets, TargetText
from agentlens.export.values import present
from agentlens.types.events import Session, Step


def examples(session: Session, targets: Targets, instructions: str) -> Iterator[dict[str, Any]]:
    """At most one a step, so that no input has two answers."""
    past = Past()
    for step, offered in targets:
        past.add(step)
        if step is session.steps[-1]:
            past.learn(session.final_state)
        for target in offered:
            if paired := _paired(past, target, step):
                given, statements = paired
                answer = {facet: statements[facet].text if facet in statements else None for facet in FACETS}
                contents = {"system": instructions, "user": _document(given), "assistant": _document(answer)}
                yield {
                    "messages": [{"role": role, "content": content} for role, content in contents.items()],
                    "metadata": _origin(session, step, target._replace(statements=statements)),
                }
                break


def _paired(past: Past, target: Target, step: Step) -> tuple[dict[str, Any], dict[str, TargetText]] | None:
    """Drop targets that could be copied from the input, except the goal, which the request states."""
    quoted = {facet: said.text for facet, said in target.statements.items() if said.basis == "recorded"}
    goal = quoted.pop("goal", None)
    states_aim = goal is not None and _holds(step.text or "", goal)
    given = past.as_input(without_words=bool(quoted) or states_aim)
    shown = " ".join(entry.get(field, "") for entry in given["history"] for field in ("arguments", "text"))
    kept = {f: said for f, said in target.statements.items() if f not in quoted or not _holds(shown, said.text)}
    is_only_the_request = goal is not None and len(kept) == 1 and not states_aim
    return (given, kept) if kept and not is_only_the_request else None


def _holds(text: str, quote: str) -> bool:
    return quote.strip("…") in " ".join(text.split())


def _origin(session: Session, step: Step, target: Target) -> dict[str, Any]:
    any_one = next(iter(target.statements.values()))
    return present(
        {
            "source": target.source,
            "basis": {facet: target.statements[facet].basis for facet in FACETS if facet in target.statements},
            "session_id": session.session_id,
            "step": step.number,
            "incident_id": target.incident_id,
            "model": any_one.model,
            "prompt_version": any_one.prompt_version,
        }
    )


def _document(value: dict[str, Any]) -> str:
    # A tokeniser turns markers such as <|im_end|> into control tokens wherever they stand.
    return msgspec.json.encode(value).decode().replace("<|", "\\u003c|")
