"""`scan --local`: find the logs of this machine's coding agents, and say where they are."""

from agentlens.cli import console
from agentlens.errors import UsageError
from agentlens.ingest.sources.local import known_agents, local_logs
from agentlens.report.wording import Wording


def local_paths(wording: Wording, *, announce: bool, required: bool) -> tuple[str, ...]:
    found = local_logs()
    if required and not found:
        raise UsageError(wording.label("scan.local_none", agents=known_agents()))
    for place, files in found.items() if announce else ():
        console.warn(wording.label("scan.local", agent=place.agent, files=files, folder=str(place.folder)))
    return tuple(place.glob for place in found)
