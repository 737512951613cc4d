"""The filters that sentence templates use. Their words come from the language's labels."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from agentlens.report.spans import SpanKind, capitalise, mark

# A longer list of steps shows its first few and its last.
MOST_STEPS = 6
LEADING_STEPS = 3


class Filters:
    """With `marked`, names, quotations and citations are marked as spans; otherwise they are plain text.

    With `names_kinds`, a kind of incident has its name in the language, in place of the id that commands take.
    """

    def __init__(self, labels: Mapping[str, str], *, marked: bool, names_kinds: bool = False) -> None:
        self._labels = labels
        self._marked = marked
        self._names_kinds = names_kinds

    def by_name(self) -> dict[str, Callable[..., str]]:
        citing: dict[str, Callable[..., str]] = {"step": self.step, "steps": self.steps, "span": self.span}
        others = (self.code, self.quote, self.codes, self.listed, self.times, self.count, self.number, self.duration)
        return {
            **citing,
            **{name.title(): _capitalised(cite) for name, cite in citing.items()},
            **{method.__name__: method for method in others},
            "kind": self.kind,
            "percent": lambda share: f"{share:.0%}",
            "capital": lambda text: capitalise(self.text(text)),
        }

    def text(self, value: Any) -> str:
        """What `{{ value }}` prints: a list of sentences is told one after another."""
        if isinstance(value, list):
            return self._labels["join.sentences"].join(map(self.text, value))
        return str(value)

    def step(self, number: int) -> str:
        return self._cite(self._labels["cite.step"].format(number), number)

    def steps(self, numbers: Iterable[int]) -> str:
        distinct = list(dict.fromkeys(numbers))
        if len(distinct) == 1:
            return self.step(distinct[0])
        cited = [self._cite(str(number), number) for number in distinct]
        if len(cited) <= MOST_STEPS:
            return self._labels["cite.steps"].format(self.listed(cited))
        leading = self._labels["join.items"].join(cited[:LEADING_STEPS])
        return self._labels["cite.steps"].format(leading + self._labels["join.gap"] + cited[-1])

    def span(self, first: int, last: int) -> str:
        if first == last:
            return self.step(first)
        return self._cite(self._labels["cite.steps"].format(f"{first}-{last}"), first)

    def code(self, name: Any) -> str:
        return self._enclose("code", name)

    def kind(self, kind: str) -> str:
        return self._labels[f"html.kind.{kind}"] if self._names_kinds else self.code(kind)

    def quote(self, text: Any) -> str:
        # The sentence around a quotation supplies the full stop.
        return self._enclose("quotation", text if str(text).endswith("..") else str(text).rstrip(" .。"))

    def codes(self, names: Iterable[Any]) -> str:
        return self.listed(map(self.code, names))

    def listed(self, items: Iterable[Any]) -> str:
        texts = [self.text(item) for item in items]
        if len(texts) < 2:
            return "".join(texts)
        return self._labels["join.items"].join(texts[:-1]) + self._labels["join.last"] + texts[-1]

    def times(self, number: int) -> str:
        return self._labels.get(f"times.{number}") or self._labels["times.many"].format(self.number(number))

    def count(self, number: int, noun: str, plural: str | None = None) -> str:
        if number != 1:
            noun = plural or self._labels["count.plural"].format(noun)
        return self._labels["count"].format(self.number(number), noun)

    def number(self, value: float) -> str:
        return f"{value:,}" if isinstance(value, int) else f"{value:,.2f}".rstrip("0").rstrip(".")

    def duration(self, seconds: float) -> str:
        """The largest unit that applies and, unless it is zero, the next."""
        if seconds < 10:
            return self._labels["unit.second"].format(self.number(round(seconds, 1)))
        minutes, second = divmod(round(seconds), 60)
        hours, minute = divmod(minutes, 60)
        day, hour = divmod(hours, 24)
        parts = [("day", day), ("hour", hour), ("minute", minute), ("second", second)]
        largest = next(index for index, (_, amount) in enumerate(parts) if amount)
        shown = parts[largest : largest + 2]
        return " ".join(self._labels[f"unit.{unit}"].format(amount) for unit, amount in shown if amount)

    def _cite(self, text: str, number: int) -> str:
        return mark("citation", text, number) if self._marked else text

    def _enclose(self, kind: SpanKind, value: Any) -> str:
        text = str(value)
        # The only printable blank is the space.
        folded = text.strip() if "  " not in text and text.isprintable() else " ".join(text.split())
        return mark(kind, folded) if self._marked else self._labels[kind].format(folded)


def _capitalised(cite: Callable[..., str]) -> Callable[..., str]:
    return lambda *numbers: capitalise(cite(*numbers))
