"""Decide what is new in each file."""
