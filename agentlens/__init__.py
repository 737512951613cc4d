"""Forensics for LLM-agent logs."""

from typing import TYPE_CHECKING

from agentlens.errors import AgentlensError, UsageError

__version__ = "0.1.0"
__all__ = ["AgentlensError", "ScanResult", "Store", "UsageError", "scan"]

if TYPE_CHECKING:
    from agentlens.api import ScanResult, Store, scan
else:
    # Every command and worker imports this package, so the API is loaded only when it is used.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'agentlens' has no attribute {name!r}")
        from agentlens import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
