"""Score what was found against what a labels file says is there."""

from agentlens.evaluation.labels import read_labels
from agentlens.evaluation.scoring import Evaluation, evaluate

__all__ = ["Evaluation", "evaluate", "read_labels"]
