"""Forensics for LLM-agent logs."""

from typing import TYPE_CHECKING

from agentlens.errors import AgentlensError, UsageError
from agentlens.version import __version__ as __version__

__all__ = ["AgentlensError", "Monitor", "ScanResult", "Store", "UsageError", "Verdict", "scan"]

if TYPE_CHECKING:
    from agentlens.api import ScanResult, Store, scan
    from agentlens.live.monitor import Monitor, Verdict
else:
    # Every command and worker imports this package, so the API is loaded only when it is used.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'agentlens' has no attribute {name!r}")
        if name in ("Monitor", "Verdict"):
            from agentlens.live import monitor

            return getattr(monitor, name)
        from agentlens import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
