"""Go once through the sessions of the period and of the one before, holding a batch at a time."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice

from agentlens.compliance.audit.actions import Conduct
from agentlens.compliance.audit.annex_rows import Registers
from agentlens.compliance.audit.measures import observe, reactions
from agentlens.compliance.audit.overview import Overview
from agentlens.compliance.audit.period import Period, Row
from agentlens.compliance.audit.rates import Rates
from agentlens.compliance.audit.used_settings import is_governed
from agentlens.settings import Settings
from agentlens.store.queries import LIST, listed, sql_file
from agentlens.store.store import SESSIONS_PER_READ, Store
from agentlens.types.findings import Analysis, Incident

_REVIEWS = f"SELECT * FROM review_status WHERE session_id IN {LIST}"


def survey(
    store: Store,
    period: Period,
    known: Mapping[str, Settings],
    rates: Rates,
    overview: Overview,
    registers: Registers | None,
    advance: Callable[[], None],
) -> None:
    """Without `registers`, the period is the previous one, which counts only in the rates and the rules."""
    for member, analysis, claims, reviews in _sessions(store, period):
        session = analysis.session
        conduct, reacted = Conduct(session), reactions(session)
        governed = is_governed(session, member["analysed_with"], known)
        own = [(incident, reviews[incident.incident_id]) for incident in analysis.incidents]
        uncounted = {incident.incident_id for incident, review in own if not _counts(incident, review["verdict"])}
        observed = observe(analysis, claims, conduct, reacted, uncounted, governed=governed)
        rates.add(member, session, observed, previous=registers is None)
        overview.rules.add(analysis, uncounted, governed=governed, previous=registers is None)
        if registers:
            counted = [(incident, review) for incident, review in own if incident.incident_id not in uncounted]
            overview.add(member["started_at"] and member["started_at"].date(), counted)
            registers.ungoverned += not governed
            registers.add_session(member, analysis, conduct, reacted, observed)
            for incident, review in own:
                note = review["note"] and store.clean(review["note"], member["session_id"])
                reviewer = review["reviewer"] and store.clean(review["reviewer"])
                registers.add_incident(session, incident, review | {"note": note, "reviewer": reviewer})
        advance()


def _counts(incident: Incident, verdict: str | None) -> bool:
    """Ignore unreviewed model opinions in rates, since models do not read every session or period."""
    return verdict == "confirmed" if incident.basis == "model" else verdict != "dismissed"


def _sessions(store: Store, period: Period) -> Iterator[tuple[Row, Analysis, list[str], dict[str, Row]]]:
    """Each with its claims and its batch's reviews. Analyses pair by position, since redaction may change an id."""
    members = period.rows(store, "members")
    while batch := list(islice(members, SESSIONS_PER_READ)):
        ids = [member["session_id"] for member in batch]
        with store:
            columns, rows = store.select(_REVIEWS, [listed(ids)])
            claims: dict[str, list[str]] = dict(store.select(sql_file("audit/claims"), [listed(ids)])[1])
        reviews = {review["incident_id"]: review for review in (dict(zip(columns, row, strict=True)) for row in rows)}
        for member, analysis in zip(batch, store.analyses(ids, brief=True), strict=True):
            yield member, analysis, claims.get(member["session_id"], []), reviews
