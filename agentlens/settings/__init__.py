"""One optional agentlens.yaml."""

from agentlens.settings.load import load_settings
from agentlens.settings.root import Settings

__all__ = ["Settings", "load_settings"]
