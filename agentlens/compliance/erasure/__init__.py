"""Erase sessions, and hold those that must stay."""
