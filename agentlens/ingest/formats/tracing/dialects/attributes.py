"""Ways of taking values out of a span's attributes."""

from typing import Any

from agentlens.ingest.formats import spellings
from agentlens.ingest.formats.format import Fields
from agentlens.ingest.formats.shapes.strings import captured
from agentlens.ingest.formats.values import as_count, as_list, as_name, as_object, decoded

_ADK_PLACEHOLDERS = ("<not specified>", "<not serializable>")


def is_withheld(value: object) -> bool:
    """Whether content is missing, or is only the mark that an instrumentor leaves in its place."""
    return value is None or (isinstance(value, str) and (captured(value) is None or value in _ADK_PLACEHOLDERS))


def name_at(attributes: Fields, *keys: str) -> str | None:
    return next((name for key in keys if key in attributes and (name := as_name(attributes[key]))), None)


def count_at(attributes: Fields, *keys: str) -> int | None:
    return next((n for key in keys if key in attributes and (n := as_count(attributes[key])) is not None), None)


def speaks(attributes: Fields, *prefixes: str) -> bool:
    return any(key.startswith(prefixes) for key in attributes)


def under(attributes: Fields, prefix: str) -> Fields:
    return {key.removeprefix(prefix): value for key, value in attributes.items() if key.startswith(prefix)}


def entries(attributes: Fields, prefix: str) -> list[Fields]:
    """The objects of a list that is spread over keys such as `prefix.0.role`, or is held whole under `prefix`."""
    numbered: dict[int, Fields] = {}
    start = prefix + "."
    for key, value in attributes.items():
        if key.startswith(start):
            index, _, rest = key[len(start) :].partition(".")
            if (number := as_count(index)) is not None:
                numbered.setdefault(number, {})[rest] = value
    if numbered:
        return [numbered[number] for number in sorted(numbered)]
    return [dotted(entry) for entry in as_list(attributes.get(prefix)) if isinstance(entry, dict)]


def dotted(fields: Fields, prefix: str = "") -> Fields:
    """Nested objects as dotted keys. Each object also stays whole under its own key, since it may be content."""
    flat: Fields = {}
    for key, value in fields.items():
        if value is not None:
            flat[f"{prefix}{key}"] = value
            if isinstance(value, dict):
                flat |= dotted(value, f"{prefix}{key}.")
    return flat


def tool_names(definitions: object) -> list[str]:
    listed = [decoded(definition) for definition in as_list(definitions)]
    named = [{"name": entry} if isinstance(entry, str) else entry for entry in listed]
    return list(spellings.session_details({"tools": named}).get("tools", ()))


def messages_in(value: object) -> list[Any]:
    """The messages of a list, or of a raw request or response. Text that is not JSON is one message."""
    found = decoded(value)
    if isinstance(found, list):
        return [message for entry in found for message in (entry if isinstance(entry, list) else [entry])]
    if not isinstance(found, dict):
        return [value] if isinstance(value, str) and value else []
    if choices := as_list(found.get("choices")):
        return messages_in(as_object(choices[0]).get("message"))
    if "role" in found:
        return [found]
    key = next((key for key in ("messages", "prompt", "task", "input", "output") if found.get(key)), None)
    return messages_in(found[key]) if key else []


def system_message(content: object) -> list[Any]:
    """Instructions, as text or as a list of parts, in the form of a message."""
    if not content:
        return []
    parts = [as_object(part) for part in as_list(content)]
    texts = [text for part in parts if isinstance(text := part.get("content") or part.get("text"), str)]
    return [{"role": "system", "content": "\n".join(texts) or None if any(parts) else content}]
