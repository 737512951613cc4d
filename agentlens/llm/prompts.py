"""Render instructions from templates. Log text never enters them: it is sent separately, as JSON."""

import hashlib
import json
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateError

from agentlens.errors import UsageError
from agentlens.llm.endpoint import Messages
from agentlens.llm.replies import Shape, schema_of
from agentlens.report.catalogue import TEMPLATES


class Prompts:
    """`values` are what the templates may use, such as policies: the user's own words, never a log's."""

    def __init__(self, overrides: Path | None, shapes: list[Shape], **values: Any) -> None:
        folders = [root / "prompts" for root in (overrides, TEMPLATES) if root]
        loader = FileSystemLoader(folders, encoding="utf-8-sig")
        self._templates = Environment(loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
        self._texts = {
            shape.name: self.render(shape.name, schema=json.dumps(schema_of(shape), separators=(",", ":")), **values)
            for shape in shapes
        }
        self.reminder = self.render("again")
        self.version = hashlib.sha256(json.dumps([self._texts, self.reminder]).encode()).hexdigest()[:8]

    def messages(self, shape: Shape, data: dict[str, Any]) -> Messages:
        document = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
        # A server turns its own markers, such as <|im_end|>, into control tokens wherever they stand.
        document = document.replace("<|", "\\u003c|")
        return [{"role": "system", "content": self._texts[shape.name]}, {"role": "user", "content": document}]

    def render(self, name: str, **values: Any) -> str:
        try:
            return self._templates.get_template(f"{name}.md.j2").render(values).strip()
        except (TemplateError, UnicodeError) as problem:
            raise UsageError(
                f"prompts/{name}.md.j2: {problem}. Correct it, or delete it to use the shipped one."
            ) from None
