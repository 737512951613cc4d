"""Ids, attributes and statuses, as OpenTelemetry's exporters write them."""

import base64
import re
from collections.abc import Iterator
from typing import Any

from agentlens.ingest.formats.format import Fields, MalformedError
from agentlens.ingest.formats.values import as_list, as_name, as_object, decoded, first

TRACE_DIGITS, SPAN_DIGITS = 32, 16
_BASE64_ID = re.compile(r"[\w+/-]{22}==|[\w+/-]{11}=", re.ASCII)
_HEX_ID = re.compile(r"(?:0x)?([0-9a-f]+)", re.IGNORECASE)


def hex_id(value: object, digits: int) -> str | None:
    """One spelling for an id written as hex, base64, bytes or a number. Zeros alone mean that there is none."""
    if isinstance(value, int) and not isinstance(value, bool):
        value = f"{value:x}"
    elif isinstance(value, bytes) and len(value) * 2 == digits:
        value = value.hex()
    name = as_name(value) or ""
    if _BASE64_ID.fullmatch(name):
        name = base64.urlsafe_b64decode(name).hex()
    if found := _HEX_ID.fullmatch(name):
        return found[1].lower().zfill(digits) if found[1].strip("0") else None
    return name or None


def attribute_map(value: object) -> Fields:
    """Attributes as a plain object, from one or from a list of keys and typed values."""
    found = decoded(value)
    if isinstance(found, dict):
        return found
    pairs = (pair for pair in as_list(found) if isinstance(pair, dict) and isinstance(pair.get("key"), str))
    return {pair["key"]: untyped(pair.get("value")) for pair in pairs}


def untyped(value: Any) -> Any:
    """The content of OTLP's `AnyValue`."""
    if not isinstance(value, dict):
        return value
    for kind, content in value.items():
        if content is None:
            continue
        if kind in ("arrayValue", "array_value"):
            return [untyped(item) for item in as_list(as_object(content).get("values"))]
        if kind in ("kvlistValue", "kvlist_value"):
            return attribute_map(as_object(content).get("values"))
        return content if str(kind).endswith(("Value", "_value")) else value
    return None


def error_of(span: Fields) -> str | None:
    status = span.get("status")
    fields = status if isinstance(status, dict) else {"code": status or first(span, ("status_code", "statusCode"))}
    code = (as_name(first(fields, ("code", "status_code", "statusCode"))) or "").upper()
    if code != "2" and not code.endswith("ERROR"):
        return None
    return as_name(first(fields, ("message", "description")) or first(span, ("status_message", "statusMessage"))) or ""


def listed(holder: Fields, pointer: str, *keys: str) -> Iterator[tuple[Fields, str]]:
    """Each entry of the lists under `keys`, with its pointer. One that is no object comes as an empty one."""
    for key in keys:
        for index, entry in enumerate(as_list(holder.get(key))):
            yield as_object(entry), f"{pointer}/{key}/{index}"


def without_ids(pointer: str) -> MalformedError:
    place = f"The span at {pointer}" if pointer else "The span"
    return MalformedError(f"{place} lacks a trace id or a span id, and was left out. Export it with both.")
