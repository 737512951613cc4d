"""Score findings against a labels file."""

from agentlens.evaluation.labels import read_labels
from agentlens.evaluation.scoring import Evaluation, evaluate

__all__ = ["Evaluation", "evaluate", "read_labels"]
