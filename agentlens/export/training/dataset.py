"""Write train.jsonl and validation.jsonl."""

from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path

import msgspec
from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateError

from agentlens.errors import UsageError
from agentlens.export.families import roots_of
from agentlens.export.training.examples import examples
from agentlens.export.training.reviewed_steps import verdicts_by_session
from agentlens.export.training.split import held_out
from agentlens.export.training.targets import Targets
from agentlens.files import replacing
from agentlens.report.catalogue import TEMPLATES
from agentlens.report.wording import Wording
from agentlens.store.store import Store

FILES = ("train.jsonl", "validation.jsonl")
_PROMPT = "monitor.md.j2"


def write_dataset(
    store: Store, chosen: Sequence[str], out: Path, sources: Collection[str], share: float, templates: Path | None
) -> Counter[str]:
    """Return the number of examples in each file and from each source."""
    # English whatever the reader's language, like the prompt and the store's own columns.
    instructions, wording = _instructions(templates), Wording(overrides=templates)
    with store:
        stored_id = {store.clean(session_id): session_id for session_id in roots_of(store, chosen)}
        validating, verdicts = held_out(store, share), verdicts_by_session(store)
    counts: Counter[str] = Counter()
    with replacing(out / FILES[0]) as train, replacing(out / FILES[1]) as validation:
        for analysis in store.analyses(stored_id.values()):
            session_id = stored_id[analysis.session.session_id]
            name, file = (FILES[1], validation) if session_id in validating else (FILES[0], train)
            targets = Targets(analysis, verdicts[session_id], sources, wording)
            for example in examples(analysis.session, targets, instructions):
                file.write(msgspec.json.encode(example) + b"\n")
                counts.update([name, example["metadata"]["source"]])
    return counts


def _instructions(overrides: Path | None) -> str:
    loader = FileSystemLoader([root / "prompts" for root in (overrides, TEMPLATES) if root], encoding="utf-8-sig")
    try:
        return Environment(loader=loader, undefined=StrictUndefined).get_template(_PROMPT).render().strip()
    except (TemplateError, UnicodeError) as problem:
        raise UsageError(f"prompts/{_PROMPT}: {problem}. Correct it, or delete it to use the shipped one.") from None
