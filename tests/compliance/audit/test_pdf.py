"""PDFs, with this machine's fonts and with fonts made here."""

import re
import shutil
import string
import subprocess

import pytest
from auditing import MARCH, Audit, scanned

from agentlens.compliance.audit.pdf import pdf_engine
from agentlens.errors import UsageError

BITMAP_FONT = """STARTFONT 2.1
FONT -test-dot-medium-r-normal--8-80-75-75-c-80-iso10646-1
SIZE 8 75 75
FONTBOUNDINGBOX 8 1 0 0
STARTPROPERTIES 4
FAMILY_NAME "Dot"
PIXEL_SIZE 8
CHARSET_REGISTRY "ISO10646"
CHARSET_ENCODING "1"
ENDPROPERTIES
CHARS 1
STARTCHAR A
ENCODING 65
SWIDTH 1000 0
DWIDTH 8 0
BBX 8 1 0 0
BITMAP
FF
ENDCHAR
ENDFONT
"""


@pytest.fixture(autouse=True)
def engine():
    try:
        pdf_engine()
    except UsageError as problem:
        pytest.skip(str(problem))


@pytest.fixture
def pdf_text():
    if not shutil.which("pdftotext"):
        pytest.skip("Reading a PDF back needs poppler's pdftotext.")
    return lambda path: subprocess.check_output(["pdftotext", path, "-"], encoding="utf-8")


@pytest.fixture
def fonts(tmp_path):
    (folder := tmp_path / "fonts").mkdir()
    return folder


def only(fonts):
    """The environment of a machine that has no other fonts than those in this folder."""
    (fonts / "fonts.conf").write_text(f"<fontconfig><dir>{fonts}</dir><cachedir>{fonts}</cachedir></fontconfig>")
    return {"FONTCONFIG_FILE": str(fonts / "fonts.conf")}


def write_latin_font(path):
    """A TrueType font that draws each ASCII character as a triangle."""
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((250, 700))
    pen.lineTo((500, 0))
    pen.closePath()
    glyphs = dict.fromkeys([".notdef", "triangle"], pen.glyph())
    font = FontBuilder(unitsPerEm=1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(dict.fromkeys(map(ord, string.printable), "triangle"))
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (500, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Triangles", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    font.save(path)


def test_the_pdf_leads_with_what_went_wrong_and_spells_out_a_symbol_that_no_font_has(agentlens, log, pdf_text):
    scanned(agentlens, log().user("Hurry \U0001fbc5").call("cancel_order", {"order": "A-17"}, "done").stuck())
    pages = pdf_text(Audit(agentlens, *MARCH, "--pdf").folder / "report.pdf").split("\f")
    assert "What went wrong most" in pages[0] and "Sign-off" in pages[1] and pages[2].startswith("1. Scope and gaps")
    assert re.search("Hurry (\\[U\\+1FBC5]|\U0001fbc5)", "".join(pages))


def test_a_chinese_pdf_is_drawn(agentlens, log, pdf_text):
    if not shutil.which("fc-list") or not subprocess.check_output(["fc-list", ":lang=zh-cn:outline=true"]):
        pytest.skip("No Chinese font is installed.")
    scanned(agentlens, log().stuck())
    assert "事件登记册" in pdf_text(Audit(agentlens, "--pdf", "--lang", "zh").folder / "report.pdf")


def test_a_chinese_pdf_is_refused_for_want_of_a_font(agentlens, log, fonts):
    scanned(agentlens, log().stuck())
    write_latin_font(fonts / "latin.ttf")
    refused = agentlens("audit", "bare", "--pdf", "--lang", "zh", status=2, env=only(fonts))
    assert re.search("no installed font can draw [一-鿿]", refused.stderr)
    assert not (agentlens.folder / "bare").exists()


@pytest.mark.parametrize(("command", "bitmap"), [("audit", False), ("audit", True), ("dossier", False)])
def test_with_no_usable_font_there_is_a_message_and_no_crash(agentlens, log, fonts, command, bitmap):
    [incident] = scanned(agentlens, log().stuck()).rows("incidents")
    if bitmap:
        (fonts / "dot.bdf").write_text(BITMAP_FONT)
    args = {"audit": ["out", "--pdf"], "dossier": [incident["incident_id"], "--out", "out.pdf"]}[command]
    refused = agentlens.process(command, *args, status=2, env=only(fonts))
    assert refused.stderr.startswith("Error: A PDF needs a TrueType or OpenType font")
    assert list(agentlens.folder.glob("out*")) == []
