"""Tracing exports, in three layers: containers give spans, dialects read their attributes, and messages are shared.

A container module ends with `FORMAT = span_format(name, matches, spans)`: see `container.py` and `span.py`.
"""
