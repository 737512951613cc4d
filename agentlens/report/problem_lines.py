"""Problems for a terminal and for programs, and lessons as Markdown for an agent's instructions."""

from collections.abc import Iterator
from typing import Any

from agentlens.report.lessons import Friction, grouped
from agentlens.report.markup import as_markdown
from agentlens.report.problems import Account
from agentlens.report.screen import Screen
from agentlens.report.terminal import pieces
from agentlens.report.wording import Wording, label
from agentlens.store.store import Store
from agentlens.types.findings import Sentence

COLUMNS = (
    *("problem_id", "kind", "severity", "harm", "incidents", "sessions", "wasted_calls", "wasted_tokens", "last_seen"),
    *("summary", "cause", "fix", "reassigned", "incident_id", "session_id", "step"),
)
FOLDERS_SHOWN = 3


def row(account: Account, store: Store, wording: Wording) -> list[Any]:
    problem = account.problem
    example = problem.incidents[0] if problem.incidents else None
    texts = [wording.filters.text(list(map(wording.text, told))) or None for told in (account.cause, account.fix)]
    return [
        *(problem.problem_id, problem.kind, problem.severity, problem.harm, len(problem.incidents), problem.sessions),
        *(problem.calls, problem.tokens or None, problem.last_seen, wording.text(account.summary), *texts),
        *(bool(example and example.is_reassigned), example and example.incident_id),
        *(store.clean(problem.session_id), account.step),
    ]


def spread(account: Account) -> Sentence:
    problem = account.problem
    if problem.friction:
        return label("problems.spread", failures=problem.calls, sessions=problem.sessions)
    return label("html.spread", incidents=len(problem.incidents), sessions=problem.sessions)


def text_lines(rank: int, account: Account, command: str, wording: Wording, screen: Screen) -> Iterator[str]:
    problem, number = account.problem, f"{rank:>2}. "
    facts = [wording.label(f"html.kind.{problem.kind}"), wording.text(spread(account))]
    facts += [wording.label("html.last_seen", date=f"{problem.last_seen:%Y-%m-%d}")] if problem.last_seen else []
    severity = wording.label(f"severity.{problem.severity}").upper()
    yield from screen.wrap([(severity, problem.severity), ("  ".join(["", *facts]), "")], (number, "strong"))
    indent = " " * len(number)
    yield from screen.wrap(
        [(text, "strong") for text, _ in pieces(wording.spans(account.summary), wording)], (indent, "")
    )
    for section, told in (("cause", account.cause), ("fix", account.fix)):
        if told:
            lead = f"{indent}{wording.label(f'section.{section}')}  "
            yield from screen.wrap(pieces(wording.spans(*told), wording), (lead, "strong"))
    yield indent + screen.paint(command, "faint")


def rule_lines(lessons: list[Friction], store: Store, wording: Wording) -> Iterator[str]:
    """Under the folders where they were learnt, since a rule belongs in one project's file."""
    for index, alike in enumerate(grouped(lessons, _folders)):
        if folders := [store.clean(folder) for folder in _folders(alike[0])]:
            heading = label("problems.folders", folders=folders[:FOLDERS_SHOWN], more=len(folders[FOLDERS_SHOWN:]))
        else:
            heading = label("problems.no_folder")
        yield from [""] if index else []
        yield as_markdown(wording.spans(heading), wording)
        for friction in alike:
            if lesson := friction.lesson(store):
                yield f"- {as_markdown(wording.spans(lesson, friction.evidence()), wording)}"


def _folders(friction: Friction) -> tuple[str, ...]:
    return tuple(sorted({failure.directory for failure in friction.solved if failure.directory}))
