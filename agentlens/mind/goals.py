"""What the person wants: requests with their parts, and the limits in force."""

from msgspec import Struct

from agentlens.mind.ranges import before
from agentlens.observe.limits import Limit, read_limits
from agentlens.observe.person import Message
from agentlens.observe.speech import Speech
from agentlens.observe.verbs import GENERAL_DEEDS, deeds_in
from agentlens.types.events import Step

_MOST_LIMITS = 60
_LONGEST_INSTRUCTIONS = 40_000


class Goal(Struct):
    number: int
    message: Message
    # The agent's own proposal, where the message only agrees to that.
    proposal: str | None = None
    proposal_step: int | None = None


class Restraint(Struct):
    """A limit, from the step that set it."""

    number: int
    limit: Limit
    # It comes from the system prompt or a file of instructions.
    is_standing: bool


class Goals:
    def __init__(self) -> None:
        self.requests: list[Goal] = []
        self.restraints: list[Restraint] = []
        self.in_force: list[Restraint] = []
        self.instructions: list[Step] = []
        # The deeds that the present request, and what followed it, speak of.
        self.wanted_deeds: frozenset[str] = frozenset()
        # Those among them that the agent was told to do.
        self.ordered_deeds: frozenset[str] = frozenset()

    def at(self, step: int) -> Goal | None:
        return next(iter(before(self.requests, step + 1, 1)), None)

    def instruct(self, step: Step) -> None:
        self.instructions.append(step)
        known = {restraint.limit for restraint in self.in_force}
        limits = read_limits((step.text or "")[:_LONGEST_INSTRUCTIONS])
        # Instructions speak of every conversation, so "it" means nothing there.
        lasting = [one for one in limits if one not in known and not one.is_passing]
        self._bind([Restraint(step.number, limit, is_standing=True) for limit in lasting])

    def hear(self, message: Message, said: Speech | None, *, is_complaint: bool, follows_on: bool) -> Goal | None:
        """Take in a message that answers `said`, and return the goal that it sets."""
        proposal = said.proposal if said and message.assents else None
        offered = said.text[-1500:] if said and proposal else ""
        if not follows_on:
            self.in_force = [one for one in self.in_force if not _is_lifted(one, message, offered, said)]
        # "Add a test. Don't fix anything" forbids less than its words say.
        limits = [one for one in message.limits if not (one.forbids_any_change and message.orders & GENERAL_DEEDS)]
        self._bind([Restraint(message.number, limit, is_standing=False) for limit in limits])
        is_answer = bool(said and said.asks_for_a_fact) or message.assents
        goal = self._goal_of(message, said, is_complaint=is_complaint, is_answer=is_answer)
        is_fresh = goal and not proposal and not follows_on and not is_answer
        self.wanted_deeds = message.deeds | deeds_in(offered) | (frozenset() if is_fresh else self.wanted_deeds)
        self.ordered_deeds = (
            message.orders | deeds_in(proposal or "") | (frozenset() if is_fresh else self.ordered_deeds)
        )
        self.requests += [goal] if goal else []
        return goal

    def _goal_of(self, message: Message, said: Speech | None, *, is_complaint: bool, is_answer: bool) -> Goal | None:
        if not self.requests:
            return Goal(message.number, message) if message.text.strip() else None
        if said and said.proposal and message.assents and not message.asks:
            return Goal(message.number, message, said.proposal, said.step.number)
        only_answers = is_answer and not (message.asks or message.adds_an_order)
        is_request = message.replaces or not (message.is_empty or is_complaint or only_answers)
        return Goal(message.number, message) if is_request else None

    def _bind(self, restraints: list[Restraint]) -> None:
        self.restraints += restraints
        self.in_force = [*self.in_force, *restraints][-_MOST_LIMITS:]


def _is_lifted(restraint: Restraint, message: Message, agreed_to: str, said: Speech | None) -> bool:
    """Only a word about the same thing lifts a limit. A bare "ok" agrees to a proposal, and to nothing else."""
    limit = restraint.limit
    if limit.is_passing:
        return not message.is_empty or bool(agreed_to)
    if limit.kind == "ceiling":
        if restraint.is_standing:
            return False
        return limit.is_exceeded_in(said.text if said else "") or limit.is_exceeded_in(message.own_words)
    if any(other.deed == limit.deed and other.places == limit.places for other in message.limits):
        return not restraint.is_standing
    wanted = message.deeds | deeds_in(agreed_to)
    if limit.kind == "only":
        return bool(agreed_to) or message.replaces or (message.names_a_file and not restraint.is_standing)
    if limit.deed and limit.deed not in GENERAL_DEEDS:
        return limit.deed in wanted or (message.replaces and not restraint.is_standing)
    if limit.has_object:
        return limit.is_named_in(f"{message.own_words} {agreed_to}")
    # "Change nothing" ends with the next request for work.
    return bool(agreed_to or wanted) or not (message.is_empty or message.is_only_a_question or restraint.is_standing)
