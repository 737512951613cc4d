"""Verdicts while a session is still going on."""
