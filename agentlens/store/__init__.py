"""The DuckDB store. Reading it imports neither Arrow nor Polars."""
