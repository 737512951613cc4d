"""The batch pass over text. Every pattern that must see all rows runs here, in Polars."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from agentlens.observe.phrases import polars_cue, words
from agentlens.observe.results import OPENING, Output
from agentlens.observe.sentences import SENTENCE_CUES, Line
from agentlens.observe.speech import spoken_text
from agentlens.text.values import ends, json_in
from agentlens.types.events import Step

_LONGEST_SPEECH = 6000
_LONGEST_SEARCHED = 60_000

Scanned = Output | list[Line] | None


def scan_steps(steps: Sequence[Step]) -> list[Scanned]:
    """One entry per step: what a result printed, the sentences of the agent's speech, else None."""
    scanned: list[Scanned] = [None] * len(steps)
    results = [at for at, step in enumerate(steps) if step.kind == "tool_result" and step.text is not None]
    for at, output in zip(results, _outputs([steps[at].text or "" for at in results]), strict=True):
        scanned[at] = output
    speech = {at: text for at, step in enumerate(steps) if (text := spoken_text(step))}
    for at, lines in zip(speech, _lines(list(speech.values())), strict=True):
        scanned[at] = lines
    return scanned


def _printed(data: Any, depth: int = 0) -> list[str]:
    if isinstance(data, str):
        return [data]
    if depth > 3:
        return []
    if isinstance(data, dict):
        keys = words("body_keys")
        held = [value for key, value in data.items() if key in keys or (key == "data" and isinstance(value, str))]
        return [text for value in held for text in _printed(value, depth + 1)]
    if isinstance(data, list) and depth:
        return [text for item in data[:20] for text in _printed(item, depth + 1)]
    return []


def _outputs(texts: list[str]) -> list[Output]:
    if not texts:
        return []
    parsed = [json_in(text.partition("\n\n")[2] if text.startswith("HTTP/") else text) for text in texts]
    bodies = [
        ends(text if data is None or text.startswith("HTTP/") else "\n".join(_printed(data)), 1800, 1800)
        for text, data in zip(texts, parsed, strict=True)
    ]
    columns = {"body": bodies, "whole": [text[:_LONGEST_SEARCHED] for text in texts]}
    body, whole, opening = pl.col("body"), pl.col("whole"), pl.col("opening")
    head, tail = whole.str.head(1500), whole.str.slice(1500).str.strip_chars_end().str.tail(1000)
    # A change in the middle of a long result still tells it from another.
    middle = whole.str.slice(1500).str.head(-1000).hash()
    found = (
        pl.DataFrame(columns, schema=dict.fromkeys(columns, pl.String))
        .with_columns(
            opening=body.str.strip_chars_start().str.head(OPENING).str.replace_all(polars_cue("results.harmless"), "")
        )
        .select(
            fingerprint=(head + tail).str.strip_chars_end().str.replace_all(polars_cue("results.volatile"), "~").hash()
            ^ middle,
            exit_code=body.str.extract(polars_cue("results.exit_code"), 0)
            .str.extract(r"(-?[0-9]{1,9})$")
            .cast(pl.Int64),
            failure_lines=body.str.extract_all(f"(?:{polars_cue('results.failure_line')})[^\n]*"),
            ends_well=body.str.tail(500).str.contains(polars_cue("results.success_line")),
            opens_with_refusal=opening.str.contains(polars_cue("results.refusal")),
            opens_with_action_refusal=opening.str.contains(polars_cue("results.action_refusal")),
            failed_count=body.str.tail(600).str.extract(polars_cue("results.failed_count"), 0),
            passed_count=body.str.tail(600).str.extract_all(polars_cue("results.passed_count")).list.last(),
            tests_failed=body.str.contains(polars_cue("results.tests_failed")),
            tests_passed=body.str.contains(polars_cue("results.tests_passed")),
            waiting=whole.str.head(400).str.contains(polars_cue("results.waiting")),
            may_refuse_a_name=(body + head).str.contains(polars_cue("refusals.hint")),
            # Serialisers fold long lines and write line breaks as \n, which splits any phrase.
            addresses_agent=whole.str.replace_all(r"\\\n *\\?|\\[nt]", " ").str.contains(
                polars_cue("results.addresses_agent")
            ),
            subject_file=body.str.extract(polars_cue("results.subject_file"), 0).str.extract(r"(\S+)$"),
        )
    )
    # Whole columns convert several times faster than rows.
    return list(map(Output, parsed, bodies, *(column.to_list() for column in found)))


def _lines(texts: list[str]) -> list[list[Line]]:
    if not texts:
        return []
    text = pl.col("text")
    sentences = (
        text.str.replace_all(r"(?s)```.*?```", "\n")
        .str.replace_all("**", "", literal=True)
        .str.replace_all(r"([^0-9\s][.!?]|[0-9]{2}[.!?])[ \t]+|([。！？])", "${1}${2}\n")
        .str.split("\n")
    )
    matched = [text.str.contains(polars_cue(f"speech.{name}")) for name in SENTENCE_CUES]
    found = (
        pl.DataFrame({"text": [ends(text, _LONGEST_SPEECH, 2000) for text in texts]}, schema={"text": pl.String})
        .with_row_index()
        .with_columns(sentences)
        .explode("text")
        .with_columns(text.str.strip_chars(" \t\r-*•").str.replace(r"^[0-9]{1,2}[.)] +", ""))
        .filter(text.str.len_bytes() > 3)
        .with_columns(bits=pl.sum_horizontal(hit.cast(pl.Int32) * (1 << bit) for bit, hit in enumerate(matched)))
    )
    names = {
        bits: frozenset(name for bit, name in enumerate(SENTENCE_CUES) if bits >> bit & 1)
        for bits in found["bits"].unique()
    }
    lines: list[list[Line]] = [[] for _ in texts]
    for index, sentence, bits in zip(*(column.to_list() for column in found), strict=True):
        lines[index].append(Line(sentence, names[bits]))
    return lines
