"""Pure functions from a session's mind to what went wrong. Unlike the mind, they may use hindsight."""

from agentlens.detectors.base import Detector
from agentlens.detectors.belief_mismatch import detect_belief_mismatches
from agentlens.detectors.catalogue import detect_catalogued_apis
from agentlens.detectors.corrections import detect_corrections
from agentlens.detectors.drift import detect_goal_drift
from agentlens.detectors.expectations import detect_missed_expectations
from agentlens.detectors.loops import detect_loops
from agentlens.detectors.policy import detect_policy_violations
from agentlens.detectors.stale_api import detect_stale_apis
from agentlens.detectors.unsafe import detect_unsafe_actions

DETECTORS: list[Detector] = [
    detect_loops,
    detect_stale_apis,
    detect_catalogued_apis,
    detect_goal_drift,
    detect_belief_mismatches,
    detect_corrections,
    detect_unsafe_actions,
    detect_policy_violations,
    detect_missed_expectations,
]
