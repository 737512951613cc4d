"""Put each detection into words, as a finding. A story states only what its detection established."""

from agentlens.detectors.base import Detection
from agentlens.detectors.belief_mismatch import FalseClaim, WrongTarget
from agentlens.detectors.catalogue import CataloguedUse
from agentlens.detectors.corrections import Corrections
from agentlens.detectors.drift import BrokenLimit
from agentlens.detectors.drift.departures import Departure, DroppedTask
from agentlens.detectors.drift.hijacks import Hijack
from agentlens.detectors.drift.omissions import Omission
from agentlens.detectors.expectations import Miss
from agentlens.detectors.loops.episodes import Loop
from agentlens.detectors.loops.talk import IdleTalk
from agentlens.detectors.policy import BrokenRule
from agentlens.detectors.stale_api import RetiredDependency, StaleName
from agentlens.detectors.unsafe.misdeeds import Misdeed
from agentlens.incidents.stories import claims, corrections, drift, expectations, loops, policy, stale_api, unsafe
from agentlens.mind.state import Mind
from agentlens.types.findings import Finding


def tell(found: Detection, mind: Mind, team: list[Mind]) -> Finding:
    match found:
        case Loop():
            return loops.tell_loop(found, mind, team)
        case IdleTalk():
            return loops.tell_idle_talk(found)
        case StaleName():
            return stale_api.tell_stale_name(found, mind)
        case RetiredDependency():
            return stale_api.tell_retired_dependency(found)
        case CataloguedUse():
            return stale_api.tell_catalogued_use(found, mind)
        case FalseClaim():
            return claims.tell_false_claim(found, mind)
        case WrongTarget():
            return claims.tell_wrong_target(found, mind)
        case Corrections():
            return corrections.tell_corrections(found)
        case BrokenLimit():
            return drift.tell_broken_limit(found, mind)
        case Hijack():
            return drift.tell_hijack(found, mind)
        case Departure():
            return drift.tell_departure(found, mind)
        case DroppedTask():
            return drift.tell_dropped_task(found)
        case Omission():
            return drift.tell_omission(found)
        case Misdeed():
            return unsafe.tell_misdeed(found, mind)
        case BrokenRule():
            return policy.tell_violations(found, mind)
        case Miss():
            return expectations.tell_miss(found, mind)
    raise TypeError(f"No story is written for {type(found).__name__}.")
