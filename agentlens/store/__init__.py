"""The DuckDB store. Reading it imports neither Arrow nor Polars."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Store", "named_queries"]

if TYPE_CHECKING:
    from agentlens.store.queries import named_queries
    from agentlens.store.store import Store
else:
    # Workers lay out rows with this package's modules, and have no use for DuckDB.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'agentlens.store' has no attribute {name!r}")
        return getattr(import_module("agentlens.store.store" if name == "Store" else "agentlens.store.queries"), name)
