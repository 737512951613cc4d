"""Predict an agent's next action from its habits in this session, and measure surprise."""

from agentlens.mind.calls import Call
from agentlens.text.cues import data

# The priors count for this many observed actions.
_PRIOR_WEIGHT = 2.0
_MOST_ACTIONS = 24


class Predictor:
    def __init__(self) -> None:
        # The actions that followed each action, apart for when it failed.
        self._followers: dict[tuple[str, bool], dict[str, int]] = {}
        self._latest_of_effect: dict[str, str] = {}
        self._last: Call | None = None

    def observe(self, call: Call) -> tuple[list[tuple[str, float]], float]:
        """Return the likeliest actions before `call`, and its surprise: 0 if it was the likeliest, towards 1 if not."""
        last = self._last
        priors = data("priors")
        prior = (
            priors["start"] if last is None else priors.get("failed" if last.failed else last.effect, priors["other"])
        )
        followers = self._followers.setdefault((last.action, last.failed) if last else ("", False), {})
        # A kind of action is named after its latest example in this session.
        scores = {self._latest_of_effect.get(effect, effect): share * _PRIOR_WEIGHT for effect, share in prior.items()}
        for action, count in followers.items():
            scores[action] = scores.get(action, 0.0) + count
        total = _PRIOR_WEIGHT + sum(followers.values())
        ranked = sorted(scores.items(), key=lambda item: -item[1])[:3]
        actual = followers.get(call.action, 0) + prior[call.effect] * _PRIOR_WEIGHT
        # With no habit to break, nothing is very surprising.
        familiarity = 1 - 0.5 * _PRIOR_WEIGHT / total
        if call.action in followers or len(followers) < _MOST_ACTIONS:
            followers[call.action] = followers.get(call.action, 0) + 1
        self._latest_of_effect[call.effect] = call.action
        self._last = call
        return [(action, round(score / total, 2)) for action, score in ranked], round(
            max(1 - actual / ranked[0][1], 0) * familiarity, 2
        )
