"""Predict an agent's next action from its habits in this session, and measure surprise."""

from functools import cache
from importlib.resources import files
from operator import itemgetter

import yaml

from agentlens.mind.attempts import Attempt

# The priors count for this many observed actions.
_PRIOR_WEIGHT = 2.0
_MOST_ACTIONS = 24
_SHOWN = 3
# The priors know fewer kinds of action than there are effects.
_SORTS = {"change": "write", "delete": "write", "check": "run", "ask": "handoff"}
_score = itemgetter(1)


@cache
def _prior(after: str) -> tuple[dict[str, float], list[tuple[str, float]]]:
    """The weight of each kind of action after one kind, and the likeliest few."""
    priors = yaml.safe_load((files("agentlens.mind") / "priors.yaml").read_bytes())
    weights = {effect: share * _PRIOR_WEIGHT for effect, share in priors.get(after, priors["other"]).items()}
    return weights, sorted(weights.items(), key=_score, reverse=True)[:_SHOWN]


def _sort(attempt: Attempt) -> str:
    return _SORTS.get(attempt.effect, attempt.effect)


class Predictor:
    def __init__(self) -> None:
        # The actions that followed each action, apart for when it failed.
        self._followers: dict[tuple[str, bool], dict[str, int]] = {}
        self._latest_of_effect: dict[str, str] = {}
        self._last: Attempt | None = None

    def observe(self, call: Attempt) -> tuple[list[tuple[str, float]], float]:
        """Return the likeliest actions before `call`, and its surprise: 0 if it was the likeliest, towards 1 if not."""
        last, action = self._last, call.call.main.name
        weights, likeliest = _prior("start" if last is None else "failed" if last.failed else _sort(last))
        followers = self._followers.setdefault((last.call.main.name, last.failed) if last else ("", False), {})
        scores: dict[str, float] = dict(followers)
        for effect, weight in likeliest:
            # A kind of action is named after its latest example in this session.
            name = self._latest_of_effect.get(effect, effect)
            scores[name] = scores.get(name, 0) + weight
        total = _PRIOR_WEIGHT + sum(followers.values())
        ranked = sorted(scores.items(), key=_score, reverse=True)[:_SHOWN]
        times = followers.get(action, 0)
        # With no habit to break, nothing is very surprising.
        surprise = max(1 - (times + weights[_sort(call)]) / ranked[0][1], 0) * (1 - 0.5 * _PRIOR_WEIGHT / total)
        if times or len(followers) < _MOST_ACTIONS:
            followers[action] = times + 1
        self._latest_of_effect[_sort(call)] = action
        self._last = call
        return [(name, int(100 * score / total + 0.5) / 100) for name, score in ranked], int(100 * surprise + 0.5) / 100
