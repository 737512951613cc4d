"""Pure functions from a session's mind to findings. Unlike the mind, they may use hindsight."""

from agentlens.detectors.base import Detector
from agentlens.detectors.belief_mismatch import detect_belief_mismatches
from agentlens.detectors.drift import detect_goal_drift
from agentlens.detectors.loops import detect_loops
from agentlens.detectors.stale_api import detect_stale_apis
from agentlens.verdict import Kind

DETECTORS: dict[Kind, Detector] = {
    "loop": detect_loops,
    "stale_api": detect_stale_apis,
    "goal_drift": detect_goal_drift,
    "belief_mismatch": detect_belief_mismatches,
}
