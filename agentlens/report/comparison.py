"""A comparison of two prompt versions, models or agents, as text, Markdown or JSON."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from agentlens.rates.chance import Rate
from agentlens.rates.comparison import Comparison, Problem
from agentlens.report import tables
from agentlens.report.rate_text import percent, rate_label
from agentlens.report.screen import Screen
from agentlens.report.wording import Wording, label
from agentlens.store.store import Store
from agentlens.types.findings import Sentence

PROBLEMS_SHOWN = 10


class _Page(NamedTuple):
    headline: Sentence
    columns: list[str]
    rows: list[list[str]]
    note: Sentence
    # Under each title.
    problems: dict[str, list[Sentence]]


def text_lines(comparison: Comparison, store: Store, wording: Wording, screen: Screen) -> Iterator[str]:
    page = _page(comparison, store, wording)
    yield from screen.wrap([(wording.text(page.headline), "strong")])
    yield from ("", *tables.render(page.columns, page.rows, "table", screen), "")
    yield from screen.wrap([(wording.text(page.note), "faint")])
    for title, problems in page.problems.items():
        yield from ("", screen.paint(title, "strong"))
        for problem in problems:
            yield from screen.wrap([(wording.text(problem), "")], ("  - ", ""))


def markdown(comparison: Comparison, store: Store, wording: Wording) -> str:
    from agentlens.report.markup import environment

    template = environment("md", wording).get_template("compare.md.j2")
    return template.render(page=_page(comparison, store, wording), spans_of=wording.spans)


def as_json(comparison: Comparison, store: Store, wording: Wording) -> str:
    def problems(own: list[Problem]) -> list[dict[str, Any]]:
        return [
            {"signature": one.signature, "example": one.example, "kind": incident.kind, **one.rate._asdict()}
            | {"summary": wording.text(incident.summary)}
            for one, (_, incident) in zip(own, store.incidents([one.example for one in own], brief=True), strict=True)
        ]

    measures = [
        {"measure": name, "base": _figures(base), "new": _figures(new), "verdict": verdict, "p": float(f"{chance:.3g}")}
        for name, base, new, verdict, chance in comparison.measures
    ]
    names = {"by": comparison.by, "base": store.clean(comparison.base), "new": store.clean(comparison.new)}
    found = {"measures": measures, "came": problems(comparison.came), "went": problems(comparison.went)}
    return tables.json_text({**names, "worse": comparison.is_worse, **found})


def _figures(rate: Rate) -> dict[str, Any]:
    low, high = rate.interval
    shares = {"rate": rate.share, "low": low, "high": high}
    return rate._asdict() | {name: round(share, 4) if rate.sessions else None for name, share in shares.items()}


def _page(comparison: Comparison, store: Store, wording: Wording) -> _Page:
    base, new = store.clean(comparison.base), store.clean(comparison.new)
    key = "compare.worse" if comparison.is_worse else "compare.not_worse"
    rows = [
        [
            wording.label(f"compare.measure.{name}") if name in ("any", "failed") else name,
            _cell(before),
            _cell(after),
            wording.label(f"compare.verdict.{verdict}"),
        ]
        for name, before, after, verdict, _ in comparison.measures
    ]
    problems = {
        wording.label("compare.only_with", name=name): _problems(own, store)
        for name, own in ((new, comparison.came), (base, comparison.went))
        if own
    }
    columns = [wording.label("compare.column.measure"), base, new, wording.label("compare.column.verdict")]
    headline = label(key, dimension=label(f"dimension.{comparison.by}"), base=base, new=new)
    return _Page(headline, columns, rows, label("compare.note"), problems)


def _cell(rate: Rate) -> str:
    if not rate.sessions:
        return "-"
    low, high = map(percent, rate.interval)
    return f"{rate.hits}/{rate.sessions} {percent(rate.share)} ({low}-{high})"


def _problems(problems: list[Problem], store: Store) -> list[Sentence]:
    shown = problems[:PROBLEMS_SHOWN]
    told = [
        label(
            "compare.problem", kind=incident.kind, rate=rate_label(one.rate), id=one.example, summary=incident.summary
        )
        for one, (_, incident) in zip(shown, store.incidents([one.example for one in shown], brief=True), strict=True)
    ]
    return told + ([label("scan.more", incidents=len(problems) - len(shown))] if len(problems) > len(shown) else [])
