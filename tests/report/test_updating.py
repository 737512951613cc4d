"""A report over an earlier one renders only the pages that changed, and ends up the same as a fresh one."""

import os
import shutil

import pytest

from agentlens.report.pages import DIGESTS_FILE

INDEX = {"index.html", "index.md"}


def pages(folder):
    return {path.relative_to(folder).as_posix(): path for path in folder.rglob("[!.]*.*")}


@pytest.fixture
def update(agentlens, log, tmp_path):
    """Report again, and return the pages other than the index that were written."""
    parcel = log("parcel").user("Zorana Vorn sent it.").stuck()
    agentlens("scan", agentlens.write("logs/day.jsonl", parcel, log("refund").stuck("refund")), "--report", "report")

    def update(*flags):
        for path in pages(tmp_path / "report").values():
            os.utime(path, (0, 0))
        agentlens("report", "report", *flags)
        shutil.rmtree(tmp_path / "fresh", ignore_errors=True)
        agentlens("report", "fresh", *flags)
        updated, fresh = pages(tmp_path / "report"), pages(tmp_path / "fresh")
        assert {name: path.read_bytes() for name, path in updated.items()} == {
            name: path.read_bytes() for name, path in fresh.items()
        }
        return {name for name, path in updated.items() if path.stat().st_mtime} - INDEX

    return update


@pytest.fixture
def pages_of(agentlens, tmp_path):
    def pages_of(*session_ids):
        incidents = [row["incident_id"] for row in agentlens.rows("incidents") if row["session_id"] in session_ids]
        names = {f"incidents/{incident}.{suffix}" for incident in incidents for suffix in ("html", "md")}
        return names | {
            f"sessions/{path.name}"
            for path in tmp_path.glob("report/sessions/*")
            if any(incident in path.read_text("utf-8") for incident in incidents)
        }

    return pages_of


def test_a_new_process_leaves_unchanged_pages_alone(agentlens, update, tmp_path):
    assert update() == set()
    agentlens.process("report", "report")
    assert {name for name, path in pages(tmp_path / "report").items() if path.stat().st_mtime} == INDEX


def test_a_session_that_grew_is_rendered_again(agentlens, log, update, pages_of):
    agentlens("scan", agentlens.write("logs/later.jsonl", log("refund", start="2026-03-01T11:00:00").say("Sorry.")))
    assert update() == pages_of("refund")


def test_a_problem_that_spread_changes_the_count_on_its_incidents(agentlens, log, update, pages_of):
    agentlens("scan", agentlens.write("logs/later.jsonl", log("another").stuck("refund")))
    assert update() == pages_of("another") | {name for name in pages_of("refund") if name.startswith("incidents/")}


@pytest.mark.parametrize("decision", [["--dismiss"], ["--note", "Seen."], ["--confirm", "--cause-step", "1"]])
def test_a_review_renders_its_session_again(agentlens, update, pages_of, decision):
    (incident,) = (row["incident_id"] for row in agentlens.rows("incidents") if row["session_id"] == "refund")
    agentlens("review", incident, *decision)
    assert update() == pages_of("refund")


@pytest.mark.parametrize("flag", ["--lang=zh", "--no-redact"])
def test_another_language_or_no_redaction_renders_every_page(update, pages_of, flag):
    assert update(flag) == pages_of("parcel", "refund")
    assert update() == pages_of("parcel", "refund")


@pytest.mark.parametrize(
    ("name", "text"), [("pages/report.css", "p {{ color: {} }}"), ("sentences/en/own.yaml", "impact.log_ends: {}.")]
)
def test_an_edited_template_renders_every_page(update, pages_of, tmp_path, name, text):
    template = tmp_path / "mine" / name
    template.parent.mkdir(parents=True)
    for word in ("teal", "navy"):
        template.write_text(text.format(word))
        assert update("--templates=mine") == pages_of("parcel", "refund")
    assert update("--templates=mine") == set()


def test_a_name_that_a_later_session_reveals_leaves_the_pages_that_showed_it(
    agentlens, log, update, pages_of, tmp_path
):
    def showing():
        return [name for name, path in pages(tmp_path / "report").items() if "Zorana" in path.read_text("utf-8")]

    assert showing()
    later = log("later").user("Hello.", metadata={"full_name": "Zorana Vorn"})
    agentlens("scan", agentlens.write("logs/later.jsonl", later))
    assert update() == pages_of("parcel")
    assert not showing()


def test_a_deleted_or_edited_page_is_restored(update, pages_of, tmp_path):
    deleted, edited, _ = sorted(pages_of("parcel"))
    (tmp_path / "report" / deleted).unlink()
    with (tmp_path / "report" / edited).open("a") as page:
        page.write("A remark.")
    assert update() == {deleted, edited}


@pytest.mark.parametrize("damaged", [b"", b"[1]", b'{"index.md": "\xff'])
def test_damaged_digests_cost_only_time(update, pages_of, tmp_path, damaged):
    (tmp_path / "report" / DIGESTS_FILE).write_bytes(damaged)
    assert update() == pages_of("parcel", "refund")
