"""Compare the sessions of two prompt versions, models or agents."""

from collections import defaultdict
from typing import Any, NamedTuple, get_args

from agentlens.errors import UsageError
from agentlens.rates.chance import Rate, chance_of_rise
from agentlens.rates.links import Dimension
from agentlens.settings import Settings
from agentlens.settings.root import known_settings
from agentlens.store.queries import listed, sql_file
from agentlens.store.store import Store
from agentlens.types.findings import Kind

# How often, at most, a release that is no worse is called worse. The measures share it equally.
FALSE_ALARMS = 0.05
NAMES_SHOWN = 10

SESSIONS = """
    SELECT side, count(*), count(*) FILTER (session_id IN (SELECT session_id FROM counted)),
        count(outcome), count(*) FILTER (outcome = 'failed')
    FROM sides GROUP BY side"""
KINDS = "SELECT side, kind, count(DISTINCT session_id) FROM counted GROUP BY ALL"
# A session in which a check could not run says nothing of its kind.
UNCHECKED = """
    SELECT side, kind, count(DISTINCT session_id)
    FROM unchecked JOIN sides USING (session_id) ANTI JOIN counted USING (session_id, kind) GROUP BY ALL"""
PROBLEMS = """
    SELECT side, signature, count(DISTINCT session_id) AS hits,
        first(incident_id ORDER BY severity_rank(severity) DESC, incident_id)
    FROM counted GROUP BY side, signature QUALIFY count(*) OVER (PARTITION BY signature) = 1
    ORDER BY hits DESC, signature"""


class Measure(NamedTuple):
    # "any", a kind of incident, or "failed".
    name: str
    base: Rate
    new: Rate
    # "worse" or "better" if beyond chance, "unchecked" if a side has no session to count, or else "no_difference".
    verdict: str
    chance_worse: float


class Problem(NamedTuple):
    """One that only one side has."""

    signature: str
    example: str
    rate: Rate


class Comparison(NamedTuple):
    by: Dimension
    base: str
    new: str
    measures: list[Measure]
    came: list[Problem]
    went: list[Problem]

    @property
    def is_worse(self) -> bool:
        return any(measure.verdict == "worse" for measure in self.measures)


def compare(store: Store, by: Dimension, base: str, new: str, settings: Settings) -> Comparison:
    if base == new:
        raise UsageError(f"BASE and NEW are both {base!r}. Name two that differ.")

    known = known_settings(settings)
    without_policies = listed(digest for digest, one in known.items() if not one.policies)
    without_expectations = listed(digest for digest, one in known.items() if not one.has_expectations)
    sides = sql_file("alerts/sides").replace("{BY}", by)

    def rows(sql: str) -> list[tuple[Any, ...]]:
        return store.select(sides + sql, [base, new, without_policies, without_expectations])[1]

    with store:
        totals = {side: counts for side, *counts in rows(SESSIONS)}
        for side, name in (("base", base), ("new", new)):
            if side not in totals:
                raise _unknown(store, by, name)
        hits, unchecked = ({(side, kind): n for side, kind, n in rows(sql)} for sql in (KINDS, UNCHECKED))
        problems = defaultdict(list)
        for side, signature, count, example in rows(PROBLEMS):
            problems[side].append(Problem(signature, example, Rate(count, totals[side][0])))

    def rates(side: str) -> dict[str, Rate]:
        sessions, with_incident, with_outcome, failed = totals[side]
        kinds = {
            kind: Rate(hits.get((side, kind), 0), sessions - unchecked.get((side, kind), 0)) for kind in get_args(Kind)
        }
        return {"any": Rate(with_incident, sessions), **kinds, "failed": Rate(failed, with_outcome)}

    return Comparison(by, base, new, _measures(rates("base"), rates("new")), problems["new"], problems["base"])


def _measures(base: dict[str, Rate], new: dict[str, Rate]) -> list[Measure]:
    checked = [name for name in base if base[name].sessions and new[name].sessions]
    bar = FALSE_ALARMS / max(1, sum(base[name].hits + new[name].hits > 0 for name in checked))
    measures = []
    for name, before in base.items():
        chance_worse = chance_of_rise(before, new[name])
        if name not in checked:
            verdict = "unchecked"
        elif chance_worse < bar:
            verdict = "worse"
        else:
            verdict = "better" if chance_of_rise(new[name], before) < bar else "no_difference"
        measures.append(Measure(name, before, new[name], verdict, chance_worse))
    return measures


def _unknown(store: Store, by: Dimension, name: str) -> UsageError:
    sql = f"SELECT {by} FROM sessions WHERE {by} IS NOT NULL GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT {NAMES_SHOWN}"
    names = [repr(store.clean(known)) for (known,) in store.select(sql)[1]]
    remedy = f"The commonest are {', '.join(names)}." if names else "Its logs record none. Choose another --by."
    return UsageError(f"{store.db} has no session whose {by} is {name!r}. {remedy}")
