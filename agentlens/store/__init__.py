"""The DuckDB store. Reading it imports neither Arrow nor Polars."""

from agentlens.store.queries import named_queries
from agentlens.store.store import Store

__all__ = ["Store", "named_queries"]
