"""Styles and scripts go inside each page, and its Content-Security-Policy admits them alone, by their digests."""

from base64 import b64encode
from hashlib import sha256
from typing import NamedTuple

from jinja2 import Environment
from markupsafe import Markup


class Asset(NamedTuple):
    text: Markup
    # As a policy names it.
    source: str


class Assets(dict[str, Asset]):
    """By file name. They are found as templates are, so a user's folder can override them."""

    def __init__(self, environment: Environment) -> None:
        self._environment = environment

    def __missing__(self, name: str) -> Asset:
        text = self._environment.get_template(name).render()
        digest = b64encode(sha256(text.encode()).digest()).decode()
        self[name] = Asset(Markup(text), Markup(f"'sha256-{digest}'"))
        return self[name]
