"""Tell which test case a session is, if any."""

from typing import NamedTuple

from agentlens.detectors.expectations.known_state import KnownState
from agentlens.mind.state import Mind
from agentlens.settings import Settings
from agentlens.settings.patterns import matches
from agentlens.settings.worlds import Case
from agentlens.types.findings import Sentence, sentence


class Match(NamedTuple):
    case: Case
    # How many of the person's messages came before the case's first.
    turns_before: int = 0
    # The simulator played it, so its world is known to be the case's.
    simulated: bool = False


def session_prefix(settings: Settings, case: Case) -> str:
    return f"{settings.world.name if settings.world else ''}.{case.id}."


def case_of(mind: Mind, settings: Settings) -> tuple[Match | None, Sentence | None]:
    """The match, or why the log cannot tell."""
    for case in settings.test_cases:
        if mind.session.session_id.startswith(session_prefix(settings, case)):
            return Match(case, simulated=True), None
    asked = [match for case in settings.test_cases if (match := _asked_for(case, mind))]
    if not asked:
        return None, None
    state = KnownState(mind)
    for step in mind.session.steps:
        state.take_in(step)
    possible, certain = [], []
    for match in asked:
        wanted = {
            (name, key): value for name, own in match.case.initial_world_state.items() for key, value in own.items()
        }
        if all(state.first.get(place, value) == value for place, value in wanted.items()):
            possible.append(match)
            certain += [(len(wanted), match)] if wanted.keys() <= state.first.keys() else []
    # Of two cases that both fit, the one that says more about the world is the exception to the other.
    certain.sort(key=lambda fit: -fit[0])
    if certain and len(certain) == len(possible) and all(size < certain[0][0] for size, _ in certain[1:]):
        return certain[0][1], None
    return None, sentence("expected.which_case", cases=[match.case.id for match in possible]) if possible else None


def _asked_for(case: Case, mind: Mind) -> Match | None:
    opening = _plain(case.user_interactions[0].explicit_input)
    for at, turn in enumerate(mind.messages):
        text = turn.text
        if not turn.step.copied and (_plain(text) == opening or (case.recognise and matches(text, case.recognise))):
            return Match(case, at)
    return None


def _plain(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
