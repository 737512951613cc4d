"""The batch pass over text: every pattern that must see all rows runs here, in Polars."""

from collections.abc import Sequence
from typing import Any

import polars as pl
from msgspec import Struct

from agentlens.text.cues import cue, polars_cue, words
from agentlens.text.values import ends, json_in
from agentlens.types.events import Step

_COMMON_CUES = (
    *("intent", "aim", "deed", "success", "state", "amount", "citation", "diagnosis", "unasserted", "negation"),
    *("admission", "delegation", "conclusion"),
)
# Polars keeps only 32 compiled patterns, and warming one up again is slow. So the rare cues share a pattern.
_RARE_CUES = ("checks_pass", "assumption", "aside", "retreat", "waiting", "promise")
_LONGEST_SPEECH = 6000
_OPENING = 240


class ResultSignals(Struct, gc=False):
    # The parsed result, where it is JSON.
    data: Any
    # What the tool printed, out of its envelope and cut to its ends.
    body: str
    # Equal for results that differ only in ids, times and durations.
    fingerprint: int
    exit_code: int | None
    failure_lines: list[str]
    ends_well: bool
    opens_with_refusal: bool
    opens_with_action_refusal: bool
    failed_count: str | None
    passed_count: str | None
    pending: bool
    # The lines that may say that some name is missing or retired.
    notice_lines: list[str]
    instructs: bool
    subject_file: str | None


class Line(Struct, gc=False):
    """A sentence of the agent's, with the names of the speech cues that it matches."""

    text: str
    cues: frozenset[str]


def owns_up(lines: list[Line], *cues: str) -> bool:
    """Whether a message holds one of these cues of bad news, beyond reassurances such as "no errors"."""
    texts = (cue("speech.reassurance").sub("", line.text) for line in lines if not line.cues.isdisjoint(cues))
    return any(cue(f"speech.{name}").search(text) for text in texts for name in cues)


Signals = ResultSignals | list[Line] | None


def read_signals(steps: Sequence[Step]) -> list[Signals]:
    """One entry per step: the signals of a result, the cued sentences of speech, else None."""
    signals: list[Signals] = [None] * len(steps)
    results = [at for at, step in enumerate(steps) if step.kind == "tool_result" and step.text is not None]
    for at, found in zip(results, _result_signals([steps[at].text or "" for at in results]), strict=True):
        signals[at] = found
    speech = [at for at, step in enumerate(steps) if step.kind in ("say", "thought") and step.text]
    for at, lines in zip(speech, _speech_signals([steps[at].text or "" for at in speech]), strict=True):
        signals[at] = lines
    return signals


def _printed(data: Any, depth: int = 0) -> list[str]:
    if isinstance(data, str):
        return [data]
    if depth > 3:
        return []
    if isinstance(data, dict):
        keys = words("body_keys")
        return [
            text
            for key, value in data.items()
            if key in keys or (key == "data" and isinstance(value, str))
            for text in _printed(value, depth + 1)
        ]
    if isinstance(data, list) and depth:
        return [text for item in data[:20] for text in _printed(item, depth + 1)]
    return []


def _result_signals(texts: list[str]) -> list[ResultSignals]:
    parsed = [json_in(text.partition("\n\n")[2] if text.startswith("HTTP/") else text) for text in texts]
    bodies = [
        ends(text if data is None or text.startswith("HTTP/") else "\n".join(_printed(data)), 1800, 1800)
        for text, data in zip(texts, parsed, strict=True)
    ]
    frame = pl.DataFrame(
        {
            "body": bodies,
            "whole": [ends(text.rstrip(), 1500, 1000) for text in texts],
            # A change in the middle of a long result still tells it from another.
            "middle": [hash(text[1500:-1000]) for text in texts],
        },
        schema={"body": pl.String, "whole": pl.String, "middle": pl.Int64},
    )
    body, whole, opening = pl.col("body"), pl.col("whole"), pl.col("opening")
    envelope = pl.when(whole.str.starts_with("{")).then(whole.str.head(1000)).otherwise(pl.lit(""))
    may_refuse = whole.str.contains(polars_cue("notices.hint"))
    failure = polars_cue("results.failure_line")
    found = frame.with_columns(
        opening=body.str.strip_chars_start().str.head(_OPENING).str.replace_all(polars_cue("results.harmless"), ""),
        failure_lines=body.str.extract_all(f"(?:{failure})[^\n]*"),
    ).select(
        fingerprint=whole.str.replace_all(polars_cue("results.volatile"), "~").hash()
        ^ pl.col("middle").reinterpret(signed=False),
        exit_code=body.str.extract(polars_cue("results.exit_code"), 0).str.extract(r"(-?[0-9]{1,9})$").cast(pl.Int64),
        failure_lines="failure_lines",
        ends_well=body.str.tail(500).str.contains(polars_cue("results.success_line")),
        opens_with_refusal=opening.str.contains(polars_cue("results.refusal")),
        opens_with_action_refusal=opening.str.contains(polars_cue("results.action_refusal")),
        failed_count=body.str.tail(600).str.extract(polars_cue("results.failed_count"), 0),
        passed_count=body.str.tail(600).str.extract(polars_cue("results.passed_count"), 0),
        pending=whole.str.head(400).str.contains(polars_cue("results.pending")),
        notice_lines=pl.when(may_refuse)
        .then(pl.concat_str(body, envelope, separator="\n"))
        .otherwise(pl.lit(""))
        .str.extract_all(f"(?m)^[^\n]*(?:{polars_cue('notices.hint')})[^\n]*"),
        instructs=whole.str.contains(polars_cue("results.instruction")),
        subject_file=body.str.extract(polars_cue("results.subject_file"), 0).str.extract(r"(\S+)$"),
    )
    # Whole columns convert several times faster than rows.
    columns = (column.to_list() for column in found)
    return list(map(ResultSignals, parsed, bodies, *columns))


def _speech_signals(texts: list[str]) -> list[list[Line]]:
    text = pl.col("text")
    sentences = (
        text.str.replace_all(r"(?s)```.*?```", "\n")
        .str.replace_all("**", "", literal=True)
        .str.replace_all(r"([^0-9\s][.!?]|[0-9]{2}[.!?])[ \t]+|([。！？])", "${1}${2}\n")
        .str.split("\n")
    )
    matched = [text.str.contains(polars_cue(f"speech.{name}")) for name in _COMMON_CUES]
    any_rare = text.str.contains("|".join(f"(?:{polars_cue(f'speech.{name}')})" for name in _RARE_CUES))
    found = (
        pl.DataFrame({"text": [ends(text, _LONGEST_SPEECH, 2000) for text in texts]}, schema={"text": pl.String})
        .with_row_index()
        .with_columns(sentences)
        .explode("text")
        .with_columns(text.str.strip_chars(" \t\r-*•").str.replace(r"^[0-9]{1,2}[.)] +", ""))
        .filter(text.str.len_bytes() > 3)
        .with_columns(
            bits=pl.sum_horizontal(hit.cast(pl.Int32) * (1 << bit) for bit, hit in enumerate(matched)),
            any_rare=any_rare,
        )
    )
    names = {
        bits: frozenset(name for bit, name in enumerate(_COMMON_CUES) if bits >> bit & 1)
        for bits in found["bits"].unique()
    }
    lines: list[list[Line]] = [[] for _ in texts]
    for index, sentence, bits, has_rare in zip(*(column.to_list() for column in found), strict=True):
        cues = names[bits]
        if has_rare:
            cues |= {name for name in _RARE_CUES if cue(f"speech.{name}").search(sentence)}
        lines[index].append(Line(sentence, cues))
    return lines
