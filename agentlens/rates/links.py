"""Which prompt version, model or agent a rise goes with."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from agentlens.rates.chance import Rate, chance_of_rise

Dimension = Literal["prompt_version", "model", "agent"]

CHANCE = 1e-3
FEWEST_HITS = 2


class Group(NamedTuple):
    """The sessions of one prompt version, model or agent, before a rise and during it."""

    dimension: Dimension
    name: str
    before: Rate
    during: Rate


class Link(NamedTuple):
    dimension: Dimension
    name: str
    own: Rate
    others: Rate


def links_of(groups: Iterable[Group], before: Rate, during: Rate) -> list[Link]:
    """What came with the rise or, if nothing did, the model or agent to which it is confined."""
    arrived, confined = [], []
    for group in groups:
        if 2 * group.during.hits <= during.hits:
            continue
        # One that had run for long at the usual rate did not bring the rise.
        if chance_of_rise(group.before, group.during) > CHANCE:
            own = group.before.plus(group.during)
            arrived.append(Link(group.dimension, group.name, own, before.plus(during).minus(own)))
        if group.dimension != "prompt_version":
            confined.append(Link(group.dimension, group.name, group.during, during.minus(group.during)))
    return [*filter(is_beyond_chance, arrived)] or [*filter(is_beyond_chance, confined)]


def is_beyond_chance(link: Link) -> bool:
    return link.own.hits >= FEWEST_HITS and chance_of_rise(link.others, link.own) < CHANCE
