"""OpenTelemetry spans: OTLP/JSON, Tempo, Jaeger, console dumps and flat files.

These containers are one format, so that a span counts once even if two of them hold it.
"""

from collections.abc import Iterator

from agentlens.ingest.formats.format import Fields, MalformedError
from agentlens.ingest.formats.tracing.container import span_format
from agentlens.ingest.formats.tracing.otel import flat, jaeger, otlp
from agentlens.ingest.formats.tracing.span import Span

_CONTAINERS = ((otlp.matches, otlp.spans), (jaeger.matches, jaeger.spans), (flat.matches, flat.spans))


def _matches(fields: Fields) -> bool:
    return otlp.matches(fields) or jaeger.matches(fields) or flat.matches(fields)


def _spans(fields: Fields) -> Iterator[Span | MalformedError]:
    return next(spans for matches, spans in _CONTAINERS if matches(fields))(fields)


FORMAT = span_format("opentelemetry", _matches, _spans)
