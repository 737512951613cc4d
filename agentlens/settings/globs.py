"""Match names against the globs in the settings."""

from fnmatch import fnmatchcase
from functools import lru_cache


@lru_cache(maxsize=8192)
def fits(name: str, *globs: str) -> bool:
    """Whether a glob fits a tool's or an agent's name, with or without the MCP server's prefix."""
    spellings = {name.lower(), name.lower().rpartition("__")[2]}
    return any(fnmatchcase(spelling, glob.lower()) for glob in globs for spelling in spellings)
