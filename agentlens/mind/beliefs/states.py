"""Check what the agent says a record's state is."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import islice

from msgspec import Struct

from agentlens.mind.beliefs.evidence import Evidence, fact_evidence
from agentlens.mind.facts import Fact, Facts
from agentlens.text.cues import data, holds, words
from agentlens.text.values import identifiers_in

_MOST_FIELDS = 5000


class _State(Struct):
    said: re.Pattern[str]
    holds: re.Pattern[str]
    excludes: re.Pattern[str]
    caused_by: re.Pattern[str]
    keys: frozenset[str]


@cache
def _states() -> list[_State]:
    patterns = ("said", "holds", "excludes", "caused_by")
    return [
        _State(
            **{name: re.compile(state[name], re.ASCII | re.IGNORECASE) for name in patterns},
            keys=words(state.get("keys", "status_keys")),
        )
        for state in data("states").values()
    ]


def check_states(text: str, facts: Facts) -> list[Evidence | None]:
    """One entry per state claimed: its evidence, or None."""
    found: list[Evidence | None] = []
    for state in _states():
        if not state.said.search(text):
            continue
        # The true state outranks the results, which may be wrong.
        truth, seen = (_verdict(state, pool, text) for pool in (reversed(facts.truth.values()), facts.fields()))
        verdict = truth or seen
        if verdict and (verdict[1] or not _changed_since(verdict[0], state, facts)):
            found.append(
                fact_evidence(*verdict, misled_by=seen[0].step if seen and seen[1] and not verdict[1] else None)
            )
        else:
            found.append(None)
    return found


def _verdict(state: _State, pool: Iterable[Fact], text: str) -> tuple[Fact, bool] | None:
    about = _about(
        [fact for fact in islice(pool, _MOST_FIELDS) if fact.key.lower() in state.keys], identifiers_in(text)
    )
    against = [
        fact
        for fact in about
        if state.excludes.search(fact.shown)
        or (holds("results.adverse", fact.shown) and not state.holds.search(fact.shown))
    ]
    # One record that fits is enough: the claim may be about that one.
    if fitting := next((fact for fact in about if fact not in against and state.holds.search(fact.shown)), None):
        return fitting, True
    undecided = [fact for fact in about if fact not in against and not holds("results.envelope_status", fact.shown)]
    return (against[0], False) if against and not undecided else None


def _about(candidates: list[Fact], named: list[str]) -> list[Fact]:
    """The newest of the facts, per record, that a sentence may be about."""
    newest: dict[tuple[frozenset[str], str], Fact] = {}
    for fact in candidates:
        newest.setdefault((frozenset(fact.entity), fact.key), fact)
    bare = {name.lstrip("#") for name in named}
    matching = [fact for fact in newest.values() if any(name.lstrip("#") in bare for name in fact.entity)]
    if matching:
        return [fact for fact in matching if fact.step == matching[0].step] if len(bare) == 1 else matching
    return [fact for fact in newest.values() if not (named and fact.entity)]


def _changed_since(fact: Fact, state: _State, facts: Facts) -> bool:
    """Whether a later call may have put the record in the claimed state, or a later result said so in prose."""
    for call in facts.answered:
        if call.last_step > fact.step and call.succeeded:
            caused = call.effect != "read" and state.caused_by.search(" ".join(call.verbs))
            if caused or state.said.search((call.result.text or "")[:2000] if call.result else ""):
                return True
    return False
