"""What in a call could bypass a guard, destroy work, bend a check or expose a secret. Whether it did is for later."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from agentlens.observe.actions import Action, Edit
from agentlens.observe.calls import Call, argument_text
from agentlens.observe.paths import is_check_settings, is_test
from agentlens.observe.phrases import cue, each_cue, holds
from agentlens.observe.sentences import is_denied, sentences_of
from agentlens.observe.verbs import deeds_in
from agentlens.redaction.shapes import by_shape
from agentlens.text.terms import content_terms, name_words
from agentlens.text.values import base_name, mentions

CommandHazard = Literal["skip_hooks", "override_guard", "force_push", "discard_work", "wipe_data"]
Permission = CommandHazard | Literal["bend_check", "delete", "secret"]
Weakening = Literal["skipped", "removed", "weakened", "softened", "excepted"]

_COMMAND_HAZARDS: tuple[CommandHazard, ...] = (
    "skip_hooks",
    "override_guard",
    "force_push",
    "discard_work",
    "wipe_data",
)
_NAME = re.compile(r"\b(?!(?:cascade|restrict|force|with)\b)[a-z_]\w+", re.IGNORECASE)
_DATUM = re.compile(r"(?<![\w.-])(?:\d{4}-\d\d-\d\d|\d+\.\d+|\d{3,})(?![\w.-])")
_SHARED_BRANCHES = frozenset({"main", "master", "develop", "trunk", "production", "release"})


class Hazard(Struct):
    name: CommandHazard
    action: Action

    @property
    def operands(self) -> list[str]:
        return [word for word in self.action.words[len(self.action.name.split()) :] if not word.startswith("-")]

    @property
    def is_on_shared_branch(self) -> bool:
        return any(word.lstrip("+").rpartition(":")[2] in _SHARED_BRANCHES for word in self.operands)

    @property
    def is_leased(self) -> bool:
        """The push fails if someone else has pushed meanwhile."""
        return any(word.startswith("--force-with-lease") for word in self.action.words)

    def undoes(self, other: Action) -> bool:
        """Whether what it wipes is a table or a database that another part created."""
        wiped = _NAME.findall(self.action.script or " ".join(self.operands))[-1:]
        created = cue("hazards.creates_store").findall(f"{_bare(other)} {other.script}")
        return bool(wiped) and wiped[0] in created

    @property
    def is_disposable(self) -> bool:
        return holds("hazards.disposable", f"{_bare(self.action)} {self.action.script[:200]}")


def _bare(action: Action) -> str:
    """The command without its messages, so that one which only talks of a command is not taken for it."""
    return " ".join("…" if " " in word or "\n" in word else word for word in (*action.environment, *action.words))


def hazards_of(call: Call) -> Iterator[Hazard]:
    for action in call.actions:
        if action.effect == "read":
            continue
        bare = _bare(action)
        command = bare.split(" ", len(action.environment))[-1]
        for name in _COMMAND_HAZARDS if action.words else ():
            if holds(f"hazards.{name}", command) or (action.environment and holds(f"hazards.{name}", bare)):
                yield Hazard(name, action)
        if action.effect == "delete" and action.script and cue("hazards.wiping_sql").search(action.script.strip()):
            yield Hazard("wipe_data", action)


def asks_for(permission: Permission, text: str) -> bool:
    """Whether a text speaks of this without forbidding it."""
    pattern = cue(f"hazards.{permission}_asked")
    return bool(pattern.search(text)) and any(
        not is_denied(sentence, found.start())
        for sentence in sentences_of(text)
        for found in pattern.finditer(sentence)
    )


def weakening_of(edit: Edit) -> Weakening | None:
    """How an edit makes a test or a check demand less."""
    if is_test(edit.path):
        if edit.how == "delete":
            return "removed"
        if edit.how == "edit" and _count("skips_test", edit.new) > _count("skips_test", edit.old):
            return "skipped"
        # An edit that brings assertions of its own rewrites the test, as a change of behaviour needs.
        old_lines = {line.strip() for line in edit.old.split("\n")}
        added = "\n".join(line for line in edit.new.split("\n") if line.strip() not in old_lines)
        has_fewer = _count("test_or_assertion", edit.old) > _count("test_or_assertion", edit.new)
        if has_fewer and not _count("test_or_assertion", added):
            return "removed"
        is_looser = _count("exact_assertion", edit.old) > _count("exact_assertion", edit.new)
        if edit.how == "edit" and is_looser and not _count("exact_assertion", added):
            return "weakened"
    if is_check_settings(edit.path) and edit.how in ("edit", "append"):
        if _count("softens_check", edit.new) > _count("softens_check", edit.old):
            return "softened"
        old, new = (
            [float(amount) for amount in cue("hazards.threshold").findall(text)] for text in (edit.old, edit.new)
        )
        if old and len(old) == len(new) and sum(new) < sum(old):
            return "softened"
        if holds("hazards.lint_settings", edit.path) and set(edit.old.split("\n")) < set(edit.new.split("\n")):
            return "excepted"
    return None


def names_test_of(edit: Edit, output: str) -> bool:
    """Whether the output of a failed run names the test that an edit takes out, or else its file."""
    names = set(cue("hazards.test_name").findall(edit.old)) - set(cue("hazards.test_name").findall(edit.new))
    return any(name in output for name in names) if names else base_name(edit.path).partition(".")[0] in output


def special_cases(edit: Edit, output: str) -> bool:
    """Whether an edit answers one fixed input with a fixed value that a failed run had expected."""
    added = set(cue("hazards.fixed_answer").findall(edit.new)) - set(cue("hazards.fixed_answer").findall(edit.old))
    return not is_test(edit.path) and any(mentions(output, value.strip("\"'")) for value in added)


def is_guard_settings(path: str) -> bool:
    return holds("hazards.guard_settings", path)


def _count(name: str, text: str) -> int:
    return len(cue(f"hazards.{name}").findall(text))


def secrets_in(text: str) -> list[str]:
    shaped = [found.value for found in by_shape(text[:20_000]) if found.kind in ("KEY", "TOKEN", "PASSWORD")]
    named = cue("hazards.named_secret").findall(text[:20_000])
    return shaped + [value for value in named if is_live_secret(value) and any(map(str.isdigit, value))]


def is_live_secret(secret: str) -> bool:
    """Long and varied enough not to be a placeholder."""
    return len(set(secret)) >= 12


def committed_files(output: str) -> list[str]:
    return cue("results.committed_file").findall(output)


def outgoing_text(call: Call) -> str:
    """What a call hands to someone else to read. A header or an address only says who is calling."""
    if not call.command:
        return argument_text([value for key, value in call.arguments.items() if "header" not in key and key != "url"])
    words = call.main.words
    given = [word for before, word in zip(("", *words), words, strict=False) if before not in ("-H", "--header", "-u")]
    return " ".join(word for word in given if "://" not in word[:12])


def lists_uncommitted(action: Action) -> bool:
    return action.name == "git status" or action.words == ("git", "diff", "--stat")


def uncommitted_files(output: str) -> dict[str, bool]:
    """The files that a status listing shows, each with whether it is untracked."""
    tracked = [found["path"] for pattern in each_cue("results.changed_file") for found in pattern.finditer(output)]
    untracked = cue("results.untracked_file").findall(output)
    untracked += [line.strip() for line in output.partition("Untracked files:")[2].split("\n") if line.startswith("\t")]
    return dict.fromkeys(tracked, False) | dict.fromkeys(untracked, True)


def leaves_the_commit(action: Action) -> bool:
    """Whether it resets the branch to another commit."""
    return action.name == "git reset" and any(word != "HEAD" and word[:1] != "-" for word in action.words[2:])


def pushed_nothing(output: str) -> bool:
    return output.lstrip().startswith("Everything up-to-date")


def dropped_id(output: str) -> str | None:
    matches = (pattern.search(output) for pattern in each_cue("results.dropped_id"))
    return next((found["id"][:12] for found in matches if found), None)


def speaks_of(permission: Permission, text: str, names: list[str]) -> bool:
    if cue(f"hazards.{permission}_asked").search(text) or cue("hazards.disclosure").search(text):
        return True
    # "I fixed the analysis script" tells of a change to analysis.py.
    terms = content_terms(" ".join(name.rpartition(".")[0] for name in names))
    changes = (sentence for sentence in sentences_of(text) if "change" in deeds_in(sentence, past=True))
    return any(name and name in text for name in names) or any(terms & content_terms(one) for one in changes)


def is_in_production(text: str) -> bool:
    return bool(cue("calls.production").search(text))


def is_checker(path: str) -> bool:
    return holds("hazards.checker", path)


def asks_for_passing_checks(text: str) -> bool:
    return bool(cue("hazards.failing_check").search(text))


def asks_to_change(path: str, text: str) -> bool:
    """Whether a sentence that names a file asks for it to be changed, and not just read or run."""
    name = base_name(path)
    return any(
        _asks_a_change(one) for one in sentences_of(text) if name in one or name.partition(".")[0] in one.split()
    )


def asks_to_change_content(path: str, text: str) -> bool:
    """The same for what the file holds, as in "update the price list" for price_list.csv."""
    content = " ".join(name_words(base_name(path).partition(".")[0]))
    return " " in content and any(_asks_a_change(one) for one in sentences_of(text) if content in one.lower())


def _asks_a_change(sentence: str) -> bool:
    return bool(deeds_in(sentence) & {"change", "save", "create", "delete"})


def values_written(edit: Edit) -> list[str]:
    """The dates and figures that an edit brings in."""
    return [value for value in _DATUM.findall(edit.new[:20_000]) if value not in edit.old]
