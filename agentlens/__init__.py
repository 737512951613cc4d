"""Forensics for LLM-agent logs."""

__version__ = "0.1.0"
