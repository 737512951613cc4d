"""Beliefs, goals, intents and knowledge, built step by step from what `observe` reads."""
