"""Tokens, cue words and values in English and Chinese text."""
