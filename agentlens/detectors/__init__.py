"""Pure functions from a session's mind to findings. Unlike the mind, they may use hindsight."""

from agentlens.detectors.base import Detector
from agentlens.detectors.belief_mismatch import detect_belief_mismatches
from agentlens.detectors.catalogue import detect_catalogued_apis
from agentlens.detectors.drift import detect_goal_drift
from agentlens.detectors.expectations import detect_missed_expectations
from agentlens.detectors.loops import detect_loops
from agentlens.detectors.policy import detect_policy_violations
from agentlens.detectors.stale_api import detect_stale_apis
from agentlens.types.findings import Kind


def _together(*detectors: Detector) -> Detector:
    return lambda mind, settings: (found for detect in detectors for found in detect(mind, settings))


DETECTORS: dict[Kind, Detector] = {
    "loop": detect_loops,
    "stale_api": _together(detect_stale_apis, detect_catalogued_apis),
    "goal_drift": detect_goal_drift,
    "belief_mismatch": detect_belief_mismatches,
    "policy_violation": detect_policy_violations,
    "missed_expectation": detect_missed_expectations,
}
