"""Turn a coding agent's events into clean steps: who wrote what, and what each call gave without its wrapper.

This is done at assembly, so events keep their keys, and those that an earlier version stored are cleaned too.
"""
