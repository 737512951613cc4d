import resource
import subprocess
import sys
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from agentlens.report.markup import environment
from agentlens.report.spans import TextSpan
from agentlens.report.wording import Wording

MARKUP = "<script>x</script> ![a](b) `c` *d* [red]e[/red] \x1b]0;title\x07"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.ids, self.links, self.text = set(), set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.ids |= {value for name, value in attrs if name == "id"}
        self.links += [value for name, value in attrs if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


def read(path):
    text = path.read_text(encoding="utf-8")
    return Page(MarkdownIt().render(text) if path.suffix == ".md" else text)


def test_every_link_leads_to_a_page_or_a_step_of_the_report(scanned, tmp_path):
    scanned("report", tmp_path)
    pages = {path: read(path) for path in tmp_path.rglob("[!.]*.*")}
    assert len(pages) == 8
    for path, page in pages.items():
        assert "track_parcel" in page.text
        for link in page.links:
            file, _, place = link.partition("#")
            target = pages[(path.parent / file).resolve()] if file else page
            # A place with an equals sign sets the list's filters.
            assert not place or "=" in place or place in target.ids
    story = next(tmp_path.glob("incidents/*.html")).read_text(encoding="utf-8").partition("<h2>")[0]
    assert '<a href="#step-1">' in story


def test_a_report_replaces_only_its_own_pages(scanned, agentlens, log, tmp_path):
    folder = tmp_path / "report"
    scanned("report", folder)
    (folder / "incidents/inc-notes.md").write_text("mine")
    agentlens("scan", "-", "--report", folder, stdin=log().healthy().jsonl())
    assert [path.name for path in folder.glob("incidents/*")] == ["inc-notes.md"]
    assert not list(folder.glob("sessions/*"))
    assert "No incident in 1 session" in read(folder / "index.html").text


def test_a_full_disk_leaves_the_last_report_whole(scanned, tmp_path):
    scanned("report", tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    full = subprocess.run(
        [sys.executable, "-B", "-m", "agentlens", "report", tmp_path, "--lang", "zh"],
        cwd=scanned.folder,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
        capture_output=True,
    )
    assert full.returncode == 4, full.stderr
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before


def test_an_index_that_was_left_empty_is_replaced(scanned, tmp_path):
    (tmp_path / "index.html").touch()
    scanned("report", tmp_path)
    assert "track_parcel" in read(tmp_path / "index.html").text


def test_a_report_does_not_overwrite_another_index(scanned, tmp_path):
    (tmp_path / "index.md").write_text("mine")
    assert "index.md" in scanned("report", tmp_path, status=2).stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_log_text_stays_text_and_chooses_no_path(agentlens, log, tmp_path):
    session = log(f"../../{MARKUP}", agent=MARKUP).user(MARKUP).call(MARKUP, {"q": MARKUP}, f"Error: {MARKUP}", times=8)
    scan = agentlens("scan", "-", "--report", "out/deep/report", stdin=session.jsonl())
    commands = [["explain", "../../<"], ["replay", "../../<", "--full"], ["incidents"], ["sessions", "--format", "csv"]]
    for done in [scan, *(agentlens(*words) for words in commands)]:
        assert "<script>" in done.stdout
        assert not {"\x1b", "\x07"} & set(done.stdout + done.stderr)
    written = list((tmp_path / "out").rglob("[!.]*.*"))
    assert {path.parent.name for path in written} == {"report", "incidents", "sessions"}
    for page in map(read, written):
        assert "<script>x</script>" in page.text
        assert not page.tags & {"img", "em"}
    assert not any("<script>x" in path.read_text(encoding="utf-8") for path in written if path.suffix == ".html")
    assert not any("script" in read(path).tags for path in written if path.suffix == ".md")


@pytest.mark.parametrize("text", ["# a", "- a", "1. a", "---", "> a", "`a``", "_a_ b_c", "&amp;", "a\\", "<b>"])
@pytest.mark.parametrize("kind", ["plain", "code"])
def test_markdown_reads_back_as_it_was_written(kind, text):
    written = environment("md", Wording()).from_string("{{ x | spans }}").render(x=[TextSpan(kind, text)])
    page = Page(MarkdownIt().render(written))
    assert page.text.strip() == text
    assert page.tags <= {"p", "code"}


@pytest.mark.parametrize("has_cause", [True, False])
def test_only_an_established_cause_is_marked(agentlens, log, has_cause):
    unexplained = log().user("Ship it.").call("bash", {"command": "git push --force origin main"}, "Done")
    session = log().stuck() if has_cause else unexplained
    agentlens("scan", agentlens.write("a.jsonl", session), "--report", "report")
    html = "".join(page.read_text(encoding="utf-8") for page in (agentlens.folder / "report").rglob("*.html"))
    replay = agentlens("replay", "s1", "--plain").stdout
    marks = ['class="pin"' in html, "cause at step" in html.lower(), "Cause of inc-" in html, "Cause of" in replay]
    assert "starts:" in replay
    assert marks == [has_cause] * 4
