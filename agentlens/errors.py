"""Errors that a person can act on. Each message gives place, cause and remedy."""


class AgentlensError(Exception):
    """The work could not be finished (exit status 4)."""


class UsageError(AgentlensError):
    """The command or its settings are wrong (exit status 2)."""
