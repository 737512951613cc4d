"""Turn bytes into text, for logs, exports and settings alike.

A record is decoded alone, and often has only a word or two beyond ASCII. That is too little for a statistical
detector, and an event's key is a digest of its text, so the same bytes must always read the same.
"""

import re

WIDE_ENCODINGS = {
    rb"\xff\xfe\0\0|[^\0]\0\0\0[^\0]\0\0\0": "utf-32-le",
    rb"\0\0\xfe\xff|\0\0\0[^\0]\0\0\0[^\0]": "utf-32-be",
    rb"\xff\xfe|[^\0]\0[^\0]\0": "utf-16-le",
    rb"\xfe\xff|\0[^\0]\0[^\0]": "utf-16-be",
}
DOUBLE_BYTE_TEXT = re.compile(rb"(?:[\0-\x7f]|[\x81-\xfe][\x80-\xfe])*+")
DOUBLE_BYTE_RUN = re.compile(rb"[\xa1-\xfe]{6}")


def wide_encoding(opening: bytes) -> str | None:
    """UTF-16 or UTF-32, known by a byte order mark or by the zeros in ASCII."""
    return next((name for sign, name in WIDE_ENCODINGS.items() if re.match(sign, opening)), None)


def as_text(raw: bytes) -> tuple[str, str | None]:
    """The text, and its encoding if that had to be guessed."""
    text = raw.decode("utf-8", "replace")
    broken = text.count("\ufffd") - raw.count("\ufffd".encode())
    if not broken:
        return text, None
    sound = len(text) - len(text.encode("ascii", "ignore")) - broken
    if sound >= broken:
        return text, "UTF-8 with the broken bytes replaced"
    if DOUBLE_BYTE_TEXT.fullmatch(raw) or DOUBLE_BYTE_RUN.search(raw):
        return raw.decode("gb18030", "replace"), "GB18030"
    return raw.decode("cp1252", "replace"), "Windows-1252"


def well_formed(text: str) -> str:
    """With a ? for each half of a character, which neither Arrow nor DuckDB can hold."""
    return text.encode(errors="replace").decode()
