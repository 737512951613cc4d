"""Write an audit's report and annexes into the folder that is about to be signed."""

from collections.abc import Callable
from contextlib import ExitStack
from itertools import count
from typing import Any

from agentlens.compliance.audit.annex_rows import Registers
from agentlens.compliance.audit.annexes import MOST_DECIDED, MOST_PROBLEMS, open_annexes
from agentlens.compliance.audit.formatting import Figures
from agentlens.compliance.audit.measures import MEASURES
from agentlens.compliance.audit.overview import Overview
from agentlens.compliance.audit.pdf import write_pdf
from agentlens.compliance.audit.period import Period
from agentlens.compliance.audit.printable_page import render_formal
from agentlens.compliance.audit.rates import DIMENSIONS, Rates
from agentlens.compliance.audit.scope import serious_incidents, take_scope
from agentlens.compliance.audit.session_pass import survey
from agentlens.compliance.audit.used_settings import setting_rows, used_settings, without_misspelt
from agentlens.compliance.integrity.signed_audit import Seal
from agentlens.report.wording import Wording
from agentlens.settings import Settings
from agentlens.settings.near_misses import NearMiss
from agentlens.settings.root import known_settings
from agentlens.store.store import Store
from agentlens.store.tool_names import misspelt_tools

Progress = Callable[[str, int, int], None]


def write_audit(
    store: Store,
    seal: Seal,
    period: Period,
    settings: Settings,
    wording: Wording,
    *,
    is_current: bool,
    pdf: bool,
    organisation: str | None = None,
    progress: Progress | None = None,
) -> tuple[int, int]:
    """Return the numbers of sessions and incidents. `is_current`: a scan with `settings` would change nothing."""
    # Scans are waiting for the seal already, so holding the file costs them nothing, and keeps its blocks in memory.
    with store, ExitStack() as files:
        values = _gather(store, seal, period, settings, wording, files, progress or (lambda *_: None))
    values |= {
        "seal": seal,
        "changes": [store.clean(wording.text(change)) for change in seal.changes],
        "is_current": is_current,
        "redacted": store.redacts,
        "organisation": organisation,
        "spans_of": wording.spans,
        "measures": MEASURES,
        "dimensions": DIMENSIONS,
        "show": Figures(wording),
        "stylesheet": "audit.css",
    }
    html = render_formal("audit.html.j2", values, wording)
    (seal.folder / "report.html").write_text(html, encoding="utf-8")
    if pdf:
        write_pdf(html, seal.folder / "report.pdf")
    return values["scope"]["sessions"], values["annexes"]["incidents"].count


def _gather(
    store: Store, seal: Seal, period: Period, settings: Settings, wording: Wording, files: ExitStack, progress: Progress
) -> dict[str, Any]:
    now = seal.signed_at.replace(tzinfo=None)
    previous = period.previous(now)
    periods = [period, previous] if previous else [period]
    annexes, known = open_annexes(seal.folder, files), known_settings(settings)
    scope = take_scope(store, period, now, annexes)
    rates, overview = Rates(store, periods), Overview()
    registers = Registers(annexes, wording, period.rows(store, "register", MOST_DECIDED, MOST_PROBLEMS))
    misses = misspelt_tools(store, settings.policies)
    working = {digest: without_misspelt(own, misses) for digest, own in known.items()}

    done, total = count(1), sum(next(each.rows(store, "extent"))["sessions"] for each in periods)
    for each in periods:
        listing = registers if each is period else None
        survey(store, each, working, rates, overview, listing, lambda: progress("audit", next(done), total))

    used = used_settings(registers.analysed_with, known)
    for rule in (rule for version in used if version.settings for rule in version.settings.policies):
        overview.rules.describe(store.clean(rule.id), store.clean(rule.citation), rule.severity)
    for row in overview.rules.rows(compared=previous is not None):
        annexes["rules"].add(row, None)
    for row in overview.columns(*scope["span"]) if scope["span"] else ():
        annexes["trend"].add(row)
    for row in rates.rows(compared=previous is not None):
        annexes["rates"].add(row, None)
    for row in (row for version in used for row in setting_rows(version, store)):
        annexes["settings"].add(row, None)
    return {
        "period": period,
        "previous": previous,
        "is_unfinished": period.until is not None and period.until > now,
        "scope": scope,
        "rates": rates,
        "overview": overview,
        "serious": serious_incidents(store, period, annexes["serious-incidents"]),
        "registers": registers,
        "used": used,
        "misspelt": [NearMiss(*map(store.clean, miss)) for miss in misses],
        "annexes": annexes,
    }
