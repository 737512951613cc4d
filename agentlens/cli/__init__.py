"""The command line. Each command is a module, which defers its heavy imports until it runs."""

from agentlens.cli.app import main

__all__ = ["main"]
