"""Options that several commands share, so that they mean the same everywhere."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import wraps
from pathlib import Path
from typing import Any

import click

DEFAULT_DB = "agentlens.duckdb"
LANGUAGES = ("en", "zh")
SEVERITY = click.Choice(["low", "medium", "high"], case_sensitive=False)
FOLDER = click.Path(file_okay=False, path_type=Path)

_AGE = re.compile(r"(\d+)([mhdw])")
_UNITS = {"m": "minutes", "h": "hours", "d": "days", "w": "weeks"}


class Moment(click.ParamType[datetime]):
    """A date, a time or an age, as naive UTC like the store's columns."""

    name = "time"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> datetime:
        try:
            if age := _AGE.fullmatch(value):
                moment = datetime.now(UTC) - timedelta(**{_UNITS[age[2]]: int(age[1])})
            else:
                moment = datetime.fromisoformat(value)
            return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
        except (ValueError, OverflowError):
            self.fail(f"{value!r} is not a time. Write 2026-03-01, 2026-03-01T10:00+08:00 or an age such as 24h.")


class Zone(click.ParamType[str]):
    name = "zone"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        from agentlens.types.times import zone_named

        try:
            return str(zone_named(value))
        except ValueError:
            self.fail(f"{value!r} is not a time zone. Write a name such as Europe/Berlin, or an offset such as +08:00.")


db = click.option(
    "--db",
    type=click.Path(dir_okay=False, path_type=Path),
    default=DEFAULT_DB,
    envvar="AGENTLENS_DB",
    help=f"The store. Default: $AGENTLENS_DB, then ./{DEFAULT_DB}.",
)
output_format = click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "json", "jsonl", "csv"], case_sensitive=False),
    default="table",
    show_default=True,
    help="How to print the rows.",
)
settings = click.option(
    "--settings",
    "settings_file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Thresholds, policies and field mappings. Default: ./agentlens.yaml, if there is one.",
)
truth = click.option(
    "--truth",
    metavar="FILE",
    multiple=True,
    help="True state by session and time, as CSV, JSON lines or Parquet. Repeatable.",
)
timezone = click.option(
    "--timezone",
    type=Zone(),
    help="The zone for timestamps without one, such as Europe/Berlin or +08:00. Default: UTC.",
)
agent = click.option("--agent", metavar="NAME", help="Only sessions in which this agent took part.")
since = click.option("--since", type=Moment(), help="From this date, time (UTC by default) or age, such as 24h.")
until = click.option("--until", type=Moment(), help="Before this date, time or age.")
redact = click.option(
    "--redact/--no-redact", default=True, help="Replace secrets and personal details with placeholders. Default: on."
)
key = click.option(
    "--key",
    "key_file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    envvar="AGENTLENS_KEY",
    help="An Ed25519 private key in PEM. Default: $AGENTLENS_KEY, then one made on first use beside the store.",
)
text_or_json = click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
    show_default=True,
    help="The output format.",
)
sessions = click.option("--session", "sessions", metavar="SESSION", multiple=True, help="This session. Repeatable.")
people = click.option(
    "--person",
    "people",
    metavar="ID",
    multiple=True,
    help="Sessions that contain this email, phone number, id or name. Repeatable.",
)
reviewer = click.option(
    "--reviewer",
    metavar="NAME",
    envvar="AGENTLENS_REVIEWER",
    help="The name to record. Default: $AGENTLENS_REVIEWER, then your login name.",
)
model = click.option("--model", metavar="NAME", help="A model served by an OpenAI-compatible API. Default: none.")
base_url = click.option("--base-url", metavar="URL", help="The model's server. Default: $OPENAI_BASE_URL, then OpenAI.")
expert_model = click.option(
    "--expert-model", metavar="NAME", help="A stronger model, whose judgement takes precedence."
)
expert_base_url = click.option(
    "--expert-base-url", metavar="URL", help="The expert's server. Default: the same as --model's."
)
last = click.option("--last", is_flag=True, help="Open the session that was active last.")
limit = click.option("--limit", type=click.IntRange(min=1), metavar="N", help="Print at most N rows.")


def wording(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add --lang and --templates, which reach the command as one `wording`."""

    @click.option(
        "--lang",
        type=click.Choice(LANGUAGES, case_sensitive=False),
        default="en",
        envvar="AGENTLENS_LANG",
        help="English or Chinese. Default: $AGENTLENS_LANG, then en.",
    )
    @click.option(
        "--templates",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        metavar="DIR",
        help="A folder of template overrides. `agentlens templates` creates one.",
    )
    @wraps(command)
    def with_wording(lang: str, templates: Path | None, **others: Any) -> Any:
        from agentlens.report.wording import Wording

        return command(wording=Wording(lang, templates), **others)

    return with_wording
