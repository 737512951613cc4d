"""Print a self-contained page as a PDF, or say why it cannot be done here."""

import io
import logging
import warnings
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path
from types import ModuleType

from agentlens.errors import UsageError

_CHARACTERS_SHOWN = 8
_OR_WITHOUT = "Or write HTML, and print that from a browser."


class _Undrawable(logging.Handler):
    """WeasyPrint draws a box for a character that no font has, and only logs that it did."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.characters: dict[str, None] = {}

    def emit(self, record: logging.LogRecord) -> None:
        if str(record.msg).startswith(".notdef") and isinstance(record.args, tuple):
            self.characters[str(record.args[0])] = None


def pdf_engine() -> ModuleType:
    """Call this before long work, to learn early that no PDF can be made."""
    weasyprint = _import_weasyprint()
    if not _pango_has_a_font():
        raise UsageError(
            "A PDF needs a TrueType or OpenType font, and none was found. Install one: "
            f"`apt install fonts-dejavu-core` on Debian or Ubuntu.\n{_OR_WITHOUT}"
        )
    return weasyprint


def _import_weasyprint() -> ModuleType:
    try:
        # Without Pango or fonts, WeasyPrint prints advice of its own, some of it where results go.
        with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            return import_module("weasyprint")
    except ImportError:
        raise UsageError(
            "A PDF needs WeasyPrint, which is not installed. In the agentlens clone, run: pip install '.[pdf]'\n"
            + _OR_WITHOUT
        ) from None
    except OSError:
        raise UsageError(
            "A PDF needs the Pango library, which could not be loaded. Install it: `apt install libpango-1.0-0 "
            f"libpangoft2-1.0-0` on Debian or Ubuntu, `brew install pango` on macOS.\n{_OR_WITHOUT}"
        ) from None


def _pango_has_a_font() -> bool:
    """Pango ignores Type 1 and bitmap fonts. If no other is installed, WeasyPrint crashes on a null pointer."""
    bindings = import_module("weasyprint.text.ffi")
    ffi, pango, unref = bindings.ffi, bindings.pango, bindings.gobject.g_object_unref
    fonts = import_module("weasyprint.text.fonts").FontConfiguration()
    context = ffi.gc(pango.pango_font_map_create_context(fonts.font_map), unref)
    wanted = ffi.gc(pango.pango_font_description_new(), pango.pango_font_description_free)
    pango.pango_font_description_set_family(wanted, b"sans-serif")
    font = pango.pango_font_map_load_font(fonts.font_map, context, wanted)
    if font == ffi.NULL:
        return False
    unref(font)
    return True


def write_pdf(html: str, path: Path) -> None:
    """Nothing is fetched, and nothing is written if a word would be lost."""
    document, missing = _printed(html)
    if letters := [character for character in missing if character.isalpha()]:
        raise UsageError(
            f"{path.name} was not written: no installed font can draw {' '.join(letters[:_CHARACTERS_SHOWN])}. "
            "Install a font for that script (for Chinese, `apt install fonts-wqy-microhei` or Noto Sans CJK).\n"
            + _OR_WITHOUT
        )
    if missing:
        # One emoji in a log must not stop an audit, so a symbol is given by its number.
        document, _ = _printed(html.translate({ord(symbol): f"[U+{ord(symbol):04X}]" for symbol in missing}))
    path.write_bytes(document)


def _printed(html: str) -> tuple[bytes, list[str]]:
    weasyprint = pdf_engine()
    logger, undrawable = logging.getLogger("weasyprint"), _Undrawable()
    logger.addHandler(undrawable)
    try:
        page = weasyprint.HTML(string=html, url_fetcher=weasyprint.URLFetcher(allowed_protocols=()))
        return page.write_pdf(), list(undrawable.characters)
    finally:
        logger.removeHandler(undrawable)
