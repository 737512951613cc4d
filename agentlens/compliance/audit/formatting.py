"""How the report prints times, figures and their changes."""

from datetime import datetime, time

from agentlens.compliance.audit.measures import Measure
from agentlens.compliance.audit.rates import Figure
from agentlens.report.wording import Wording


class Figures:
    def __init__(self, wording: Wording) -> None:
        self._wording = wording

    def moment(self, when: datetime | None) -> str:
        if when is None:
            return self._wording.label("audit.not_recorded")
        return when.replace(tzinfo=None).isoformat(" ", "minutes")

    def period(self, period: tuple[datetime | None, datetime | None]) -> str:
        since, until = (self._bound(end) for end in period)
        return self._wording.label("audit.period", since=since, until=until)

    def value(self, measure: Measure, figure: Figure) -> str:
        if measure.form != "share":
            return self._amount(measure, figure.value)
        # Rounding must not turn a few into none, or most into all.
        if 0 < figure.value < 0.001:
            return "<0.1%"
        return ">99.9%" if 0.999 < figure.value < 1 else f"{figure.value:.1%}"

    def base(self, measure: Measure, figure: Figure) -> str:
        return self._wording.label(f"audit.base.{measure.form}", hits=figure.hits, of=figure.of)

    def change(self, measure: Measure, current: Figure, previous: Figure) -> str:
        difference = current.value - previous.value
        if abs(difference) < (0.0005 if measure.form == "share" else 0.005):
            return self._wording.label("audit.change.none")
        sign = "+" if difference > 0 else "−"
        if measure.form == "share":
            return self._wording.label("audit.change.points", points=f"{sign}{abs(difference) * 100:.1f}")
        return sign + self._amount(measure, abs(difference))

    def _amount(self, measure: Measure, value: float) -> str:
        filters = self._wording.filters
        return filters.duration(value) if measure.name == "seconds" else filters.number(value)

    def _bound(self, when: datetime | None) -> str | None:
        if when is None:
            return None
        return when.date().isoformat() if when.time() == time() else self.moment(when)
