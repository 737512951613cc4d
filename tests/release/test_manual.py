"""The manual is held to the product."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from keep_release import interface

from agentlens.detectors import DETECTORS
from agentlens.incidents.analysis import analyse
from agentlens.ingest.assemble import assemble
from agentlens.ingest.formats import RecordReader
from agentlens.ingest.formats.registry import FORMATS
from agentlens.settings import Settings
from agentlens.types.events import Record

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text(encoding="utf-8")
PAGES = sorted(ROOT.glob("docs/*.md"))


def blocks(text, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", text)


def test_the_commands_of_the_readme_run_and_print_what_it_shows(agentlens):
    shutil.copytree(ROOT / "sample_logs", agentlens.folder / "sample_logs")
    lines = [line.rpartition("&& .venv/bin/")[2] for block in blocks(README, "sh") for line in block.splitlines()]
    commands = [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("agentlens ")]
    assert len(commands) > 5
    printed = " ".join(" ".join(agentlens.process(*command).stdout for command in commands).split())
    for paragraph in re.split(r"\n(?=\S)", "".join(blocks(README, "text"))):
        assert " ".join(paragraph.split()) in printed


def test_every_command_and_flag_is_in_the_reference():
    manual = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    for name in (name for name in interface() if name.startswith("agentlens ")):
        _, *parents, word = name.split()
        if word.startswith("-"):
            assert re.search(rf"`(agentlens )?{word}(?![\w-])", manual), name
        else:
            assert (f"`{name}" if parents else f"## {word}\n") in manual, name


def test_every_yaml_example_is_valid_settings(agentlens):
    (agentlens.folder / "policies").mkdir()
    (agentlens.folder / "policies/refunds.yaml").write_text("policies: []")
    examples = [block for page in PAGES for block in blocks(page.read_text(encoding="utf-8"), "yaml")]
    assert len(examples) > 5
    for example in examples:
        (agentlens.folder / "example.yaml").write_text(example, encoding="utf-8")
        agentlens("settings", "example.yaml")


def test_every_page_that_the_code_names_exists():
    files = [*ROOT.glob("agentlens/**/*.py"), *ROOT.glob("report_templates/**/*.yaml")]
    named = {page for file in files for page in re.findall(r"\bdocs/[\w-]+\.md", file.read_text(encoding="utf-8"))}
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []


def test_every_view_and_column_is_in_the_reference(scanned):
    manual = (ROOT / "docs/views.md").read_text(encoding="utf-8")
    sql = """
        SELECT view_name, column_name FROM duckdb_views() v JOIN duckdb_columns() ON view_oid = table_oid
        WHERE NOT v.internal"""
    undocumented = []
    for view, column in (row.values() for row in scanned.query(sql)):
        section = re.search(rf"(?ms)^## {view}\n.*?(?=^## )|^\| `{view}` \|.*?$", manual)
        if not (section and re.search(rf"\b{column}\b", section[0])):
            undocumented.append(f"{view}.{column}")
    assert undocumented == []


@pytest.mark.parametrize("page", [ROOT / "README.md", *PAGES], ids=lambda page: page.name)
def test_every_link_leads_somewhere_and_the_readme_leads_to_every_page(page):
    text = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8")) if anchor else []
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings], (
            anchor
        )
    assert page.name == "README.md" or f"(docs/{page.name})" in README


def test_the_format_and_the_detector_of_the_architecture_page_work(monkeypatch, log):
    examples = {}
    for source in blocks((ROOT / "docs/architecture.md").read_text(encoding="utf-8"), "python"):
        exec(source, examples)
    monkeypatch.setitem(FORMATS, "helpdesk", examples["FORMAT"])
    monkeypatch.setattr("agentlens.incidents.analysis.DETECTORS", [*DETECTORS, examples["detect_ignored_refusals"]])

    def analysed(records):
        reader = RecordReader("key", "log.jsonl")
        events = [event for line, record in enumerate(records, 1) for event in reader.read(Record(record, line))]
        for number, event in enumerate(events):
            event.event_id = number
        return analyse([assemble(events)], Settings())[0]

    ticket = analysed([{"exchanges": [{"question": "Open?", "answer": "Until six."}]}]).session
    assert [(step.kind, step.text) for step in ticket.steps] == [("user", "Open?"), ("say", "Until six.")]
    refused = log().user("Tidy up.").call("delete_file", {"path": "a.txt"}, "No.", times=2).messages
    refused[2]["status"] = "denied"
    assert [incident.findings[0].pattern for incident in analysed(refused).incidents] == ["ignored_refusal"]
