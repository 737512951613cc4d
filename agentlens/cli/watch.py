import select
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from agentlens.cli import console, options
from agentlens.cli.status import Status

if TYPE_CHECKING:
    from agentlens.report.wording import Wording

IDLE_SECONDS = 3600


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@options.redact
@options.settings
@options.timezone
@options.wording
def watch(
    paths: tuple[str, ...], redact: bool, settings_file: Path | None, timezone: str | None, wording: "Wording"
) -> Status:
    """Follow logs, and print each incident as it happens.

    PATH is a file, a folder or a glob, or - for a pipe. Each new or escalated incident is one redacted JSON line,
    with the advised action and a corrective message. Later steps may clear an incident. Nothing is stored.

    \b
    Examples:
      agentlens watch logs/
      kcat -C -u -q -b broker:9092 -t agent-logs -o end | agentlens watch -
    """
    import json
    import secrets
    from dataclasses import asdict

    from agentlens.live.engine import Engine
    from agentlens.live.following import follow
    from agentlens.report.spans import inert
    from agentlens.settings import load_settings
    from agentlens.types.events import Reject
    from agentlens.types.times import assuming_zone

    settings = load_settings(settings_file)
    # There is no store to keep a key in, so placeholders are stable for one run.
    redactor = settings.redaction.redactor(secrets.token_bytes(32)) if redact else None
    engine = Engine(settings, wording, redactor)
    status = Status.DONE

    def warn(name: str, reject: Reject) -> None:
        nonlocal status
        status = Status.REJECTED
        warning = f"Warning: {name}:{reject.line}: {reject.reason}"
        console.warn(redactor.text(warning) if redactor else warning)

    with suppress(KeyboardInterrupt), assuming_zone(timezone or "UTC"):
        for items in follow(paths, settings, warn):
            for verdict in engine.judge(items):
                line = json.dumps(asdict(verdict), ensure_ascii=False)
                # A session id may hold characters that a terminal would act on.
                console.show([line if inert(line) == line else json.dumps(asdict(verdict))])
            engine.drop_idle(IDLE_SECONDS)
            if not items and _reader_has_gone():
                return Status.UNFINISHED
    return status


def _reader_has_gone() -> bool:
    """Detect a closed stdout, so that `watch | head -1` ends without waiting for another verdict."""
    if not hasattr(select, "poll"):  # Windows tells only when the next line is written.
        return False
    stdout = select.poll()
    stdout.register(1, 0)
    return any(events & (select.POLLERR | select.POLLHUP) for _, events in stdout.poll(0))
