"""Records to events: one module per log format, over a shared layer of message shapes."""

from agentlens.ingest.formats.reader import RecordReader, source_key

__all__ = ["RecordReader", "source_key"]
